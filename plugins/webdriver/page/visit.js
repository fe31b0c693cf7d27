// What the Go side calls in Firefox and WebKit, beyond the functions that every browser has.

let hasArrived = false;

/** Waits for the document to load, and says what it is. */
async function arrive() {
  if (document.readyState !== "complete") await new Promise((resolve) => { addEventListener("load", resolve); });
  hasArrived = true;
  for (const animation of window.koderEarlyAnimations ?? []) seenAnimations.add(animation);
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return { url: document.documentURI, mime: document.contentType, status: timing?.responseStatus };
}

/**
 * Clears what would make the next visit a second one.
 * @param {boolean} scripted
 */
async function leave(scripted) {
  forgetVisit();
  if (!scripted) return;
  await Promise.allSettled([
    async () => (await indexedDB.databases()).forEach(({ name }) => indexedDB.deleteDatabase(name ?? "")),
    async () => Promise.all([...await navigator.serviceWorker.getRegistrations()].map((worker) => worker.unregister())),
    async () => Promise.all([...await caches.keys()].map((name) => caches.delete(name))),
  ].map((clear) => clear()));
}

/** @returns {{unseen: boolean, pending: number, started: number, failed: string[], fonts: string[]}} */
function traffic() {
  let told = { unseen: true, pending: 0, started: 0, failed: [] };
  /** @param {Event} event */
  const hear = (event) => { told = { ...told, ...parseAnswer(/** @type {CustomEvent} */ (event).detail) }; };
  addEventListener("koder-traffic-answer", hear);
  dispatchEvent(new CustomEvent("koder-traffic-question"));
  removeEventListener("koder-traffic-answer", hear);
  /** @type {string[]} */
  const fonts = [];
  document.fonts.forEach(({ status, family }) => status === "error" && fonts.push(family));
  // A module that a script imports shows only here, once it has come.
  const modules = [...performance.getEntriesByType("resource")].filter((entry) => /** @type {PerformanceResourceTiming} */ (entry).initiatorType === "script");
  return { ...told, started: told.started + modules.length, fonts };
}

/**
 * Waits in turn for the network and for the page's timers, until neither has started the other again.
 * @param {{inFull: boolean, patience: number}} options
 */
async function settleDown({ inFull, patience }) {
  const scripted = beginSettling();
  const outcome = (/** @type {string} */ restless) => ({ scripted, restless, url: location.href, meta: viewportMeta() });
  const giveUp = performance.now() + SETTLE_MS + patience;
  // What such a script imports cannot be seen on its way.
  inFull ||= document.querySelector("script[src], script[type=module i]") !== null;
  do {
    while (traffic().pending && performance.now() < giveUp) await sleep(FRAME_MS);
    const before = traffic();
    const { quiet } = await settle({ inFull, unsurprising: false, patience: giveUp - performance.now() });
    if (!quiet) return outcome("the page was still changing when it was read");
    if (!before.pending && traffic().started === before.started) return outcome("");
  } while (performance.now() < giveUp);
  return outcome("the page was still waiting for the network when it was read");
}

/**
 * Says whether a finger might fare otherwise than the wheel that stands in for it.
 * @type {(node: number, axis: Axis, end: number) => object}
 */
function aimWheel(node, axis, end) {
  const target = aim(node, axis, end);
  const allows = axis ? /auto|manipulation|pan-y/ : /auto|manipulation|pan-x/;
  const barsFinger = target.points.some(([x, y]) => pathTo(hitBox(x, y) ?? boxes[0], boxes[node]).some((box) => !allows.test(box.style.touchAction)));
  return { ...target, barsFinger };
}

/** @type {Record<string, Function>} */
const offers = { .../** @type {any} */ (globalThis).koder, arrive, leave, traffic, settleDown, aimWheel, declarationsOf };

/**
 * Text crosses WebDriver far more quickly than objects do.
 * @type {(name: string, args: unknown[]) => Promise<string>}
 */
async function answer(name, args) {
  if (!hasArrived && name !== "arrive" && name !== "leave") return JSON.stringify({ elsewhere: document.documentURI });
  try {
    return JSON.stringify({ value: await offers[name](...args) });
  } catch (error) {
    return JSON.stringify({ error: /** @type {Error} */ (error).message || String(error) });
  } finally {
    removeNumbers();
  }
}

Object.assign(globalThis, { koder: { answer } });
