// Turns the matcher's arguments into the command's. The command checks the values.
const path = require("node:path");
const { nameOf } = require("./viewports.js");

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").TestInfo} TestInfo */

const known = ["viewport", "categories", "rules", "variants", "wcag", "snapshots", "name", "timeout", "wait", "failOnUndecided"];
const defaultTimeout = 60_000;
const maxTimeout = 3_600_000;
/** The command allows a load this many times the wait, so the whole audit must have no less. */
const waitsPerTimeout = 3;

/** @type {WeakMap<TestInfo, number>} */
const unnamedCounts = new WeakMap();

/** @param {Page} page */
function checkPage(page) {
  if (typeof page?.context !== "function" || typeof page.viewportSize !== "function") {
    throw new Error("toPassLayoutAudit() takes a Page: write expect(page).toPassLayoutAudit()");
  }
  if (page.isClosed()) throw new Error("toPassLayoutAudit() has nothing to audit: the page is closed");
  const browser = page.context().browser()?.browserType().name() ?? "chromium";
  if (browser !== "chromium") {
    throw new Error(`toPassLayoutAudit() needs Chromium, and this page is in ${browser}: add test.skip(browserName !== "chromium") to the test`);
  }
  if (page.url() === "chrome-error://chromewebdata/") throw new Error("toPassLayoutAudit() has nothing to audit: the page failed to load");
}

/**
 * @param {Page} page
 * @param {import("./api").LayoutAuditOptions} options
 * @param {TestInfo} testInfo
 */
async function readOptions(page, options, testInfo) {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new Error('toPassLayoutAudit() takes an object, such as { viewport: "phone-360" }');
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new Error(`toPassLayoutAudit() has no option "${unknown}": it takes ${known.join(", ")}`);
  const { viewport, categories, snapshots, timeout = defaultTimeout, wait, failOnUndecided } = options;
  for (const [key, list] of Object.entries({ viewport, categories })) {
    if (list !== undefined && String(list) === "") throw new Error(`toPassLayoutAudit() was given an empty ${key}: name one, or leave the option out`);
  }
  if (snapshots && typeof snapshots !== "string") throw new Error('toPassLayoutAudit() takes a folder as snapshots, such as "__snapshots__"');
  if (!Number.isInteger(timeout) || timeout < 1000 || timeout > maxTimeout) {
    throw new Error(`toPassLayoutAudit() takes a timeout of 1000 to ${maxTimeout} milliseconds, not ${timeout}`);
  }
  if (wait !== undefined && (!Number.isInteger(wait) || wait < 0 || wait > maxTimeout)) {
    throw new Error(`toPassLayoutAudit() takes a wait of 0 to ${maxTimeout} milliseconds, not ${wait}`);
  }
  if (failOnUndecided !== undefined && typeof failOnUndecided !== "boolean") throw new Error("toPassLayoutAudit() takes true or false as failOnUndecided");
  const name = options.name || defaultName(testInfo);
  const viewports = [viewport ?? page.viewportSize() ?? (await page.evaluate(() => ({ width: innerWidth, height: innerHeight })))].flat();
  return {
    name,
    timeout: Math.max(timeout, waitsPerTimeout * (wait ?? 0)),
    flags: [
      `--timeout=${timeout}ms`,
      ...viewports.map((each) => `--viewport=${nameOf(each)}`),
      ...(categories ? [`--category=${categories}`] : []),
      // Left out, these come from koder.toml.
      ...ruleFlags(options),
      ...(wait === undefined ? [] : [`--wait=${wait}ms`]),
      ...(failOnUndecided === undefined ? [] : [`--fail-on-undecided=${failOnUndecided}`]),
    ],
    snapshots: snapshots && !testInfo.project.ignoreSnapshots ? path.resolve(path.dirname(testInfo.file), snapshots) : undefined,
  };
}

/** @param {import("./api").LayoutAuditOptions} options */
function ruleFlags({ rules = {}, variants, wcag }) {
  if (typeof rules !== "object" || rules === null || Array.isArray(rules)) {
    throw new Error('toPassLayoutAudit() takes an object as rules, such as { F: "error" }');
  }
  if (wcag !== undefined && typeof wcag !== "boolean") throw new Error("toPassLayoutAudit() takes true or false as wcag");
  return [
    ...Object.entries(rules).flatMap(([id, level]) => (level === undefined ? [] : [`--rule=${id}=${level}`])),
    ...(variants === undefined ? [] : [`--variant=${variants}`]),
    ...(wcag === undefined ? [] : [`--wcag=${wcag}`]),
  ];
}

/**
 * Differs for each audit of each test in each project, so that none takes another's snapshot.
 * @param {TestInfo} testInfo
 */
function defaultName(testInfo) {
  const count = (unnamedCounts.get(testInfo) ?? 0) + 1;
  unnamedCounts.set(testInfo, count);
  const [, ...titles] = testInfo.titlePath;
  return [path.basename(testInfo.file), ...titles, testInfo.project.name, count > 1 && count].filter(Boolean).join(" ");
}

module.exports = { checkPage, readOptions };
