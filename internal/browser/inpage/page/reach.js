// Watches one hidden box while the Go side tries to bring it into view with real input.

/** @type {{node: Box, clipper: Box, stuck?: Box, axis: Axis, end: number, start: number, selector: string}} */
let reaching;

/** How far the box lies past the clipper's edge. */
function overshoot(rect = rectOf(reaching.node)) {
  const side = 2 * reaching.axis + reaching.end;
  return (rect[side] - openingOf(reaching.clipper)[side]) * (reaching.end ? 1 : -1);
}

/** @type {(node: Identity, clipper: Identity, stuck: Identity, axis: Axis, end: number) => Promise<object>} */
async function beginReaching(nodeIdentity, clipperIdentity, stuckIdentity, axis, end) {
  const [node, clipper, stuck] = [findAgain(nodeIdentity), clipperIdentity ? findAgain(clipperIdentity) : boxes[0], findAgain(stuckIdentity)];
  if (!node || !clipper || (stuckIdentity && !stuck)) return { found: false };
  for (const scroller of containersOf(node)) {
    if (scroller.overflow?.[axis] !== SCROLLS || !holds(clipper, scroller) || scroller === stuck) continue;
    rememberOffset(scroller);
    scrollBoxTo(scroller, offsetOf(scroller).with(axis, end ? FAR : -FAR));
  }
  reaching = { node, clipper, stuck, axis, end, start: 0, selector: selectorOf(node.element) };
  reaching.start = overshoot();
  const scripted = isScripted();
  if (!scripted && !stuck && !followsScrolling()) return { found: true, spots: 0 };
  guardInput();
  showClipper();
  const position = () => [overshoot()];
  let unprompted = !await awaitRest(position, 2);
  if (scripted && !unprompted && mayStillChange([activityOf(document)])) {
    const before = overshoot();
    await sleep(SLOW_TICK_MS);
    unprompted = Math.abs(overshoot() - before) > 1;
  }
  const moved = Math.max(progressSoFar(), axis === 0 && !unprompted ? await progressByScrollingDown() : 0);
  return { found: true, unprompted, moved, spots: reachSpots().length };
}

/**
 * The styles around a box that decide whether input can move it.
 * @param {number} node
 */
function inputStyles(node) {
  const around = pathTo(boxes[node], boxes[0]).map(({ style }) => [style.overflow, style.touchAction, style.pointerEvents, style.position].join());
  // The neighbours in a box may lie at different depths.
  return [...new Set(around)].sort().join(" ");
}

/** How long to wait for a timer to move the box. */
const SLOW_TICK_MS = 300;

const followsScrolling = () => [...seenAnimations].some((animation) => animation.currentTime !== null && typeof animation.currentTime !== "number");

/** Some pages turn scrolling down into sideways movement. */
async function progressByScrollingDown() {
  const scroller = mainScroller();
  if (!scroller || reaching.node.view.frame || !(sense(scroller).watchesScroll || followsScrolling())) return 0;
  const from = scroller.scrollTop;
  let best = 0;
  for (const top of stopsBelow(scroller, from)) {
    await scrollAndRest(scroller, top);
    if (reaching.node.element.isConnected) best = Math.max(best, progressSoFar());
  }
  await scrollAndRest(scroller, from);
  return best;
}

/** Scrolls to where a person would see the edge that hides the box. */
function showClipper() {
  const { node, clipper, axis } = reaching;
  for (const scroller of [...containersOf(node)].filter(scrolls)) {
    rememberOffset(scroller);
    const opening = openingOf(scroller);
    scrollBoxTo(scroller, offsetOf(scroller).map((offset, each) => {
      if (scroller.overflow?.[each] !== SCROLLS || (each === axis && holds(clipper, scroller))) return offset;
      const wanted = each === axis ? openingOf(clipper) : rectOf(node);
      return offset + middleOf(wanted)[each] - middleOf(opening)[each];
    }));
  }
}

function progressSoFar() {
  const { node, clipper, start, selector } = reaching;
  const pinned = [node, ...containersOf(node)].at(-1) ?? node;
  // A swipe that closes a drawer or a dialog has brought nothing in.
  if (!clipper.element.isConnected || (pinned.index > 0 && (isHiddenNow(pinned) || areaOf(intersect(rectOf(pinned), rectOf(boxes[0]))) < 1))) return 0;
  if (node.element.isConnected && (node.text?.isConnected ?? true)) return isHiddenNow(node) ? 0 : start - overshoot();
  // Either it was re-rendered in place, or a virtual list has scrolled past it.
  const isRedrawn = findAll(selector)[0]?.textContent === node.element.textContent;
  return isRedrawn || clipper.index === 0 ? 0 : FAR;
}

/** The boxes through which the hidden one would show. A cell that crops it is hidden along with it, and is left out. */
const clippersOfNode = () => [...containersOf(reaching.node)].filter((box) => holds(box, reaching.clipper) || overshoot(openingOf(box)) <= 1);

/** How many ancestors are searched for a scroller that the clipper follows. */
const MAX_LEVELS = 5;

/** The scrollers beside the clipper that a script may keep it in sync with, as a grid's body is with its header. */
function leadingScrollers() {
  const { node, axis } = reaching;
  const clipper = clippersOfNode().find((box) => box.overflow?.[axis] && box.index > 0) ?? boxes[0];
  const ancestor = pathTo(clipper, boxes[0]).slice(0, MAX_LEVELS + 1).at(-1) ?? clipper;
  const own = openingOf(clipper);
  const isAligned = (/** @type {Sides} */ rect) => Math.min(rect[2 * axis + 1], own[2 * axis + 1]) > Math.max(rect[2 * axis], own[2 * axis]);
  const distanceTo = (/** @type {Box} */ box) => Math.abs(box.index - clipper.index);
  return !clipper.index ? [] : [...offsetsWhenRead.keys()]
    .filter((box) => box.overflow?.[axis] === SCROLLS && scrollRoomOf(box)[axis] > 1 && holds(ancestor, box) && !holds(box, node) && isAligned(rectOf(box)))
    .sort((a, b) => distanceTo(a) - distanceTo(b)).slice(0, 2);
}

/** The browser gives a touch to a control that lies this near to it. */
const AROUND = [[-14, 0], [14, 0], [0, -14], [0, 14]];

/** The places worth trying: in line with the box, in the middle of what clips it, and on the scrollers that it may follow. */
function reachSpots() {
  const { node, stuck, axis, end } = reaching;
  const containers = clippersOfNode();
  const outermost = [...containersOf(node)].at(-1) ?? node;
  const owner = containers.find((box) => box.overflow?.[axis] && box.index > 0) ?? outermost;
  const area = intersect(visibleThrough(containers), rectOf(outermost));
  const ahead = end ? 0.8 : 0.2;
  const [low, high] = [2 - 2 * axis, 3 - 2 * axis];
  const inLine = Math.max(0.05, Math.min((middleOf(rectOf(node))[1 - axis] - area[low]) / (area[high] - area[low]), 0.95));
  /** @type {(along: number, across: number) => number[]} */
  const shares = (along, across) => (axis ? [across, along] : [along, across]);

  /** @type {(box: Box, within: Sides, aims: number[][], native: boolean) => ReachSpot[]} */
  function bestSpot(box, within, aims, native) {
    /** @type {ReachSpot[]} */
    const spots = [];
    for (const each of Math.min(within[1] - within[0], within[3] - within[2]) < 2 ? [] : aims) {
      const at = pointIn(within, each);
      const hit = boxesAt(at[0], at[1])[0] ?? boxes[0];
      if (isHiddenBy(box, hit)) continue;
      const [path, { listeners, listensForMouse, needsFinger }] = [pathTo(hit, box), sense(hit.element)];
      const room = (/** @type {Sides} */ rect) => Math.abs(at[axis] - rect[2 * axis + 1 - end]) - 2;
      const length = Math.min(Math.max(room(within), 60), room(rectOf(boxes[0])));
      const near = [at, ...AROUND.map(([x, y]) => [at[0] + x, at[1] + y])].flatMap(([x, y]) => pathTo(boxesAt(x, y)[0] ?? box, box));
      const penalty = path.filter((inner) => inner.flags & (Flag.TextField | Flag.Opaque)).length * 10 + near.filter((inner) => inner.flags & Flag.Control).length;
      spots.push({ at, length, penalty, needsFinger, scrolls: native || listeners !== "", drags: listensForMouse && !native, listens: listeners !== "" || blocksTouch(path, axis) });
      if (penalty === 0) break;
    }
    return spots.sort((a, b) => a.penalty - b.penalty).slice(0, 1).filter((spot) => spot.scrolls || spot.drags);
  }

  const middles = [0.5, 0.3, 0.7, 0.1, 0.9].flatMap((across) => [ahead, 0.5, 0.65, 0.35].map((along) => shares(along, across)));
  const own = [
    ...bestSpot(owner, area, [shares(ahead, inLine), shares(0.5, inLine)], stuck !== undefined),
    ...bestSpot(owner, area, middles, stuck !== undefined),
  ];
  if (own.length === 2 && own[0].penalty <= own[1].penalty && Math.abs(own[0].at[1 - axis] - own[1].at[1 - axis]) < 40) own.pop();
  const leaders = isScripted() ? leadingScrollers() : [];
  return [...leaders.flatMap((leader) => bestSpot(leader, visibleThrough([leader, ...containersOf(leader)]), middles, true)), ...own];
}

/** @param {number} index */
async function aimReach(index) {
  if (!reaching.node.element.isConnected) return null;
  showClipper();
  await nextFrame();
  const spot = reachSpots()[index];
  return spot ? { ...spot, ...zoomState() } : null;
}

/** Matches the names of carousel arrows and "show more" toggles. No other control is pressed, since it might do harm. */
const PAGERS = /next|prev|forward|arrow|chevron|scroll|expand|(?:show|read|see|view).?(?:more|all)|toggle|burger/i;
const MAX_PAGER_SIZE = 200;

/**
 * The middle of a control beside the clipper that may bring the box in.
 * @param {number} index 0 for the one nearest the edge that hides the box.
 */
async function aimPager(index) {
  const { node, clipper, axis, end } = reaching;
  if (!node.element.isConnected || clipper.index === 0 || clipper.flags & Flag.Body) return null;
  showClipper();
  await nextFrame();
  const widget = pathTo(clipper, boxes[0]).slice(0, 4).findLast((box) => box.index > 0 && !(box.flags & Flag.Body)) ?? clipper;
  const edge = middleOf(openingOf(clipper)).with(axis, openingOf(clipper)[2 * axis + end]);
  const pagers = boxes.slice(widget.index, widget.after).flatMap((box) => {
    const { element } = box;
    if (box.kind !== "element" || box.flags & (Flag.Submit | Flag.TextField) || element.matches("a[href]:not([href^='#'])")) return [];
    const words = `${element.getAttribute("class")} ${element.getAttribute("aria-label")} ${box.flags & Flag.Control ? element.textContent.slice(0, 40) : ""}`;
    if (!PAGERS.test(words) || !(box.flags & Flag.Control || box.style.cursor === "pointer")) return [];
    const rect = rectOf(box);
    const at = middleOf(rect);
    const isOwn = pathTo(box, widget).every((each) => each === box || !(each.flags & Flag.Control));
    return isOwn && Math.min(rect[1] - rect[0], rect[3] - rect[2]) < MAX_PAGER_SIZE && holds(box, boxesAt(...at)[0]) ? [at] : [];
  });
  stopGuardingInput();
  return pagers.sort((a, b) => Math.hypot(a[0] - edge[0], a[1] - edge[1]) - Math.hypot(b[0] - edge[0], b[1] - edge[1]))[index] ?? null;
}

/** A script may take this long to react to input. */
const REACTION_MS = 120;

async function awaitProgress() {
  inputSent = true;
  await awaitRest(() => [progressSoFar()], 4, REACTION_MS);
  return progressSoFar();
}

const progressInNextFrame = () => nextFrame().then(progressSoFar);

/** Selecting text would scroll a box that a person cannot, and the end of a drag must not press what it began on. */
const SIDE_EFFECTS = ["selectstart", "dragstart", "click"];

/** @param {Event} event */
function suppress(event) {
  // Gesture libraries send a dragstart of their own.
  if (event.type === "dragstart" && !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

const guardInput = () => SIDE_EFFECTS.forEach((type) => documents().forEach((page) => page.defaultView?.addEventListener(type, suppress, true)));
const stopGuardingInput = () => SIDE_EFFECTS.forEach((type) => documents().forEach((page) => page.defaultView?.removeEventListener(type, suppress, true)));
