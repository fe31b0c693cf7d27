// Prints the ids of what Playwright finds for each locator: node locate.mjs BROWSER URL LOCATOR...
import { chromium } from "playwright-core";

const [executablePath, url, ...locators] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(url);
for (const locator of locators) {
  console.log((await new Function("page", `return page.${locator}`)(page).evaluateAll((all) => all.map(({ id }) => id))).join());
}
await browser.close();
