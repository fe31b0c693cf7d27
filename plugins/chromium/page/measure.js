// Reads the whole page as one rect tree.

/** What the last scan and survey were true of. */
let scannedFor = "";
let surveyedFor = "";
/** The count of the page's changes when it was last read. */
let changesWhenRead = 0;

/** @param {Float32Array | Int32Array | Uint32Array} numbers */
function pack(numbers) {
  const bytes = new Uint8Array(numbers.buffer);
  let text = "";
  for (let at = 0; at < bytes.length; at += 0x8000) text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 0x8000));
  return btoa(text);
}

function viewportMeta() {
  const tags = document.querySelectorAll('meta[name="viewport" i]');
  return tags.length ? tags[tags.length - 1].getAttribute("content") ?? "" : "";
}

/** Whether a mobile browser may grow the viewport to fit content that is too wide. */
const zoomsOut = () => !/minimum-scale\s*=\s*1|user-scalable\s*=\s*(?:no|0)/i.test(viewportMeta());

/** Scripts can restyle a page in ways that no observer reports, so nothing is reused while one may have run. */
function stateOfScripts() {
  const { knows, frames, unpredictable } = sense(document);
  const timerRan = sense(document, lastReadAt).nextTimer >= 0;
  return unpredictable || timerRan || knows === KNOWS_ANYTHING ? String(performance.now()) : `${changes} ${frames}`;
}
let lastReadAt = 0;

/**
 * Scans again unless the same rules still apply to the same elements.
 * @param {ReadOptions} options
 * @returns {Survey}
 */
function refresh({ fresh, foreignSheets }) {
  const moved = restAnimations();
  const scripts = stateOfScripts();
  const { scrollWidth, clientWidth } = viewportElement(document);
  const overflows = scrollWidth > clientWidth;
  const state = () => [scripts, overflows, survey?.queries.map(({ matches }) => Number(matches)).join("")].join();
  const stale = fresh || moved || !survey || survey.contextual || survey.foreign || scannedFor !== state();
  if (stale) scanAtRest(overflows);
  const sheets = [scripts, scopes.length, foreignSheets.length].join();
  if (!survey || fresh || surveyedFor !== sheets) survey = surveySheets(scopes, foreignSheets);
  // Pinned sheets no longer show their vh.
  if (!unpinSteps.length) surveyedFor = sheets;
  scannedFor = state();
  return survey;
}

/** @param {boolean} overflows Pseudo-elements matter only where they may widen the page. */
function scanAtRest(overflows) {
  for (let round = 0; round < 2; round++) {
    const hosts = new Set(movingAnimations().map(effectOf).filter((effect) => effect.pseudoElement).map((effect) => effect.target));
    const known = seenAnimations.size;
    scan((element) => overflows || hosts.has(element));
    // The scan may have found shadow roots and frames with animations of their own.
    if (!restAnimations() && seenAnimations.size === known) break;
  }
  forgetDescriptions();
}

/** @param {ReadOptions} options */
async function read(options) {
  let found = refresh(options);
  // Layout is what makes a font load.
  document.documentElement.getBoundingClientRect();
  if (document.fonts.status === "loading") {
    await document.fonts.ready;
    found = refresh(options);
  }
  const reading = measure(found);
  [changesWhenRead, lastReadAt] = [changes, performance.now()];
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

/** @param {Survey} found */
function measure(found) {
  measureFixedDrift();
  const rects = boxes.map(rectOf);
  const page = pageRect();
  const flags = Uint32Array.from(boxes.map((box) => box.flags | (found.bounds && box.flags & Flag.Decorative ? Flag.BoundedWidth : 0)));
  for (const element of viewportHeightCandidates(found)) {
    const box = boxOf.get(element);
    if (box?.view.root === 0) flags[box.index] |= Flag.ViewportHeight;
  }
  markCovered(rects, flags);
  const { shifts, trims } = readShifts(rects, page, flags);
  const paddings = boxes.filter((box) => box.flags & Flag.Control)
    .map((box) => [box.index, ...scaled(paddingOf(box.style), scaleOf(box, rects[box.index]))]);
  const sides = new Float32Array(4 * boxes.length);
  const links = new Int32Array(4 * boxes.length);
  for (const { index, parent, container, keyHigh, keyLow } of boxes) {
    sides.set(rects[index], 4 * index);
    links.set([parent, container, keyHigh, keyLow], 4 * index);
  }
  return {
    page, sides: pack(sides), links: pack(links), flags: pack(flags), ...measureClips(rects),
    paddings: packRows([...paddings, ...trims]), shifts: packRows(shifts), marks: readMarks(), animations: listAnimations(),
    meta: viewportMeta(), safeArea: found.safeArea, foreign: found.foreign, readable: found.foreign ? found.readable : [],
  };
}

/** @param {number[][]} rows Each starts with its node. */
const packRows = (rows) => pack(Float32Array.from(rows.sort((a, b) => a[0] - b[0]).flat()));

/** @param {Sides[]} rects */
function measureClips(rects) {
  const resisting = Map.groupBy(boxes.filter((box) => box.position === "sticky"), (box) => [...containersOf(box)].find(scrolls));
  const clips = [];
  /** @type {number[][]} */
  const stickies = [];
  for (const box of boxes) {
    if (!box.overflow) continue;
    const own = resisting.get(box) ?? [];
    const { range, travels } = scrolls(box) ? measureRange(box, own) : { range: [0, 0, 0, 0], travels: [] };
    clips.push([box.index, ...box.overflow, ...borderOf(box, rects[box.index]), ...range]);
    travels.forEach((travel, i) => stickies.push([own[i].index, ...travel]));
  }
  return { clips: packRows(clips), stickies: packRows(stickies) };
}
