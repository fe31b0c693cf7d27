// Runs in WebKit's first window, which opens the one that is measured.
/* exported becomeOpener, resetStorage, deleteDatabases, openPopup */

/**
 * Stops the page, of which only the origin is needed.
 * @param {string} target
 * @returns {Promise<{status?: number, location?: string}>} No location if this is the browser's own error page.
 */
async function becomeOpener(target) {
  if (!/^https?:/.test(document.URL)) return {};
  for (let id = window.setTimeout(() => {}); id > 0; id--) clearTimeout(id);
  document.documentElement?.replaceChildren();
  const address = new URL(target).origin === location.origin ? target : document.URL;
  // WebKit does not give a page its own HTTP status. The page's policy may forbid this second request.
  const response = await fetch(address, { cache: "force-cache", headers: { Accept: "text/html,*/*;q=0.8" } }).catch(() => undefined);
  return { status: response?.status, location: address };
}

/**
 * Replaces what the last visit left, since a new window shares the local storage and gets a copy of the session's.
 * @type {(owner: string, ...held: (Record<string, string> | null)[]) => boolean} Whether this document is the owner's.
 */
function resetStorage(owner, ...held) {
  // A sandboxed page has no storage.
  if (window.origin === "null") return location.origin === owner;
  [localStorage, sessionStorage].forEach((storage, i) => {
    storage.clear();
    if (window.origin === owner) Object.entries(held[i] ?? {}).forEach(([key, value]) => storage.setItem(key, value));
  });
  return window.origin === owner;
}

/** A later request to open one of them waits until it is gone. */
async function deleteDatabases() {
  for (const { name = "" } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
}

/** @type {(address: string, width: number, height: number) => Window} */
function openPopup(address, width, height) {
  const popup = window.open(address, "", `popup,width=${width},height=${height}`);
  if (!popup) throw new Error("the browser would not open a window for it");
  popup.opener = null;
  // The sensors are this window's functions, so what a page's timer throws through them is reported here.
  window.onerror = (message, _file, _line, _column, error) => { popup.dispatchEvent(new ErrorEvent("error", { message: String(message), error })); };
  return popup;
}
