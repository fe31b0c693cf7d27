// Attaches the Go command to a test's page, and restores the page afterwards.
const { openBridge } = require("./bridge.js");
const { watchErrors } = require("./errors.js");
const { watchRequests } = require("./requests.js");

/** @typedef {import("@playwright/test").Page} Page */

/**
 * Two audits of one page would resize it under each other, so each waits for the last.
 * @type {WeakMap<Page, Promise<unknown>>}
 */
const lastAudits = new WeakMap();

/**
 * Touch emulation ends with the session that asked for it, so this one stays until the page closes.
 * @type {WeakMap<Page, import("@playwright/test").CDPSession>}
 */
const touchSessions = new WeakMap();

/**
 * @template T
 * @param {Page} page
 * @param {(address: string) => Promise<T>} run
 * @returns {Promise<T>}
 */
function withAttachedPage(page, run) {
  const result = (lastAudits.get(page) ?? Promise.resolve()).then(() => attachNow(page, run));
  lastAudits.set(page, result.catch(() => {}));
  return result;
}

/**
 * @template T
 * @param {Page} page
 * @param {(address: string) => Promise<T>} run
 */
async function attachNow(page, run) {
  // Without its styles and images, a page would be judged falsely.
  await page.waitForLoadState("load");
  const before = await page.evaluate(readDevice);
  const content = await page.evaluateHandle(rememberContent);
  const session = await page.context().newCDPSession(page);
  const errors = await watchErrors(session);
  const requests = await watchRequests(page, errors.loggedAsFailed);
  const activity = () => ({ pending: requests.pending(), failed: requests.failed(), uncaught: errors.uncaught(), logged: errors.logged() });
  const bridge = await openBridge(session, activity);
  const detach = async () => {
    requests.stop();
    await undoOverrides(session, bridge.used);
    // Some versions would otherwise leave a window with no set size at the last viewport's.
    if (!page.viewportSize()) await session.send("Emulation.clearDeviceMetricsOverride");
    await session.detach();
    await restoreDevice(page, before);
    // A page that has navigated has nothing to put back.
    await content.evaluate((putBack) => putBack()).catch(() => {});
    await content.dispose();
  };
  let outcome;
  try {
    outcome = await run(bridge.address).finally(bridge.close);
  } catch (error) {
    // The page may be hung or gone, and the first error is the one to report.
    await Promise.race([detach().catch(() => {}), new Promise((resolve) => setTimeout(resolve, 5000).unref())]);
    throw error;
  }
  await detach();
  return outcome;
}

/**
 * These outlast the session that set them.
 * @param {import("./bridge.js").Session} session
 * @param {Set<string>} used
 */
async function undoOverrides(session, used) {
  const neutral = {
    "Page.setFontSizes": { fontSizes: { standard: 16, fixed: 13 } },
    "Emulation.setSafeAreaInsetsOverride": { insets: {} },
    "Emulation.setVirtualKeyboardGeometryOverride": {},
  };
  for (const [method, params] of Object.entries(neutral)) {
    // A browser that is too old to know one has nothing to undo.
    if (used.has(method)) await session.send(method, params).catch(() => {});
  }
}

/**
 * Detaching clears some of Playwright's own emulation, which it sends again only when a value changes.
 * @param {Page} page
 * @param {ReturnType<typeof readDevice>} before
 */
async function restoreDevice(page, before) {
  await restoreInput(page, before);
  // Last, since restoring the mouse clears the size again.
  const size = page.viewportSize();
  if (size) {
    await page.setViewportSize({ ...size, height: size.height + 1 });
    await page.setViewportSize(size);
  }
}

/**
 * @param {Page} page
 * @param {ReturnType<typeof readDevice>} before
 */
async function restoreInput(page, before) {
  const now = await page.evaluate(readDevice);
  if (now.online && !before.online) {
    await page.context().setOffline(false);
    await page.context().setOffline(true);
  }
  if (now.touchPoints === before.touchPoints && now.hover === before.hover) return;
  const touchSession = touchSessions.get(page) ?? (await page.context().newCDPSession(page));
  touchSessions.set(page, touchSession);
  if (before.hover) {
    // Only this call has Chromium apply its settings again, and with them the mouse that touch emulation took.
    await touchSession.send("Page.captureScreenshot", { captureBeyondViewport: true, clip: { x: 0, y: 0, width: 1, height: 1, scale: 1 } });
  } else if (before.touchPoints > 0) {
    await touchSession.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: before.touchPoints });
  }
}

/** Runs in the page. */
function readDevice() {
  return { touchPoints: navigator.maxTouchPoints, hover: matchMedia("(hover: hover)").matches, online: navigator.onLine };
}

/** Runs in the page. Returns a function that puts back what was lazy, where things were scrolled to, and which loops were playing. */
function rememberContent() {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  /** @type {{element: Element, left: number, top: number}[]} */
  const places = [];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      places.push({ element, left: element.scrollLeft, top: element.scrollTop });
    }
  }
  const playing = roots.flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running");
  const elements = places.map(({ element }) => element);
  const lazy = elements.filter((element) => element.matches('[loading="lazy" i]'));
  const deferred = elements.filter((element) => getComputedStyle(element).contentVisibility === "auto");
  const styles = deferred.map((element) => element.getAttribute("style"));
  return () => {
    for (const element of lazy) element.setAttribute("loading", "lazy");
    for (const [i, element] of deferred.entries()) {
      // Under a strict content policy only this way of writing takes effect.
      /** @type {HTMLElement} */ (element).style.cssText = styles[i] ?? "";
      if (element.getAttribute("style") !== styles[i]) {
        if (styles[i] === null) element.removeAttribute("style");
        else element.setAttribute("style", styles[i]);
      }
    }
    for (const { element, left, top } of places) {
      if (element.scrollLeft !== left || element.scrollTop !== top) element.scrollTo({ left, top, behavior: "instant" });
    }
    for (const animation of playing) if (animation.playState === "paused") animation.play();
  };
}

module.exports = { withAttachedPage };
