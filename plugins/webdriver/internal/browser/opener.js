// Runs in WebKit's first window, which opens the one that is measured.
/* exported becomeOpener, openPopup */

/**
 * Stops the page, of which only the origin is needed.
 * @param {string} target
 * @returns {Promise<{status?: number, location?: string}>} No location if this is the browser's own error page.
 */
async function becomeOpener(target) {
  if (!/^https?:/.test(document.URL)) return {};
  for (let id = window.setTimeout(() => {}); id > 0; id--) clearTimeout(id);
  document.documentElement.replaceChildren();
  const address = new URL(target).origin === location.origin ? target : document.URL;
  // WebKit does not tell a page its own status. A page's policy may forbid asking again.
  const response = await fetch(address, { cache: "force-cache", headers: { Accept: "text/html,*/*;q=0.8" } }).catch(() => undefined);
  return { status: response?.status, location: address };
}

/** @type {(address: string, width: number, height: number) => Window} */
function openPopup(address, width, height) {
  try {
    // The new window would get what the first visit left.
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // A sandboxed page has no storage.
  }
  const popup = window.open(address, "", `popup,width=${width},height=${height}`);
  if (!popup) throw new Error("the browser would not open a window for it");
  popup.opener = null;
  return popup;
}
