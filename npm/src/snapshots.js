// Makes layout snapshots follow Playwright's conventions for --update-snapshots.
const { existsSync } = require("node:fs");
const { copyFile, mkdir, readdir, rename, stat } = require("node:fs/promises");
const path = require("node:path");

/** @typedef {import("./command.js").Outcome} Outcome */

/**
 * @param {import("@playwright/test").TestInfo} testInfo
 * @param {boolean} negated
 */
function updateMode({ config }, negated) {
  if (negated) return "none";
  // Until 1.64, "missing" was the default, and failed the test as "default" does now.
  const [major, minor] = config.version.split(".").map(Number);
  return config.updateSnapshots === "missing" && major === 1 && minor < 64 ? "default" : config.updateSnapshots;
}

/**
 * @param {(flags: string[]) => Promise<Outcome>} audit
 * @param {{folder: string, scratch: string, mode: ReturnType<typeof updateMode>}} snapshots
 * @returns {Promise<Outcome & {unreviewed?: boolean}>} `unreviewed` is set when writing a missing one fails the test.
 */
async function auditWithSnapshots(audit, { folder, scratch, mode }) {
  /** @param {string} into */
  const update = (into) => audit([`--snapshots=${into}`, "--update-snapshots"]);
  if (mode === "all") return update(folder);
  const compared = await audit([`--snapshots=${folder}`]);
  const { failures, findings, incomplete } = compared.report;
  const missing = !incomplete && failures.length > 0 && failures.every(({ message }) => message.includes(" has no snapshot for "));
  const changed = findings.some(({ rule }) => rule === "snapshot-changed");
  if (mode === "changed" && (missing || changed)) return update(folder);
  if (mode === "none" || !missing) return compared;

  // Written aside first, so that no snapshot that is already there is replaced.
  const aside = path.join(scratch, "snapshots");
  const written = await update(aside);
  if (written.code === 2) return written;
  await copyMissing(aside, folder);
  const failed = findings.some(({ rule, severity }) => rule === "snapshot-changed" && severity === "error");
  return { ...(failed ? { ...compared, code: 1 } : written), unreviewed: mode === "default" };
}

/**
 * @param {string} from
 * @param {string} to
 */
async function copyMissing(from, to) {
  for (const name of await readdir(from, { recursive: true })) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (existsSync(target) || !(await stat(source)).isFile()) continue;
    await mkdir(path.dirname(target), { recursive: true });
    // Another worker may read the snapshot as soon as it has its name.
    const partial = `${target}.${process.pid}.tmp`;
    await copyFile(source, partial);
    await rename(partial, target);
  }
}

module.exports = { auditWithSnapshots, updateMode };
