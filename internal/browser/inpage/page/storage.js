// Carries a login's storage from one visit to the next, and drops all else that a visit stores.

async function readStorage() {
  const entries = (/** @type {Storage} */ storage) => Object.fromEntries(Array.from({ length: storage.length }, (_, i) => {
    const key = storage.key(i) ?? "";
    return [key.toWellFormed(), storage.getItem(key)?.toWellFormed()];
  }));
  return { origin: location.origin, localStorage: entries(localStorage), sessionStorage: entries(sessionStorage), indexedDB: await saveDatabases() };
}

/**
 * Leaves alone what the page has written since the visit began.
 * @type {(owner: string, ...saved: (Record<string, string> | null)[]) => void}
 */
function seedStorage(owner, ...saved) {
  if (window.origin !== owner) return;
  [localStorage, sessionStorage].forEach((storage, i) => {
    for (const [key, value] of Object.entries(saved[i] ?? {})) storage.setItem(key, storage.getItem(key) ?? value);
  });
}

/**
 * A page may store things as it is resized or unloaded. So it is replaced by a blank document, which has the same origin
 * and can clear the storage.
 * @param {boolean} anyway Leave even if no script has used storage, since a server may read what a script only writes.
 * @returns {{scripted: boolean, going: boolean}}
 */
function unloadPage(anyway) {
  // A script that has stored something may have removed its own tag.
  const stores = timersRun() && documents().some((each) => sense(each).stores);
  const scripted = stores || isScripted() || document.querySelector('meta[http-equiv="refresh" i]') !== null;
  refusesToLeave = false;
  let going = scripted && (anyway || stores);
  // A router may refuse to let it go.
  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {Event} */ event) => { going = !event.defaultPrevented; });
  if (going) location.replace("about:blank");
  return { scripted, going };
}

/** Clears what would otherwise outlive a reload of the tab. */
function forgetVisit() {
  window.name = "";
  // The next screen is set before the next load, and this document need not be laid out for it.
  document.documentElement?.style?.setProperty("display", "none", "important");
  try {
    sessionStorage.clear();
    localStorage.clear();
  } catch {
    // A sandboxed page has no storage.
  }
}
