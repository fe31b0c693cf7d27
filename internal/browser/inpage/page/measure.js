// Reads the whole page as one rect tree.

/** The page states for which the last scan and survey are valid. */
let scannedFor = "";
let surveyedFor = "";
/** The count of the page's changes when it was last read. */
let changesWhenRead = 0;

function viewportMeta() {
  const tags = [.../** @type {HTMLCollectionOf<HTMLMetaElement>} */ (document.getElementsByTagNameNS(XHTML, "meta"))].filter((tag) => tag.name.toLowerCase() === "viewport");
  return tags.at(-1)?.content ?? "";
}

/** Whether a mobile browser may grow the viewport to fit content that is too wide. */
const zoomsOut = () => !/minimum-scale\s*=\s*1|user-scalable\s*=\s*(?:no|0)/i.test(viewportMeta());

function isTooWide() {
  const { scrollWidth, clientWidth } = viewportElement(document);
  return Math.max(scrollWidth, innerWidth) > clientWidth;
}

/** Differs whenever the page's scripts may have changed it. */
let scriptsState = "";

/** Scripts can restyle a page in ways that no observer reports, so nothing is reused once one may have run. */
function noticeScripts() {
  const [{ knows, frames, unpredictable }, { timers, lastAnswerAt }] = [sense(document), activityOf(document)];
  const state = unpredictable || knows === KNOWS_ANYTHING ? String(performance.now()) : `${changes} ${frames} ${lastAnswerAt} ${timers.map(({ due }) => due)}`;
  if (state !== scriptsState) {
    findScopes();
    restSVGClocks();
  }
  scriptsState = state;
}

/**
 * Scans again unless the same rules still apply to the same elements.
 * @type {(options: ReadOptions, animated: boolean) => Survey}
 */
function refresh({ fresh, foreignSheets }, animated) {
  const sheets = `${scriptsState} ${foreignSheets.length} ${restylings}`;
  if (!survey || fresh || surveyedFor !== sheets) survey = surveySheets(scopes, foreignSheets);
  // Pinned sheets no longer show their vh.
  if (!unpinSteps.length) surveyedFor = sheets;
  // Pseudo-elements matter only where they may widen the page.
  const overflows = isTooWide();
  const state = [sheets, overflows, survey.queries.map(({ matches }) => Number(matches)).join("")].join();
  if (fresh || animated || survey.contextual || survey.foreign || scannedFor !== state) {
    const hosts = new Set(movingAnimations().map(effectOf).filter((effect) => effect.pseudoElement).map((effect) => effect.target));
    scan((element) => overflows || hosts.has(element));
    forgetDescriptions();
    noteMarkupDependence();
  }
  scannedFor = state;
  return survey;
}

/** @param {ReadOptions} options */
async function read(options) {
  await awaitViewport(options);
  requirePage();
  noticeScripts();
  const animated = restAnimations();
  if (isTooWide()) dropStaleOverflow();
  // A mobile browser fits its viewport to the content only as it draws a frame.
  if (options.mobile && isTooWide()) await nextFrame();
  await document.fonts.ready;
  let found = refresh(options, animated);
  // The scan lays out what the browser had put off, which may need more fonts.
  document.documentElement.getBoundingClientRect();
  if (document.fonts.status === "loading") {
    await document.fonts.ready;
    found = refresh(options, restAnimations());
  }
  if (found.paths) placeOnPaths();
  const reading = measure(found, options);
  changesWhenRead = changes;
  return reading;
}

/**
 * A new size reaches the page a moment after the browser has accepted it.
 * @param {ReadOptions} options
 */
async function awaitViewport({ width, height }) {
  const arrived = () => {
    const { width: shownWidth, height: shownHeight, scale } = /** @type {VisualViewport} */ (visualViewport);
    return Math.abs(shownWidth * scale - width) < 1.5 && Math.abs(shownHeight * scale - height) < 1.5;
  };
  for (let frames = 0; !arrived(); frames++) {
    if (frames > 120) throw new Error(`the browser did not give the page a viewport of ${width}×${height}`);
    await nextFrame();
  }
}

/**
 * The last measurement, and the layout conditions under which it was made.
 * @type {{boxes: Box[], rects: Sides[], paddings: Map<Box, number[]>, lines: Map<Box, number[]>, layout: string} | undefined}
 */
let lastMeasured;

/**
 * A cache key of everything that the page's flow depends on. It is unique if that may include the viewport's height.
 * @type {(found: Survey, options: ReadOptions) => string}
 */
function flowConditions(found, { fresh, width, textScale, mobile }) {
  const html = document.documentElement;
  const followsHeight = fresh || found.followsHeight || document.compatMode !== "CSS1Compat" || scrollX !== 0 || scrollY !== 0
    || ["height", "min-height", "max-height"].some((name) => computedValue(html, name).includes("%"))
    || [...seenAnimations].some((animation) => !("animationName" in animation));
  const { scrollWidth } = viewportElement(document);
  return followsHeight ? String(performance.now()) : [width, textScale, mobile, innerWidth, scrollWidth, html.offsetHeight, document.fonts.size, surveyedFor].join();
}

/**
 * If only the viewport's height has changed and the flow does not depend on it, only the boxes that are positioned
 * relative to the viewport can have moved.
 * @returns {Box[]}
 */
function placedAgainstViewport() {
  const placed = [];
  for (let index = 0, until = 1; index < boxes.length; index++) {
    const box = boxes[index];
    if (index > 0 && (box.pinned || (box.flags & Flag.OutOfFlow && box.container === 0))) until = Math.max(until, box.after);
    if (index < until) placed.push(box);
  }
  return placed;
}

/** @type {(found: Survey, options: ReadOptions) => object} */
function measure(found, options) {
  measureFixedDrift();
  const layout = flowConditions(found, options);
  const kept = lastMeasured?.boxes === boxes && lastMeasured.layout === layout && !scrolledSince(offsetsWhenRead).length ? lastMeasured : undefined;
  const { rects, paddings, lines } = (lastMeasured = kept ?? { boxes, rects: new Array(boxes.length), paddings: new Map(), lines: new Map(), layout });
  const moved = kept ? placedAgainstViewport() : boxes;
  forgetSamplesOf(moved);
  for (const box of moved) {
    const rect = box.text ? measureText(box, lines) : rectOf(box);
    rects[box.index] = rect;
    if (box.flags & Flag.Control) paddings.set(box, [box.index, ...scaled(paddingOf(box.style), scaleOf(box, rect))]);
  }
  const page = pageRect();
  const flags = new Uint32Array(boxes.length);
  for (const box of boxes) flags[box.index] = box.flags | (found.bounds && box.flags & Flag.Decorative ? Flag.BoundedWidth : 0);
  for (const element of viewportHeightCandidates(found)) {
    const box = boxOf.get(element);
    if (box?.view.root === 0) flags[box.index] |= Flag.ViewportHeight;
  }
  flagMoving(flags);
  const { shifts, trims } = readShifts(rects, page, flags);
  return {
    page, ...packNodes(moved, rects, flags),
    tables: packTables({
      ...contentFacts(found, rects), lines: [...lines.values()],
      ...measureClips(rects), padding: [...paddings.values(), ...trims], shift: shifts,
    }),
    marks: readMarks(), animations: listAnimations(), errors: readErrors(),
    asksPointer: sense(document).asksPointer || found.queries.some(({ media }) => /hover|pointer/.test(media)),
    meta: viewportMeta(), safeArea: found.safeArea, foreign: found.foreign, readable: found.foreign ? found.readable : [],
  };
}

const stickyBoxes = boxesWhere((box) => box.position === "sticky");
const clippingBoxes = boxesWhere((box) => box.overflow);

/** @param {Sides[]} rects */
function measureClips(rects) {
  offsetsWhenRead.clear();
  const stickiesByScroller = Map.groupBy(stickyBoxes(), (box) => [...containersOf(box)].find(scrolls));
  const clips = [];
  /** @type {number[][]} */
  const stickies = [];
  for (const box of clippingBoxes()) {
    const own = stickiesByScroller.get(box) ?? [];
    const { range, travels } = scrolls(box) ? measureRange(box, own) : { range: [0, 0, 0, 0], travels: [] };
    clips.push([box.index, ...box.overflow ?? [], ...borderOf(box, rects[box.index]), ...range]);
    travels.forEach((travel, i) => stickies.push([own[i].index, ...travel]));
  }
  return { clip: clips, sticky: stickies };
}

/** @param {string} markup */
function replaceBody(markup) {
  document.body.innerHTML = markup;
}
