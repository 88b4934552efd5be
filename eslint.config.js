import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  { files: ["web/static/**"], languageOptions: { globals: globals.browser } },
  { files: ["bots/starters/**", "web/npm/*"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/browser/**", "tests/lessons.js", "benches/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
