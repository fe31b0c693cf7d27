const { devices } = require("@playwright/test");

/** The standard rows of package matrix. A Go test holds the file to them. */
const rows = require("./viewports.json");

/** @type {Record<string, string>} */
const userAgents = {
  phone: devices["Pixel 7"].userAgent,
  tablet: devices["Galaxy Tab S4"].userAgent,
  desktop: devices["Desktop Chrome"].userAgent,
};

/** @param {string} viewport */
function device(viewport) {
  const row = rows.find(({ id }) => id === viewport);
  if (!row) throw new Error(`unknown viewport ${JSON.stringify(viewport)}: use one of ${rows.map(({ id }) => id).join(", ")}`);
  const mobile = row.device !== "desktop";
  return { viewport: { width: row.width, height: row.height }, isMobile: mobile, hasTouch: mobile, userAgent: userAgents[row.device] };
}

/**
 * Names a size as --viewport takes it.
 * @param {import("./api").Viewport} viewport
 */
function nameOf(viewport) {
  if (typeof viewport === "string") return viewport;
  const { width, height } = viewport;
  return rows.find((row) => row.width === width && row.height === height)?.id ?? `${width}x${height}`;
}

module.exports = { device, nameOf };
