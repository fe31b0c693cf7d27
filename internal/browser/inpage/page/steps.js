// Finds the element that a step names, and readies it for the real input that the Go side sends.

/** @type {HTMLElement} The element that the step acts on. */
let chosen;

/** @param {string | null | undefined} text */
const normalizeName = (text) => text?.trim().replace(/\s+/g, " ").toLowerCase() ?? "";

/** @param {Element} element */
function roleOf(element) {
  const role = accessibility.getRole(element)?.toLowerCase() ?? (element.matches(`input[type=password i], ${EDITABLE}`) ? "textbox" : "");
  return role === "image" ? "img" : role;
}

/**
 * Finds elements by ARIA role and accessible name. Letter case does not count, and a part of a name will do when no whole
 * one does. With no role, an element's own words are a name too.
 * @type {(role: string, name: string) => Element[]}
 */
function findByRole(role, name) {
  const [wantedRole, wanted] = [normalizeName(role).replace(/^image$/, "img"), normalizeName(name)];
  const modals = scopes.flatMap((root) => [...root.querySelectorAll(":modal")]);
  const isExposed = (/** @type {Element[]} */ ancestors) => !ancestors.some((each) => each.matches("[inert], [aria-hidden=true i]"))
    && (!modals.length || ancestors.some((each) => modals.includes(each)));
  const candidates = scopes.flatMap((root) => [...root.querySelectorAll("*")])
    .filter((element) => (!wantedRole || roleOf(element) === wantedRole) && shownRect(element) && isExposed(selfAndAncestors(element)));
  if (!wanted) return candidates;
  const named = candidates.map((element) => {
    const words = wantedRole ? [] : [...element.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE).map((child) => child.textContent);
    const label = accessibility.computeAccessibleName(element) || element.getAttribute("placeholder");
    return { element, names: [label, ...words].map(normalizeName) };
  });
  const whole = named.filter(({ names }) => names.includes(wanted));
  return (whole.length ? whole : named.filter(({ names }) => names.some((each) => each.includes(wanted)))).map(({ element }) => element);
}

/**
 * The part of an element that has a size: the element itself, or else something in it.
 * @type {(element: Element) => DOMRect | undefined}
 */
function shownRect(element) {
  const own = element.checkVisibility({ visibilityProperty: true }) && [...element.getClientRects()].find(({ width, height }) => width * height > 0);
  return own || [...element.querySelectorAll(":scope > *")].values().map(shownRect).find(Boolean);
}

/** @param {Element} element */
const takesText = (element) => element.matches(`input, textarea, ${EDITABLE}`);

/**
 * @param {{action: string, selector: string, role: string, name: string}} step
 * @returns {{absent?: boolean, problem?: string, point?: number[]}} With no problem, the step can be taken now.
 */
function ready({ action, selector, role, name }) {
  findScopes();
  forgetDescriptions();
  restAnimations();
  const all = [...new Set(selector ? findAll(selector) : findByRole(role, name))];
  let shown = all.filter(shownRect);
  if (action === "wait-for-gone") return shown.length ? { problem: "it is still shown" } : {};
  if (!shown.length) return { absent: true, problem: all.length ? "it is there, but not shown" : "there is no such element" };
  if (action === "wait-for") return {};
  if (!selector) {
    // A name belongs both to a control and to the text that gives it.
    const controls = shown.filter((element) => element.matches(CONTROLS));
    shown = controls.length ? controls : shown.filter((element) => !shown.some((inner) => inner !== element && element.contains(inner)));
  }
  if (shown.length > 1) return { problem: `${shown.length} shown elements match, such as ${selectorOf(shown[0])} and ${selectorOf(shown[1])}` };
  chosen = /** @type {HTMLElement} */ (shown[0]);
  if (chosen.matches(":disabled")) return { problem: "it is disabled" };
  if (action === "click" || action === "hover") return aimAtChosen();
  if (action === "fill" && (!takesText(chosen) || chosen.matches(":read-only"))) return { problem: "it takes no text" };
  chosen.focus();
  return chosen.matches(":focus-within") ? {} : { problem: "it takes no focus" };
}

/** Where to aim, as shares of the element's box. */
const TOUCH_POINTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8], [0.05, 0.5], [0.95, 0.5]];

/** Scrolls only if it must, since the state is measured where the user is left. */
function aimAtChosen() {
  const view = /** @type {VisualViewport} */ (visualViewport);
  let problem = "it lies off the screen";
  for (const scrolled of [false, true]) {
    if (scrolled) chosen.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const rect = /** @type {DOMRect} */ (shownRect(chosen));
    for (const [across, down] of TOUCH_POINTS) {
      const at = [rect.x + across * rect.width, rect.y + down * rect.height];
      const [top] = stackAt(at[0], at[1], chosen.ownerDocument);
      const [x, y] = inTopFrame(at, chosen.ownerDocument).map((value, axis) => value - (axis ? view.offsetTop : view.offsetLeft));
      if (!top || x < 0 || y < 0 || x >= view.width || y >= view.height) continue;
      if (selfAndAncestors(top).some((each) => each === chosen || /** @type {HTMLLabelElement} */ (each).control === chosen)) return { point: [x, y] };
      problem = `${selectorOf(top)} lies over it`;
    }
  }
  return { problem };
}

/** @type {(point: number[], page: Document) => number[]} */
function inTopFrame([x, y], page) {
  const frame = page.defaultView?.frameElement;
  if (!frame) return [x, y];
  const [rect, [left, , top]] = [frame.getBoundingClientRect(), paddingOf(getComputedStyle(frame))];
  return inTopFrame([x + rect.x + left, y + rect.y + top], frame.ownerDocument);
}

/**
 * The element and its ancestors as they are drawn, through slots, shadow roots and frames.
 * @param {Element} element
 */
function selfAndAncestors(element) {
  const ancestors = [element];
  for (const each of ancestors) {
    const root = /** @type {Document | ShadowRoot} */ (each.getRootNode());
    const parent = each.assignedSlot ?? each.parentElement ?? (root.nodeType === Node.DOCUMENT_NODE ? each.ownerDocument.defaultView?.frameElement : /** @type {ShadowRoot} */ (root).host);
    if (parent) ancestors.push(parent);
  }
  return ancestors;
}

/**
 * Selects what the field holds, to be typed over. A field that is filled through a picker is set outright.
 * @param {string} value
 * @returns {boolean} Whether the text has still to be typed.
 */
function beginFilling(value) {
  if (chosen.matches(`input:is(${anyOf("date time month week datetime-local color range", (type) => `[type=${type} i]`)})`)) {
    /** @type {HTMLInputElement} */ (chosen).value = value;
    announceChange();
    return false;
  }
  if (chosen.isContentEditable) chosen.ownerDocument.getSelection()?.selectAllChildren(chosen);
  else /** @type {HTMLInputElement} */ (chosen).select();
  return true;
}

/** @param {string} value An option's label or value. */
function selectOption(value) {
  const options = [...chosen.querySelectorAll("option")];
  const option = options.find(({ label }) => label.toLowerCase() === value.toLowerCase()) ?? options.find((each) => each.value === value);
  if (!option) throw new Error(chosen.localName === "select" ? "it has no such option" : "it is not a <select>: click it, and then its option");
  option.selected = true;
  announceChange();
}

function announceChange() {
  for (const type of ["input", "change"]) chosen.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

let refusesToLeave = false;
let leavingRefused = false;

/**
 * Keeps the page from sending data or leaving. Its own handlers, which might send a form by script, do not get the submit event.
 * @param {boolean} silence Its sockets send nothing either, not even to ask for data.
 */
function restrict(silence) {
  for (const root of [...scopes, window]) root.addEventListener("submit", suppress, true);
  for (const page of documents()) activityOf(page, { restrict: true, silence });
  /** @type {any} */ (window).navigation?.addEventListener("navigate", refuseToLeave);
  refusesToLeave = true;
}

/** @param {Event & {destination: {sameDocument: boolean}}} event */
function refuseToLeave(event) {
  if (event.destination.sameDocument || !refusesToLeave) return;
  event.preventDefault();
  leavingRefused = true;
}

const triedToLeave = () => leavingRefused || activityOf(document).refusedToLeave;
