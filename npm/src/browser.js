// Chooses a browser for machines on which Playwright has not downloaded its own.
const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const { chromium } = require("@playwright/test");
const { binaryPath } = require("./binary.js");

/**
 * @param {boolean} headless
 * @returns {string | undefined} Nothing when Playwright should choose, or should say what to install.
 */
function fallbackBrowser(headless) {
  if (process.env.KODER_BROWSER) return process.env.KODER_BROWSER;
  const own = chromium.executablePath();
  // A headless run uses the shell, which lies in the folder beside the full browser's.
  const ownShell = own.replace(/chromium-(\d+)[\\/](?!.*chromium-\d).*$/, "chromium_headless_shell-$1");
  if (existsSync(headless ? ownShell : own)) return undefined;
  if (existsSync(own)) return own;
  const args = headless ? ["find-browser"] : ["find-browser", "--headed"];
  return spawnSync(binaryPath("koder-overflow-audit"), args, { encoding: "utf8" }).stdout?.trim() || undefined;
}

module.exports = { fallbackBrowser };
