// Reads the state that elements declare: that they are popups, that they are open, or that they are still loading.

const POPUPS = "dialog[open], [popover], [aria-modal=true i], [role=dialog i], [role=alertdialog i], [role=menu i], [role=listbox i], [role=tooltip i]";
const BUSY = "[aria-busy=true i]";
const SKELETONS = "[class*=skeleton i], [class*=shimmer i], [class*=spinner i], [class*=loader i], [class*=loading i], [id*=loader i], [id*=loading i], "
  + "[id*=splash i], [data-slot=skeleton], .animate-pulse, .animate-spin, .placeholder-glow, .placeholder-wave, "
  + "[role=progressbar i]:not([aria-valuenow]), progress:not([value])";
const LOADING_TEXT = /^\s*(?:(?:loading|please wait)\b[^\n]{0,20}|[^\n]{1,24}(?:…|\.\.\.))\s*$/i;

/**
 * A name such as "loading" is also given to wrappers, so one with words or controls in it does not count.
 * @param {Document | ShadowRoot} root
 */
function placeholdersIn(root) {
  return [...root.querySelectorAll(SKELETONS)].filter((element) => (!element.textContent.trim() || LOADING_TEXT.test(element.textContent))
    && !element.matches(`${CONTROLS}, img, video, canvas, iframe`) && !element.querySelector(`${CONTROLS}, img, video, canvas, iframe`));
}

/**
 * The elements that a control which is shown says it has opened.
 * @returns {Element[]}
 * @param {Document | ShadowRoot} root
 */
function expandedIn(root) {
  return [...root.querySelectorAll("[aria-expanded=true i]:is([aria-controls], [aria-owns])")].filter((toggle) => toggle.checkVisibility({ visibilityProperty: true }))
    .flatMap((toggle) => `${toggle.getAttribute("aria-controls") ?? ""} ${toggle.getAttribute("aria-owns") ?? ""}`.split(/\s+/))
    .flatMap((id) => root.getElementById(id) ?? []);
}

/** @param {Element} popup */
function openStateOf(popup) {
  if (popup.matches(":modal, [aria-modal=true i]")) return "modal";
  if (popup.matches(":popover-open")) return "expanded";
  return popup.matches(":focus-within") ? "focused" : "";
}

function hasOpenPopup() {
  return scopes.some((root) => {
    const expanded = expandedIn(root);
    return [...root.querySelectorAll(POPUPS)].some((popup) => (expanded.includes(popup) || openStateOf(popup))
      && popup.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
  });
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {[Element, string, string][]} Each element with the kind and the value of a mark.
 */
function statesIn(root) {
  /** @type {(elements: Iterable<Element>, kind: string, valueOf: (element: Element) => string) => [Element, string, string][]} */
  const marks = (elements, kind, valueOf) => [...elements].map((element) => [element, kind, valueOf(element)]);
  const [popups, expanded] = [[...root.querySelectorAll(POPUPS)], new Set(expandedIn(root))];
  return [
    ...marks(popups, "popup", (popup) => popup.getAttribute("role")?.toLowerCase() ?? (popup.localName === "dialog" ? "dialog" : "popover")),
    ...marks(new Set([...popups.filter(openStateOf), ...expanded]), "open", (element) => (popups.includes(element) && openStateOf(element)) || "expanded"),
    ...marks(root.querySelectorAll(BUSY), "busy", () => ""),
    ...marks(root.querySelectorAll("canvas"), "canvas", () => ""),
  ];
}

/**
 * A fixed box that asks for the height of what it is fixed to, and is fixed to an ancestor.
 * @param {Box} box
 * @returns {string} The ancestor's property that does this, if it is such a box.
 */
function containingBlockProperty(box) {
  const holder = boxes[box.container];
  if (box.position !== "fixed" || box.kind !== "element" || box.view.frame || !holder || box.style.maxHeight === "0px") return "";
  const [top, bottom, height] = ["top", "bottom", "height"].map((name) => computedValue(box.element, name));
  const isUnscaled = scaleOf(box, rectOf(box))[1] === 1;
  if (!isUnscaled || !(height === "auto" ? top !== "auto" && bottom !== "auto" : /%/.test(height) && !/^0%/.test(height))) return "";
  return ["backdrop-filter", "filter", "transform", "translate", "scale", "rotate", "perspective", "contain"]
    .find((name) => holder.style.getPropertyValue(name) !== "none") ?? "will-change";
}
