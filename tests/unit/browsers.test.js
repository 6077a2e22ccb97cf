// The build and the linter refuse what a supported browser lacks. Which ones do is from MDN's compatibility tables.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Linter } from "eslint";
import typescript from "typescript-eslint";
import { compileCss } from "../../scripts/lib/css.js";
import browsers from "../../scripts/lib/eslint-browsers.js";

const compile = (css) => compileCss("test.css", Buffer.from(css));

test("a style sheet is rewritten where that is possible, and otherwise refused", () => {
  assert.doesNotMatch(compile("a { color: light-dark(red, blue); & b { color: red } }"), /light-dark\(|&/);
  assert.throws(() => compile("a:has(b) { color: red }"), /:has does not work in firefox 115/);
  assert.throws(
    () => compile("a { contain-intrinsic-size: 3px 4px }"),
    /contain-intrinsic-size does not work in safari/,
  );
  assert.throws(() => compile("@starting-style { a { color: red } }"), /@starting-style/);
});

test("the linter finds new statics, methods, properties and globals", () => {
  const code = `URL.canParse("a"); AbortSignal.any([]); document.body.checkVisibility(); new URLSearchParams().size;
    Object.assign(document.body, { ariaLabel: "a" }); [1].toSorted(); requestIdleCallback(() => 1);
    String.raw\`<b .ariaPressed=\${1}>\`; [1].findLast(Boolean); new URL("a").href; ({ canParse: 1 }).canParse;`;
  const config = {
    files: ["**/*.ts"],
    languageOptions: { parser: typescript.parser, parserOptions: { projectService: true } },
    plugins: { browsers },
    rules: { "browsers/supported": "error" },
  };
  const names = new Linter().verify(code, [config], "www/support/url.ts").map(({ message }) => message.split(" ")[0]);
  assert.deepEqual(names.join(" "), "canParse any checkVisibility size ariaLabel requestIdleCallback ariaPressed");
});
