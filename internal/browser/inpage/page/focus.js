// Follows the focus while the Go side presses Tab and Shift+Tab.

const inputProbes = { beginFocusWalk, beginFocusLeg, readFocusStop, hideFocused, endFocusWalk, findNodesAgain, pointerTargets, topmostAt };

const TABBABLE = "a[href], button, input:not([type=radio i]), select, textarea, summary, iframe, [tabindex], [contenteditable]";
/** A date field, a media player or a frame that cannot be seen into has several stops of its own. */
const MAX_STOPS_WITHIN = 12;
/** What a script does about the focus within this time counts. */
const FOCUS_REACTION_MS = 600;
/** After so many waits that changed nothing, the page is given less time. */
const MAX_FRUITLESS_WAITS = 8;

/**
 * @typedef {object} FocusWalk
 * @property {Element | undefined} last The last stop.
 * @property {number} repeats How many presses have left the focus there.
 * @property {boolean} backward
 * @property {Set<Element>[]} legs The stops of each direction so far.
 * @property {Element[]} ends Our own stops, before the page's first and after its last.
 * @property {boolean} scripted
 * @property {string} state The page's state at the last stop.
 * @property {Set<Element>} patientWith The layers and off-screen boxes for which waiting has changed nothing.
 * @property {Element[]} scrollers
 * @property {Set<number>} named The nodes that the answers name.
 * @property {Animation} [mask]
 */

/** @type {FocusWalk} */
let focusWalk;

/** The element that has the focus, seen through shadow roots and frames. */
function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = (element.shadowRoot ?? /** @type {HTMLIFrameElement} */ (element).contentDocument)?.activeElement ?? null) {
    if (inner === inner.ownerDocument.body || inner === inner.ownerDocument.documentElement) break;
    element = inner;
  }
  return element && element !== document.body && element !== document.documentElement ? element : undefined;
}

/** @type {(element: Element | undefined, preventScroll: boolean) => void} */
const giveFocus = (element, preventScroll) => /** @type {HTMLElement | undefined} */ (element)?.focus({ preventScroll });

function beginFocusWalk() {
  focusWalk = {
    last: focusedElement(), repeats: 0, backward: false, legs: [], ends: addEndStops(), state: "", patientWith: new Set(), named: new Set(),
    scripted: isScripted() || document.querySelector("[onfocus], [onblur], [onfocusin], [onfocusout]") !== null,
    // The focus scrolls even what a person cannot.
    scrollers: boxes.filter((box) => box.overflow && scrollRoomOf(box).some((room) => room > 0)).map((box) => (box.kind === "viewport" ? viewportElement(box.view.document) : box.element)),
  };
  // A bar that lets clicks through still hides what is under it.
  for (const { pinned, kind, style, element } of boxes) {
    if (pinned && kind === "element" && style.pointerEvents === "none" && coverPaintOf(element)) exposeToHits(element);
  }
}

/** Once the focus has left the page for Firefox's own controls, no key or script brings it back. */
function addEndStops() {
  const holder = scopes.flatMap((root) => [...root.querySelectorAll("dialog:modal")]).findLast((dialog) => dialog.ownerDocument === document) ?? document.documentElement;
  const ends = [1, 0].map((tabIndex) => Object.assign(document.createElement("span"), { tabIndex }));
  for (const end of ends) end.style.cssText = "all: initial !important; position: fixed !important; top: 0 !important; opacity: 0 !important";
  withoutObserving(() => {
    holder.prepend(ends[0]);
    holder.append(ends[1]);
  });
  return ends;
}

/**
 * @param {boolean} backward
 * @returns {boolean} Whether that direction has stops that are still to be tried.
 */
function beginFocusLeg(backward) {
  const { legs, last } = focusWalk;
  if (legs.length === 2 && [...legs[1]].every((element) => legs[0].has(element))) return false;
  if (!focusedElement()) giveFocus(last, true);
  Object.assign(focusWalk, { backward, repeats: 0 });
  legs.push(new Set());
  return true;
}

/** Its fields are explained in browser/focus.go. */
async function readFocusStop() {
  const walk = focusWalk;
  const [element, view] = await awaitFocusAtRest();
  const leg = walk.legs[walk.legs.length - 1];
  // A script may have removed the element that took the focus. The next press goes on from its place.
  if (!element || !view) return ++walk.repeats < MAX_STOPS_WITHIN ? {} : { end: true, trapped: true };
  // In a window that is not the active one, no :focus style applies.
  if (!element.matches(":focus, :focus-within, iframe, embed, object")) throw new Error("the page does not have the keyboard focus");
  if (walk.ends.includes(element)) return { end: element === walk.ends[walk.backward ? 0 : 1] };
  if (element === walk.last) {
    const hasStops = element.matches("input, video, audio, iframe, embed, object") || element.localName.includes("-");
    if (++walk.repeats < (hasStops ? MAX_STOPS_WITHIN : 2) && leg.has(element)) return {};
    if (leg.has(element)) return stepOver(element) ? {} : { end: true, trapped: true };
  } else if (leg.has(element)) {
    return { end: true, trapped: true };
  } else {
    walk.repeats = 0;
  }
  walk.last = element;
  leg.add(element);
  const end = walk.legs.length === 3 && walk.legs[0].has(element);
  return isInTheClear(view) ? { end } : { end, stop: describeFocusStop(element, view), beneath: view.beneath };
}

/**
 * Moves the focus past an element that keeps the Tab key for itself, as an editor does.
 * @param {Element} element
 */
function stepOver(element) {
  const { index, after } = nearestBoxOf(element);
  const beyond = focusWalk.backward ? boxes.slice(0, index).reverse() : boxes.slice(after);
  const next = beyond.find((box) => takesTab(box) && !selfAndAncestors(element).includes(box.element));
  giveFocus(next?.element ?? focusWalk.ends[focusWalk.backward ? 0 : 1], false);
  if (!next || focusedElement() === element) return false;
  Object.assign(focusWalk, { last: focusedElement(), repeats: 0 });
  focusWalk.legs[focusWalk.legs.length - 1].add(focusWalk.last ?? element);
  return true;
}

/** @param {Box} box */
function takesTab({ kind, element, flags }) {
  return kind === "element" && !(flags & Flag.Inert) && element.matches(TABBABLE) && /** @type {HTMLElement} */ (element).tabIndex >= 0
    && !element.matches(":disabled") && element.checkVisibility({ visibilityProperty: true });
}

/**
 * Waits for scrolling, transitions and scripts. A stop that is in the clear, and that changed nothing, needs no wait.
 * @returns {Promise<[Element | undefined, FocusView | undefined]>}
 */
async function awaitFocusAtRest() {
  const walk = focusWalk;
  const start = performance.now();
  const place = () => {
    const { x, y, width, height } = focusedElement()?.getBoundingClientRect() ?? new DOMRect();
    return [x, y, width, height];
  };
  const state = () => `${changes} ${walk.scrollers.map((each) => [each.scrollLeft, each.scrollTop])}`;
  const read = () => {
    restAnimations();
    const element = focusedElement();
    return /** @type {[Element | undefined, FocusView | undefined]} */ ([element, element && focusViewOf(element)]);
  };
  let [element, view] = read();
  if (element && walk.ends.includes(element)) return [element, view];
  const isOutOfSight = () => view !== undefined && (view.beneath || !view.shown.length);
  const expected = view !== undefined && (isInTheClear(view) || (view.beneath && walk.patientWith.has(view.covers[0].layer)));
  if (!expected || (walk.scripted && state() !== walk.state)) {
    await awaitRest(place, expected ? 1 : 2);
    [element, view] = read();
  }
  // A script may yet bring the element into view, or take away what lies over it.
  const obstacle = walk.scripted && element && isOutOfSight() && (view?.covers[0]?.layer ?? outermostOutOfView(element));
  if (obstacle && !walk.patientWith.has(obstacle)) {
    const until = start + FOCUS_REACTION_MS / (walk.patientWith.size < MAX_FRUITLESS_WAITS ? 1 : 4);
    while (isOutOfSight() && performance.now() < until) {
      await nextFrame();
      [, view] = read();
    }
    await awaitRest(place, 2);
    [element, view] = read();
    if (isOutOfSight()) walk.patientWith.add(obstacle);
  }
  if (walk.scripted) walk.state = state();
  return [element, view];
}

/** @param {Element} element */
function outermostOutOfView(element) {
  const lineage = selfAndAncestors(element);
  const inView = lineage.findIndex((each) => !isEmpty(intersect(placeInPage(each.getBoundingClientRect(), each), liveClipOf(each))));
  return lineage[Math.max(0, inView - 1)];
}

/**
 * A contract.FocusStop.
 * @type {(element: Element, view: FocusView) => object}
 */
function describeFocusStop(element, view) {
  const isField = element.matches("input:not([type=button i], [type=submit i], [type=reset i], [type=image i]), select, textarea");
  const isToggle = element.matches("input:is([type=checkbox i], [type=radio i], [type=file i])");
  const wrapper = isField && selfAndAncestors(element).slice(1).find((each) => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height) > 1);
  return {
    node: nameNode(nearestBoxOf(element)), screen: asRect(rectOf(boxes[0])),
    kind: isToggle ? "toggle" : isField ? "field" : element.matches(CONTROLS) ? "control" : "region",
    empty: !element.firstElementChild && !element.textContent?.trim() && !element.shadowRoot && !element.matches("input"),
    own: describeFocusPart(view),
    labels: isField ? labelsOf(element).map((label) => describeFocusPart(focusViewOf(label))) : [],
    wrapper: wrapper ? describeFocusPart(focusViewOf(wrapper)) : undefined,
  };
}

/** @param {FocusView} view */
function describeFocusPart({ box, invisible, shown, covers }) {
  return {
    box: asRect(box), invisible, shown: shown.map(asRect),
    covers: covers.map(({ element, layer, sides, opacity, image }) => {
      const known = boxOf.get(layer);
      const isNew = !known || (known.flags & Flag.Hidden) !== 0;
      const popups = `[role=menu i], [role=listbox i], [role=tooltip i], :popover-open${isNew ? ", dialog, [role=dialog i]" : ""}`;
      const around = element.closest(popups) ?? (isNew ? [...layer.querySelectorAll(popups)].find((each) => each.checkVisibility()) : undefined);
      // A sidebar may have the role of a menu too.
      const popup = around !== undefined && (isNew || around.matches(":popover-open, [role=tooltip i]"));
      return { layer: known ? nameNode(known) : SCREEN, box: asRect(sides), opacity, image, popup };
    }),
  };
}

/** @param {Box} box */
function nameNode({ index }) {
  focusWalk.named.add(index);
  return index;
}

/**
 * @param {boolean} hidden
 * @returns {number[]} How far the page is scrolled.
 */
function hideFocused(hidden) {
  focusWalk.mask?.cancel();
  focusWalk.mask = hidden ? focusWalk.last?.animate({ opacity: [0, 0] }, { duration: 1, fill: "both" }) : undefined;
  focusWalk.mask?.pause();
  return [scrollX, scrollY];
}

function endFocusWalk() {
  const { legs, named } = focusWalk;
  const reached = new Set(legs.flatMap((leg) => [...leg]).flatMap(selfAndAncestors));
  const unreached = boxes.filter((box) => !reached.has(box.element) && takesTab(box)).map(nameNode);
  // Only what is in a fixed layer, as a portal is, may have another place in the document on another load.
  const identities = [...named].map((node) => {
    const { keyHigh, keyLow, element, pinned } = boxes[node];
    return [node, pinned ? identify([node])[0] : { keyHigh, keyLow, kind: `element ${element.localName}`, selector: "" }];
  });
  return { unreached, identities };
}

/**
 * Is findAgain for many nodes.
 * @type {(identities: [number, NonNullable<Identity>][]) => Record<number, number>}
 */
function findNodesAgain(identities) {
  const byKey = new Map(boxes.map((box) => [`${box.keyHigh} ${box.keyLow} ${box.kind} ${box.element.localName}`, box]));
  return Object.fromEntries(identities.flatMap(([node, identity]) => {
    const box = byKey.get(`${identity.keyHigh} ${identity.keyLow} ${identity.kind}`) ?? (identity.selector ? findAgain(identity) : undefined);
    return box ? [[node, box.index]] : [];
  }));
}
