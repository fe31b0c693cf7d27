// Only the type checker reads this file.
import { device, expect, matchers, test } from "@koder/layout-audit";
import { type Driver, serveDriver } from "@koder/layout-audit/driver";
import { expect as plain } from "@playwright/test";

test.use(device("phone-360"));

test("the types fit", async ({ page }) => {
  await expect(page).toPassLayoutAudit();
  await expect(page).not.toPassLayoutAudit({ viewport: ["phone-360", "500x800", { width: 640, height: 480 }], categories: ["A", "E"] });
  await plain.extend(matchers)(page).toPassLayoutAudit({ snapshots: "__snapshots__", name: "home", timeout: 5000 });
  await expect(page).toPassLayoutAudit({ wait: 2000, failOnUndecided: true });
  await expect(page).toPassLayoutAudit({ categories: ["F", "G"], rules: { F: "error", "lone-wrap": "off" }, variants: ["long-text"], wcag: true });
  // @ts-expect-error: there is no such category.
  await expect(page).toPassLayoutAudit({ categories: ["H"] });
  // @ts-expect-error: there is no such level.
  await expect(page).toPassLayoutAudit({ rules: { F: "fatal" } });
  // @ts-expect-error: there is no such variant.
  await expect(page).toPassLayoutAudit({ variants: ["zoom-300"] });
  // @ts-expect-error: only a page can be audited.
  await expect(page.locator("main")).toPassLayoutAudit();
});

test("a driver's types fit", async () => {
  const driver = {} as Driver;
  const { url, close } = await serveDriver({ ...driver, capabilities: new Set(["core", "x-own"]), lastMessage: async () => null }, { port: 7411 });
  await close().then(() => url.length);
  // @ts-expect-error: there is no such level.
  await serveDriver({ ...driver, lastMessage: () => ({ text: "Hi", level: "loud" }) });
  // @ts-expect-error: a snapshot says whether it is visible.
  await serveDriver({ ...driver, pageContent: () => [{ kind: "text", content: "Hi" }] });
});
