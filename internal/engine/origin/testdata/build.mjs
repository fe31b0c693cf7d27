// Bundles the copies of these apps that a folder holds, each into dev/ and dist/: node build.mjs FOLDER
import { readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { compile } from "svelte/compiler";
import { compileScript, parse } from "vue/compiler-sfc";

const withMap = (code, map) => `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;

const components = (root, dev) => ({
  name: "components",
  setup(bundler) {
    bundler.onLoad({ filter: /\.vue$/ }, async ({ path }) => {
      const { descriptor } = parse(await readFile(path, "utf8"), { filename: path });
      const { content, map } = compileScript(descriptor, { id: path, inlineTemplate: true, isProd: !dev, genDefaultAs: "component" });
      return { contents: withMap(`${content}\n${dev ? `component.__file = ${JSON.stringify(path)};` : ""}\nexport default component;`, map) };
    });
    bundler.onLoad({ filter: /\.svelte$/ }, async ({ path }) => {
      const { js } = compile(await readFile(path, "utf8"), { filename: relative(root, path), dev });
      return { contents: withMap(js.code, js.map) };
    });
  },
});

const page = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<div id="app"></div><script type="module" src="main.js"></script>`;

await Promise.all(["react", "vue", "svelte"].flatMap((app) => [true, false].map(async (dev) => {
  const root = join(process.argv[2], app);
  const outdir = join(root, dev ? "dev" : "dist");
  await build({
    entryPoints: [join(root, "src", app === "react" ? "main.jsx" : "main.js")], outdir, bundle: true, format: "esm", sourcemap: true, minify: !dev,
    jsx: "automatic", jsxDev: dev, conditions: [dev ? "development" : "production"], plugins: [components(root, dev)], logLevel: "error",
    nodePaths: [fileURLToPath(new URL("../../../../node_modules", import.meta.url))],
  });
  await writeFile(join(outdir, "index.html"), app === "react" ? `${page}<link rel="stylesheet" href="main.css">` : page);
})));
