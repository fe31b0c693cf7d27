const { device, expect } = require("@koder/layout-audit");
const { html, test, verdictOf } = require("./site.js");

const wide = html('<h1>Cart</h1><button id="pay" style="width: 400px">Pay</button>');

test("judges the state that the test reached, and never loads the page again", async ({ page, serve }) => {
  const links = '<a href="#" style="display: block; height: 60px">Pier</a>'.repeat(20);
  const site = await serve({
    "/": html(`<link rel="stylesheet" href="/app.css"><button onclick="drawer.hidden = false">Menu</button>
      <nav id="drawer" hidden>${links}<a id="sign-out" href="#" style="display: block">Sign out</a></nav>`),
    "/app.css": "nav { position: fixed; top: 0; width: 260px; overflow-y: auto; background: #fff;\n  height: 100vh }",
  });
  await page.goto(site);
  page.on("framenavigated", () => expect.soft("loaded again").toBe("left alone"));
  await page.getByRole("button").click();

  const verdict = await verdictOf(expect(page).toPassLayoutAudit({ viewport: "phone-360", categories: ["B", "E"], name: "menu" }));
  expect(verdict.match(/^menu: error/gm)).toHaveLength(1);
  expect(verdict).toContain("drawer-last-item");
  expect(verdict).toContain("static-vh");
  expect(verdict).toContain('#sign-out "Sign out"');
  expect(verdict).toContain("/app.css:2:3: height: 100vh");
  expect(test.info().attachments.map(({ contentType }) => contentType)).toEqual(["text/html"]);

  await page.addStyleTag({ content: "nav { height: 100dvh }" });
  await expect(page).toPassLayoutAudit({ viewport: "phone-360", categories: ["B", "E"] });
});

test("judges the rows and categories that it is given, or the page's own size", async ({ page }) => {
  await page.setContent(wide);
  await expect(page).toPassLayoutAudit();
  const verdict = await verdictOf(expect(page).toPassLayoutAudit({ viewport: ["tablet-768", { width: 380, height: 700 }], categories: ["A"] }));
  expect(verdict).toMatch(/error\[viewport-overflow\].* 20 px/);
  expect(verdict).toMatch(/at +380x700/);
  await expect(page).toPassLayoutAudit({ viewport: "phone-360", categories: ["C"] });
});

test("takes the levels of rules, and variants", async ({ page }) => {
  await page.setContent(html('<p style="width: max-content">Your order ships on Monday by air, and arrives on Friday</p>'));
  /** @type {import("@koder/layout-audit").LayoutAuditOptions} */
  const options = { viewport: "600x800", categories: ["A"], wcag: true };
  await page.addStyleTag({ content: "p { font: 16px monospace }" });
  expect(await verdictOf(expect(page).toPassLayoutAudit(options))).toMatch(/error\[viewport-overflow\][^]*text-spacing[^]*1\.4\.12/);
  await expect(page).toPassLayoutAudit({ ...options, variants: ["long-text"], wcag: false, rules: { "viewport-overflow": "warning" } });
  expect(test.info().annotations.map(({ type }) => type)).toEqual(expect.arrayContaining(["layout exempt", "layout warning"]));
  expect(await verdictOf(expect(page).toPassLayoutAudit({ rules: { "no-scrol": "off" } }))).toContain('did you mean "no-scroll"');
});

test("enlarges the text of a button in the browser's font, and puts it back", async ({ page }) => {
  await page.setContent(html('<button style="height: 26px">Daily</button>'));
  const verdict = await verdictOf(expect(page).toPassLayoutAudit({ viewport: "phone-360", categories: ["F"], rules: { F: "error" } }));
  expect(verdict).toMatch(/error\[[^]*Daily[^]*text ×2/);
  await expect(page.getByRole("button")).toHaveCSS("font-size", "13.3333px");
});

test("passes under .not only when it has found an error", async ({ page }) => {
  await page.setContent(wide);
  await expect(page).not.toPassLayoutAudit({ viewport: "phone-360", categories: ["A"] });
  expect(await verdictOf(expect(page).not.toPassLayoutAudit({ categories: ["A"] }))).toContain(".not.toPassLayoutAudit() failed");
});

test("tries scrollers with a real finger and wheel", async ({ page }) => {
  await page.setContent(html(`<div id="list" style="height: 200px; overflow-y: auto"><p style="height: 900px">Terms</p><button id="agree">Agree</button></div>`));
  /** @type {import("@koder/layout-audit").LayoutAuditOptions} */
  const options = { viewport: ["tablet-768", "desktop-1920"], categories: ["E"] };
  await expect(page).toPassLayoutAudit(options);
  await page.evaluate(() => {
    for (const type of ["wheel", "touchmove"]) document.querySelector("#list")?.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  });
  expect(await verdictOf(expect(page).toPassLayoutAudit(options))).toMatch(/at +tablet-768.*desktop-1920/);
});

test("lets scripts answer the new size, and takes audits of one page in turn", async ({ page }) => {
  await page.setContent(html(`<p id="bar">Tides</p><script>
    (onresize = () => setTimeout(() => (bar.style.width = document.documentElement.clientWidth + "px"), 100))()</script>`));
  await Promise.all(["tablet-768", "tablet-768l"].map((viewport) => expect(page).toPassLayoutAudit({ viewport, categories: ["A"] })));
});

for (const start of /** @type {const} */ (["phone-360", "desktop-1280"])) {
  test.describe(`opened at ${start}`, () => {
    test.use(device(start));
    test("each row has its own kind of pointer", async ({ page }) => {
      await page.setContent(html(`<style>@media (hover: none) { #finger { width: 3000px } } @media (hover: hover) { #mouse { width: 3000px } }</style>
        <button id="finger">Tap</button><button id="mouse">Click</button>`));
      const verdict = await verdictOf(expect(page).toPassLayoutAudit({ viewport: ["desktop-1280", "tablet-768", "desktop-1920"], categories: ["A"] }));
      expect(verdict).toMatch(/#finger "Tap"\n +locator +getByRole\('button', \{ name: 'Tap' \}\)\n +at +tablet-768: \d+ px\n/);
      expect(verdict).toMatch(/#mouse "Click"\n +locator.*\n +at +desktop-1280: 1720 px\n +desktop-1920: 1080 px\n/);
    });
  });
}
