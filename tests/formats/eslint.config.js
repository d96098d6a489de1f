// Used from the top of the repository, so that it covers the page's scripts too.
import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc knows which names exist, also across the page's scripts, which share one scope.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["reports/html/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from jars must stay text: use el().",
        })),
      ],
    },
  },
];
