// Finds the elements that a script keeps moving.

const MAX_WATCHED = 200;

/** @type {Set<Element>} Those that have changed since they were last looked at. */
const changedElements = new Set();
/** @type {Map<Element, boolean>} Those that never stopped, and whether their descendants move with them. */
let movingElements = new Map();

/** @param {MutationRecord[]} records */
function noteChangedElements(records) {
  for (const { target } of records.slice(-MAX_WATCHED)) {
    const element = target.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (target) : target.parentElement;
    if (changedElements.size >= MAX_WATCHED) changedElements.clear();
    if (element) changedElements.add(element);
  }
}

/**
 * Waits until what the page changes no longer moves.
 * @param {number} ms How long to allow.
 * @param {string[]} known The selectors of elements that are known never to stop.
 * @returns {Promise<string[]>} The selectors of those that are still moving.
 */
async function awaitStillness(ms, known) {
  const giveUp = performance.now() + ms;
  for (let round = 0; ; round++) {
    const before = new Map([...changedElements].map((element) => [element, element.getBoundingClientRect()]));
    changedElements.clear();
    await sleep(QUIET_MS);
    await nextFrame();
    restAnimations();
    movingElements = new Map([...before].flatMap(([element, was]) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const [moved, resized] = [Math.hypot(x - was.x, y - was.y), Math.hypot(width - was.width, height - was.height)].map((by) => by > 0.2);
      return (moved || resized) && changedElements.has(element) && element.isConnected ? [/** @type {const} */ ([element, moved])] : [];
    }));
    forgetDescriptions();
    const names = [...movingElements.keys()].map((element) => selectorOf(element).toWellFormed());
    // What has only begun to change is looked at once more.
    const unseen = round === 0 && [...changedElements].some((element) => !before.has(element));
    if (!unseen && (performance.now() > giveUp || names.every((name) => known.includes(name)))) return names;
  }
}

/** @param {Uint32Array} flags */
function flagMoving(flags) {
  for (const [element, carries] of movingElements) {
    const box = boxOf.get(element);
    for (let index = box?.index ?? 0; box && index < (carries ? box.after : box.index + 1); index++) flags[index] |= Flag.Moving;
  }
}
