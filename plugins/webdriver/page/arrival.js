// Marks the start and the end of a visit to a document.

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
