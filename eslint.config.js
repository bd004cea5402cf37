import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Text from feeds must never be read as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["render/web/*.js"], languageOptions: { globals: globals.browser } },
  // Tests also hand functions to the browser.
  { files: ["tests/web/*.js", "bench/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
