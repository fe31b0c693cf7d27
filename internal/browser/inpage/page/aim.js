// Prepares a scroller for real input, which the Go side sends, and watches whether it moves.

/** @type {(() => boolean) | undefined} */
let hasMoved;
/** Set once input has been sent, until the trial ends. */
let inputSent = false;

/** @type {(shares: number[]) => number[][]} */
const gridOf = (shares) => shares.flatMap((y) => shares.map((x) => [x, y]));
/** Where to aim, as shares of a visible area. The middle comes first. */
const AIMS = gridOf([0.5, 0.3, 0.7, 0.1, 0.9]);
/** Fallback points near the edges. They count for no share of the area. */
const MARGIN_AIMS = [[0.02, 0.5], [0.98, 0.5], [0.5, 0.02], [0.5, 0.98]];
const MAX_SPOTS = 5;

/** @typedef {{at: number[], hit: Box, path: Box[], share: number, depth: number, penalty: number, listeners: string}} Spot */

/**
 * The boxes that can intercept input between the hit target and the scroller.
 * @type {(hit: Box, scroller: Box) => Box[]}
 */
function pathTo(hit, scroller) {
  const path = [hit];
  for (let box = hit; box !== scroller && box.parent !== SCREEN; path.push(box)) box = boxes[box.parent];
  return path;
}

/**
 * Input on a bar, panel or popup that hides a box says nothing about that box.
 * @type {(box: Box, hit: Box) => boolean}
 */
function isHiddenBy(box, hit) {
  const isRaised = (/** @type {Box} */ each) => each.floats || each.style.zIndex !== "auto";
  const shows = (/** @type {Box} */ each) => !(each.flags & Flag.Hidden) && (each.flags & (Flag.Painted | Flag.Image) || paints(each.style));
  return !holds(box, hit) && pathTo(hit, box).some((each) => !holds(each, box) && isRaised(each) && shows(each));
}

/** @type {(scroller: Box, axis: Axis, at: number[], share: number) => Spot[]} */
function rateSpot(scroller, axis, at, share) {
  const hit = boxesAt(at[0], at[1])[0] ?? boxes[0];
  if (isHiddenBy(scroller, hit)) return [];
  const path = pathTo(hit, scroller);
  const obstructs = (/** @type {Box} */ box) => box !== scroller
    && (scrolls(box) || box.flags & (Flag.Opaque | Flag.TextField) || box.position === "fixed" || box.style.touchAction !== "auto");
  const lengthOf = (/** @type {Box} */ box) => rectOf(box)[2 * axis + 1] - rectOf(box)[2 * axis];
  const isWrapper = hit.element.childElementCount > 0 && lengthOf(hit) > lengthOf(scroller) + 1;
  const depth = holds(hit, scroller) || hit.flags & Flag.Body || !share ? 2 : Number(isWrapper);
  const penalty = (holds(scroller, hit) ? 0 : 100) + path.filter(obstructs).length;
  return [{ at, hit, path, share, depth, penalty, listeners: sense(hit.element).listeners }];
}

/**
 * The part of the viewport in which a box's content can show.
 * @param {Box[]} clippers
 */
function visibleThrough(clippers) {
  return clippers.reduce((area, clipper) => {
    const opening = openingOf(clipper);
    return intersect(area, /** @type {Sides} */ (opening.map((side, i) => (clipper.overflow?.[i >> 1] ? side : area[i]))));
  }, rectOf(boxes[0]));
}

/** @type {(area: Sides, shares: number[]) => number[]} */
const pointIn = (area, [x, y]) => [area[0] + x * (area[1] - area[0]), area[2] + y * (area[3] - area[2])];

function zoomState() {
  const view = /** @type {VisualViewport} */ (visualViewport);
  return { zoom: (view.scale * view.width) / innerWidth, zoomed: innerWidth > view.width + 1 };
}

/** @type {(path: Box[], axis: Axis) => boolean} */
const blocksTouch = (path, axis) => path.some((box) => !(axis ? /auto|manipulation|pan-y/ : /auto|manipulation|pan-x/).test(box.style.touchAction));

/**
 * Brings a scroller into view, and lists the points on it at which input may behave differently.
 * @param {number} node
 * @param {Axis} axis
 * @param {number} end
 */
function aim(node, axis, end) {
  const scroller = boxes[node];
  if (node > 0) bringTo(scroller, [0, viewportElement(document).clientHeight / 4]);
  const area = intersect(openingOf(scroller), visibleThrough([...containersOf(scroller)]));
  const lengths = [area[1] - area[0], area[3] - area[2]];
  if (Math.min(...lengths) < 2) return { spots: [], situation: "" };

  /** @type {Spot[]} */
  const candidates = [];
  for (const shares of [...AIMS, ...MARGIN_AIMS]) {
    const found = rateSpot(scroller, axis, pointIn(area, shares), AIMS.includes(shares) ? 1 / AIMS.length : 0);
    candidates.push(...found);
    if (found.some(({ depth, penalty, listeners }) => (depth === 0 || node === 0) && penalty === 0 && !listeners)) break;
  }
  const isOpaque = (/** @type {Box} */ hit) => hit.name === "canvas" || (hit.flags & Flag.Opaque) !== 0;
  const routeOf = (/** @type {Spot} */ { hit, path, penalty, listeners }) => [penalty, isOpaque(hit), [...new Set(path.map((box) => box.style.touchAction))], listeners].join("|");
  const situationOf = (/** @type {Spot} */ spot) => `${spot.depth}|${routeOf(spot)}`;
  const build = [kindOf(scroller.element), scroller.kind, scroller.overflow].join("|").toWellFormed();
  const distinct = Map.groupBy(candidates.sort((a, b) => a.depth - b.depth || a.penalty - b.penalty), situationOf);
  const chosen = [...Map.groupBy(distinct.values(), ([{ depth }]) => depth).values()].flatMap((alike) => {
    // The points that are left out are assumed to behave like the last one tried.
    const [tried, rest] = [alike.slice(0, MAX_SPOTS), alike.slice(MAX_SPOTS).flat()];
    tried.at(-1)?.push(...rest);
    return tried.map((group) => ({ ...group[0], share: group.reduce((sum, { share }) => sum + share, 0) }));
  });
  watchMovement(scroller, chosen, axis, end);
  return {
    spots: chosen.map((spot) => ({ at: spot.at, share: spot.share, depth: spot.depth, opaque: isOpaque(spot.hit), route: `${build}|${routeOf(spot)}` })),
    length: lengths[axis],
    listens: chosen.some(({ listeners }) => listeners),
    blocksTouch: chosen.some(({ path }) => blocksTouch(path, axis)),
    situation: [build, ...distinct.keys()].join("|"),
    ignoresViewport: ignoresViewport(),
    ...zoomState(),
  };
}

/**
 * Whether the page's scripts must answer input alike at every viewport. They have read nothing that differs from one to
 * the next, and have changed nothing, such as a class, on which a media query could act.
 */
const ignoresViewport = () => changes === changesWhenRead && documents().map(sense).every(({ knows, readsDevice }) => !knows && !readsDevice);

/** How many boxes of a widget are watched for a sign that it pans. */
const MAX_WATCHED_BOXES = 30;

/** @type {(scroller: Box, chosen: Spot[], axis: Axis, end: number) => void} */
function watchMovement(scroller, chosen, axis, end) {
  const between = [...new Set(chosen.flatMap(({ path }) => path))].filter((box) => box !== scroller && box.overflow && holds(scroller, box));
  [scroller, ...containersOf(scroller), ...between].filter((box) => box.overflow).forEach(rememberOffset);
  // An inner scroller passes input on only once it is at its end.
  for (const inner of between.filter(scrolls)) scrollBoxTo(inner, offsetOf(inner).with(axis, end ? FAR : -FAR));
  // A script may scroll by moving the content itself, and a map or a carousel may take the input to pan.
  const watchedPairs = [
    [scroller, boxes[scroller.after - 1]],
    ...between.flatMap((widget) => boxes.slice(widget.index + 1, Math.min(widget.after, widget.index + MAX_WATCHED_BOXES)).map((box) => [widget, box])),
  ];
  const position = () => [offsetOf(scroller)[axis], ...watchedPairs.map(([outer, box]) => rectOf(outer)[2 * axis] - rectOf(box)[2 * axis])];
  const start = position();
  hasMoved = () => position().some((now, i) => (now - start[i]) * (end ? 1 : -1) >= 1);
}

/**
 * @param {number} ms How long to allow.
 * @returns {Promise<boolean>}
 */
async function awaitMovement(ms) {
  inputSent = true;
  const until = performance.now() + ms;
  for (let frames = 0; !hasMoved?.(); frames++) {
    if (frames >= 4 && performance.now() > until) return false;
    await nextFrame();
  }
  return true;
}

const MAX_SETTLING_MS = 1500;

/**
 * Waits until a position has held for a few frames, which outlasts snapping, momentum and smooth scrolling.
 * @type {(position: () => number[], frames: number, ms?: number, isOver?: () => boolean) => Promise<boolean>}
 */
async function awaitRest(position, frames, ms = 0, isOver = () => false) {
  const start = performance.now();
  for (let [last, still] = [position(), 0]; !isOver() && (still < frames || performance.now() < start + ms);) {
    if (still === 0 && performance.now() > start + MAX_SETTLING_MS) return false;
    await nextFrame();
    restAnimations();
    const now = position();
    [last, still] = now.every((value, i) => Math.abs(value - last[i]) < 0.1) ? [last, still + 1] : [now, 0];
  }
  return true;
}

/** @type {Map<Box, number[]>} */
let offsetsBeforeGesture = new Map();
/** @type {Set<EventTarget | null>} What has stopped scrolling since the gesture began. */
const scrollEnds = new Set();
const noteScrollEnd = (/** @type {Event} */ event) => scrollEnds.add(event.target);
/** A scroller that holds still for this many frames has stopped, in a browser that does not say so. */
const STILL_FRAMES = 6;

async function beginGesture() {
  // Input goes first to the compositor, which learns of the layout with a frame.
  await nextFrame();
  offsetsBeforeGesture = new Map([...offsetsWhenRead.keys()].map((scroller) => [scroller, offsetOf(scroller)]));
  scrollEnds.clear();
  for (const root of scopes) root.addEventListener("scrollend", noteScrollEnd, true);
}

/** Waits for the rest of a gesture's movement. If it came after the scroller was put back, it would be added to that offset. */
async function endGesture() {
  const hasEnded = (/** @type {Box} */ scroller) => scrollEnds.has(scroller.kind === "viewport" ? scroller.view.document : scroller.element);
  const offsets = () => [...offsetsBeforeGesture.keys()].flatMap(offsetOf);
  await awaitRest(offsets, STILL_FRAMES, 0, () => scrolledSince(offsetsBeforeGesture).every(hasEnded));
  for (const root of scopes) root.removeEventListener("scrollend", noteScrollEnd, true);
}

/** Puts every scroller back, once it has stopped. */
async function endTrial() {
  stopGuardingInput();
  const offsets = () => [...offsetsWhenRead.keys()].flatMap(offsetOf);
  const snaps = [...restingOffsets.keys()].some((scroller) => scroller.style.scrollSnapType !== "none");
  if (inputSent && snaps) await awaitRest(offsets, 3);
  restoreOffsets();
  // Input may have reached another scroller, and a script may keep two scrollers in sync.
  for (let round = 0; inputSent && round < (isScripted() ? 2 : 1); round++) {
    if (round) await nextFrame();
    offsetsWhenRead.forEach((offset, scroller) => scrollBoxTo(scroller, offset));
  }
  inputSent = false;
}
