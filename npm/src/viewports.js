const { devices } = require("@playwright/test");

/** The standard viewports of package matrix. A Go test checks that the file matches them. */
const standardViewports = require("./viewports.json");

/** @type {Record<string, string>} */
const userAgents = {
  phone: devices["Pixel 7"].userAgent,
  tablet: devices["Galaxy Tab S4"].userAgent,
  desktop: devices["Desktop Chrome"].userAgent,
};

/** @param {string} viewport */
function device(viewport) {
  const standard = standardViewports.find(({ id }) => id === viewport);
  if (!standard) throw new Error(`unknown viewport ${JSON.stringify(viewport)}: use one of ${standardViewports.map(({ id }) => id).join(", ")}`);
  const mobile = standard.device !== "desktop";
  return { viewport: { width: standard.width, height: standard.height }, isMobile: mobile, hasTouch: mobile, userAgent: userAgents[standard.device] };
}

/**
 * Names a size as --viewport takes it.
 * @param {import("./api").Viewport} viewport
 */
function nameOf(viewport) {
  if (typeof viewport === "string") return viewport;
  const { width, height } = viewport;
  return standardViewports.find((standard) => standard.width === width && standard.height === height)?.id ?? `${width}x${height}`;
}

module.exports = { device, nameOf };
