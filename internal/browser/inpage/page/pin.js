// With the URL bar shown, the viewport is shorter while vh keeps its size. No browser setting gives that, so the
// viewport is made shorter and each vh is rewritten in px, in place, where it keeps its rank in the cascade. The insets of
// a keyboard that the browser does not know of are rewritten in the same way.

/** @type {(() => void)[]} */
let unpinSteps = [];
/** The size that vh and related units are pinned to, and the keyboard's height. */
let pinnedTo = { width: 0, height: 0, keyboard: 0 };

const DECLARATION = /([\w-]+): ((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^;"'])*?)( !important)?;/g;

/** @param {string} css A value, or a whole sheet. */
function pinText(css) {
  const { width, height, keyboard } = pinnedTo;
  if (keyboard) return withKeyboardInsets(css, pinnedTo);
  /** @type {Record<string, number>} */
  const full = { h: height, b: height, min: Math.min(width, height), max: Math.max(width, height) };
  return css.replace(TALL_LENGTH, (whole, number, unit) => (number ? `${(number * full[unit.toLowerCase()]) / 100}px` : whole));
}

/** @param {CSSStyleDeclaration} style */
function pinBlock(style) {
  for (const [, name, value, important] of style.cssText.matchAll(DECLARATION)) {
    const pinned = pinText(value);
    if (pinned === value) continue;
    const priority = important ? "important" : "";
    style.setProperty(name, pinned, priority);
    unpinSteps.push(() => style.setProperty(name, value, priority));
  }
}

/**
 * Pins the page's own document and its shadow roots. A frame has a viewport of its own.
 * @param {ReadOptions} options
 * @returns {Promise<string[]>} The pinned text of the sheets that only the Go side can change.
 */
async function pin(options) {
  await awaitViewport(options);
  const { vhScale, keyboard, foreignSheets } = options;
  const { clientWidth, clientHeight } = viewportElement(document);
  pinnedTo = { width: clientWidth, height: Math.round(clientHeight * vhScale), keyboard };
  noticeScripts();
  const roots = scopes.filter((root) => (root.ownerDocument ?? root) === document);
  withoutObserving(() => {
    for (const element of roots.flatMap((root) => [...root.querySelectorAll("[style*='v' i]")])) {
      const written = element.getAttribute("style") ?? "";
      if (MAY_BE_TALL.test(written) || pinText(written) !== written) unpinSteps.push(() => restoreStyleAttribute(element, written));
    }
    const { tall, withKeyboardInset, importers } = surveySheets(roots, []);
    unpinSteps.push(() => importers.forEach(restyleAllOf));
    (keyboard ? withKeyboardInset : tall).forEach(pinBlock);
    importers.forEach(restyleAllOf);
    for (const { effect } of roots.flatMap((root) => root.getAnimations()).filter((each) => !("animationName" in each))) {
      if (effect) pinKeyframes(/** @type {KeyframeEffect} */ (effect));
    }
  });
  if (sense(document).knows === KNOWS_ANYTHING) await nextFrame();
  restAnimations();
  return foreignSheets.map(pinText);
}

/**
 * The browser overlooks a change to an imported rule when the sheet that imports it changes too.
 * @param {CSSStyleSheet} sheet
 */
function restyleAllOf(sheet) {
  sheet.deleteRule(sheet.insertRule("@media not all {}", sheet.cssRules.length));
}

/** @param {KeyframeEffect} effect */
function pinKeyframes(effect) {
  const keyframes = effect.getKeyframes();
  if (!MAY_BE_TALL.test(JSON.stringify(keyframes)) && !JSON.stringify(keyframes).includes("keyboard-inset")) return;
  effect.setKeyframes(JSON.parse(JSON.stringify(keyframes, (_, value) => (typeof value === "string" ? pinText(value) : value))));
  unpinSteps.push(() => effect.setKeyframes(keyframes));
}

/**
 * Setting a property reformats the attribute, which selectors and scripts can see.
 * @param {Element} element
 * @param {string} written
 */
function restoreStyleAttribute(element, written) {
  if (element.getAttribute("style") !== written) element.setAttribute("style", written);
}

function unpin() {
  withoutObserving(() => unpinSteps.reverse().forEach((step) => step()));
  unpinSteps = [];
}
