const { readdirSync } = require("node:fs");
const { expect } = require("@koder/layout-audit");
const { html, test, verdictOf } = require("./site.js");

test("snapshots follow Playwright's --update-snapshots", async ({ page }, { config, outputDir }) => {
  const initial = config.updateSnapshots;
  /** @param {typeof initial} mode */
  const audit = (mode, negated = false) => {
    config.updateSnapshots = mode;
    const assertion = negated ? expect(page).not : expect(page);
    return verdictOf(assertion.toPassLayoutAudit({ categories: ["A"], name: "cart", snapshots: outputDir })).finally(() => (config.updateSnapshots = initial));
  };
  await page.setContent(html('<h1 id="title">Cart</h1>'));
  expect(await audit("none")).toContain("has no snapshot");
  expect(await audit("all", true)).toContain("has no snapshot");
  expect(await audit("changed")).toBe("passed");
  expect(readdirSync(`${outputDir}/cart`)).toEqual(["1280x720.json"]);

  await page.addStyleTag({ content: "h1 { translate: 0 20px }" });
  expect(await audit("missing")).toMatch(/error\[snapshot-changed\].* 20 px/);
  expect(await audit("changed")).toBe("passed");
  expect(await audit("none")).toBe("passed");
});
