// Measures how much of an element shows now, and what lies over it. It reads the live page and not the last scan, since
// the focus may have added elements or restyled them.

/**
 * @typedef {{element: Element, layer: Element, sides: Sides, opacity: number, image: boolean}} FocusCover
 * @typedef {{box: Sides, invisible: boolean, shown: Sides[], covers: FocusCover[], beneath: boolean}} FocusView
 */

const MAX_FOCUS_PIECES = 8;

/**
 * A geometry.Rect.
 * @param {Sides} sides
 */
const asRect = ([left, right, top, bottom]) => [{ lo: left, hi: right }, { lo: top, hi: bottom }];

/** @param {FocusView} view */
const isInTheClear = ({ shown, covers, invisible }) => shown.length > 0 && !covers.length && !invisible;

/** @param {Element} element */
const nearestBoxOf = (element) => boxOf.get(element) ?? selfAndAncestors(element).flatMap((each) => boxOf.get(each) ?? [])[0] ?? boxes[0];

/** @param {Element} element */
const labelsOf = (element) => [.../** @type {HTMLInputElement} */ (element).labels ?? []];

/**
 * Where a document's viewport lies in the page's.
 * @type {(page: Document) => Sides}
 */
function viewportInPage(page) {
  const frame = page === document ? null : page.defaultView?.frameElement;
  return frame ? inset(placeInPage(frame.getBoundingClientRect(), frame), paddingOf(getComputedStyle(frame))) : rectOf(boxes[0]);
}

/** @type {(rect: DOMRect, element: Element) => Sides} */
function placeInPage(rect, element) {
  const box = nearestBoxOf(element);
  if (box.view.document === element.ownerDocument) return inPage(rect, box);
  const [left, , top] = viewportInPage(element.ownerDocument);
  return [left + rect.left, left + rect.right, top + rect.top, top + rect.bottom];
}

/**
 * The area through which an element can show.
 * @type {(element: Element) => Sides}
 */
function liveClipOf(element) {
  const page = element.ownerDocument;
  const frame = page === document ? null : page.defaultView?.frameElement;
  let clip = frame ? intersect(viewportInPage(page), liveClipOf(frame)) : viewportInPage(page);
  let { position } = getComputedStyle(element);
  let inner = element;
  for (const ancestor of selfAndAncestors(element).slice(1)) {
    if (ancestor === page.documentElement || (position !== "static" && inner.matches(":modal, :popover-open"))) break;
    const style = getComputedStyle(ancestor);
    const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
    if (style.display === "contents" || (escapes && !holdsFixed({ ...boxes[0], element: ancestor, style, holdsFixed: undefined }))) continue;
    [inner, position] = [ancestor, style.position];
    if (style.overflow === "visible" || /^(?:inline|table-row.*)$/.test(style.display) || ancestor === overflowSource(page)) continue;
    const [left, right, top, bottom] = inset(placeInPage(ancestor.getBoundingClientRect(), ancestor), sidesOf(style.borderWidth));
    const [cropsX, cropsY] = [style.overflowX !== "visible", style.overflowY !== "visible"];
    clip = intersect(clip, [cropsX ? left : -FAR, cropsX ? right : FAR, cropsY ? top : -FAR, cropsY ? bottom : FAR]);
  }
  return clip;
}

/**
 * An element's own boxes. One that is inline or has no size shows through its children too.
 * @type {(element: Element, depth?: number) => Sides[]}
 */
function livePiecesOf(element, depth = 0) {
  const style = getComputedStyle(element);
  const own = [...element.getClientRects()].map((rect) => placeInPage(rect, element)).filter((sides) => !isEmpty(sides));
  if (depth > 2 || style.overflow !== "visible" || (own.length && style.display !== "inline")) return own;
  const children = [...element.children].slice(0, MAX_FOCUS_PIECES).filter((child) => !isInvisibleNow(child) && (!own.length || !/absolute|fixed/.test(getComputedStyle(child).position)));
  return [...own, ...children.flatMap((child) => livePiecesOf(child, depth + 1))].slice(0, MAX_FOCUS_PIECES);
}

/** @param {Element} element */
function isInvisibleNow(element) {
  const { display, clipPath, clip, position } = getComputedStyle(element);
  return (display !== "contents" && !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    || EMPTY_CLIP_PATH.test(clipPath) || (/absolute|fixed/.test(position) && isEmptyClipRect(clip));
}

/** @type {(rects: Sides[]) => Sides} */
const boundsOfAll = (rects) => rects.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.max(a[3], b[3])]);

/** @type {(element: Element) => FocusView} */
function focusViewOf(element) {
  const [pieces, clip] = [livePiecesOf(element), liveClipOf(element)];
  const shown = pieces.map((piece) => intersect(piece, clip)).filter((piece) => !isEmpty(piece));
  const lineage = selfAndAncestors(element);
  const undo = getComputedStyle(element).pointerEvents === "none" ? exposeToHits(element) : undefined;
  const stacks = shown.flatMap(samplePointsIn).map(([x, y]) => elementsOver(element, x, y)).filter((stack) => stack !== undefined);
  undo?.();
  const covers = new Map([...new Set(stacks.flat())].flatMap((over) => {
    const layer = selfAndAncestors(over).findLast((each) => !lineage.includes(each) && /fixed|sticky/.test(getComputedStyle(each).position));
    const paint = layer && coverPaintOf(over);
    if (!layer || !paint) return [];
    const sides = intersect(placeInPage(over.getBoundingClientRect(), over), liveClipOf(over));
    return [/** @type {const} */ ([over, { element: over, layer, sides, ...paint }])];
  }));
  return {
    box: pieces.length ? boundsOfAll(pieces) : placeInPage(element.getBoundingClientRect(), element), invisible: isInvisibleNow(element), shown,
    covers: [...covers.values()], beneath: stacks.length > 0 && stacks.every((stack) => stack.some((over) => covers.has(over))),
  };
}

/**
 * The middle, and a point just inside each edge, since a corner may be round.
 * @param {Sides} rect
 */
function samplePointsIn(rect) {
  const [x, y] = middleOf(rect);
  const [left, right, top, bottom] = [Math.min(x, rect[0] + 1), Math.max(x, rect[1] - 1.5), Math.min(y, rect[2] + 1), Math.max(y, rect[3] - 1.5)];
  return [[x, y], [x, top], [x, bottom], [left, y], [right, y]];
}

/**
 * What lies over an element at a point of the page. It is undefined if the element is not at that point.
 * @type {(element: Element, x: number, y: number) => Element[] | undefined}
 */
function elementsOver(element, x, y) {
  const page = element.ownerDocument;
  const frame = page === document ? null : page.defaultView?.frameElement;
  const [left, , top] = viewportInPage(page);
  const stack = paintedStackAt(x - left, y - top, element);
  const rank = stack.findIndex((each) => each === element || selfAndAncestors(each).includes(element));
  const overFrame = frame ? elementsOver(frame, x, y) : [];
  return rank < 0 || !overFrame ? undefined : [...overFrame, ...stack.slice(0, rank)];
}

/**
 * The elements at a point in the order of painting. A host is listed where the first element of its shadow root is, so
 * that order holds only as seen from the element's own root.
 * @type {(x: number, y: number, element: Element) => Element[]}
 */
function paintedStackAt(x, y, element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const lineage = selfAndAncestors(element);
  const stack = root.elementsFromPoint(x, y);
  // Firefox lists only the elements of a shadow root itself.
  if ("host" in root && stack.every((each) => each.getRootNode() === root)) {
    const outer = paintedStackAt(x, y, root.host);
    stack.unshift(...outer.slice(0, Math.max(0, outer.findIndex((each) => lineage.includes(each)))));
  }
  return stack.flatMap((each) => {
    if (!each.shadowRoot || each === element || root === each.shadowRoot) return [each];
    const inner = stackAt(x, y, each.shadowRoot);
    return [...inner, each];
  });
}

/**
 * How an element paints over what is behind it. It is undefined if it paints nothing.
 * @type {(element: Element) => {opacity: number, image: boolean} | undefined}
 */
function coverPaintOf(element) {
  const style = getComputedStyle(element);
  const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(style.backgroundColor)?.[1] ?? 1);
  const paintsPseudo = () => ["::before", "::after"].map((name) => getComputedStyle(element, name))
    .some((pseudo) => pseudo.content !== "none" && pseudo.position !== "static" && pseudo.opacity !== "0" && paints(pseudo));
  const image = style.backgroundImage !== "none" || element.matches("img, canvas, video, iframe, embed, object") || (alpha < 1 && paintsPseudo());
  if (!alpha && !image && style.backdropFilter === "none") return undefined;
  const fade = selfAndAncestors(element).reduce((product, each) => product * Number(getComputedStyle(each).opacity), 1);
  return fade > 0 ? { opacity: alpha * fade, image } : undefined;
}

/**
 * Lets hit tests find an element that ignores the pointer.
 * @param {Element} element
 * @returns {() => void} Undoes that.
 */
function exposeToHits(element) {
  const override = element.animate({ pointerEvents: ["auto", "auto"] }, { duration: 1, fill: "both" });
  override.pause();
  return () => override.cancel();
}
