// Runs koder-overflow-audit once, on an attached page.
const { execFile } = require("node:child_process");
const { readFile } = require("node:fs/promises");
const path = require("node:path");
const { binaryPath } = require("./binary.js");
const { withAttachedPage } = require("./attach.js");

/**
 * The parts of the JSON report that the matcher reads.
 * @typedef {object} Report
 * @property {boolean} incomplete
 * @property {{problem?: string, rule: string, severity: string, message: string, element: {selector: string}}[]} findings
 * @property {{rule: string, level?: string, note?: string}[]} exemptions
 * @property {{kind: string, rule: string, reason: string}[]} skipped
 * @property {{message: string}[]} failures
 */

/**
 * @typedef {object} Outcome
 * @property {number} code The exit code.
 * @property {string} text The text report.
 * @property {string} stderr Standard error.
 * @property {Report} report
 * @property {string} html The path of the HTML report.
 */

/**
 * The command's --timeout bounds each load and each check, and the timer here bounds their sum. It fires this much
 * later, so that the command can first name the cause of a single step that hangs.
 */
const grace = 15_000;

/**
 * @param {import("@playwright/test").Page} page
 * @param {{name: string, flags: string[], timeout: number, cwd: string, folder: string}} run The reports go to `folder`.
 * @returns {Promise<Outcome>}
 */
function runAudit(page, { name, flags, timeout, cwd, folder }) {
  const [json, html] = [path.join(folder, "report.json"), path.join(folder, "report.html")];
  const args = [...flags, "--format=text", `--format=json=${json}`, `--format=html=${html}`, "--", name];
  return withAttachedPage(page, async (address) => {
    const { code, text, stderr } = await execute(page, args, { cwd, address, timeout });
    const written = await readFile(json, "utf8").catch(() => {
      throw new Error(stderr.trim() || `koder-overflow-audit ended with code ${code} and no report`);
    });
    return { code, text, stderr, html, report: JSON.parse(written) };
  });
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string[]} args
 * @param {{cwd: string, address: string, timeout: number}} settings
 * @returns {Promise<{code: number, text: string, stderr: string}>}
 */
function execute(page, args, { cwd, address, timeout }) {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, KODER_LIVE_PAGE: address };
    const options = { cwd, env, timeout: timeout + grace, maxBuffer: Infinity, windowsHide: true };
    const child = execFile(binaryPath("koder-overflow-audit"), args, options, (error, text, stderr) => {
      page.off("close", stop);
      process.off("exit", stop);
      const code = error ? error.code : 0;
      if (page.isClosed()) reject(new Error("the page was closed during the layout audit: await the assertion"));
      else if (child.killed) reject(new Error(`the layout audit took more than ${timeout} ms: raise its timeout, or give it fewer viewports`));
      else if (typeof code === "number") resolve({ code, text, stderr });
      else reject(new Error(`koder-overflow-audit did not finish (${error?.signal ?? error?.message}) ${stderr}`.trim()));
    });
    const stop = () => void child.kill();
    page.on("close", stop);
    process.on("exit", stop);
  });
}

module.exports = { grace, runAudit };
