// Reads the page's stylesheets for the few facts that computed styles do not give.

/** A length in a unit that keeps its size when the URL bar shows, in a declaration's value. */
const TALL_LENGTH = /url\([^)]*\)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<=(?:^|[\s:(,*/])[+-]?)(\d*\.?\d+(?:e[+-]?\d+)?)l?v(h|b|min|max)(?![\w-])(?=[^{};]*(?:[;}]|$))/gi;
const FOLLOWS_HEIGHT = /\d(?:[dsl]?v|cq)(?:h|b|i|min|max)\b|env\(|writing-mode/i;
const MAY_BE_TALL = /\dl?v(?:h|b|min|max)\b/i;

/**
 * @typedef {object} Survey
 * @property {MediaQueryList[]} queries
 * @property {string[]} containerQueries
 * @property {CSSStyleDeclaration[]} tall Declaration blocks that use vh or a related unit.
 * @property {CSSStyleDeclaration[]} withKeyboardInset Those that use env(keyboard-inset-*).
 * @property {CSSStyleDeclaration[]} emptied Those with a margin, padding or inset that scripts cannot read.
 * @property {{root: Document | ShadowRoot, selector: string, value: string}[]} heights Heights that use vh or var().
 * @property {{root: Document | ShadowRoot, selector: string}[]} overlayHosts Elements whose pseudo-elements may be placed by coordinates.
 * @property {CSSStyleSheet[]} importers Sheets that import others.
 * @property {string[]} readable The URLs of the sheets that could be read.
 * @property {boolean} foreign Some sheet could not be read.
 * @property {boolean} contextual Which rules apply depends on more than media queries.
 * @property {boolean} followsHeight Some length follows the viewport's height or its insets.
 * @property {boolean} safeArea
 * @property {boolean} bounds Some value has a minimum, from clamp() or max().
 * @property {boolean} paths Some box follows an offset-path.
 */

/** @type {Survey | undefined} */
let survey;

/** @type {(root: Document | ShadowRoot) => CSSStyleSheet[]} */
let sheetsOf = (root) => [...root.styleSheets, ...root.adoptedStyleSheets];

/**
 * @param {(Document | ShadowRoot)[]} roots
 * @param {string[]} foreignSheets
 */
function surveySheets(roots, foreignSheets) {
  /** @type {Survey} */
  const found = { queries: [], containerQueries: [], tall: [], withKeyboardInset: [], emptied: [], heights: [], overlayHosts: [], importers: [], readable: [], foreign: false, contextual: false, followsHeight: false, safeArea: false, bounds: false, paths: false };
  for (const root of roots) {
    for (const sheet of sheetsOf(root)) surveySheet(found, root, sheet);
    for (const element of root.querySelectorAll("[style]")) {
      const { style } = /** @type {HTMLElement} */ (element);
      if (style) surveyBlock(found, root, style, "");
    }
    found.followsHeight ||= root.querySelector("[width*=v i], [height*=v i], [sizes*=vh i], [font-size*=v i]") !== null;
    if (root.querySelector("[style*='height' i], [style*='block-size' i]")) found.heights.push({ root, selector: "[style]", value: "" });
  }
  for (const text of foreignSheets) {
    const copy = new CSSStyleSheet();
    copy.replaceSync(text);
    surveyRules(found, document, copy.cssRules, "");
  }
  return found;
}

/**
 * @param {Survey} found
 * @param {Document | ShadowRoot} root
 * @param {CSSStyleSheet} sheet
 */
function surveySheet(found, root, sheet) {
  let rules;
  try {
    rules = sheet.cssRules;
  } catch {
    found.foreign = true;
    return;
  }
  if (sheet.href) found.readable.push(sheet.href);
  surveyMedia(found, root, sheet.media);
  surveyRules(found, root, rules, "");
}

/**
 * @param {Survey} found
 * @param {Document | ShadowRoot} root
 * @param {MediaList} media
 */
function surveyMedia(found, root, { mediaText }) {
  const view = (root.ownerDocument ?? root).defaultView;
  if (mediaText && view) found.queries.push(view.matchMedia(mediaText));
}

/**
 * @param {Survey} found
 * @param {Document | ShadowRoot} root
 * @param {CSSRuleList} rules
 * @param {string} outer The selector that "&" stands for.
 */
function surveyRules(found, root, rules, outer) {
  for (const each of rules) {
    const rule = /** @type {CSSStyleRule & CSSImportRule & CSSContainerRule} */ (each);
    const selector = rule.selectorText?.replace(/&|:scope/g, `:is(${outer || "*"})`) ?? outer;
    if (rule.media) surveyMedia(found, root, rule.media);
    if (rule.containerQuery !== undefined) {
      found.contextual = true;
      found.containerQueries.push(rule.containerQuery);
    }
    if (rule.styleSheet && rule.parentStyleSheet) found.importers.push(rule.parentStyleSheet);
    if (rule.styleSheet) surveySheet(found, root, rule.styleSheet);
    if (rule.style) surveyBlock(found, root, rule.style, selector);
    if (rule.cssRules?.length) surveyRules(found, root, rule.cssRules, selector);
  }
}

/**
 * @param {Survey} found
 * @param {Document | ShadowRoot} root
 * @param {CSSStyleDeclaration} style
 * @param {string} selector
 */
function surveyBlock(found, root, style, selector) {
  const text = style.cssText;
  if (MAY_BE_TALL.test(text)) found.tall.push(style);
  if (/keyboard-inset/i.test(text)) found.withKeyboardInset.push(style);
  if (text.includes(": ;") && EMPTY_LONGHAND.test(text)) found.emptied.push(style);
  found.safeArea ||= /env\(\s*safe-area-(?:max-)?inset/i.test(text);
  found.followsHeight ||= FOLLOWS_HEIGHT.test(text);
  found.paths ||= /offset(?:-path)?:/.test(text) && style.offsetPath !== "";
  found.bounds ||= /(?:clamp|max)\(/i.test(text);
  found.contextual ||= /\bif\(/i.test(text);
  if (PSEUDO_SELECTOR.test(selector) && style.position === "absolute") found.overlayHosts.push({ root, selector: hostSelector(selector) });
  const value = selector && /height|block-size/.test(text) ? `${style.height} ${style.blockSize}` : "";
  if (/vh|var\(/i.test(value)) found.heights.push({ root, selector, value });
}

const PSEUDO_SELECTOR = /::(?:before|after)/;

/** @param {string} selector */
const hostSelector = (selector) => selector.replace(/(^|[\s,>+~(])?::(?:before|after)/g, (_, start) => (start === undefined ? "" : `${start}*`));

/**
 * The elements whose height may come from vh. Which declaration wins is for the browser's inspector to say.
 * @param {Survey} found
 */
function viewportHeightCandidates(found) {
  /** @type {Set<Element>} */
  const candidates = new Set();
  for (const { root, selector, value } of found.tall.length ? found.heights : []) {
    for (const element of select(root, selector)) {
      const { style } = /** @type {HTMLElement} */ (element);
      const written = value || `${style?.height} ${style?.blockSize}`;
      const computed = written.replace(/--[^\s,)]+/g, (name) => getComputedStyle(element).getPropertyValue(name));
      if (/vh/i.test(computed)) candidates.add(element);
    }
  }
  return candidates;
}

/**
 * @param {Document | ShadowRoot} root
 * @param {string} selector
 * @returns {Element[]}
 */
function select(root, selector) {
  const host = "host" in root && /:host|::slotted/.test(selector) ? [root.host, ...root.host.children] : [];
  try {
    return [...host, ...root.querySelectorAll(selector)];
  } catch {
    // A sheet's namespace prefixes mean nothing to querySelectorAll.
    return host;
  }
}
