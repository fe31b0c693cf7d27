// Lists what the page is still waiting for before it is ready.

/** A timer that is set for longer than this is not part of loading. */
const MAX_TIMER_MS = 5000;

/**
 * @param {Document} page
 * @param {{restrict?: boolean, silence?: boolean, advance?: number}} commands
 * @returns {Activity}
 */
function activityOf(page, commands = {}) {
  /** @type {Activity} */
  const nothing = {
    sensed: false, timers: [], repeating: [], fired: [], intervals: [], scheduled: 0, requests: [], started: 0, lastAnswerAt: -1,
    failed: [], uncaught: [], logged: [], refusedToLeave: false,
  };
  return { ...nothing, ...askSensor(page, "koder-activity", JSON.stringify(commands)) };
}

/** Its fields are explained in browser/ready.go. */
function listOutstanding() {
  const all = documents().map((page) => activityOf(page));
  const images = documents().flatMap((page) => [...page.images]).filter((image) => !image.complete && image.checkVisibility());
  const requests = [...all.flatMap((each) => each.requests.map(({ url }) => url)), ...images.map((image) => image.currentSrc || image.src)];
  const timers = all.flatMap((each) => each.timers).filter(({ repeats, delay }) => !repeats && delay <= (story?.longestTimer ?? MAX_TIMER_MS)).sort((a, b) => a.due - b.due);
  return {
    sensed: all[0].sensed, url: location.href,
    requests: requests.sort().map((url) => url.toWellFormed()),
    timers: timers.map(({ key }) => key.toWellFormed()),
    repeating: all.flatMap((each) => each.repeating).map((key) => key.toWellFormed()),
    fired: all[0].fired.map((key) => key.toWellFormed()),
    placeholders: requests.length || !mayStillChange(all) ? [] : awaitedPlaceholders(),
    activity: all.reduce((sum, { started }) => sum + started, changes),
    elements: document.getElementsByTagName("*").length,
    stillChanging: performance.now() - lastChangeAt < QUIET_MS,
  };
}

/**
 * Skips the time until a timer is due, unless an interval or a frame's script would miss its turns.
 * @param {string} key
 * @param {number} most
 * @returns {number} The milliseconds that were skipped.
 */
function advanceTo(key, most) {
  const [own, ...framed] = documents().map((page) => activityOf(page));
  const ms = Math.ceil(Math.min(...own.timers.filter((timer) => timer.key.toWellFormed() === key).map(({ due }) => due)) - performance.now());
  const isSafe = !own.intervals.some((period) => period <= MAX_TIMER_MS) && !framed.some(({ timers, intervals }) => timers.length + intervals.length);
  // In the page's own world, this script's clock would move too.
  if (!isSafe || ms <= 0 || ms > most || "koderSharesWorld" in window) return 0;
  activityOf(document, { advance: ms });
  return ms;
}

/**
 * Whether something that is not itself waited for could still bring content: a socket, a worker, a poll or
 * a long timer.
 * @param {Activity[]} all
 */
function mayStillChange(all) {
  return isScripted() && (all.some(({ timers }) => timers.length) || documents().some((page) => sense(page).external));
}

/** The part of the viewport from which skeletons keep a page from being ready. A small spinner may be there to stay. */
const AWAITED_SHARE = 0.05;

function awaitedPlaceholders() {
  const shown = (/** @type {Element} */ element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const busy = scopes.flatMap((root) => [...root.querySelectorAll(BUSY)]).find(shown);
  if (busy) return [selectorOf(busy)];
  const screen = pageRect();
  const skeletons = scopes.flatMap(placeholdersIn).filter(shown);
  const area = skeletons.reduce((sum, element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return sum + areaOf(intersect([left, right, top, bottom], screen));
  }, 0);
  return area >= AWAITED_SHARE * areaOf(screen) || showsNothingYet(skeletons) ? ["body"] : [];
}

/** A page with more elements than this has rendered. */
const FEW_ELEMENTS = 100;

/** @param {Element[]} skeletons */
function showsNothingYet(skeletons) {
  const elements = [...document.body?.querySelectorAll("*") ?? []];
  if (elements.length > FEW_ELEMENTS) return false;
  const words = document.body?.innerText.trim() ?? "";
  return (!words || LOADING_TEXT.test(words)) && !elements.some((element) => (element.shadowRoot || element.matches(`${IMAGES}, ${CONTROLS}`))
    && element.checkVisibility() && !skeletons.some((skeleton) => skeleton.contains(element)));
}
