// Scrolls down the page and back, so that its scripts show the content that appears on scroll.

const MAX_STOPS = 12;

/** @type {{scroller: Element, from: number, wideAt?: number} | undefined} */
let scrolledThrough;

/** The page, or else the pane of an app shell that scrolls in its place. */
function mainScroller() {
  const page = viewportElement(document);
  const hasRoom = (/** @type {Element} */ element) => element.scrollHeight > element.clientHeight + 1;
  if (hasRoom(page)) return /hidden|clip/.test(getComputedStyle(overflowSource(document)).overflowY) ? undefined : page;
  return stackAt(innerWidth / 2, innerHeight / 2)
    .findLast((element) => element !== page && hasRoom(element) && element.clientHeight >= innerHeight / 2 && /auto|scroll/.test(getComputedStyle(element).overflowY));
}

/** @type {(scroller: Element, from: number) => number[]} */
function stopsBelow({ scrollHeight, clientHeight }, from) {
  const room = scrollHeight - clientHeight - from;
  const count = Math.min(MAX_STOPS, Math.ceil(room / (0.9 * clientHeight)));
  return Array.from({ length: Math.max(0, count) }, (_, i) => from + (room * (i + 1)) / count);
}

/** @type {(scroller: Element, top: number) => Promise<void>} */
async function scrollAndRest(scroller, top) {
  scroller.scrollTo({ top, behavior: "instant" });
  const before = changes;
  // A handler may put its work off until the next frame.
  await nextFrame();
  await nextFrame();
  if (restAnimations() || changes !== before) dropStaleOverflow();
}

/** @param {Element} scroller */
const scrollsSideways = (scroller) => [viewportElement(document), scroller].some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1);

/** @returns {Promise<boolean>} Whether the page changed. If it did, it is left at its end. */
async function scrollDown() {
  const scroller = mainScroller();
  // A page that is too wide already is judged as it opens. Scrolling may close a popup, so that is left open.
  if (!scroller || !sense(scroller).watchesScroll || scrollsSideways(scroller) || hasOpenPopup()) return false;
  const [from, before] = [scroller.scrollTop, listOutstanding().activity];
  scrolledThrough = { scroller, from };
  for (const top of stopsBelow(scroller, from)) {
    await scrollAndRest(scroller, top);
    if (scrolledThrough.wideAt !== undefined || !scrollsSideways(scroller)) continue;
    // A scripted entrance animation may overflow only until it ends.
    await awaitStillness(1000, []);
    if (scrollsSideways(scroller)) scrolledThrough.wideAt = top;
  }
  if (listOutstanding().activity !== before || nextTimerAt() < performance.now() + SETTLE_MS) return true;
  await scrollAndRest(scroller, from);
  return false;
}

/**
 * Goes back to the start, unless the page is too wide only further down.
 * @returns {Promise<boolean>} Whether the page changed.
 */
async function scrollBack() {
  if (!scrolledThrough) return false;
  const { scroller, from, wideAt = scrollsSideways(scroller) ? scroller.scrollTop : undefined } = scrolledThrough;
  const before = changes;
  await scrollAndRest(scroller, from);
  if (wideAt !== undefined && !scrollsSideways(scroller)) await scrollAndRest(scroller, wideAt);
  return changes !== before || nextTimerAt() < performance.now() + SETTLE_MS;
}
