// Bundles the app into a folder: node build.mjs --out FOLDER --api URL [--faulty]
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const { out, api, faulty } = parseArgs({
  options: { out: { type: "string" }, api: { type: "string" }, faulty: { type: "boolean", default: false } },
}).values;
if (!out || !api) throw new Error("Give the folder to write to with --out, and the address that serves data/ with --api.");

const source = (/** @type {string} */ name) => fileURLToPath(new URL(`src/${name}`, import.meta.url));
await build({
  entryPoints: [
    { in: source("index.html"), out: "index" },
    { in: source("main.jsx"), out: "app" },
    { in: source(faulty ? "faulty.css" : "app.css"), out: "app" },
  ],
  outdir: out,
  bundle: true,
  minify: true,
  jsx: "automatic",
  loader: { ".html": "copy" },
  define: { "import.meta.API": JSON.stringify(api), "import.meta.FAULTY": String(faulty) },
  logLevel: "error",
});
