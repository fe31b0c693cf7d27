// Reads a page's errors from the browser's console. The browser replays those of the present document to a new
// session, so this works in the versions of Playwright that have no page.pageErrors() too.

const maxErrors = 3;

/** @param {import("@playwright/test").CDPSession} session */
async function watchErrors(session) {
  /** @type {Map<number, string>} */
  const uncaught = new Map();
  /** @type {Set<string>} */
  const logged = new Set();
  /** @type {Set<string | undefined>} */
  const failedURLs = new Set();
  /** @type {Set<number>} An error in a frame, such as an advertisement, is not the page's. */
  const ownContexts = new Set();
  const { frameTree } = await session.send("Page.getFrameTree");

  session.on("Runtime.executionContextCreated", ({ context }) => {
    if (context.auxData?.isDefault && context.auxData.frameId === frameTree.frame.id) ownContexts.add(context.id);
  });
  session.on("Runtime.exceptionThrown", ({ exceptionDetails: { exceptionId, executionContextId, exception, text } }) => {
    if (ownContexts.has(executionContextId ?? 0)) uncaught.set(exceptionId, String(exception?.description ?? exception?.value ?? text));
  });
  session.on("Runtime.exceptionRevoked", ({ exceptionId }) => uncaught.delete(exceptionId));
  session.on("Runtime.consoleAPICalled", ({ type, args, executionContextId }) => {
    if (type !== "error" || !ownContexts.has(executionContextId)) return;
    for (const { subtype, description } of args) if (subtype === "error" && description) logged.add(description);
  });
  session.on("Log.entryAdded", ({ entry }) => {
    if (entry.source === "network") failedURLs.add(entry.url);
  });
  await Promise.all([session.send("Runtime.enable"), session.send("Log.enable")]);
  return {
    uncaught: () => summarize(uncaught.values()),
    logged: () => summarize(logged),
    loggedAsFailed: (/** @type {string} */ url) => failedURLs.has(url),
  };
}

/** @param {Iterable<string>} errors */
function summarize(errors) {
  const lines = [...errors].map((error) => error.split("\n")[0].slice(0, 300).toWellFormed());
  // An aborted request or a skipped ResizeObserver notification is not a bug.
  return [...new Set(lines)].filter((line) => !/^AbortError|ResizeObserver loop/.test(line)).slice(0, maxErrors);
}

module.exports = { watchErrors };
