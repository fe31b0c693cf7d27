// The app that the benchmark audits: examples/app, served as a production build is, with a slow API.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @type {Record<string, number>} */
const API_DELAYS = { "seeds.json": 1200, "loans.json": 2000 };
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json" };

/**
 * @param {(name: string) => Promise<string>} fileFor
 * @returns {Promise<string>} Its origin.
 */
async function serve(fileFor) {
  const server = createServer(async (request, response) => {
    const file = await fileFor(basename(request.url ?? ""));
    response.writeHead(200, { "content-type": TYPES[extname(file)], "cache-control": "no-cache", "access-control-allow-origin": "*" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}

/**
 * @param {string} folder Where to build it.
 * @returns {Promise<{api: string, routes: string[]}>}
 */
export async function startApp(folder) {
  const api = await serve((name) => sleep(API_DELAYS[name], join("examples/app/data", name)));
  execFileSync(process.execPath, ["examples/app/build.mjs", "--out", folder, "--api", api]);
  const site = await serve(async (name) => join(folder, name && existsSync(join(folder, name)) ? name : "index.html"));
  return { api, routes: ["/", "/loans", "/order"].map((route) => site + route) };
}
