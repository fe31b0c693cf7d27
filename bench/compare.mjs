// Times koder-overflow-audit against the hand-written suite and against the browser's floor: whole processes,
// taking turns, with one browser. It prints the ratios of the medians.
//
//   CHROMIUM   the browser's path          ROUNDS   how many turns each takes (3)
//   SUITE      another script to time in place of suite.mjs; it is given the pages' paths or URLs
//   APP        another app to time in place of app.mjs: the origin of its API, then the URLs of its routes
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { startApp } from "./app.mjs";
import { shopPage } from "./pages.mjs";
import { AUDIT, BROWSER, median, secondsFor, secondsToAuditAgain } from "./processes.mjs";

const CASES = [
  { name: "50 pages of 200", pages: 50, elements: 200, scripted: false, target: 10 },
  { name: "1 page of 2,000", pages: 1, elements: 2000, scripted: false, target: 4 },
  { name: "the same, scripted", pages: 1, elements: 2000, scripted: true, target: 2.5 },
  { name: "1 page of 20,000", pages: 1, elements: 20000, scripted: false, target: 4 },
];

const rounds = Number(process.env.ROUNDS ?? 3);
const SUITE = [process.execPath, process.env.SUITE ?? "bench/suite.mjs"];
const FLOOR = [process.execPath, "bench/floor.mjs"];

/** @type {(name: string, seconds: number, verdict: string) => void} */
const print = (name, seconds, verdict) => console.log(`${name.padEnd(24)} ${seconds.toFixed(2).padStart(6)} s: ${verdict}`);

/** @type {(ours: number, suite: number, target: number) => string} */
const lead = (ours, suite, target) => `${(suite / ours).toFixed(1)}× faster than the suite's ${suite.toFixed(2)} s (target ${target}×)`;

/** @param {string} folder */
async function comparePages(folder) {
  for (const { name, pages, elements, scripted, target } of CASES) {
    const files = Array.from({ length: pages }, (_, i) => join(folder, `page-${i}.html`));
    files.forEach((file) => writeFileSync(file, shopPage(elements, scripted)));
    /** @type {number[][]} */
    const times = [[], [], []];
    // Fifty pages are their own average.
    for (let round = 0; round < (pages > 1 ? 1 : rounds); round++) {
      for (const [i, command] of [AUDIT, SUITE, FLOOR].entries()) times[i].push(await secondsFor([...command, ...files]));
    }
    const [ours, suite, floor] = times.map(median);
    print(name, ours, `${lead(ours, suite, target)}, ${(ours / floor).toFixed(1)}× the floor`);
    if (pages === 1) continue;
    const tenth = await secondsFor([...AUDIT, ...files.slice(0, pages / 10)]);
    print("a tenth of them", tenth, `all take ${(ours / tenth).toFixed(1)}× as long (target at most 10×)`);
  }
}

/**
 * The time until the last answer has arrived, in a browser that is running.
 * @param {string} url
 */
async function secondsToLoad(url) {
  const browser = await chromium.launch({ executablePath: BROWSER });
  const page = await browser.newPage();
  const start = performance.now();
  let end = start;
  page.on("requestfinished", () => { end = performance.now(); });
  await page.goto(url, { waitUntil: "networkidle" });
  await browser.close();
  return (end - start) / 1000;
}

/** @param {string} folder */
async function compareApp(folder) {
  const [otherAPI, ...otherRoutes] = process.env.APP?.trim().split(/\s+/) ?? [];
  const { api, routes } = otherAPI ? { api: otherAPI, routes: otherRoutes } : await startApp(join(folder, "dist"));
  const offline = ["--offline", "--allow-origin", api];
  // An app may have true faults, whose fixes are then part of the work.
  const suite = await secondsFor([...SUITE, ...routes], 1);
  const plain = await secondsFor([...AUDIT, ...offline, "--fail-on-undecided", ...routes], 1);
  print(`an app's ${routes.length} routes`, plain, lead(plain, suite, 12));
  const explored = await secondsFor([...AUDIT, ...offline, "--crawl", "--discover", routes[0]], 1);
  print("with --crawl --discover", explored, lead(explored, suite, 2));

  mkdirSync(join(folder, "src"));
  for (const route of [routes[1], routes[routes.length - 1]]) {
    const again = median(await secondsToAuditAgain([...offline, "--viewport", "phone-360", route], join(folder, "src"), rounds));
    const load = await secondsToLoad(route);
    print(`${new URL(route).pathname} under --watch`, again, `${(again / load).toFixed(1)}× its load of ${load.toFixed(2)} s (target at most 2×)`);
  }
}

const folder = mkdtempSync(join(tmpdir(), "koder-bench-"));
try {
  await compareApp(folder);
  await comparePages(folder);
} finally {
  rmSync(folder, { recursive: true });
}
