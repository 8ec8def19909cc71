// Holds the browser's code to the oldest browsers that package.json names, and does nothing else.

import compat from "eslint-plugin-compat";

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message: "Static blocks need Safari 16.4." },
      ],
    },
  },
];
