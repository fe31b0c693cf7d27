// Carries a login's storage from one visit to the next.

function readStorage() {
  const entries = (/** @type {Storage} */ storage) => Object.fromEntries(Array.from({ length: storage.length }, (_, i) => {
    const key = storage.key(i) ?? "";
    return [key.toWellFormed(), storage.getItem(key)?.toWellFormed()];
  }));
  return { origin: location.origin, localStorage: entries(localStorage), sessionStorage: entries(sessionStorage) };
}

/**
 * Leaves alone what the page has written since the visit began.
 * @type {(owner: string, ...held: (Record<string, string> | null)[]) => void}
 */
function seedStorage(owner, ...held) {
  if (window.origin !== owner) return;
  [localStorage, sessionStorage].forEach((storage, i) => {
    for (const [key, value] of Object.entries(held[i] ?? {})) storage.setItem(key, storage.getItem(key) ?? value);
  });
}
