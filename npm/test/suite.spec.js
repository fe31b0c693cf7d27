// Runs what `init` writes, as a project would.
const { execFile } = require("node:child_process");
const { mkdir, symlink, writeFile } = require("node:fs/promises");
const path = require("node:path");
const { expect } = require("@koder/layout-audit");
const { html, test } = require("./site.js");

test("a generated suite records, passes, and then fails on a shift", async ({ serve }, { outputDir: project }) => {
  const pages = { "/": html('<h1 id="title">Cart</h1>') };
  // Playwright tells its workers from its runner by their environment.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(TEST_|PW_|FORCE_COLOR)/.test(name));
  const env = { ...Object.fromEntries(inherited), KODER_BASE_URL: await serve(pages) };
  /** @type {(...args: string[]) => Promise<string>} */
  const node = (...args) => new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: project, env }, (error, out, complaints) => resolve(`${out}${complaints}exit ${error?.code ?? 0}`));
  });
  const runSpec = () => node(require.resolve("@playwright/test/cli"), "test", "tablet-768-A", "--reporter=line");

  await mkdir(path.join(project, "node_modules/@koder"), { recursive: true });
  await symlink(path.join(__dirname, ".."), path.join(project, "node_modules/@koder/layout-audit"), "junction");
  await writeFile(path.join(project, "package.json"), '{"type": "module", "dependencies": {"react": "19"}}');
  expect(await node(require.resolve("../bin/koder-overflow-audit.js"), "init")).toMatch(/run +npx playwright test\nexit 0/);

  expect(await runSpec()).toMatch(/has been written[^]*exit 1/);
  expect(await runSpec()).toMatch(/1 passed[^]*exit 0/);
  pages["/"] += "<style>h1 { translate: 0 20px }</style>";
  expect(await runSpec()).toMatch(/home: error\[snapshot-changed\].* 20 px[^]*exit 1/);
});
