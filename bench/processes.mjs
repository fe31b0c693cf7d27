// Times whole processes.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const BROWSER = process.env.CHROMIUM
  ?? execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"]).toString().trim();
export const AUDIT = ["bin/koder-overflow-audit", "--browser", BROWSER];

/**
 * @param {string[]} command
 * @param {number} worstCode The highest exit code that is no failure.
 */
export async function secondsFor([program, ...args], worstCode = 0) {
  const start = performance.now();
  const child = spawn(program, args, { env: { ...process.env, CHROMIUM: BROWSER }, stdio: ["ignore", "ignore", "pipe"] });
  const said = child.stderr.toArray();
  const [code] = await once(child, "exit");
  if (code === null || code > worstCode) throw new Error(`${program} ended with ${code}: ${(await said).join("")}`);
  return (performance.now() - start) / 1000;
}

/**
 * The time from a saved file to the next report of --watch, in each of some rounds.
 * @param {string[]} args
 * @param {string} folder Where the file is saved.
 * @param {number} rounds
 */
export async function secondsToAuditAgain(args, folder, rounds) {
  const [program, ...flags] = AUDIT;
  const child = spawn(program, [...flags, "--watch", "--root", folder, ...args], { stdio: ["ignore", "ignore", "pipe"] });
  const times = [];
  let saved = 0;
  for await (const line of createInterface(child.stderr)) {
    if (!line.includes("watching for changes")) continue;
    if (saved) times.push((performance.now() - saved) / 1000);
    if (times.length === rounds) break;
    saved = performance.now();
    writeFileSync(join(folder, "source.js"), String(saved));
  }
  if (times.length < rounds) throw new Error("--watch ended by itself");
  child.kill("SIGINT");
  await once(child, "exit");
  return times;
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
