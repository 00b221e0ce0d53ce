import js from "@eslint/js";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

export default [
  { ignores: ["**/.*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    plugins: { jsdoc },
    settings: { jsdoc: { mode: "typescript" } },
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Whatever a module exports says what it takes, with types that parse.
      "jsdoc/require-jsdoc": [
        "error",
        { publicOnly: true, exemptEmptyFunctions: true, require: { FunctionDeclaration: true } },
      ],
      "jsdoc/check-param-names": ["error", { checkDestructured: false }],
      "jsdoc/check-tag-names": "error",
      "jsdoc/check-types": "error",
      "jsdoc/require-param-type": "error",
      "jsdoc/require-returns-check": "error",
      "jsdoc/require-returns-type": "error",
      "jsdoc/valid-types": "error",
    },
  },
  { files: ["site/app/sw.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["site/conkers_site/**/*.mjs"], languageOptions: { globals: globals.node } },
];
