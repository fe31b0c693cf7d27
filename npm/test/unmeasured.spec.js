// What could not be measured is an error, with .not as without.
const { expect } = require("@koder/layout-audit");
const { html, test, verdictOf } = require("./site.js");

/**
 * @param {any} page
 * @param {any} options
 * @param {string | RegExp} cause
 */
async function expectRefusal(page, options, cause) {
  expect(await verdictOf(expect(page).toPassLayoutAudit(options))).toMatch(cause);
  expect(await verdictOf(expect(page).not.toPassLayoutAudit(options))).toMatch(cause);
}

test("a page with nothing on it", async ({ page, serve }) => {
  await expectRefusal(page, {}, "the page is blank");
  await page.goto(await serve({ "/": html('<div id="root" style="height: 100vh"></div><script>throw new Error("no app")</script>') }));
  await expectRefusal(page, {}, 'it is blank, because a script threw "Error: no app"');
});

test("a page that did not load, or is not HTML", async ({ page, serve }) => {
  const site = await serve({
    "/data": (_, response) => response.writeHead(200, { "content-type": "application/json" }).end("{}"),
    "/gone": (_, response) => response.writeHead(500, { "content-type": "text/html" }).end(),
  });
  await page.goto(`${site}/data`);
  await expectRefusal(page, {}, "not HTML");
  await page.goto(`${site}/gone`).catch(() => {});
  await expectRefusal(page, {}, /failed to load|did not load|is blank/);
});

test("a category that does not apply, and options that are wrong", async ({ page }) => {
  await page.setContent(html("<h1>Cart</h1>"));
  await expectRefusal(page, { viewport: "desktop-1280", categories: ["C"] }, /category C|nothing was checked/);
  await expectRefusal(page, { viewport: "phone-36" }, /phone-36\b.*phone-360/);
  await expectRefusal(page, { categories: ["Z"] }, 'unknown category "Z"');
  await expectRefusal(page, { categories: [] }, "empty categories");
  await expectRefusal(page, { viewports: ["phone-360"] }, 'no option "viewports"');
  await expectRefusal(page, { wait: "2s" }, "takes a wait of 0 to");
  await expectRefusal(page, { failOnUndecided: "yes" }, "takes true or false");
  await expectRefusal(page, "phone-360", "takes an object");
  await expectRefusal(page.locator("h1"), {}, "takes a Page");
  await page.close();
  await expectRefusal(page, {}, "the page is closed");
});

test("a page in another browser", async ({ page }) => {
  await page.setContent(html("<h1>Cart</h1>"));
  const { firefox, webkit } = require("@playwright/test");
  for (const type of [firefox, webkit]) {
    const foreign = Object.create(page, { context: { value: () => ({ browser: () => ({ browserType: () => type }) }) } });
    await expectRefusal(foreign, {}, `needs Chromium, and this page is in ${type.name()}`);
  }
});

test("a page that leaves during the audit", async ({ page, serve }) => {
  await page.goto(await serve({ "/": html('<h1>Cart</h1><script>onresize = () => location.assign("/next")</script>'), "/next": html("<h1>Next</h1>") }));
  expect(await verdictOf(expect(page).toPassLayoutAudit({ viewport: "phone-360" }))).toContain("could not be completed");
});

test("a page that closes during the audit", async ({ page }) => {
  await page.exposeFunction("closePage", () => page.close());
  await page.setContent(html("<h1>Cart</h1><script>onresize = () => closePage()</script>"));
  expect(await verdictOf(expect(page).not.toPassLayoutAudit({ viewport: "phone-360" }))).toContain("the page was closed");
});
