// A link is refused in words, or names only this site's files and reads back the same when it is written again.
import fc from "fast-check";
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { parseAttribute } from "../www/attributes/parse";
import { PRESENTATION_ATTRIBUTES } from "../www/attributes/presentation";
import { validateLink } from "../www/elements/links";
import { readBytes } from "../www/files/bytes";
import { download, fileNameOf } from "../www/files/download";
import { linkPart, readFragment } from "../www/state/fragment";

const PAGE = new URL("https://blog.invalid/post/");
const NAMES = ["model", "trace", "controls", "target"];
const host = { getAttribute: () => null };
// Nothing may leave this process.
Object.assign(globalThis, { location: PAGE, document: { baseURI: PAGE.href }, fetch: assert.fail });

/** A refusal is a plain Error. Any other kind is a bug in the parser. */
async function unlessRefused(act) {
  try {
    return await act();
  } catch (error) {
    if (error.constructor !== Error) throw error;
  }
}

async function follow(link) {
  for (const [figure, changes] of readFragment(link)) {
    const validated = (await unlessRefused(() => validateLink(host, changes, NAMES))) ?? [];
    const state = Object.fromEntries([...validated].filter(([, value]) => value !== null));
    const again = readFragment(`#${linkPart(figure, { ...state, v: "1" })}`).get(figure);
    assert.deepEqual(Object.fromEntries(again), { ...state, v: "1" });
    for (const value of Object.values(state).map((value) => value.trim())) {
      if (URL.canParse(value, PAGE)) assert.ok(["", PAGE.host].includes(new URL(value, PAGE).host), value);
      const name = fileNameOf(value);
      await unlessRefused(() => parseAttribute("controls", PRESENTATION_ATTRIBUTES.controls, value));
      if (/^data:[^,]*;base64,./.test(value)) await unlessRefused(async () => readBytes(name, await download(value)));
    }
  }
}

const MARKS =
  "cubelab false v 1 = & # % %25 %2 %00 + , ; : / // \\ ? @ . .. data: blob: https: ;name= ;base64, <b> no- share";
const mark = fc.constantFrom(...MARKS.split(" "), " ", "\t", "\u00a0", "\ufeff", "\ud800", PAGE.host, "other.invalid");
const text = fc.string({ unit: fc.oneof({ arbitrary: mark, weight: 4 }, fc.string({ unit: "binary", maxLength: 2 })) });
const file = fc
  .tuple(text, fc.uint8Array(), fc.boolean())
  .map(
    ([name, bytes, isPacked]) =>
      `data:;name=${name};base64,${(isPacked ? gzipSync : Buffer.from)(bytes).toString("base64")}`,
  );
const damaged = (whole) =>
  fc
    .tuple(whole, fc.nat(300), fc.nat(3), mark)
    .map(([all, at, lost, put]) => all.slice(0, at) + put + all.slice(at + lost));
const pair = fc.tuple(fc.constantFrom("cubelab", "v", ...NAMES), fc.oneof(text, file, damaged(file)));
const link = fc.array(pair).map((pairs) => `#cubelab=a&${new URLSearchParams(pairs)}`);

const limits = { numRuns: Infinity, interruptAfterTimeLimit: 1000 * Number(process.argv[2]) };
const outcome = await fc.check(fc.asyncProperty(fc.oneof(link, damaged(link), text), follow), limits);
console.log(
  outcome.failed ? fc.defaultReportMessage(outcome) : `${outcome.numRuns} links, and none failed`,
  outcome.errorInstance ?? "",
);
process.exitCode = Number(outcome.failed);
