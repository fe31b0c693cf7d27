// Watches a box that lies over the page while the Go side tries to make it go away.

/** @type {{box: Box, at: number[]}} */
let dismissing;

/** @param {Identity} identity */
function beginDismissing(identity) {
  const box = findAgain(identity);
  if (!box) return { shown: false };
  const area = intersect(rectOf(box), rectOf(boxes[0]));
  const points = isEmpty(area) ? [] : [...AIMS, ...MARGIN_AIMS].map((shares) => pointIn(area, shares));
  const hits = points.map((at) => ({ at, hit: boxesAt(at[0], at[1])[0] })).filter(({ hit }) => holds(box, hit));
  if (!hits.length) return { shown: false };
  dismissing = { box, at: hits[0].at };
  return { shown: true, spot: hits.find(({ hit }) => !pathTo(hit, box).some((each) => each.flags & Flag.Control))?.at };
}

/** A scripted exit animation may take this long. */
const EXIT_MS = 500;

/**
 * @param {number} timersWithin The timers that are set for no longer than this are waited for too.
 * @returns {Promise<boolean>} Whether the box has gone.
 */
async function awaitDismissal(timersWithin) {
  const { box: { element }, at } = dismissing;
  const dues = activityOf(document).timers.filter(({ repeats, delay }) => !repeats && delay <= timersWithin).map(({ due }) => due);
  const [until, unchanged] = [Math.max(performance.now(), ...dues) + EXIT_MS, changes];
  const soonest = timersWithin && !dues.length ? 0 : performance.now() + REACTION_MS;
  for (let frames = 0; ; frames++) {
    await nextFrame();
    restAnimations();
    if (!element.isConnected || !stackAt(at[0], at[1]).some((hit) => selfAndAncestors(hit).includes(element))) return true;
    const ignored = changes === unchanged && !(timersWithin && dues.length) && performance.now() > soonest;
    if (frames >= 3 && (ignored || performance.now() > until)) return false;
  }
}

/**
 * With no script, only the browser's own dialogs and popovers can be dismissed.
 * @type {(node: number, inputs: string[]) => string}
 */
function dismissedByBrowser(node, inputs) {
  return inputs.includes("escape") && boxes[node].element.closest(":modal, :popover-open:not([popover=manual i])") ? "escape" : "";
}
