import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names are users' text: build elements with dom.js.",
}));

const unbundled = [
  "ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration, ExportAllDeclaration, MetaProperty",
  "ImportDeclaration[specifiers.length=0], ExportNamedDeclaration[source=null][specifiers.length>0]",
  "ExportNamedDeclaration > VariableDeclaration:matches([kind='let'], [declarations.length>1])",
  ":not(AwaitExpression) > ImportExpression, AwaitExpression:not(:function AwaitExpression)",
].map((selector) => ({ selector, message: "src/page.rs cannot put this in the page's one script." }));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-var": "error", "prefer-const": "error" } },
  {
    files: ["page/**"],
    languageOptions: { globals: { ...globals.browser, FILES: "readonly" } },
    rules: { "no-restricted-properties": ["error", ...markup], "no-restricted-syntax": ["error", ...unbundled] },
  },
  // Tests run in Node, and pass functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
