// Times koder-overflow-audit against the hand-written suite and against the browser's floor: whole processes,
// taking turns, with one browser. It prints the ratios of the medians.
//
//   CHROMIUM   the browser's path          ROUNDS   how many turns each takes (3)
//   SUITE      another script to time in place of suite.mjs; it is given the pages' paths
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shopPage } from "./pages.mjs";

const CASES = [
  { name: "50 pages of 200", pages: 50, elements: 200, scripted: false, target: 5 },
  { name: "1 page of 2,000", pages: 1, elements: 2000, scripted: false, target: 4 },
  { name: "the same, scripted", pages: 1, elements: 2000, scripted: true, target: 2.5 },
  { name: "1 page of 20,000", pages: 1, elements: 20000, scripted: false, target: 5 },
];

const browser = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"]).toString().trim();
const rounds = Number(process.env.ROUNDS ?? 3);
const CONTENDERS = [
  ["bin/koder-overflow-audit", "--browser", browser],
  [process.execPath, process.env.SUITE ?? "bench/suite.mjs"],
  [process.execPath, "bench/floor.mjs"],
];

/**
 * Fails if the command does, which for these pages includes any finding.
 * @param {string[]} command
 */
function secondsFor([program, ...args]) {
  const start = performance.now();
  execFileSync(program, args, { env: { ...process.env, CHROMIUM: browser }, stdio: ["ignore", "ignore", "inherit"] });
  return (performance.now() - start) / 1000;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

const folder = mkdtempSync(join(tmpdir(), "koder-bench-"));
try {
  for (const { name, pages, elements, scripted, target } of CASES) {
    const files = Array.from({ length: pages }, (_, i) => join(folder, `page-${i}.html`));
    files.forEach((file) => writeFileSync(file, shopPage(elements, scripted)));
    // Fifty pages are their own average.
    const turns = Array.from({ length: pages > 1 ? 1 : rounds }, () => CONTENDERS.map((command) => secondsFor([...command, ...files])));
    const [ours, suite, floor] = CONTENDERS.map((_, i) => median(turns.map((turn) => turn[i])));
    console.log(`${name.padEnd(19)} ${ours.toFixed(2)} s, suite ${suite.toFixed(2)} s, floor ${floor.toFixed(2)} s: `
      + `${(suite / ours).toFixed(1)}× faster than the suite (target ${target}×), ${(ours / floor).toFixed(1)}× the floor`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
