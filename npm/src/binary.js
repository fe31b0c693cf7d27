// Finds and starts the Go commands that the package carries.
const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const path = require("node:path");

/** @param {string} name */
function binaryPath(name) {
  const platform = `${process.platform}-${process.arch}`;
  const file = path.join(__dirname, "..", "binaries", platform, process.platform === "win32" ? `${name}.exe` : name);
  if (!existsSync(file)) {
    throw new Error(`this copy of @koder/layout-audit has no ${name} for ${platform}: install one that \`make dist\` built for it`);
  }
  return file;
}

/**
 * Runs a command in place of this process, which Node cannot do outright.
 * @param {string} name
 */
function runCommand(name) {
  /** @param {Error} error */
  const fail = (error) => {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 2;
  };
  try {
    const child = spawn(binaryPath(name), process.argv.slice(2), { stdio: "inherit" });
    child.on("error", fail).on("exit", (code) => (process.exitCode = code ?? 2));
    process.on("SIGTERM", () => child.kill("SIGTERM"));
    // A terminal interrupts the child too, and a second signal would end it before it has written its report.
    process.on("SIGINT", () => process.stdin.isTTY || process.stderr.isTTY || child.kill("SIGINT"));
  } catch (error) {
    fail(/** @type {Error} */ (error));
  }
}

module.exports = { binaryPath, runCommand };
