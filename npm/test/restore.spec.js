const { devices } = require("@playwright/test");
const { expect } = require("@koder/layout-audit");
const { html, test } = require("./site.js");

const body = `<style>
  @keyframes spin { to { rotate: 1turn } }
  #probe { height: 50vh; padding: env(safe-area-inset-top) 0 env(keyboard-inset-height); font-size: 1rem }
  </style><p style="width: 20px; margin: 50px; animation: spin 2s infinite">*</p><div id="probe"><input id="field" value="typed"></div>
  <div id="list" style="height: 30vh; overflow: auto"><p style="height: 900px">Terms</p><button>Agree</button></div>
  <p style="height: 3000px">Tides</p><p style="content-visibility: auto">Later</p><img loading="lazy" alt="" width="10" height="10"><a href="#">End</a>`;

/** Runs in the page. */
function observe() {
  const probe = getComputedStyle(/** @type {Element} */ (document.querySelector("#probe")));
  const queries = ["hover: hover", "pointer: fine", "pointer: coarse", "prefers-color-scheme: dark", "prefers-reduced-motion"];
  return {
    size: [innerWidth, innerHeight, screen.width, screen.orientation.type, devicePixelRatio, visualViewport?.scale],
    device: [navigator.userAgent, navigator.maxTouchPoints, navigator.onLine, queries.filter((query) => matchMedia(`(${query})`).matches)],
    style: [probe.height, probe.padding, probe.fontSize],
    scroll: [scrollY, document.querySelector("#list")?.scrollTop],
    animations: document.getAnimations().map(({ playState }) => playState),
    focus: document.activeElement?.id,
    markup: document.documentElement.outerHTML,
  };
}

const phone = { ...devices["Pixel 7"] };
delete phone.defaultBrowserType;
const cases = [
  { name: "a desktop", use: { colorScheme: /** @type {const} */ ("dark"), deviceScaleFactor: 2 }, viewport: "phone-360" },
  { name: "a phone", use: phone, viewport: ["phone-360", "desktop-1280"] },
  { name: "a window with no set size", use: { viewport: null }, viewport: "tablet-768", variants: ["long-text", "rtl", "text-spacing", "zoom-400"] },
];

for (const { name, use, viewport, variants } of cases) {
  test.describe(name, () => {
    test.use(use);
    test("is left as it was found", async ({ page, context, serve }) => {
      await page.goto(await serve({ "/": html(body, ", viewport-fit=cover, interactive-widget=overlays-content") }));
      await page.locator("#field").focus();
      await page.evaluate(() => [scrollTo(0, 700), document.querySelector("#list")?.scrollTo(0, 120)]);
      await context.setOffline(true);
      const before = await page.evaluate(observe);
      await expect(page).toPassLayoutAudit({ viewport, variants, categories: ["A", "E"] });
      expect(await page.evaluate(observe)).toEqual(before);
      await page.getByRole("button").click();
    });
  });
}
