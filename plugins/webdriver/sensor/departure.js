// Notes that the page has asked for another document, so that it is not measured while that is on its way.
(() => {
  const { stringify } = JSON;
  const Reply = CustomEvent;
  /** @type {Event & {navigationType?: string, signal?: AbortSignal} | undefined} */
  let departure;

  // Where there is this event, it comes before the script that navigates has ended. beforeunload may come much later.
  const { navigation } = /** @type {any} */ (window);
  navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    if (!event.destination.sameDocument && event.downloadRequest === null) departure = event;
  });
  // A router has taken it over.
  navigation?.addEventListener("navigatesuccess", () => { if (departure && navigation.transition) departure = undefined; });

  const isUnderWay = () => departure !== undefined && !departure.defaultPrevented && !departure.signal?.aborted;
  // Ignore the initial blank document of a new window.
  window.addEventListener("beforeunload", (event) => { if (document.URL !== "about:blank" && !isUnderWay()) departure = event; });

  window.addEventListener("koder-departure-question", () => {
    // A reload brings a document. Another address may bring a download, or nothing.
    const kind = departure?.navigationType === "reload" ? "essential" : "script";
    window.dispatchEvent(new Reply("koder-departure-answer", { detail: stringify(isUnderWay() ? { departure: kind } : {}) }));
  }, true);
})();
