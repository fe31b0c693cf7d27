// Walks the page as it is drawn, through shadow roots, slots and frames, and lists its boxes. Nothing here
// depends on where a box lies, so one scan serves every size at which the same rules apply.

const SPILLS = 0;
const CROPS = 1;
const SCROLLS = 2;
const SCREEN = -1;
const INHERITED = Flag.Inert | Flag.Ornament | Flag.Placeholder;
const LEAVES = new Set(["img", "canvas", "video", "audio", "iframe", "embed", "input", "select", "textarea", "progress", "meter"]);
const NOT_RENDERED = new Set(["head", "br", "wbr", "noscript", "col", "colgroup", "defs", "symbol", "clipPath", "mask", "marker", "pattern", "title", "desc", "animate", "animateTransform", "animateMotion", "set", "metadata", "style", "script"]);

/** @param {Element} element */
const isSvg = (element) => element.namespaceURI === "http://www.w3.org/2000/svg";

/** @type {Box[]} */
let boxes = [];
/** @type {Map<Element, Box>} */
let boxOf = new Map();
/** @type {(Document | ShadowRoot)[]} Every tree of elements in the page. */
let scopes = [document];

/**
 * Lists some of the boxes once for each scan, by a test that does not depend on where they lie.
 * @type {(test: (box: Box) => unknown) => () => Box[]}
 */
function boxesWhere(test) {
  /** @type {WeakMap<Box[], Box[]>} */
  const ofScan = new WeakMap();
  return () => {
    if (!ofScan.has(boxes)) ofScan.set(boxes, boxes.filter(test));
    return ofScan.get(boxes) ?? [];
  };
}

function findScopes() {
  scopes = [document];
  for (const root of scopes) {
    observe(root);
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const element = /** @type {HTMLIFrameElement} */ (walker.currentNode);
      const inner = element.shadowRoot ?? (element.localName === "iframe" ? element.contentDocument : null);
      if (inner) scopes.push(inner);
    }
  }
}

/**
 * What a box's children inherit from it.
 * @typedef {{parent: Box, flags: number, faded: boolean, depth: number, keyHigh: number, keyLow: number}} Descent
 */

/** @type {Map<Element, number>} */
let roles = new Map();
/** @type {(element: Element) => boolean} */
let wantsPseudos = () => false;
/** @type {Box[]} The fixed boxes that something other than the viewport holds. */
let fixedToAncestors = [];
/** @type {Set<number>} */
let flexContainers = new Set();

let scans = 0;
/** Differs for each scan, of this document or another. */
const scanStamp = () => `${performance.timeOrigin} ${scans}`;

/** @param {(element: Element) => boolean} withPseudos Says whose pseudo-elements to list. */
function scan(withPseudos) {
  scans++;
  [boxes, boxOf, roles, wantsPseudos, fixedToAncestors, flexContainers] = [[], new Map(), new Map(), withPseudos, [], new Set()];
  for (const root of scopes) findRoles(root, roles);
  scanDocument(document);
  states = scopes.flatMap(statesIn);
  // On a page with no text, only the painted boxes show whether it is blank.
  if (!boxes.some((box) => box.text && !(box.flags & Flag.Hidden))) {
    for (const box of boxes) if (box.kind === "element" && (paints(box.style) || showsGlyph(box))) box.flags |= Flag.Painted;
  }
  // An exemption is listed and checked even where its element is not drawn.
  marked = scopes.flatMap((root) => [...root.querySelectorAll(MARKED)]);
  const notRendered = marked.filter((element) => element.hasAttribute("data-visual-overflow") && !boxOf.has(element));
  notRendered.forEach((element, i) => {
    const box = addBox("element", element, getComputedStyle(element), descend(boxes[0], undefined, true), 1 + i);
    box.flags |= Flag.Hidden;
    boxOf.set(element, box);
  });
  boxes[0].after = boxes.length;
}

/**
 * @param {Document} page
 * @param {Descent} [from] The frame that holds it.
 */
function scanDocument(page, from) {
  const html = page.documentElement;
  const view = { document: page, root: boxes.length, frame: from?.parent };
  const root = addBox("viewport", html, getComputedStyle(html), from, 0, view);
  const { overflowX, overflowY } = getComputedStyle(overflowSource(page));
  const frozen = from?.parent.element.getAttribute("scrolling") === "no";
  const [x, y] = [overflowX, overflowY].map((value) => (frozen || value === "hidden" || value === "clip" ? CROPS : SCROLLS));
  root.overflow = [x, y];
  if (getComputedStyle(page.body ?? html).direction === "rtl") root.flags |= Flag.RightToLeft;
  scanElement(html, descend(root, from, false), 0);
  root.after = boxes.length;
}

/**
 * The element whose overflow applies to the viewport and not to itself.
 * @param {Document} page
 */
function overflowSource(page) {
  const html = getComputedStyle(page.documentElement);
  const body = page.body && getComputedStyle(page.body);
  return body && html.overflow === "visible" && html.contain === "none" && body.contain === "none" ? page.body : page.documentElement;
}

/**
 * @param {Box["kind"]} kind
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Descent | undefined} from
 * @param {number} place Its position among its parent's child nodes.
 * @param {View} [view]
 * @returns {Box}
 */
function addBox(kind, element, style, from, place, view) {
  if (boxes.length >= Limit.nodes) throw new Error(`the page has more than ${Limit.nodes} boxes, which is the limit`);
  const parent = from?.parent.index ?? SCREEN;
  const box = {
    index: boxes.length, kind, element, style, view: /** @type {View} */ (view ?? from?.parent.view),
    parent, container: parent, after: boxes.length + 1, flags: from?.flags ?? 0,
    keyHigh: mix(from?.keyHigh ?? 1, place, 0x85ebca6b), keyLow: mix(from?.keyLow ?? 1, place, 0xc2b2ae35),
    position: "static", pinned: from?.parent.pinned ?? false, fixed: from?.parent.fixed ?? false, floats: from?.parent.floats ?? false,
    name: "", text: undefined, pseudo: undefined, overflow: undefined, holdsFixed: undefined, hangsIn: undefined, contentHidden: false,
  };
  boxes.push(box);
  return box;
}

/** @type {(key: number, place: number, factor: number) => number} */
function mix(key, place, factor) {
  const mixed = Math.imul(key + place + 3, factor);
  return mixed ^ (mixed >>> 15);
}

/** @type {(box: Box, from: Descent | undefined, faded: boolean) => Descent} */
function descend(box, from, faded) {
  const depth = (from?.depth ?? 0) + 1;
  if (depth >= Limit.depth) throw new Error(`the page nests its elements more than ${Limit.depth} deep, which is the limit`);
  faded ||= box.kind === "viewport" && (box.flags & Flag.Hidden) !== 0;
  return { parent: box, flags: box.flags & (INHERITED | Flag.Hidden), faded, depth, keyHigh: box.keyHigh, keyLow: box.keyLow };
}

/** @type {(element: Element, from: Descent, place: number) => void} */
function scanElement(element, from, place) {
  const name = element.localName;
  if (NOT_RENDERED.has(name)) return;
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === "none") return;
  const box = addBox("element", element, style, from, place);
  box.name = name;
  boxOf.set(element, box);
  box.flags |= roles.get(element) ?? 0;
  const faded = display === "contents" ? from.faded : applyStyle(box, display, from.faded);
  const visible = style.visibility === "visible";
  box.flags = faded || !visible ? box.flags | Flag.Hidden : box.flags & ~Flag.Hidden;
  if ((box.floats || box.flags & Flag.Control) && visible && !(box.flags & Flag.Inert) && style.pointerEvents !== "none") box.flags |= Flag.TakesInput;
  const down = descend(box, from, faded);
  if (wantsPseudos(element)) scanPseudos(element, down);
  if (!skipsContent(box)) scanChildren(box, down);
  box.after = boxes.length;
}

/**
 * @param {Box} box
 * @param {string} display
 * @param {boolean} faded An ancestor cannot be seen.
 * @returns {boolean} Neither the box nor anything in it can be seen.
 */
function applyStyle(box, display, faded) {
  const { element, style } = box;
  if (box.name === "body" || box.name === "html") box.flags |= Flag.Body;
  if (display === "inline" && !(box.flags & Flag.Image) && !(element instanceof SVGElement)) box.flags |= Flag.Inline;
  if (display.endsWith("table")) box.flags |= Flag.Table;
  if (display.endsWith("flex")) flexContainers.add(box.index);
  const onTop = place(box);
  if (!(box.flags & Flag.Inline)) applyOverflow(box, display);
  if ((box.floats || box.flags & Flag.Control) && paints(style)) box.flags |= Flag.Painted;
  const { clipPath } = style;
  if (clipPath !== "none") box.flags |= Flag.Masked;
  return (faded && !onTop) || style.opacity === "0" || (clipPath !== "none" && EMPTY_CLIP_PATH.test(clipPath))
    || (box.flags & Flag.OutOfFlow ? isEmptyClipRect(style.clip) : false);
}

/** The usual ways to clip a box away altogether. */
const EMPTY_CLIP_PATH = /^(?:inset\((?:(?:[5-9]\d|100)%\)|(?:\S+ )*100%)|circle\(0(?:px|%)?[ )]|polygon\((?:0(?:px|%) 0(?:px|%)(?:, |\)))+$)/;

/** @param {string} clip */
function isEmptyClipRect(clip) {
  const [top, right, bottom, left] = clip.slice("rect(".length).split(",").map(parseFloat);
  return bottom - top <= 1 || right - left <= 1;
}

/**
 * Finds the box that clips and scrolls this one.
 * @param {Box} box
 * @returns {boolean} It lies in the top layer, out of reach of its ancestors' effects.
 */
function place(box) {
  const { position } = box.style;
  box.position = position;
  if (position === "static") return false;
  box.flags |= Flag.Positioned;
  box.pinned ||= position === "fixed" || position === "sticky";
  box.floats ||= position !== "relative";
  if (position !== "fixed" && position !== "absolute") return false;
  box.flags |= Flag.OutOfFlow;
  const onTop = box.kind === "element" && box.element.matches(":modal, :popover-open");
  if (onTop && box.element.matches(":modal:not([inert])")) box.flags &= ~Flag.Inert;
  let holder = boxes[onTop ? box.view.root : box.parent];
  while (holder.kind !== "viewport" && !(position === "absolute" && holder.flags & Flag.Positioned) && !holdsFixed(holder)) {
    holder = boxes[holder.parent];
  }
  box.container = holder.kind === "viewport" && position === "fixed" ? holder.parent : holder.index;
  if (position === "fixed" && holder.kind !== "viewport") fixedToAncestors.push(box);
  box.fixed = box.container === SCREEN || boxes[box.container].fixed;
  return onTop;
}

/** @param {Box} box */
function holdsFixed(box) {
  const { style } = box;
  const filtered = () => box.element !== box.view.document.documentElement && (style.filter !== "none" || style.backdropFilter !== "none");
  const transformed = () => [style.transform, style.translate, style.rotate, style.scale, style.perspective].some((value) => value !== "none")
    || style.transformStyle === "preserve-3d" || /transform|translate|rotate|scale|perspective|filter/.test(style.willChange)
    || /layout|paint|strict|content/.test(style.contain);
  box.holdsFixed ??= style.display !== "contents"
    && (box.element.localName === "foreignObject" || filtered() || (!(box.flags & Flag.Inline) && transformed()));
  return box.holdsFixed;
}

/** @type {Record<string, number>} */
const OVERFLOWS = { visible: SPILLS, hidden: CROPS, clip: CROPS, auto: SCROLLS, scroll: SCROLLS };

/** @type {(box: Box, display: string) => void} */
function applyOverflow(box, display) {
  const { element, style } = box;
  const { contentVisibility } = style;
  if (contentVisibility === "auto") renderInFull(/** @type {HTMLElement} */ (element), style);
  box.contentHidden = contentVisibility === "hidden";
  const { overflow, contain } = style;
  const painted = contain !== "none" && /paint|strict|content/.test(contain);
  if (overflow === "visible" && !painted) return;
  if (display.startsWith("table-row") || display.endsWith("-group") || (LEAVES.has(element.localName) && element.localName !== "iframe")) return;
  if (box.flags & Flag.Body && element === overflowSource(box.view.document)) return;
  // A table and an image crop where a block would scroll.
  const limit = box.flags & (Flag.Table | Flag.Image) ? CROPS : SCROLLS;
  const [x, y] = [style.overflowX, style.overflowY].map((value) => Math.min(limit, Math.max(OVERFLOWS[value] ?? SCROLLS, painted ? CROPS : SPILLS)));
  box.overflow = [x, y];
  if (style.direction === "rtl") box.flags |= Flag.RightToLeft;
  if (style.textOverflow !== "clip" || style.webkitLineClamp !== "none") box.flags |= Flag.Truncates;
  if (style.maskImage !== "none") box.flags |= Flag.Masked;
}

/**
 * Lays out now what the browser would lay out only when scrolled near, under the same containment.
 * @type {(element: HTMLElement, style: CSSStyleDeclaration) => void}
 */
function renderInFull(element, style) {
  const size = /strict/.test(style.contain) ? "size" : /(?:inline-)?size/.exec(style.contain)?.[0] ?? "";
  withoutObserving(() => {
    element.style.setProperty("contain", `${size} layout style paint`, "important");
    element.style.setProperty("content-visibility", "visible", "important");
  });
}

/** @param {Box} box */
function skipsContent({ element, style, name, contentHidden }) {
  if (name === "svg") return !element.querySelector("a, text, foreignObject, [data-kds-decorative]") && style.overflow !== "visible";
  return contentHidden || (LEAVES.has(name) && name !== "iframe") || name === "object";
}

/** @type {(box: Box, down: Descent) => void} */
function scanChildren(box, down) {
  const { element, name } = box;
  if (name === "iframe") {
    const page = /** @type {HTMLIFrameElement} */ (element).contentDocument;
    if (page && !whyNoPage(page)) scanDocument(page, down);
    else box.flags |= Flag.Opaque;
    return;
  }
  const assigned = name === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : undefined;
  if (assigned?.length) {
    assigned.forEach((child, place) => scanNode(child, down, place));
  } else if (name === "details" && !element.hasAttribute("open")) {
    const summary = element.querySelector(":scope > summary");
    if (summary) scanNode(summary, down, 0);
  } else {
    let place = 0;
    for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) scanNode(child, down, place++);
  }
}

/** @type {(node: Node, from: Descent, place: number) => void} */
function scanNode(node, from, place) {
  const type = node.nodeType;
  if (type === Node.ELEMENT_NODE) {
    scanElement(/** @type {Element} */ (node), from, place);
    return;
  }
  const text = type === Node.TEXT_NODE ? /** @type {Text} */ (node).data : "";
  if (/[^ \t\n\r]/.test(text)) {
    const box = addBox("text", from.parent.element, from.parent.style, from, place);
    box.text = /** @type {Text} */ (node);
    box.flags |= Flag.Text | Flag.Inline;
    // A stray symbol says nothing by itself, and spaces that do not collapse show nothing at all.
    if (!/[\p{L}\p{N}]/u.test(text)) box.flags |= /[^\s\u200b]/.test(text) ? Flag.Ornament : Flag.Hidden;
    if (text.length < 80 && LOADING_TEXT.test(text)) box.flags |= Flag.Placeholder;
    noteHangingSpaces(box);
  } else if (text && from.parent.flags & Flag.Inline) {
    noteHangingSpaces(from.parent);
  }
}

/** @param {Box} box Text, or an inline box that holds spaces. */
function noteHangingSpaces(box) {
  if (box.style.whiteSpace !== "pre-wrap") return;
  const inlines = [];
  for (; box.flags & Flag.Inline || box.style.display === "contents"; box = boxes[box.parent]) inlines.push(box);
  if (box.style.writingMode !== "horizontal-tb" || box.element.namespaceURI !== XHTML) return;
  for (const inline of inlines) if (inline.flags & Flag.Inline) inline.hangsIn = box;
}
