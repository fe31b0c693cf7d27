// Knows what the page's scripts have done, and waits for what they have still to do.

/** What arrives this long after load still counts. */
const SETTLE_MS = 500;
const QUIET_MS = 100;
const KNOWS_WIDTH = 1;
const KNOWS_ANYTHING = 2;

let changes = 0;
let lastChangeAt = -Infinity;
const observer = new MutationObserver(noteChange);

function noteChange() {
  changes++;
  lastChangeAt = performance.now();
}

/** @param {Node} root */
function observe(root) {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/**
 * Makes a change of our own, which must not be taken for the page's.
 * @param {() => void} change
 */
function quietly(change) {
  if (observer.takeRecords().length) noteChange();
  change();
  observer.takeRecords();
}

/**
 * @param {Node} node Where input would land.
 * @param {number} timersAfter Timers due up to this time are known to have run.
 * @returns {Sensed}
 */
function sense(node, timersAfter = performance.now()) {
  const view = (node.ownerDocument ?? /** @type {Document} */ (node)).defaultView;
  // A page that rewrites its document drops the sensor's listener, so silence means the worst.
  /** @type {Sensed} */
  let sensed = { knows: KNOWS_ANYTHING, stores: true, asksPointer: true, widthQueries: /** @type {string[]} */ ([]), frames: 0, unpredictable: true, nextTimer: -1, listeners: "unknown" };
  /** @param {Event} event */
  const hear = (event) => { sensed = { ...sensed, ...parseAnswer(/** @type {CustomEvent} */ (event).detail) }; };
  view?.addEventListener("koder-answer", hear);
  node.dispatchEvent(new CustomEvent("koder-question", { detail: timersAfter, composed: true }));
  view?.removeEventListener("koder-answer", hear);
  return sensed;
}

/**
 * A page that tampers with toJSON can garble the answer.
 * @param {string} text
 * @returns {Partial<Sensed>}
 */
function parseAnswer(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

/** In a page that is sandboxed from scripts, not even our timers run. An animation of nothing still ends. */
const timersRun = () => !matchMedia("(scripting: none)").matches;

/** @param {number} ms */
function sleep(ms) {
  if (timersRun()) return new Promise((resolve) => { setTimeout(resolve, ms); });
  const clock = new Animation(new KeyframeEffect(null, null, Math.max(ms, 1)));
  clock.play();
  return clock.finished;
}

const FRAME_MS = 17;
const nextFrame = () => (timersRun() ? new Promise((resolve) => { requestAnimationFrame(() => setTimeout(resolve)); }) : sleep(2 * FRAME_MS));

/** @returns {Document[]} */
function documents(root = document) {
  const frames = [...root.getElementsByTagName("iframe")].flatMap((frame) => frame.contentDocument ?? []);
  return [root, ...frames.flatMap((frame) => documents(frame))];
}

let markupDependence = 0;

/** The browser itself scrolls to a fragment or a focused field, and picks an image, only as it loads. */
function noteMarkupDependence() {
  const responsive = documents().some((each) => each.querySelector("img[srcset], picture > source:is([media], [sizes])"));
  markupDependence = location.hash || document.querySelector("[autofocus], [onresize]") ? KNOWS_ANYTHING : Number(responsive) * KNOWS_WIDTH;
}

/** How much the layout may owe to the size at which the page was loaded. */
function loadDependence() {
  let knows = markupDependence;
  if (!timersRun()) return knows;
  for (const each of documents()) {
    const sensed = sense(each).knows;
    // A frame's width can follow anything in the page around it.
    knows = Math.max(knows, each !== document && sensed ? KNOWS_ANYTHING : sensed);
  }
  return knows;
}

let settleFrom = 0;
let timersRunUpTo = 0;
let framesSeen = 0;

/**
 * Starts the time within which the page's reactions count.
 * @returns {boolean} Whether the page has scripts.
 */
function beginSettling() {
  settleFrom = performance.now();
  observe(document);
  for (const each of documents()) {
    quietly(() => each.querySelectorAll('[loading="lazy" i]').forEach((lazy) => lazy.setAttribute("loading", "eager")));
  }
  return isScripted();
}

const isScripted = () => timersRun() && documents().some((each) => each.querySelector("script, [onload], [onerror]") || sense(each).knows);

/**
 * Waits for the timers and frames that the page has asked for within the settling time.
 * @param {number} until
 * @returns {Promise<boolean>} False if it was still asking for more when the time ran out.
 */
async function awaitScheduled(until) {
  const scripted = isScripted();
  let observing = sense(document).knows === KNOWS_ANYTHING;
  for (let round = 0; round < 3 || performance.now() < until; round++) {
    const ended = restAnimations();
    const { frames, nextTimer } = sense(document, timersRunUpTo);
    if (observing || frames !== framesSeen || (ended && scripted)) {
      // Observers and animation events are delivered with a frame.
      const before = changes;
      framesSeen = frames;
      await nextFrame();
      observing = changes !== before;
    } else if (nextTimer >= 0 && nextTimer <= until) {
      await sleep(nextTimer - performance.now() + 1);
      timersRunUpTo = nextTimer;
      observing = sense(document).knows === KNOWS_ANYTHING;
    } else {
      return true;
    }
  }
  return false;
}

/**
 * Waits until nothing more is due within the settling time.
 * @param {{inFull: boolean, unsurprising: boolean, patience: number}} options `inFull` waits the time out in any
 *   case. `unsurprising` says that nothing unscheduled arrived when this row was first loaded. `patience` is how long
 *   from now to wait for a page that is still changing.
 * @returns {Promise<{quiet: boolean, surprised: boolean}>}
 */
async function settle({ inFull, unsurprising, patience }) {
  const [until, giveUp] = [settleFrom + SETTLE_MS, performance.now() + patience];
  let finished = await awaitScheduled(until);
  const expected = changes;
  const unpredictable = timersRun() && documents().some((each) => sense(each).unpredictable || (each !== document && each.scripts.length > 0));
  if (inFull ? isScripted() : unpredictable && !unsurprising) await sleep(until - performance.now());
  const surprised = changes !== expected;
  if (surprised) finished = await awaitScheduled(until);
  const restless = () => (surprised || !finished) && performance.now() - lastChangeAt < QUIET_MS;
  while (restless() && performance.now() < giveUp) await sleep(QUIET_MS / 4);
  return { quiet: !restless(), surprised };
}
