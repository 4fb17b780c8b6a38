import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  { files: ["**/*.js"], ...js.configs.recommended },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  // These are joined into one module, and so share their top level.
  { files: ["src/render/grid/page/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.css"], language: "css/css", ...css.configs.recommended },
  // The site's colours are declared in another sheet.
  { files: ["src/render/site/styles/*.css"], rules: { "css/no-invalid-properties": ["error", { allowUnknownVariables: true }] } },
];
