import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["bench/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["examples/node-*/*.js", "internal/cli/conformcli/testdata/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["examples/ods-react/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["examples/app/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["examples/app/src/*.{js,jsx}"], languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } } },
  { ignores: ["**/dist", "internal/browser/inpage/generated", "internal/engine/origin/testdata"] },
  { files: ["npm/**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["npm/**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["internal/browser/inpage/**/*.js", "plugins/chromium/*.js", "plugins/webdriver/**/*.js", "plugins/ods/web/page/*.js", "internal/conformance/conformreport/*.js", "internal/report/htmlreport/assets/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["internal/browser/inpage/sensor/*.js"], languageOptions: { globals: { proxyEach: "readonly" } } },
  { files: ["internal/browser/inpage/sensor/proxy.js"], languageOptions: { globals: { proxyEach: "off" } }, rules: { "no-unused-vars": ["error", { vars: "local" }] } },
  {
    // These files share one scope, which only the type checker sees whole.
    files: ["internal/browser/inpage/page/*.js", "plugins/webdriver/page/*.js", "internal/report/htmlreport/assets/*.js"],
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], "prefer-const": "off" },
  },
];
