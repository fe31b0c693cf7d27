// Finds the way in which Playwright would pick out an element. Where its rules and ours may differ, more elements are
// counted as matches, so that the answer is no locator rather than one that finds two.

/** @typedef {{by: string, value: string, name?: string, exact?: boolean}} LocatorStep */

const MAX_LOCATOR_TEXT = 80;
/** A name adds nothing to these, or Playwright gives the role by other rules than ours. */
const UNHELPFUL_ROLES = /^(?:generic|none|presentation|document|paragraph|rowgroup)$/;
const NAMED_BY_CONTEXT = "header, footer, aside, section, form, td, th";

/** @param {string} text */
const collapseSpace = (text) => text.replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();

/** @param {Element} element */
const hasOwnText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && Boolean(node.nodeValue?.trim()));

/**
 * Playwright searches within shadow roots too.
 * @type {(root: Document | Element | ShadowRoot) => Element[]}
 */
const descendantsOf = remembered((/** @type {Document | Element | ShadowRoot} */ root) => {
  const own = [...root.querySelectorAll("*")];
  return own.concat([root, ...own].flatMap((each) => ("shadowRoot" in each && each.shadowRoot ? descendantsOf(each.shadowRoot) : [])));
});

const isHiddenFromRoles = remembered((/** @type {Element} */ element) => {
  const shows = element.checkVisibility({ visibilityProperty: true }) || element.localName === "option" || getComputedStyle(element).display === "contents";
  return !shows || selfAndAncestors(element).some((each) => each.ownerDocument === element.ownerDocument && each.matches('[aria-hidden="true" i]'));
});

const locatorRoleOf = remembered((/** @type {Element} */ element) => {
  if (!element.hasAttribute("role")) {
    if (element.matches(":is(article, aside, main, nav, section) :is(header, footer)")) return "";
    if (element.matches("summary, :is(section, form):not([aria-label], [aria-labelledby])")) return "";
    if (element.matches("input[type=password i]")) return "textbox";
    if (element.localName === "svg") return "img";
  }
  return accessibility.getRole(element)?.toLowerCase() ?? "";
});

const locatorNameOf = remembered((/** @type {Element} */ element) => (
  collapseSpace(accessibility.computeAccessibleName(element, { computedStyleSupportsPseudoElements: true }))
));

/**
 * The text that getByText compares.
 * @type {(node: Node) => string}
 */
const matchedTextOf = remembered((/** @type {Node} */ node) => {
  if (node.nodeType === Node.TEXT_NODE) return node.nodeValue ?? "";
  const element = /** @type {HTMLInputElement} */ (node);
  if (element.matches?.("script, style, noscript, head, head *")) return "";
  if (element.matches?.("input:is([type=submit i], [type=button i], [type=reset i])")) return element.value;
  return [...node.childNodes, ...element.shadowRoot ? [element.shadowRoot] : []].map(matchedTextOf).join("");
});

const labelTextsOf = remembered((/** @type {Element} */ element) => {
  const root = /** @type {Document} */ (element.getRootNode());
  const named = (element.getAttribute("aria-labelledby") ?? "").split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
  const own = element.getAttribute("aria-label")?.trim();
  if (!named.length && own) return [own];
  return (named.length ? named : [.../** @type {HTMLInputElement} */ (element).labels ?? []]).map(matchedTextOf);
});

const spellingsOf = remembered((/** @type {string} */ text) => {
  const collapsed = collapseSpace(text);
  return { collapsed, lower: collapsed.toLowerCase() };
});

/** @type {(text: string, wanted: string, exact: boolean) => boolean} */
const textMatches = (text, wanted, exact) => (exact ? spellingsOf(text).collapsed === wanted : spellingsOf(text).lower.includes(wanted.toLowerCase()));

/** @param {string} text */
const isUsableText = (text) => text !== "" && text.length <= MAX_LOCATOR_TEXT && text.isWellFormed();

/** @type {(element: Element, all: Element[]) => LocatorStep | undefined} */
function byTestID(element, all) {
  const value = element.getAttribute("data-testid") ?? "";
  const isOnly = () => all.every((other) => other === element || other.getAttribute("data-testid") !== value);
  return isUsableText(value) && isOnly() ? { by: "testId", value } : undefined;
}

/** @type {(element: Element, all: Element[], needsName: boolean) => LocatorStep | undefined} */
function byRole(element, all, needsName) {
  const value = locatorRoleOf(element);
  if (!value || UNHELPFUL_ROLES.test(value) || isHiddenFromRoles(element)) return undefined;
  // Whether a header cell heads a row or a column is a guess, and a grid renames its cells.
  if (element.matches(`:is(th, [role=grid i] td, [role=treegrid i] td, [role=presentation i] *, [role=none i] *):is(${NAMED_BY_CONTEXT}, tr, li):not([role])`)) return undefined;
  const rivals = all.filter((other) => other !== element && locatorRoleOf(other) === value && !isHiddenFromRoles(other));
  if (!needsName) return rivals.length ? undefined : { by: "role", value };
  const name = locatorNameOf(element);
  // Engines differ in the spaces that they put around generated content and around images.
  if (!isUsableText(name) || !isNamePlain(element, name)) return undefined;
  const names = rivals.map(locatorNameOf);
  const exact = [false, true].find((each) => !names.some((other) => textMatches(other, name, each)));
  return exact === undefined ? undefined : { by: "role", value, name, exact };
}

/**
 * Whether a name is the whole of one label, attribute or text, on which all ways to compute it agree.
 * @type {(element: Element, name: string) => boolean}
 */
function isNamePlain(element, name) {
  const holders = [element, ...element.querySelectorAll("[alt], [aria-label], legend, caption")];
  const attributes = holders.flatMap((each) => ["alt", "aria-label"].map((attribute) => each.getAttribute(attribute) ?? ""));
  const texts = [...holders.map(matchedTextOf), /** @type {HTMLElement} */ (element).innerText ?? ""];
  return [...labelTextsOf(element), ...attributes, ...texts].some((text) => collapseSpace(text) === name);
}

/** @type {(by: string, textsOf: (element: Element) => string[], element: Element, all: Element[]) => LocatorStep | undefined} */
function byTexts(by, textsOf, element, all) {
  const value = collapseSpace(textsOf(element)[0] ?? "");
  if (!isUsableText(value)) return undefined;
  const others = all.filter((other) => other !== element).flatMap(textsOf);
  const exact = [false, true].find((each) => !others.some((other) => textMatches(other, value, each)));
  return exact === undefined ? undefined : { by, value, exact };
}

/** @type {(by: string, attribute: string, element: Element, all: Element[]) => LocatorStep | undefined} */
function byAttribute(by, attribute, element, all) {
  const step = byTexts(by, (each) => [each.getAttribute(attribute) ?? ""], element, all);
  // Playwright compares an attribute with its white space.
  return step?.value === element.getAttribute(attribute) ? step : undefined;
}

/**
 * A text finds the smallest elements that hold it.
 * @type {(element: Element, all: Element[]) => LocatorStep | undefined}
 */
function byText(element, all) {
  const value = collapseSpace(matchedTextOf(element));
  // What a user has typed is never read.
  if (!hasOwnText(element) || !isUsableText(value) || element.closest(`textarea, select, ${EDITABLE}`)) return undefined;
  const holders = all.filter((each) => textMatches(matchedTextOf(each), value, false));
  const exact = [false, true].find((isExact) => {
    const matching = holders.filter((each) => textMatches(matchedTextOf(each), value, isExact));
    const parents = new Set(matching.map((each) => each.parentNode));
    const smallest = matching.filter((each) => !parents.has(each));
    return smallest.length === 1 && smallest[0] === element;
  });
  return exact === undefined ? undefined : { by: "text", value, exact };
}

/** @type {(element: Element, all: Element[]) => LocatorStep | undefined} */
const locatorStepTo = (element, all) => byTestID(element, all) ?? byRole(element, all, true) ?? byTexts("label", labelTextsOf, element, all)
  ?? byAttribute("placeholder", "placeholder", element, all) ?? byAttribute("altText", "alt", element, all) ?? byText(element, all)
  ?? byAttribute("title", "title", element, all) ?? byRole(element, all, false);

/**
 * An element that is like others is looked for within the nearest ancestor that has a test id, or a role and a name.
 * @type {(element: Element) => LocatorStep[]}
 */
function locatorInDocument(element) {
  const all = descendantsOf(element.ownerDocument);
  const direct = locatorStepTo(element, all);
  if (direct) return [direct];
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    const scope = byTestID(outer, all) ?? (outer.matches("[aria-label], [aria-labelledby], tr") ? byRole(outer, all, true) : undefined);
    if (!scope) continue;
    const within = locatorStepTo(element, descendantsOf(outer));
    return within ? [scope, within] : [];
  }
  return [];
}

/** @type {(element: Element) => LocatorStep[]} */
function locatorOf(element) {
  const steps = element.isConnected && !element.matches("html, body") && !holdsPartOfSecret.has(element) ? locatorInDocument(element) : [];
  for (let frame = element.ownerDocument.defaultView?.frameElement; frame && steps.length; frame = frame.ownerDocument.defaultView?.frameElement) {
    if (frame.getRootNode() !== frame.ownerDocument) return [];
    steps.unshift({ by: "frame", value: selectorOf(frame).split(" >>> ").at(-1) ?? "" });
  }
  return steps;
}

/** @param {number[]} nodes */
const locatorsOf = (nodes) => nodes.map((node) => locatorOf(boxes[node].element));
