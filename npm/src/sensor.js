// The script that runs before a page's own, and notes the timers and requests that the audit then waits for.
const { execFileSync } = require("node:child_process");
const { binaryPath } = require("./binary.js");

/** @type {string | undefined} */
let script;

/** The command holds the text, so that the two can never differ in version. */
function sensorScript() {
  script ??= `(${runHidden})(() => {\n${execFileSync(binaryPath("koder-overflow-audit"), ["print-sensor"], { encoding: "utf8", windowsHide: true })}\n});`;
  return script;
}

/**
 * Runs in the page. It undoes the parts of the sensor that a test would notice: locators would look into closed shadow
 * roots, and each console.error would have the sensor as its location.
 * @param {() => void} sensor
 */
function runHidden(sensor) {
  const { attachShadow, shadowRoot } = Object.getOwnPropertyDescriptors(Element.prototype);
  const { error } = console;
  sensor();
  Object.defineProperties(Element.prototype, { attachShadow, shadowRoot });
  console.error = error;
}

module.exports = { sensorScript };
