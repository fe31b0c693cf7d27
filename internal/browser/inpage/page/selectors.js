// Finds the elements for a selector that a user wrote.

/** The last alternative is the separator. The others skip what may hold its text. */
const SELECTOR_TOKENS = /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|( >>> )/gs;

/** @param {string} selector */
const partsOf = (selector) => selector.replace(SELECTOR_TOKENS, (token, separator) => (separator ? "\0" : token)).split("\0");

/** @param {string} selector */
function isSelector(selector) {
  try {
    for (const part of partsOf(selector)) document.createDocumentFragment().querySelector(part);
    return true;
  } catch {
    return false;
  }
}

/**
 * Looks in every shadow root and frame of the same origin. " >>> " steps into one in particular.
 * @param {string} selector
 * @returns {Element[]}
 */
function findAll(selector) {
  if (!isSelector(selector)) throw new Error(`${selector} is not a CSS selector: check its spelling`);
  /** @type {(Document | ShadowRoot)[]} */
  let roots = scopes;
  /** @type {Element[]} */
  let found = [];
  for (const part of partsOf(selector)) {
    found = roots.flatMap((root) => [...root.querySelectorAll(part)]);
    roots = found.flatMap((element) => element.shadowRoot ?? /** @type {HTMLIFrameElement} */ (element).contentDocument ?? []);
  }
  return found;
}

/** @param {string[]} written */
function trySelectors(written) {
  const valid = written.filter(isSelector);
  return { invalid: written.filter((selector) => !valid.includes(selector)), matched: valid.filter((selector) => findAll(selector).length) };
}
