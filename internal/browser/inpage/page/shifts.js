// Reads the styles that tell content that is off screen on purpose from content that did not fit. They are costly, so only
// boxes that stick out of what clips them are asked.

/**
 * @param {Sides[]} rects
 * @param {Sides} page
 * @param {Uint32Array} flags Gains Slides on the tracks that it finds.
 * @returns {{shifts: number[][], trims: number[][]}} Trims are the parts of a text's box that have no glyphs.
 */
function readShifts(rects, page, flags) {
  /** @type {Set<Box>} */
  const asked = new Set();
  const trims = [];
  /** @type {Sides[]} */
  const bounds = [];
  for (const box of boxes) {
    const rect = rects[box.index];
    const outer = box.container === SCREEN ? page : bounds[box.container];
    bounds.push(box.overflow ? boundsWithin(box, box.index ? rect : page, outer) : outer);
    if (box.index === 0 || isEmpty(rect)) continue;
    if (isWithin(rect, outer, 1)) continue;
    if (box.text) trims.push([box.index, ...glyphTrim(box, rect)]);
    for (let each = box; each.index > 0 && !asked.has(each); each = boxes[each.parent]) asked.add(each);
  }
  const shifts = [];
  for (const box of [...asked].sort((a, b) => a.index - b.index)) {
    const shift = shiftOf(box, rects[box.index]);
    if (shift[0] || shift[1]) shifts.push([box.index, ...shift]);
    if (box.kind === "element" && isTrack(box)) flags[box.index] |= Flag.Slides;
  }
  return { shifts, trims };
}

/**
 * What lies within these bounds is sure not to be clipped.
 * @type {(box: Box, rect: Sides, outer: Sides) => Sides}
 */
function boundsWithin(box, rect, outer) {
  const bounds = intersect(rect, outer);
  for (const axis of [0, 1]) {
    const [low, high] = [2 * axis, 2 * axis + 1];
    if (box.overflow?.[axis] === SPILLS) [bounds[low], bounds[high]] = [outer[low], outer[high]];
    if (box.overflow?.[axis] !== SCROLLS || (box.index === 0 && axis === 0)) continue;
    if (axis === 0 && box.flags & Flag.RightToLeft) bounds[low] = rect[low] >= outer[low] - 1 ? -Infinity : bounds[low];
    else if (rect[high] <= outer[high] + 1) bounds[high] = Infinity;
  }
  return bounds;
}

/** @param {Box} box */
function isTrack({ element, style }) {
  return element.childElementCount > 1 && /flex|grid/.test(style.display)
    && (/transform|translate/.test(style.transitionProperty + style.willChange) || style.transform === "matrix(1, 0, 0, 1, 0, 0)");
}

/**
 * A line's box reaches above its capitals and below its descenders, and takes in spaces that hang past its end.
 * @type {(box: Box, rect: Sides) => Sides}
 */
function glyphTrim(box, rect) {
  const text = /** @type {Text} */ (box.text);
  const size = toNumber(box.style.fontSize);
  textRange.setStart(text, text.length - text.data.trimStart().length);
  textRange.setEnd(text, text.data.trimEnd().length);
  const glyphs = inPage(textRange.getBoundingClientRect(), box);
  if (isEmpty(glyphs)) return [0, 0, 0, 0];
  const spacing = Math.max(0, toNumber(box.style.letterSpacing));
  return [glyphs[0] - rect[0], rect[1] - glyphs[1] + spacing, glyphs[2] - rect[2] + size / 4, rect[3] - glyphs[3] + size / 5];
}

/** @param {Box} box Text, or an image in a line of text. */
function indentOf(box) {
  const { textIndent, direction } = boxes[box.parent].style;
  const block = pathTo(boxes[box.parent], boxes[0]).find((each) => !(each.flags & Flag.Inline)) ?? boxes[0];
  return toNumber(textIndent) * (textIndent.endsWith("%") ? block.element.clientWidth / 100 : 1) * (direction === "rtl" ? -1 : 1);
}

/** @type {(box: Box, rect: Sides) => number[]} */
function shiftOf(box, rect) {
  const { style } = box;
  if (box.text) return [indentOf(box), 0];
  if (box.kind !== "element") return [0, 0];
  const size = [rect[1] - rect[0], rect[3] - rect[2]];
  const { e, f } = matrixOf(style);
  const translation = translationOf(style, size[0], size[1]);
  // An auto margin goes negative by itself when the box does not fit.
  const isAuto = (/** @type {number} */ i) => computedValue(box.element, `margin-${["left", "right", "top", "bottom"][i]}`) === "auto";
  const margin = sidesOf(style.margin).map((side, i) => (side < 0 && !isAuto(i) ? side : 0));
  const indent = box.flags & Flag.Image && style.display.startsWith("inline") ? indentOf(box) : 0;
  return [e + indent, f].map((moved, axis) => moved + translation[axis] + margin[2 * axis] - margin[2 * axis + 1] + offsetShift(box, axis));
}

/**
 * The offsets that move a box out of its container. Offsets that keep it inside count as 0.
 * @type {(box: Box, axis: number) => number}
 */
function offsetShift(box, axis) {
  const [low, high] = axis ? ["top", "bottom"] : ["left", "right"];
  if (box.position === "relative") return toNumber(box.style.getPropertyValue(low));
  if (!(box.flags & Flag.OutOfFlow)) return 0;
  /** @param {string} side */
  const outwards = (side) => {
    const value = computedValue(box.element, side);
    const used = toNumber(box.style.getPropertyValue(side));
    return value !== "auto" && (used < 0 || (value.endsWith("%") && toNumber(value) >= 100)) ? used : 0;
  };
  return outwards(low) - outwards(high);
}
