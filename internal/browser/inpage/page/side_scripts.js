// Tells a script that the page does without, such as one for analytics, from one that was to draw a part of it.

const APP_ROOTS = "#root, #app, #__next, #__nuxt, main";
const MOUNT_POINTS = ":is(div, section, canvas)[id], :not(:defined)";

/** @param {string} selector */
const hasUnfilled = (selector) => scopes.some((root) => [...root.querySelectorAll(selector)]
  .some((element) => element.checkVisibility() && (element.matches(":not(:defined)") || !element.children.length && !element.shadowRoot && !element.textContent?.trim())));

/**
 * Picks those of the addresses that are scripts for which the page shows no sign of waiting. Many pages keep an empty
 * element for a dialog, so that sign counts only against a script that the page loads in order.
 * @param {string[]} addresses
 */
function sideScripts(addresses) {
  if (hasUnfilled(APP_ROOTS)) return [];
  const awaitsContent = hasUnfilled(MOUNT_POINTS);
  const scripts = documents().flatMap((page) => [...page.scripts]).filter((script) => script.async || script.defer || !awaitsContent);
  return addresses.filter((address) => scripts.some(({ src }) => src.split("#")[0] === address.split("#")[0]));
}
