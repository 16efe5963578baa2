// Paths are from the top of the project, where `npm run lint` runs.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
  { files: ["editors/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
