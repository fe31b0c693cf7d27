const { defineConfig } = require("@playwright/test");

module.exports = defineConfig({
  outputDir: "test-results",
  reporter: "list",
  fullyParallel: true,
  forbidOnly: true,
  // An audit mostly waits for the page to settle.
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 60_000 },
});
