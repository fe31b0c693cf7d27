// Reports the page's failed requests, script errors and error overlays.

/** The error screens of Vite, webpack, Next.js, Parcel, Remix and Storybook. */
const ERROR_OVERLAYS = "vite-error-overlay, #webpack-dev-server-client-overlay, #react-refresh-overlay, #react-refresh-overlay-root, "
  + "[data-nextjs-dialog-overlay], html#__next_error__ body, parcel-error-overlay, .sb-show-errordisplay #error-message";
/** What React Router and Next.js show in place of an app that has thrown. */
const CRASH_HEADINGS = /^(?:Unexpected Application Error!|Application error: a \w+-side exception)/;

/**
 * By the ellipsis, a secret that is cut short is still recognised.
 * @param {string} text
 */
const shortMessage = (text) => (text.length > 200 ? `${text.slice(0, 200)}…` : text).toWellFormed();

function errorOverlay() {
  const overlay = scopes.flatMap((root) => [...root.querySelectorAll(ERROR_OVERLAYS)]).find((element) => boxOf.has(element))
    ?? [...document.getElementsByTagName("h2")].find((heading) => CRASH_HEADINGS.test(heading.textContent))?.parentElement;
  const box = overlay && boxOf.get(overlay);
  const words = box ? boxes.slice(box.index, box.after).filter((each) => each.text && !(each.flags & Flag.Hidden)) : [];
  return shortMessage(words.slice(0, 20).map((each) => each.text?.data).join(" ").replace(/\s+/g, " ").trim());
}

function readErrors() {
  if (!isScripted()) return {};
  const { failed, uncaught, logged } = activityOf(document);
  const wellFormed = (/** @type {string[]} */ texts) => texts.map((text) => text.toWellFormed());
  return {
    requests: failed.map(([url, status]) => ({ url: url.toWellFormed(), status })), uncaught: wellFormed(uncaught), logged: wellFormed(logged),
    overlay: errorOverlay(), storybookManager: isStorybookManager(),
  };
}
