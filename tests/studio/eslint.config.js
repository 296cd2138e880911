// Paths are from the repository's root, where `./dev lint` runs it.
import js from "@eslint/js";
import globals from "globals";

const parsesMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: [
      "src/studio/page/**/*.js",
      "src/playground/*.js",
      "src/bindings/web/package/studio*.js",
      "examples/web/*.js",
    ],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...parsesMarkup.map((property) => ({ property, message: "A project's text stays text." })),
      ],
    },
  },
  {
    // What pages, workers and Node all have.
    files: ["src/bindings/web/**/*.js"],
    languageOptions: { globals: globals["shared-node-browser"] },
  },
  {
    files: ["src/lsp/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  {
    // Tests hand functions to the browser.
    files: [
      "tests/studio/**/*.js",
      "tests/vscode/*.js",
      "tests/web/**/*.js",
      "src/playground/{bundle,manual}.js",
    ],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      "no-restricted-properties": [
        "error",
        { property: "waitForTimeout", message: "Wait for a condition." },
      ],
    },
  },
];
