// Waits for the work that the page's scripts have in hand.

/** What arrives this long after load still counts. */
const SETTLE_MS = 500;
const QUIET_MS = 100;

let settleFrom = 0;
let settleRounds = 0;
let framesSeen = 0;
/** @type {string[]} The keys of the timers that are not slept for, since the Go side will bring them forward. */
let skippedTimers = [];

function nextAwaitedTimerAt() {
  const soon = performance.now() + 2 * FRAME_MS;
  const awaited = activityOf(document).timers.filter(({ key, due, repeats }) => repeats || due < soon || !skippedTimers.includes(key));
  return Math.min(...awaited.map(({ due }) => due));
}

/**
 * Starts the time within which the page's reactions count.
 * @returns {boolean} Whether the page has scripts.
 */
function beginSettling() {
  requirePage();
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
    const [{ frames }, nextTimer] = [sense(document), scripted ? nextAwaitedTimerAt() : Infinity];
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
 * @param {boolean} finished What awaitScheduled gave last.
 * @returns {Promise<boolean>} The same, after the work that the latest responses have set off.
 */
async function awaitAnswered(finished) {
  for (let round = 0, answeredAt; round < 10 && (answeredAt = activityOf(document).lastAnswerAt) > Math.max(0, performance.now() - ANSWER_MS); round++) {
    await sleep(answeredAt + ANSWER_MS - performance.now() + 1);
    finished = await awaitScheduled(performance.now() + SETTLE_MS);
  }
  return finished;
}

/** Whether a worker, a socket, an interval or a frame may change the page with no warning. */
const hasExternalCauses = () => documents().some((each) => sense(each).external || (each !== document && each.scripts.length > 0));

/**
 * Whether the whole settling time must pass, since the page may change in a way that the sensor cannot predict.
 * @param {SettleOptions} options
 */
function needsWatching({ inFull, wasCalm, wasCalmElsewhere }) {
  if (inFull) return isScripted();
  if (!timersRun()) return false;
  return hasExternalCauses() ? !wasCalm : !wasCalmElsewhere && documents().some((each) => sense(each).unpredictable);
}

/**
 * Lets the settling time pass. What the page's requests bring in that time comes as no surprise.
 * @param {number} until
 * @returns {Promise<boolean>} Whether it was watched for long enough, and did not change.
 */
async function watchUntil(until) {
  let [expected, since] = [changes, performance.now()];
  while (activityOf(document).requests.length && performance.now() < until) await sleep(FRAME_MS);
  await awaitAnswered(true);
  if (changes !== expected && activityOf(document).lastAnswerAt > since - ANSWER_MS) [expected, since] = [changes, performance.now()];
  await sleep(until - performance.now());
  return changes === expected && until - since > SETTLE_MS / 3;
}

/**
 * Waits until nothing more is due within the settling time, and lists what is still to come after it.
 * @param {SettleOptions} options
 */
async function settle(options) {
  const isFirst = settleRounds++ === 0;
  const until = (isFirst ? settleFrom : performance.now()) + SETTLE_MS;
  skippedTimers = isFirst && needsWatching(options) ? [] : options.skippedTimers;
  let [finished, calm] = [await awaitScheduled(until), false];
  if (isFirst && needsWatching(options)) {
    const before = changes;
    calm = await watchUntil(until);
    if (changes !== before) finished = await awaitScheduled(until);
  }
  if (isScripted()) {
    finished = await awaitAnswered(finished);
    findScopes();
  }
  const outstanding = listOutstanding();
  // Any other script that moves something has a frame or a timer to come, and so has not finished.
  const mayMoveUnseen = outstanding.stillChanging && (options.inFull || hasExternalCauses());
  return { ...outstanding, calm, stillChanging: mayMoveUnseen || (!finished && changedElements.size > 0) };
}
