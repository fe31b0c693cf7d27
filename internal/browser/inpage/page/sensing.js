// Tracks what the page's scripts have done.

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
    knows: KNOWS_ANYTHING, readsSize: true, stores: true, asksPointer: true, widthQueries: [], frames: 0, unpredictable: true, external: true,
    listeners: "unknown", listensForMouse: true, needsFinger: false, watchesScroll: true, readsDevice: true, ...askSensor(node, "koder"),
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
let picksImages = false;

/** The browser itself scrolls to a fragment or a focused field, and picks an image, only as it loads. */
function noteMarkupDependence() {
  picksImages = documents().some((each) => each.querySelector("img[srcset], picture > source:is([media], [sizes])"));
  markupDependence = location.hash || document.querySelector("[autofocus], [onresize]") ? KNOWS_ANYTHING : Number(picksImages) * KNOWS_WIDTH;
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

/** Its fields are explained in reading.go. */
function loadStatus() {
  const activity = documents().map((each) => activityOf(each));
  return {
    dependence: loadDependence(), readsSize: picksImages || documents().some((each) => sense(each).readsSize),
    changed: changes !== changesWhenRead, elements: document.getElementsByTagName("*").length,
    started: activity.reduce((sum, { started, scheduled }) => sum + started + scheduled, 0),
  };
}

/** The attributes with which a script changes a layout. Ids and addresses are left out, since many libraries make them up. */
const LAYOUT_ATTRIBUTES = ["hidden", "open", "width", "height", "viewBox", "data-state"];

/** A hash of what scripts have set, even where that does not show at this size. */
function markupHash() {
  let hash = 0;
  for (const element of scopes.flatMap((root) => [...root.querySelectorAll("*")])) {
    // A change that has been undone may leave classes and styles in another order.
    const styles = /** @type {HTMLElement} */ (element).style?.cssText.split(/; ?/) ?? [];
    const parts = [...element.classList, ...styles.filter(Boolean)].sort();
    const text = [element.localName, ...parts, ...LAYOUT_ATTRIBUTES.map((name) => element.getAttribute(name) ?? "-")].join();
    for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  }
  return hash;
}
