// The least that any audit must ask of the browser: start, load each page once in one tab, and lay it out once at
// each width and text size of the matrix. Nothing is read or judged.
import { pathToFileURL } from "node:url";
import { VIEWPORTS, runJobs } from "./browser.mjs";

/** The landscape phone is narrowed by a navigation bar and by a notch. */
const WIDTHS = [...VIEWPORTS.map(({ width }) => width), 752, 706];
const LARGE_TEXT_WIDTHS = WIDTHS.filter((width) => width < 600);

await runJobs(1, [async (browser) => {
  const page = await browser.newPage({ viewport: { width: WIDTHS[0], height: 800 } });
  const protocol = await page.context().newCDPSession(page);
  /** @param {number} width */
  const layOut = async (width) => {
    await protocol.send("Emulation.setDeviceMetricsOverride", { width, height: 800, deviceScaleFactor: 1, mobile: true });
    await protocol.send("Runtime.evaluate", { expression: "document.body.offsetHeight" });
  };
  for (const file of process.argv.slice(2)) {
    await page.goto(pathToFileURL(file).href);
    for (const width of WIDTHS) await layOut(width);
    await protocol.send("Runtime.evaluate", { expression: 'document.documentElement.style.fontSize = "200%"' });
    for (const width of LARGE_TEXT_WIDTHS.toReversed()) await layOut(width);
  }
}]);
