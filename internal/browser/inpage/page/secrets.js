// Lists the page's text, in which the Go side finds the secrets, and hides the pieces that hold them.

/**
 * A text, or a break between two blocks, which has no element.
 * @typedef {object} TextPiece
 * @property {string} text
 * @property {Element} [element]
 * @property {Text} [node] Absent for what a field, an image or a pseudo-element shows.
 * @property {string} [pseudo]
 */

/** @type {TextPiece[]} */
let textPieces = [];
/** @type {Set<Node>} The nodes whose text has a part of a secret, in which the secret cannot be recognised. */
let holdsPartOfSecret = new Set();
let secretsNotedFor = "";

const BREAK = { text: "\n" };

/** @type {(parent: Element) => Iterable<Node>} */
function drawnChildrenOf(parent) {
  const { contentDocument } = /** @type {HTMLIFrameElement} */ (parent);
  const assigned = parent.localName === "slot" ? /** @type {HTMLSlotElement} */ (parent).assignedNodes?.() : undefined;
  return assigned?.length ? assigned : (parent.shadowRoot ?? (parent.localName === "iframe" ? contentDocument : null) ?? parent).childNodes;
}

/** @type {(element: Element) => string[]} */
function labelsShownBy(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  if (element.matches("input, textarea")) return [field.value, field.placeholder, ...[...field.files ?? []].map(({ name }) => name)];
  if (element.matches("select")) return [...element.querySelectorAll("option, optgroup")].map((option) => /** @type {HTMLOptionElement} */ (option).label);
  return [];
}

/** @type {(element: Element, pseudo: string) => TextPiece} */
function generatedPiece(element, pseudo) {
  const bullet = pseudo === "::marker" ? getComputedStyle(element).listStyleType : "";
  const parts = [...(getComputedStyle(element, pseudo).content + bullet).matchAll(/"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)/g)];
  return { element, pseudo, text: parts.map(([, text, attribute]) => text ?? element.getAttribute(attribute)).join("") };
}

/** @type {(element: Element, forPicture: boolean) => void} */
function collectTextPieces(element, forPicture) {
  const { display } = getComputedStyle(element);
  if (display === "none") return;
  const isBlock = !/^(?:inline|contents|ruby)/.test(display) || LEAVES.has(element.localName);
  if (isBlock) textPieces.push(BREAK);
  if (forPicture) {
    const image = /** @type {HTMLImageElement} */ (element);
    for (const text of [...labelsShownBy(element), ...image.alt && !image.naturalWidth ? [image.alt] : []]) textPieces.push({ element, text }, BREAK);
    if (display.includes("list-item")) textPieces.push(generatedPiece(element, "::marker"));
    textPieces.push(generatedPiece(element, "::before"));
  }
  for (const child of element.matches("textarea, select") ? [] : drawnChildrenOf(element)) {
    if (child.nodeType === Node.ELEMENT_NODE) collectTextPieces(/** @type {Element} */ (child), forPicture);
    else if (child.nodeType === Node.TEXT_NODE) textPieces.push({ element, node: /** @type {Text} */ (child), text: child.nodeValue ?? "" });
  }
  if (forPicture) textPieces.push(generatedPiece(element, "::after"));
  if (isBlock) textPieces.push(BREAK);
}

/**
 * @param {boolean} forPicture Adds the text that only a picture shows.
 * @returns {string[] | null} Null if the secrets of this scan have been noted.
 */
function listTextPieces(forPicture) {
  if (!forPicture && secretsNotedFor === scanStamp()) return null;
  if (forPicture) hideWhatChanges();
  textPieces = [];
  collectTextPieces(document.documentElement, forPicture);
  return textPieces.map(({ text }) => withoutFiller(text).toWellFormed());
}

/** @type {(run: [number, number]) => (TextPiece & {element: Element})[]} */
const piecesIn = ([first, last]) => textPieces.slice(first, last + 1).flatMap(({ element, ...piece }) => (element && piece.text.trim() ? [{ element, ...piece }] : []));

/** @param {[number, number][]} runs The first and the last piece of each secret. */
function noteSecrets(runs) {
  [holdsPartOfSecret, secretsNotedFor] = [new Set(), scanStamp()];
  for (const pieces of runs.map(piecesIn)) {
    const nodes = pieces.map(({ node, element }) => node ?? element);
    for (const holder of [...nodes, ...pieces.flatMap(({ element }) => selfAndAncestors(element))]) {
      if (!nodes.every((node) => holder.contains(node))) holdsPartOfSecret.add(holder);
    }
  }
}

const UNSEEN = { opacity: 0, clipPath: "inset(50%)" };
const NO_INK = { color: "transparent", webkitTextFillColor: "transparent", textShadow: "none" };

/** @type {(element: Element, style: Keyframe, pseudoElement?: string) => void} */
function restyleForScreenshot(element, style, pseudoElement) {
  const change = element.animate([style, style], { fill: "both", pseudoElement });
  change.pause();
  undoScreenshotSteps.push(() => change.cancel());
}

/** @param {Element} element */
function hideForScreenshot(element) {
  restyleForScreenshot(selfAndAncestors(element).find((each) => getComputedStyle(each).display !== "contents") ?? element, UNSEEN);
}

/** What the page draws after its text was listed may be a secret, as when a countdown renders its line again. */
function hideWhatChanges() {
  const observer = new MutationObserver((records) => {
    for (const node of records.flatMap(({ type, target, addedNodes }) => (type === "characterData" ? [target] : [...addedNodes]))) {
      const element = node.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (node) : node.parentElement;
      if (element?.isConnected && (element === node || node.nodeValue?.trim())) hideForScreenshot(element);
    }
  });
  for (const root of scopes) observer.observe(root, { childList: true, characterData: true, subtree: true });
  undoScreenshotSteps.push(() => observer.disconnect());
}

/**
 * An animation loses to !important, and not every way to paint text is a color.
 * @param {Element} element
 */
function stillPaintsText(element) {
  const { webkitTextFillColor, webkitTextStrokeWidth, textShadow } = getComputedStyle(element);
  const hasOwnColor = (/** @type {Element} */ each) => ["::first-line", "::first-letter"].some((pseudo) => (
    getComputedStyle(each, pseudo).webkitTextFillColor !== getComputedStyle(each).webkitTextFillColor
  ));
  return isSvg(element) || selfAndAncestors(element).some(hasOwnColor) || webkitTextFillColor !== "rgba(0, 0, 0, 0)" || toNumber(webkitTextStrokeWidth) > 0 || textShadow !== "none";
}

/**
 * Hides the pieces until the screenshot ends, without moving anything.
 * @param {[number, number][]} runs
 */
function maskSecrets(runs) {
  for (const { element, node, pseudo } of runs.flatMap(piecesIn)) {
    if (pseudo) {
      restyleForScreenshot(element, { ...NO_INK, opacity: 0 }, pseudo);
    } else if (node) {
      restyleForScreenshot(element, NO_INK);
      if (stillPaintsText(element)) hideForScreenshot(element);
    } else {
      // A field or an image becomes one grey box, whatever draws its text.
      restyleForScreenshot(element, { backgroundColor: "grey", filter: "contrast(0)" });
      if (getComputedStyle(element).backgroundColor.startsWith("rgba")) hideForScreenshot(element);
    }
    for (const each of selfAndAncestors(element)) {
      if (getComputedStyle(each).backgroundClip.includes("text")) restyleForScreenshot(each, { backgroundImage: "none", backgroundColor: "transparent" });
    }
  }
}
