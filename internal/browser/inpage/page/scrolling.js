// Moves scrollers by script, to learn how far they go and to bring things into view. Whether a person can move
// them too is for aim.js to find out.

const FAR = 1e7;

/** @param {Box} box */
const scrollerOf = (box) => (box.kind === "viewport" ? /** @type {Window} */ (box.view.document.defaultView) : box.element);

/** @param {Box} box */
function offsetOf(box) {
  const scroller = scrollerOf(box);
  return box.kind === "viewport"
    ? [/** @type {Window} */ (scroller).scrollX, /** @type {Window} */ (scroller).scrollY]
    : [box.element.scrollLeft, box.element.scrollTop];
}

/** @type {(box: Box, offset: number[]) => void} */
function scrollBoxTo(box, [left, top]) {
  scrollerOf(box).scrollTo({ left, top, behavior: "instant" });
}

/** @param {Box} box */
const scrolls = (box) => box.overflow?.includes(SCROLLS) ?? false;

/**
 * The boxes that clip or scroll a box, innermost first.
 * @param {Box} box
 */
function* containersOf(box) {
  for (let index = box.container; index !== SCREEN; index = boxes[index].container) yield boxes[index];
}

/** @param {Box} scroller */
function scrollRoomOf(scroller) {
  const sized = scroller.kind === "viewport" ? viewportElement(scroller.view.document) : scroller.element;
  return [sized.scrollWidth - sized.clientWidth, sized.scrollHeight - sized.clientHeight];
}

/** @type {Map<Box, number[]>} The offset of each scroller that can scroll, at the last measurement. */
const offsetsWhenRead = new Map();

/**
 * The scrollers that are no longer at their offsets.
 * @type {(offsets: Map<Box, number[]>) => Box[]}
 */
const scrolledSince = (offsets) => [...offsets].filter(([scroller, offset]) => String(offsetOf(scroller)) !== String(offset)).map(([scroller]) => scroller);

/**
 * Goes to each end and back, which holds for reversed, right-to-left and snapping scrollers alike.
 * @param {Box} scroller
 * @param {Box[]} stickies The sticky boxes that stick to it.
 * @returns {{range: Sides, travels: Sides[]}}
 */
function measureRange(scroller, stickies) {
  /** @type {Sides} */
  const range = [0, 0, 0, 0];
  const travels = stickies.map(() => /** @type {Sides} */ ([0, 0, 0, 0]));
  const room = scrollRoomOf(scroller);
  if (room[0] <= 0 && room[1] <= 0) return { range, travels };
  const rest = offsetOf(scroller);
  offsetsWhenRead.set(scroller, rest);
  const atRest = stickies.map(rectOf);
  const scale = scaleOf(scroller, rectOf(scroller));
  for (let side = 0; side < 4; side++) {
    const axis = side >> 1;
    if (room[axis] <= 0 || scroller.overflow?.[axis] !== SCROLLS) continue;
    scrollBoxTo(scroller, rest.with(axis, side & 1 ? FAR : -FAR));
    range[side] = Math.abs(offsetOf(scroller)[axis] - rest[axis]) * scale[axis];
    stickies.forEach((sticky, i) => {
      travels[i][side] = Math.min(range[side], Math.abs(rectOf(sticky)[side] - atRest[i][side]));
    });
  }
  scrollBoxTo(scroller, rest);
  return { range, travels };
}

/** @type {Map<Box, number[]>} The original offsets of the scrollers that a probe has moved. */
const restingOffsets = new Map();

/** @param {Box} scroller */
function rememberOffset(scroller) {
  if (!restingOffsets.has(scroller)) restingOffsets.set(scroller, offsetOf(scroller));
}

function restoreOffsets() {
  restingOffsets.forEach((offset, scroller) => scrollBoxTo(scroller, offset));
  restingOffsets.clear();
}

/**
 * Scrolls only what a user is offered to scroll, to put the box's top left corner as near the point as it will go.
 * @param {Box} box
 * @param {number[]} point
 * @param {() => Sides} [rectNow] Gives an area that scrolls with the box, to be brought there in its place.
 */
function bringTo(box, point, rectNow = () => rectOf(box)) {
  for (const scroller of [...containersOf(box)].filter(scrolls)) {
    const [rect, opening] = [rectNow(), openingOf(scroller)];
    rememberOffset(scroller);
    scrollBoxTo(scroller, offsetOf(scroller).map((offset, axis) => {
      if (scroller.overflow?.[axis] !== SCROLLS) return offset;
      const [low, high] = [2 * axis, 2 * axis + 1];
      const wanted = Math.max(opening[low], Math.min(point[axis], opening[high] - (rect[high] - rect[low])));
      return offset + rect[low] - (scroller.index === 0 ? point[axis] : wanted);
    }));
  }
}
