// Follows a page's requests through Playwright, which has seen those that began before the command was started.
const { setTimeout } = require("node:timers/promises");

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Request} Request */
/** @typedef {"data" | "resource"} Kind */

/**
 * WebSockets, event sources and beacons have other types, so they are never waited for.
 * @type {Record<string, Kind | undefined>}
 */
const kinds = { fetch: "data", xhr: "data", xmlhttprequest: "data", script: "resource", stylesheet: "resource", font: "resource" };

/** A request that the page has made this often before is a poll. */
const pollCount = 2;
/** Chromium reports no end for a no-store body that the page leaves unread, so such a body gets only this long. */
const noStoreBodyMs = 2000;

/**
 * @param {Page} page
 * @param {(url: string) => boolean} loggedAsFailed Tells a request that failed from one that the page aborted.
 */
async function watchRequests(page, loggedAsFailed) {
  /** @type {Map<Request, {url: string, kind: Kind}>} */
  const pending = new Map();
  /** @type {Map<string, {url: string, kind: Kind, status: number}>} The last try for each URL. 0 means no answer. */
  const outcomes = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();

  /** @param {Request} request */
  const follow = async (request) => {
    const [url, kind] = [request.url(), kinds[request.resourceType()]];
    if (!kind || request.frame() !== page.mainFrame()) return;
    const key = pollKey(request);
    const earlier = counts.get(key) ?? 0;
    counts.set(key, earlier + 1);
    if (earlier >= pollCount) return;
    pending.set(request, { url, kind });
    try {
      const response = await request.response();
      outcomes.set(url, { url, kind, status: response?.status() ?? 0 });
      if (response) await awaitBody(response);
    } finally {
      pending.delete(request);
    }
  };
  // Playwright throws once the page has closed, which the audit reports itself.
  const onRequest = (/** @type {Request} */ request) => void follow(request).catch(() => {});

  if (typeof page.requests === "function") {
    const all = await page.requests();
    const navigation = all.findLastIndex((request) => request.isNavigationRequest() && request.frame() === page.mainFrame());
    all.slice(navigation + 1).forEach(onRequest);
  } else {
    // Before Playwright 1.56, only the page knows of earlier requests, and only of those that have ended.
    for (const { url, type, status } of await page.evaluate(listEnded)) {
      const kind = kinds[type];
      if (kind) outcomes.set(url, { url, kind, status });
    }
  }
  page.on("request", onRequest);
  return {
    pending: () => [...pending.values()],
    failed: () => [...outcomes.values()].filter(({ url, status }) => status >= 400 || (status === 0 && loggedAsFailed(url))),
    stop: () => void page.off("request", onRequest),
  };
}

/**
 * A long number in a URL is there to get past the cache.
 * @param {Request} request
 */
const pollKey = (request) => `${request.url().replace(/\d{10,}|0\.\d{6,}/g, "")} ${request.postData()?.slice(0, 1000) ?? ""}`;

/** @param {import("@playwright/test").Response} response */
async function awaitBody(response) {
  const { "content-type": type = "", "cache-control": caching = "" } = response.headers();
  // A stream of events never ends, and the body of an error is often left unread.
  if (response.status() !== 200 || /event-stream|ndjson/.test(type)) return;
  // Unlike response.finished(), this also returns for a request that ended before anything listened.
  const ended = response.request().sizes();
  await (caching.includes("no-store") ? Promise.race([ended, setTimeout(noStoreBodyMs, undefined, { ref: false })]) : ended);
}

/** Runs in the page. */
function listEnded() {
  const entries = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
  return entries.map(({ name, initiatorType, responseStatus }) => ({ url: name, type: initiatorType, status: responseStatus }));
}

module.exports = { watchRequests };
