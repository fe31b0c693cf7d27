// Says where a box lies now, in the coordinates of the page's viewport.

const textRange = new Range();

/** @param {string} value */
const toNumber = (value) => parseFloat(value) || 0;

/**
 * A value before layout has turned it into px. A browser that lacks computedStyleMap replaces this.
 * @type {(element: Element, property: string) => string}
 */
let computedValue = (element, property) => String(element.computedStyleMap().get(property));

/** @type {(rect: Sides, by: number[]) => Sides} */
const inset = (rect, by) => [rect[0] + by[0], rect[1] - by[1], rect[2] + by[2], rect[3] - by[3]];

/** @type {(a: Sides, b: Sides) => Sides} */
const intersect = (a, b) => [Math.max(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.min(a[3], b[3])];

/** @type {(a: Sides, b: Sides) => Sides} */
const union = (a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.max(a[3], b[3])];

/** @type {(rect: Sides, bounds: Sides, slack: number) => boolean} */
const isWithin = (rect, bounds, slack) => rect[0] >= bounds[0] - slack && rect[1] <= bounds[1] + slack && rect[2] >= bounds[2] - slack && rect[3] <= bounds[3] + slack;

/** @type {(rect: Sides, origin: Sides) => Sides} */
const relativeTo = (rect, origin) => [rect[0] - origin[0], rect[1] - origin[0], rect[2] - origin[2], rect[3] - origin[2]];

/** @param {Sides} rect */
const isEmpty = (rect) => rect[1] <= rect[0] || rect[3] <= rect[2];

/** @param {Sides} rect */
const areaOf = (rect) => (isEmpty(rect) ? 0 : (rect[1] - rect[0]) * (rect[3] - rect[2]));

/**
 * The element whose client size and scroll offsets are those of the viewport.
 * @param {Document} page
 */
const viewportElement = (page) => page.scrollingElement ?? page.body ?? page.documentElement;

/** @type {(box: Box) => Sides} */
function rectOf(box) {
  switch (box.kind) {
    case "text":
      textRange.selectNodeContents(/** @type {Text} */ (box.text));
      return withoutHangingSpaces(inPage(textRange.getBoundingClientRect(), box), box);
    case "element":
      return withoutHangingSpaces(inPage(box.element.getBoundingClientRect(), box), box);
    case "pseudo":
      return pseudoRect(box);
    default:
      return box.view.frame ? frameContent(box.view.frame) : [0, innerWidth, 0, innerHeight];
  }
}

/**
 * Spaces that hang at a line's end count in a client rect, but not in how far the block's content reaches.
 * @type {(rect: Sides, box: Box) => Sides}
 */
function withoutHangingSpaces(rect, box) {
  const block = box.hangsIn;
  if (!block) return rect;
  const outer = rectOf(block);
  const [left, right] = inset(outer, borderOf(block, outer));
  const [scale] = scaleOf(block, outer);
  const { scrollWidth, scrollLeft } = block.element;
  // The root's rect has already moved with its scrolling.
  const scrolled = block.element === viewportElement(block.view.document) ? 0 : scrollLeft;
  const [from, to, top, bottom] = rect;
  const rightToLeft = block.style.direction === "rtl";
  // In Firefox, the spaces after text that runs against its block's direction hang past the block's start.
  if (box.text && (rightToLeft ? to > right - scrolled * scale + 1 : from < left - scrolled * scale - 1)) return [...spanOfWords(box.text, box) ?? [from, to], top, bottom];
  if (rightToLeft) {
    const end = right - (scrollWidth + scrolled) * scale;
    return [Math.max(from, end), Math.max(to, end), top, bottom];
  }
  const end = left + (scrollWidth - scrolled) * scale;
  return [Math.min(from, end), Math.min(to, end), top, bottom];
}

/**
 * The left and right of a text without its spaces, if it has any words.
 * @type {(text: Text, box: Box) => [number, number] | undefined}
 */
function spanOfWords(text, box) {
  let [from, to] = [Infinity, -Infinity];
  for (const word of text.data.matchAll(/\S+/g)) {
    textRange.setStart(text, word.index);
    textRange.setEnd(text, word.index + word[0].length);
    const [left, right] = inPage(textRange.getBoundingClientRect(), box);
    [from, to] = [Math.min(from, left), Math.max(to, right)];
  }
  return from <= to ? [from, to] : undefined;
}

/** @type {(rect: DOMRect, box: Box) => Sides} */
function inPage({ x, y, width, height }, { view: { frame }, fixed }) {
  if (!frame && fixed) x += fixedDrift;
  if (!frame) return [x, x + width, y, y + height];
  const [left, , top] = frameContent(frame);
  const [scaleX, scaleY] = scaleOf(frame, rectOf(frame));
  return [left + x * scaleX, left + (x + width) * scaleX, top + y * scaleY, top + (y + height) * scaleY];
}

/** @param {Box} frame */
function frameContent(frame) {
  const rect = rectOf(frame);
  return inset(rect, scaled(paddingOf(frame.style), scaleOf(frame, rect)));
}

/**
 * How much transforms have scaled a box.
 * @type {(box: Box, rect: Sides) => number[]}
 */
function scaleOf(box, rect) {
  if (box.kind !== "element") return [1, 1];
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (box.element);
  return [ratioOf(rect[1] - rect[0], offsetWidth), ratioOf(rect[3] - rect[2], offsetHeight)];
}

/**
 * Allows for offset sizes being rounded.
 * @type {(drawn: number, laidOut: number) => number}
 */
const ratioOf = (drawn, laidOut) => (laidOut && Math.abs(drawn - laidOut) > 1 ? drawn / laidOut : 1);

/** @type {(sides: Sides, scale: number[]) => Sides} */
const scaled = (sides, [x, y]) => [sides[0] * x, sides[1] * x, sides[2] * y, sides[3] * y];

/** @type {Map<string, Sides>} Thousands of controls share a few paddings. */
const parsedSides = new Map();

/** @type {(shorthand: string) => Sides} */
function sidesOf(shorthand) {
  let sides = parsedSides.get(shorthand);
  if (!sides) {
    const [top, right = top, bottom = top, left = right] = shorthand.split(" ").map(toNumber);
    sides = [left, right, top, bottom];
    parsedSides.set(shorthand, sides);
  }
  return sides;
}

/**
 * Border and padding together.
 * @type {(style: CSSStyleDeclaration) => Sides}
 */
function paddingOf(style) {
  const [border, padding] = [sidesOf(style.borderWidth), sidesOf(style.padding)];
  return [border[0] + padding[0], border[1] + padding[1], border[2] + padding[2], border[3] + padding[3]];
}

/** @type {(box: Box, rect: Sides) => Sides} */
function borderOf(box, rect) {
  return box.kind === "element" ? scaled(sidesOf(box.style.borderWidth), scaleOf(box, rect)) : [0, 0, 0, 0];
}

/** @param {Box} box */
function openingOf(box) {
  const rect = rectOf(box);
  return inset(rect, borderOf(box, rect));
}

const isRightToLeft = () => {
  const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
  return writingMode === "horizontal-tb" ? direction === "rtl" : writingMode.endsWith("-rl");
};

/**
 * The area that the layout was asked to fill. A mobile browser grows the viewport past it to fit wide content.
 * @returns {Sides}
 */
function pageRect() {
  const { clientWidth, clientHeight } = viewportElement(document);
  return [-scrollX, clientWidth - scrollX, 0, clientHeight];
}

/** When a right-to-left viewport grows, the browser reports fixed boxes as lying that much further left. */
let fixedDrift = 0;

function measureFixedDrift() {
  fixedDrift = isRightToLeft() ? Math.max(0, innerWidth - viewportElement(document).clientWidth) : 0;
}
