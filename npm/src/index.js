const playwright = require("@playwright/test");
const { fallbackBrowser } = require("./browser.js");
const { toPassLayoutAudit } = require("./matcher.js");
const { sensorScript } = require("./sensor.js");
const { device } = require("./viewports.js");

const matchers = { toPassLayoutAudit };
const expect = playwright.expect.extend(matchers);

const test = playwright.test.extend({
  launchOptions: [
    async ({ launchOptions, browserName }, use, { project }) => {
      // The fixtures of these names depend on this one.
      const { channel = launchOptions.channel, headless = launchOptions.headless ?? true } = project.use;
      const chosen = browserName !== "chromium" || channel || launchOptions.executablePath;
      await use(chosen ? launchOptions : { ...launchOptions, executablePath: fallbackBrowser(headless) });
    },
    { scope: "worker" },
  ],
  context: async ({ context, browserName }, use) => {
    if (browserName === "chromium") await context.addInitScript(sensorScript());
    await use(context);
  },
});

// Node reads the names from this literal, so that ES modules can import them too.
module.exports = { device, expect, matchers, test };
