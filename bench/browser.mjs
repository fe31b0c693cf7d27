// What the suite and the floor share: the matrix, and a browser with workers.
import { chromium } from "playwright-core";

/** @typedef {{width: number, height: number, device: "phone" | "tablet" | "desktop"}} Viewport */

/** @type {Viewport[]} */
export const VIEWPORTS = [
  { width: 360, height: 800, device: "phone" }, { width: 390, height: 844, device: "phone" },
  { width: 412, height: 915, device: "phone" }, { width: 800, height: 360, device: "phone" },
  { width: 768, height: 1024, device: "tablet" }, { width: 1024, height: 768, device: "tablet" },
  { width: 1280, height: 800, device: "desktop" }, { width: 1920, height: 1080, device: "desktop" },
];

/**
 * @param {number} workers
 * @param {((browser: import("playwright-core").Browser) => Promise<void>)[]} jobs
 */
export async function runJobs(workers, jobs) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const queue = jobs.values();
  await Promise.all(Array.from({ length: workers }, async () => {
    for (const job of queue) await job(browser);
  }));
  await browser.close();
}
