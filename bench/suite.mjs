// The baseline for comparison: the Playwright suite that a team would write by hand. It has one test for each viewport and category,
// each in a new context, with getBoundingClientRect assertions, on two workers. A URL is loaded until the network is idle.
import { pathToFileURL } from "node:url";
import { VIEWPORTS, runJobs } from "./browser.mjs";

/**
 * Runs in the page.
 * @param {string} category
 */
function countFindings(category) {
  const shown = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length > 0);
  const offScreen = (/** @type {Element} */ element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
  };
  const isPinned = (/** @type {Element | null} */ element) => {
    while (element && getComputedStyle(element).position !== "fixed") element = element.parentElement;
    return element !== null;
  };
  const CONTROLS = "a[href], button, input, select, textarea";
  if (category === "A") return shown("*").map((each) => each.getBoundingClientRect()).filter(({ left, right }) => left < -1 || right > innerWidth + 1).length;
  if (category === "B") return shown(CONTROLS).filter(isPinned).filter(offScreen).length;
  if (category === "E") {
    return shown(CONTROLS).filter((control) => {
      control.scrollIntoView({ behavior: "instant", block: "center", inline: "center" });
      return offScreen(control);
    }).length;
  }
  let findings = 0;
  for (const quarter of [0, 1, 2, 3]) {
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = (Number(animation.effect?.getTiming().duration) * quarter) / 4;
    }
    const boxes = shown("[data-kds-decorative]").map((shape) => shape.getBoundingClientRect());
    findings += boxes.filter((box, i) => (category === "C" ? box.width > innerWidth * 0.33 : i > 0 && box.left < boxes[i - 1].right)).length;
  }
  return findings;
}

/** @type {(file: string, viewport: import("./browser.mjs").Viewport, test: string) => (browser: import("playwright-core").Browser) => Promise<void>} */
const testOf = (file, { width, height, device }, test) => async (browser) => {
  const page = await browser.newPage({ viewport: { width, height }, isMobile: device !== "desktop" });
  await (file.startsWith("http") ? page.goto(file, { waitUntil: "networkidle" }) : page.goto(pathToFileURL(file).href));
  if (test === "large text") await page.addStyleTag({ content: ":root { font-size: 200% }" });
  const chromeHeights = device === "phone" && (test === "A" || test === "B") ? [56, 72, 48, 81, Math.round(0.4 * height)] : [];
  let findings = await page.evaluate(countFindings, test === "large text" ? "E" : test);
  for (const chrome of chromeHeights) {
    await page.setViewportSize({ width, height: height - chrome });
    findings += await page.evaluate(countFindings, test);
  }
  if (findings > 0) process.exitCode = 1;
  await page.close();
};

/** @param {import("./browser.mjs").Viewport} viewport */
const testsOf = ({ width, device }) => ["A", "B", "E", ...(device === "phone" ? ["D"] : []), ...(width < 600 ? ["C", "large text"] : [])];

await runJobs(2, process.argv.slice(2).flatMap((file) => VIEWPORTS.flatMap((viewport) => testsOf(viewport).map((test) => testOf(file, viewport, test)))));
