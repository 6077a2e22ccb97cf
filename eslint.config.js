import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import browsers from "./scripts/lib/eslint-browsers.js";
import { EXHIBIT_NAMES } from "./scripts/lib/registry.js";

/** The folders of www, from the bottom up. Each may import only from those in the rows before its own. */
const LAYERS = [
  ["support"],
  ["wasm"],
  ["files"],
  ["attributes"],
  ["state", "stage"],
  ["ui"],
  ["share"],
  ["exhibit", "prose"],
  EXHIBIT_NAMES,
  ["elements", "iframe", "site", "core"],
];

const layerRules = LAYERS.flatMap((row, level) =>
  row.map((folder) => {
    const barred = LAYERS.slice(level)
      .flat()
      .filter((other) => other !== folder);
    const pattern = { regex: `^(\\.\\./)+(${barred.join("|")})/`, message: "Dependencies point one way: see LAYERS." };
    return { files: [`www/${folder}/**/*.ts`], rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] } };
  }),
);

export default defineConfig(
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  // Tests and benchmarks run in Node and send functions to the page.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["www/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { browsers },
    rules: {
      "browsers/supported": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      // Each WebAssembly module has its own Renderer and Camera, and shared code takes any of them.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  layerRules,
);
