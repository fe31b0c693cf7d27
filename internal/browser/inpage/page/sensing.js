// Tracks what the page's scripts have done, and waits for their pending work.

/** What arrives this long after load still counts. */
const SETTLE_MS = 500;
const QUIET_MS = 100;
const KNOWS_WIDTH = 1;
const KNOWS_ANYTHING = 2;

let changes = 0;
let lastChangeAt = -Infinity;
const observer = new MutationObserver(noteChange);

/** @param {MutationRecord[]} records */
function noteChange(records) {
  if (!records.length) return;
  noteChangedElements(records);
  changes++;
  lastChangeAt = performance.now();
}

/** @param {Node} root */
function observe(root) {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/**
 * Makes a change of our own, which must not be counted as the page's.
 * @param {() => void} change
 */
function withoutObserving(change) {
  noteChange(observer.takeRecords());
  change();
  observer.takeRecords();
}

/**
 * The sensors are asked through DOM events, which cross worlds.
 * @type {(node: Node, topic: string, detail?: string) => object}
 */
function askSensor(node, topic, detail) {
  const view = (node.ownerDocument ?? /** @type {Document} */ (node)).defaultView;
  let answer = {};
  /** @param {Event} event */
  const onAnswer = (event) => { answer = { ...answer, ...parseAnswer(/** @type {CustomEvent} */ (event).detail) }; };
  view?.addEventListener(`${topic}-answer`, onAnswer);
  node.dispatchEvent(new CustomEvent(`${topic}-question`, { detail, composed: true }));
  view?.removeEventListener(`${topic}-answer`, onAnswer);
  return answer;
}

/**
 * A page that rewrites its document drops the sensor's listener, so with no answer the worst case is assumed.
 * @param {Node} node Where input would land.
 * @returns {Sensed}
 */
function sense(node) {
  return {
    knows: KNOWS_ANYTHING, stores: true, asksPointer: true, widthQueries: [], frames: 0, unpredictable: true, external: true,
    listeners: "unknown", listensForMouse: true, needsFinger: false, watchesScroll: true, ...askSensor(node, "koder"),
  };
}

/** When the next timer is due, or Infinity. */
const nextTimerAt = () => Math.min(...activityOf(document).timers.map(({ due }) => due));

/**
 * A page that tampers with toJSON can garble the answer.
 * @param {string} text
 * @returns {object}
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

/** How much the layout may depend on the size at which the page was loaded. */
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
let settleRounds = 0;
let framesSeen = 0;

/**
 * Starts the time within which the page's reactions count.
 * @returns {boolean} Whether the page has scripts.
 */
function beginSettling() {
  [settleFrom, settleRounds] = [performance.now(), 0];
  movingElements.clear();
  changedElements.clear();
  observe(document);
  for (const each of documents()) {
    withoutObserving(() => each.querySelectorAll('[loading="lazy" i]').forEach((lazy) => lazy.setAttribute("loading", "eager")));
  }
  return isScripted();
}

const isScripted = () => timersRun() && documents().some((each) => each.querySelector("script, [onload], [onerror], [onclick], [onkeydown], [onpointerdown], [onscroll]") || sense(each).knows);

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
    const [{ frames }, nextTimer] = [sense(document), scripted ? nextTimerAt() : Infinity];
    if (observing || frames !== framesSeen || (ended && scripted)) {
      // Observers and animation events are delivered with a frame.
      const before = changes;
      framesSeen = frames;
      await nextFrame();
      observing = changes !== before;
    } else if (nextTimer <= until) {
      await sleep(nextTimer - performance.now() + 1);
      observing = sense(document).knows === KNOWS_ANYTHING;
    } else {
      return true;
    }
  }
  return false;
}

/** The work that a response triggers has begun within this time. */
const ANSWER_MS = 40;

/**
 * Waits until nothing more is due within the settling time, and lists what is still to come after it.
 * @param {{inFull: boolean, predictable: boolean}} options `inFull` always waits the whole time. `predictable` says
 *   that nothing unscheduled arrived when the page was first loaded at this size.
 */
async function settle({ inFull, predictable }) {
  const isFirst = settleRounds++ === 0;
  const until = (isFirst ? settleFrom : performance.now()) + SETTLE_MS;
  let finished = await awaitScheduled(until);
  const expected = changes;
  const unpredictable = timersRun() && documents().some((each) => sense(each).unpredictable || (each !== document && each.scripts.length > 0));
  if (isFirst && (inFull ? isScripted() : unpredictable && !predictable)) await sleep(until - performance.now());
  const changedUnexpectedly = changes !== expected;
  if (changedUnexpectedly) finished = await awaitScheduled(until);
  if (isScripted()) {
    for (let round = 0, answeredAt; round < 10 && (answeredAt = activityOf(document).lastAnswerAt) > Math.max(0, performance.now() - ANSWER_MS); round++) {
      await sleep(answeredAt + ANSWER_MS - performance.now() + 1);
      finished = await awaitScheduled(performance.now() + SETTLE_MS);
    }
    findScopes();
  }
  const outstanding = listOutstanding();
  return { ...outstanding, changedUnexpectedly, stillChanging: outstanding.stillChanging || (!finished && changedElements.size > 0) };
}
