const { mkdtemp, rm } = require("node:fs/promises");
const os = require("node:os");
const path = require("node:path");
const { expect, test } = require("@playwright/test");
const { grace, runAudit } = require("./command.js");
const { checkPage, readOptions } = require("./options.js");
const { auditWithSnapshots, updateMode } = require("./snapshots.js");

/** @typedef {import("@playwright/test").TestInfo} TestInfo */

/** @type {typeof import("./api").matchers.toPassLayoutAudit} */
async function toPassLayoutAudit(page, options = {}) {
  const testInfo = test.info();
  checkPage(page);
  const { name, flags, timeout, snapshots } = await readOptions(page, options, testInfo);
  // This is where the command looks for koder.toml.
  const cwd = testInfo.config.configFile ? path.dirname(testInfo.config.configFile) : process.cwd();
  const scratch = await mkdtemp(path.join(os.tmpdir(), "koder-audit-"));
  /** @param {string[]} more */
  const audit = async (more) => {
    const folder = await mkdtemp(path.join(scratch, "run-"));
    return withExtendedTimeout(testInfo, timeout + 2 * grace, () => runAudit(page, { name, flags: [...flags, ...more], timeout, cwd, folder }));
  };
  try {
    /** @type {Awaited<ReturnType<typeof auditWithSnapshots>>} */
    const outcome = snapshots
      ? await auditWithSnapshots(audit, { folder: snapshots, scratch, mode: updateMode(testInfo, this.isNot) })
      : await audit([]);
    annotate(testInfo, outcome.report);
    const pass = outcome.code === 0;
    if (!pass && (!this.isNot || outcome.code !== 1)) {
      await testInfo.attach(`layout audit: ${name}`, { path: outcome.html, contentType: "text/html" });
    }
    // Thrown, not returned, so that .not cannot turn it into a pass.
    if (outcome.code > 1) throw new Error(`the layout audit could not be completed:\n${outcome.stderr}\n${outcome.text}`);
    if (outcome.unreviewed) {
      const advice = `A snapshot of "${name}" was missing from ${snapshots}, and has been written. Commit it, and run again.`;
      expect.soft("written now", advice).toBe("committed");
    }
    const heading = `expect(page)${this.isNot ? ".not" : ""}.toPassLayoutAudit() failed`;
    // A retry would find the snapshot that was just written, and pass.
    const result = { name: "toPassLayoutAudit", pass, message: () => `${heading}\n\n${outcome.text}`, shouldNotRetryTest: outcome.unreviewed };
    return result;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/**
 * Gives the test back the time that an audit takes, which has a limit of its own.
 * @template T
 * @param {TestInfo} testInfo
 * @param {number} allowance
 * @param {() => Promise<T>} work
 */
async function withExtendedTimeout(testInfo, allowance, work) {
  if (testInfo.timeout === 0) return work();
  const start = performance.now();
  testInfo.setTimeout(testInfo.timeout + allowance);
  try {
    return await work();
  } finally {
    if (testInfo.timeout > allowance) testInfo.setTimeout(testInfo.timeout - allowance + Math.ceil(performance.now() - start));
  }
}

/**
 * Shows what a passing test would otherwise hide.
 * @param {TestInfo} testInfo
 * @param {import("./command.js").Report} report
 */
function annotate(testInfo, { exemptions, skipped, findings }) {
  for (const { rule, level, note } of exemptions) {
    if (level) testInfo.annotations.push({ type: "layout exempt", description: `${rule}: ${note}` });
  }
  for (const { kind, rule, reason } of skipped) {
    testInfo.annotations.push({ type: `layout ${kind}`, description: `${rule || "every rule"}: ${reason}` });
  }
  /** @type {Map<string | number, typeof findings>} */
  const problems = new Map();
  // An older command gives no problem ids.
  findings.forEach((finding, index) => problems.set(finding.problem ?? index, [...(problems.get(finding.problem ?? index) ?? []), finding]));
  for (const problem of problems.values()) {
    if (problem.some(({ severity }) => severity === "error")) continue;
    const rules = [...new Set(problem.map(({ rule }) => rule))].join(", ");
    testInfo.annotations.push({ type: "layout warning", description: `${rules}: ${problem[0].element.selector} ${problem[0].message}` });
  }
}

module.exports = { toPassLayoutAudit };
