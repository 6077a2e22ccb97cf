// The attribute tables: reading, defaults, serialising and typos. Expected values are from docs/embedding.md.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importTypeScript } from "../../scripts/lib/import-typescript.js";
import { element } from "./support.js";

const { allAttributeNames, AttributeReader, checkForTypo, EXHIBITS, overridesOf, PRESENTATION_ATTRIBUTES, serialise } =
  await importTypeScript(
    ...["overrides", "presentation", "reader", "registry", "serialise"].map((name) => `www/attributes/${name}.ts`),
    "www/support/typos.ts",
  );

const TABLES = { common: PRESENTATION_ATTRIBUTES };
for (const [name, { attributes }] of Object.entries(EXHIBITS)) TABLES[name] = attributes;

const readerOf = (table, host) => new AttributeReader(host, TABLES[table], { cells: () => [1, 64] });
const read = (table, name, text) => readerOf(table, element("figure", { [name]: text })).get(name);

test("each type of attribute is read as its value", () => {
  for (const [table, name, text, value] of [
    ["expogo", "target", " 2, 3 ", "2, 3"],
    ["expogo", "mode", "Halving", "halving"],
    ["expogo", "keep", "2,3;; 0,1;", ["2,3", " 0,1"]],
    ["expogo", "step", "007", 7],
    ["nanobots", "step", "12.5 %", "12.5%"],
    ["tiles", "speed", ".5x", 0.5],
    ["tiles", "highlight", "1, 2;  Row  3 ;", ["1,2", "row 3"]],
    ["expogo", "highlight", "-3,0", ["-3,0"]],
    ["tiles", "cells", "64", 64],
    ["nanobots", "model", "Models/LA001_tgt.mdl", "Models/LA001_tgt.mdl"],
    ["nanobots", "cut", "5, 0", [5, 0]],
    ["nanobots", "cut", "5 12", [5, 12]],
    ["nanobots", "seconds", "0", 0],
    ["nanobots", "overlays", "Shards,yarns  boxes", ["shards", "yarns", "boxes"]],
  ])
    assert.deepEqual(read(table, name, text), value, `${name}="${text}"`);
});

test("a flag is on if it is present, whatever its value", () => {
  for (const text of ["", "autoplay", "false"]) assert.equal(read("expogo", "autoplay", text), true);
  assert.equal(read("expogo", "autoplay", undefined), false);
});

test("controls lists the parts to show, or those to leave out", () => {
  const all = ["toolbar", "timeline", "panel", "legend", "camera", "share", "fullscreen"];
  for (const [text, shown] of [
    [undefined, all],
    ["all", all],
    ["none", []],
    ["camera timeline", ["timeline", "camera"]],
    ["no-share, no-fullscreen", all.slice(0, 5)],
    ["all no-toolbar", all.slice(1)],
    ["panel no-share", ["panel"]],
  ])
    assert.deepEqual(read("common", "controls", text), shown, text);
});

test("an absent or blank attribute is read as its default", () => {
  for (const [table, name, value] of [
    ["common", "loading", "lazy"],
    ["common", "theme", undefined],
    ["expogo", "mode", "path"],
    ["expogo", "target", undefined],
    ["tiles", "game", "2048"],
    ["tiles", "bridges", "show"],
    ["nanobots", "model", "pagoda"],
    ["nanobots", "planner", "best"],
    ["nanobots", "step", 0],
    ["nanobots", "cut", [0, 0]],
  ]) {
    for (const text of [undefined, "", " \n"]) {
      const reader = readerOf(table, element("figure", { [name]: text }));
      assert.deepEqual([reader.get(name), reader.given(name)], [value, undefined], name);
    }
  }
});

test("every default is valid, and no exhibit redefines a common attribute", () => {
  for (const [table, rows] of Object.entries(TABLES)) {
    for (const name of Object.keys(rows)) {
      assert.doesNotThrow(() => read(table, name, undefined));
      assert.ok(table === "common" || !(name in TABLES.common), name);
    }
  }
});

test("a wrong value says what is allowed", () => {
  for (const [table, name, text, advice] of [
    ["common", "theme", "sepia", "use light, dark, auto"],
    ["common", "loading", "soon", "use lazy, eager, click"],
    [
      "common",
      "controls",
      "zoom",
      "use all, none, or any of toolbar, timeline, panel, legend, camera, share, fullscreen; no- before one leaves it out",
    ],
    ["expogo", "mode", "fast", "use path, halving, bits, try, cases"],
    ["expogo", "step", "-1", "expected a whole number, 0 or more, or a share up to 100%"],
    ["expogo", "step", "1.5", "expected a whole number, 0 or more, or a share up to 100%"],
    ["tiles", "step", "101%", "expected a whole number, 0 or more, or a share up to 100%"],
    ["nanobots", "layer", "1.5", "expected a whole number, 0 or more"],
    ...["0", "-2", "fast", "1e9"].map((text) => [
      "tiles",
      "speed",
      text,
      "give a number above 0 and up to 1000, such as 0.5",
    ]),
    ["nanobots", "highlight", "bot 1; 2,3", "use any of these, with a number for each N: bot N; N,N,N; layer N"],
    ["tiles", "cells", "99", "use 1 to 64"],
    ["tiles", "cells", "0", "use 1 to 64"],
    ["tiles", "bridges", "yes", "use show, hide"],
    ["nanobots", "seconds", "3601", "use 0 to 3600"],
    ["nanobots", "cut", "5", "give the least x and the least z to show, such as 5,0"],
    ["nanobots", "overlays", "shards fog", "use any of surface, hollows, shards, yarns, wormholes, boxes"],
  ])
    assert.throws(() => read(table, name, text), { message: `${name}="${text}": ${advice}` });
});

test("an error from a core gets the attribute in front", () => {
  const reader = readerOf("expogo", element("figure", { target: "x" }));
  assert.throws(() => reader.withContext("target", () => assert.fail("not a cell")), {
    message: 'target="x": not a cell',
  });
});

test("an override replaces or removes what the markup says", () => {
  const host = element("figure", { target: "2,3", mode: "bits", follow: "", map: "last" });
  const reader = readerOf("expogo", host);
  overridesOf(host).set("target", "0,1").set("mode", null).set("follow", null);
  const names = ["target", "mode", "follow", "map"];
  assert.deepEqual(
    names.map((name) => reader.get(name)),
    ["0,1", "path", false, "last"],
  );
  assert.deepEqual(
    names.filter((name) => !reader.isOverridden(name)),
    ["map"],
  );
});

test("a state is written in the given order, without defaults, and reads back the same", () => {
  for (const [table, values, written] of [
    [
      "expogo",
      { step: 0, target: "2,3", mode: "path", follow: true, autoplay: false, keep: ["2,3", "0,1"], jumps: undefined },
      { step: "0", target: "2,3", follow: "", keep: "2,3;0,1" },
    ],
    ["tiles", { game: "2048", mode: "change", amount: "13", step: 0 }, { game: "2048", mode: "change", amount: "13" }],
    [
      "nanobots",
      { model: "pagoda", planner: "best", cut: [5, 0], overlays: ["shards", "yarns"], tour: 1 },
      { model: "pagoda", cut: "5,0", overlays: "shards yarns", tour: "1" },
    ],
  ]) {
    const state = Object.entries(serialise(TABLES[table], values)).filter(([, text]) => text !== undefined);
    assert.deepEqual(state, Object.entries(written));
    const reader = readerOf(table, element("figure", written));
    for (const [name, value] of Object.entries(values)) assert.deepEqual(reader.get(name), value, name);
  }
});

test("a state leaves out an empty list, and keeps a file as it is", () => {
  const model = { name: "a.mdl", bytes: new Uint8Array(2) };
  const state = serialise(TABLES.nanobots, { model, overlays: [] });
  assert.equal(state.model, model);
  assert.equal(state.overlays, undefined);
});

test("a name that is one typo from an attribute is pointed out, and any other is left alone", () => {
  const names = allAttributeNames({ ...TABLES.expogo, ...TABLES.tiles });
  for (const [typed, meant] of [
    ["taget", "target"],
    ["tarrget", "target"],
    ["tagret", "target"],
    ["targat", "target"],
    ["control", "controls"],
  ])
    assert.throws(() => checkForTypo(typed, names), { message: `There is no attribute "${typed}". Is it "${meant}"?` });
  for (const typed of [...names, "name", "cap", "style", "slot", "part", "data-x", "v-cloak", "tgt"])
    assert.doesNotThrow(() => checkForTypo(typed, names), typed);
});
