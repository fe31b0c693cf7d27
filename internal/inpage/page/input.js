// Prepares a scroller for real input, which the Go side sends, and watches whether it moves.

/** @type {(() => boolean) | undefined} */
let hasMoved;

/** Where to aim, as shares of the scroller's visible area. The middle comes first. */
const AIMS = [0.5, 0.25, 0.75, 0.04, 0.96].flatMap((y) => [0.5, 0.25, 0.75, 0.04, 0.96].map((x) => [x, y]));

/**
 * The box that input at a point lands on, through frames of the same origin.
 * @type {(x: number, y: number, view?: View) => Box | undefined}
 */
function hitBox(x, y, view = boxes[0].view) {
  const [left, , top] = view.frame ? rectOf(boxes[view.root]) : [0, 0, 0];
  const box = stackAt(x - left, y - top, view.document).map((element) => boxOf.get(element)).find(Boolean);
  const inner = box && boxes[box.index + 1];
  return (inner?.kind === "viewport" && inner.view.frame === box && hitBox(x, y, inner.view)) || box;
}

/**
 * The boxes that get a say over input on its way from where it lands to the scroller.
 * @type {(hit: Box, scroller: Box) => Box[]}
 */
function pathTo(hit, scroller) {
  const path = [hit];
  for (let box = hit; box !== scroller && box.parent !== SCREEN; path.push(box)) box = boxes[box.parent];
  return path;
}

/** @type {(scroller: Box, x: number, y: number) => {x: number, y: number, hit: Box, path: Box[], hindrance: number}[]} */
function appraise(scroller, x, y) {
  const hit = hitBox(x, y) ?? boxes[0];
  const path = pathTo(hit, scroller);
  const inside = holds(scroller, hit);
  // Input on a bar or panel that hides the scroller says nothing about the scroller.
  if (!inside && !holds(hit, scroller) && path.some((box) => box.pinned && box.flags & Flag.Painted)) return [];
  const hinders = (/** @type {Box} */ box) => box !== scroller
    && (scrolls(box) || box.flags & (Flag.Opaque | Flag.TextField) || box.position === "fixed" || box.style.touchAction !== "auto");
  return [{ x, y, hit, path, hindrance: (inside ? 0 : 100) + path.filter(hinders).length }];
}

/**
 * Brings a scroller into view and picks the points at which input is most likely to move it.
 * @param {number} node
 * @param {Axis} axis
 * @param {number} end
 */
function aim(node, axis, end) {
  const scroller = boxes[node];
  if (node > 0) bringTo(scroller, [0, viewportElement(document).clientHeight / 4]);
  let area = intersect(openingOf(scroller), rectOf(boxes[0]));
  for (const container of containersOf(scroller)) {
    if (container.overflow && !container.overflow.includes(SPILLS)) area = intersect(area, openingOf(container));
  }
  const [width, height] = [area[1] - area[0], area[3] - area[2]];
  if (width < 2 || height < 2) return { points: [], situation: "" };
  /** @type {ReturnType<typeof appraise>} */
  const candidates = [];
  for (const [x, y] of AIMS) {
    candidates.push(...appraise(scroller, area[0] + x * width, area[2] + y * height));
    if (candidates.length > 0 && candidates[0].hindrance === 0 && !sense(candidates[0].hit.element).listeners) break;
  }
  // Points that differ in what may stop the input are each worth a try.
  const situationOf = (/** @type {typeof candidates[0]} */ { hit, path, hindrance }) =>
    [hindrance, new Set(path.map((box) => box.style.touchAction)).values().toArray(), sense(hit.element).listeners].join("|");
  const distinct = Map.groupBy(candidates.sort((a, b) => a.hindrance - b.hindrance), situationOf);
  const chosen = [...distinct.values()].map(([first]) => first).slice(0, 3);
  watchMovement(scroller, chosen, axis, end);
  const view = /** @type {VisualViewport} */ (visualViewport);
  return {
    points: chosen.map(({ x, y }) => [x, y]),
    length: axis ? height : width,
    listens: chosen.some(({ hit }) => sense(hit.element).listeners),
    situation: [kindOf(scroller.element), scroller.kind, scroller.overflow, ...distinct.keys()].join("|").toWellFormed(),
    zoom: (view.scale * view.width) / innerWidth,
    zoomed: innerWidth > view.width + 1,
  };
}

/** @type {(scroller: Box, chosen: {hit: Box, path: Box[]}[], axis: Axis, end: number) => void} */
function watchMovement(scroller, chosen, axis, end) {
  const between = chosen.flatMap(({ path }) => path).filter((box) => box !== scroller && scrolls(box) && holds(scroller, box));
  [scroller, ...containersOf(scroller), ...between].filter((box) => box.overflow).forEach(rememberOffset);
  // An inner scroller passes input on only once it is at its end.
  for (const inner of between) scrollBoxTo(inner, offsetOf(inner).with(axis, end ? FAR : -FAR));
  // A script may scroll by moving the content itself.
  const witnesses = [...chosen.map(({ hit }) => hit), boxes[scroller.after - 1]].filter((box) => holds(scroller, box));
  const position = () => [offsetOf(scroller)[axis], ...witnesses.map((box) => rectOf(scroller)[2 * axis] - rectOf(box)[2 * axis])];
  const start = position();
  hasMoved = () => position().some((now, i) => (now - start[i]) * (end ? 1 : -1) >= 1);
}

/**
 * @param {number} ms How long to allow.
 * @returns {Promise<boolean>}
 */
async function awaitMovement(ms) {
  const until = performance.now() + ms;
  for (let frames = 0; !hasMoved?.(); frames++) {
    if (frames >= 4 && performance.now() > until) return false;
    await nextFrame();
  }
  return true;
}

/**
 * Scrolls a box to a place, and says which of the bars then lie over it and which under it.
 * @type {(node: number, at: number[], bars: number[]) => Promise<object>}
 */
async function look(node, at, bars) {
  const box = boxes[node];
  bringTo(box, at);
  if (document.scripts.length) {
    // Bars may hide or shrink as the page scrolls.
    await nextFrame();
    await nextFrame();
    restAnimations();
  }
  const rect = rectOf(box);
  const placed = bars.map((index) => boxes[index]).flatMap((bar) => {
    const shared = intersect(intersect(rect, rectOf(bar)), rectOf(boxes[0]));
    if (isEmpty(shared) || isHiddenNow(bar)) return [];
    const stack = stackAt(...middleOf(shared)).map((element) => boxOf.get(element));
    const [barRank, ownRank] = [bar, outermostFrame(box)].map((outer) => stack.findIndex((each) => holds(outer, each)));
    // A link that wraps has gaps in its box; there, the text around it tells which layer is on top.
    const rank = ownRank >= 0 ? ownRank : stack.findIndex((each) => each && holds(each, box) && !holds(each, bar));
    return [{ node: bar.index, sides: rectOf(bar), over: barRank >= 0 && (rank < 0 || barRank < rank) }];
  });
  restoreOffsets();
  return { sides: rect, bars: placed };
}

/** @type {(box: Box) => Box} */
const outermostFrame = (box) => (box.view.frame ? outermostFrame(box.view.frame) : box);
