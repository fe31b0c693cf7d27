// Shows a place with some of its parts left out, for browser/ink.go to compare the screenshots. Nothing here changes
// the page's markup or its layout.

/** @typedef {{node: number, area: {Lo: number, Hi: number}[], at: number[]}} Place */

/**
 * Scrolls to a place, until restoreOffsets.
 * @type {(place: Place) => () => Sides} Its result says where the area lies at that moment.
 */
function scrollToPlace({ node, area: [x, y], at }) {
  const [left, , top] = lastMeasured?.rects[node] ?? rectOf(boxes[node]);
  const now = () => {
    const rect = rectOf(boxes[node]);
    return /** @type {Sides} */ ([rect[0] + x.Lo - left, rect[0] + x.Hi - left, rect[2] + y.Lo - top, rect[2] + y.Hi - top]);
  };
  bringTo(boxes[node], at, now);
  return now;
}

/**
 * Bars may hide or shrink as the page scrolls.
 * @param {Place} place
 */
async function showPlace(place) {
  const areaNow = scrollToPlace(place);
  if (document.scripts.length && scrolledSince(restingOffsets).length) {
    await nextFrame();
    await nextFrame();
    restAnimations();
  }
  return areaNow();
}

/** @param {Place} place */
async function clickTarget(place) {
  const [top] = boxesAt(...middleOf(await showPlace(place)));
  restoreOffsets();
  return top?.index ?? SCREEN;
}

const LEFT_OUT = "koder-left-out";

/** @type {(() => void)[]} */
let undoInkSteps = [];
/** @type {(() => void)[]} */
let undoLeavingOut = [];
/** @type {number[]} The texts that are hidden through their element's fill, which always works but cannot pick out lines. */
let hiddenByFill = [];

/** @type {(place: Place, parts: Part[], patchyHighlights: boolean) => Promise<object>} */
async function beginInk(place, parts, patchyHighlights) {
  const beyondHighlights = parts.map(({ node }) => node).filter((node) => boxes[node].text && (patchyHighlights || isSvg(boxes[node].element)));
  const mayStayShown = beyondHighlights.length === 2 && boxes[parts[0].node].element === boxes[parts[1].node].element;
  hiddenByFill = mayStayShown ? [] : beyondHighlights;
  const roots = new Set(parts.flatMap(({ node }) => (boxes[node].text ? [boxes[node].element.getRootNode(), /** @type {Text} */ (boxes[node].text).getRootNode()] : [])));
  undoInkSteps = [restoreOffsets, ...[...roots].map((root) => addHighlightStyle(/** @type {Document | ShadowRoot} */ (root)))];
  const viewport = rectOf(boxes[0]);
  const area = intersect(await showPlace(place), viewport);
  return { area, viewport, scroll: [scrollX, scrollY], mayStayShown };
}

/** @param {Document | ShadowRoot} root */
function addHighlightStyle(root) {
  const { CSSStyleSheet: Sheet } = /** @type {Window & typeof globalThis} */ ((root.ownerDocument ?? root).defaultView);
  const sheet = new Sheet();
  sheet.replaceSync(`::highlight(${LEFT_OUT}) { color: transparent; -webkit-text-fill-color: transparent; -webkit-text-stroke-color: transparent }`);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => { root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet); };
}

/**
 * Hides these parts, and shows again those that it hid before.
 * @param {Part[]} parts
 */
function leaveOut(parts) {
  undoLeavingOut.forEach((step) => step());
  undoLeavingOut = parts.map((part) => {
    const box = boxes[part.node];
    const painter = box.text ? showsBackgroundInText(box) : box;
    if (painter) return overrideStyle(painter.element, part.pseudo ? PSEUDOS[part.pseudo - 1] : null, "clipPath", "circle(0)");
    return hiddenByFill.includes(part.node) ? hideOwnText(box) : hideText(box, part);
  });
}

/** @type {(element: Element, pseudo: string | null, property: string, value: string) => () => void} Its result undoes it. */
function overrideStyle(element, pseudo, property, value) {
  const override = element.animate({ [property]: [value, value] }, { fill: "both", pseudoElement: pseudo });
  return () => override.cancel();
}

/** @type {(box: Box, part: Part) => () => void} */
function hideText(box, { fromLine = 0, toLine = Infinity }) {
  const view = /** @type {Window & typeof globalThis} */ (box.view.document.defaultView);
  const [range, highlight] = [new view.Range(), view.CSS.highlights.get(LEFT_OUT) ?? new view.Highlight()];
  range.setStart(/** @type {Text} */ (box.text), startOfLine(box, fromLine));
  range.setEnd(/** @type {Text} */ (box.text), startOfLine(box, toLine));
  view.CSS.highlights.set(LEFT_OUT, highlight.add(range));
  return () => view.CSS.highlights.delete(LEFT_OUT);
}

/**
 * Hides all the text that is directly in a text's element. What else the element holds keeps its colour.
 * @param {Box} box
 */
function hideOwnText({ element, parent }) {
  const [property, none] = /** @type {["fillOpacity" | "webkitTextFillColor", string]} */ (isSvg(element) ? ["fillOpacity", "0"] : ["webkitTextFillColor", "transparent"]);
  const children = boxes.filter((box) => box.parent === parent && box.kind === "element");
  const kept = [...children.map((box) => ({ target: box.element, pseudo: null })), ...PSEUDOS.map((pseudo) => ({ target: element, pseudo }))].map(({ target, pseudo }) => {
    const style = getComputedStyle(target, pseudo);
    return overrideStyle(target, pseudo, property, style[property] === style.color ? "currentcolor" : style[property]);
  });
  const undoSteps = [...kept, overrideStyle(element, null, property, none)];
  return () => undoSteps.forEach((step) => step());
}

function endInk() {
  leaveOut([]);
  undoInkSteps.splice(0).forEach((step) => step());
}

const contentProbes = { appearance, picture, clickTarget, beginInk, leaveOut, endInk };
