// Says what input lands on.

/**
 * The elements at a point, topmost first, seen through shadow roots.
 * @type {(x: number, y: number, root?: Document | ShadowRoot) => Element[]}
 */
function stackAt(x, y, root = document) {
  // What is slotted into a shadow root is listed by both trees.
  return [...new Set(root.elementsFromPoint(x, y).filter((element) => element.getRootNode() === root)
    .flatMap((element) => (element.shadowRoot ? [...stackAt(x, y, element.shadowRoot), element] : [element])))];
}

/** @type {(outer: Box, inner: Box | undefined) => boolean} */
const holds = (outer, inner) => inner !== undefined && outer.index <= inner.index && inner.index < outer.after;

/** @param {Sides} rect */
const middleOf = (rect) => /** @type {[number, number]} */ ([(rect[0] + rect[1]) / 2, (rect[2] + rect[3]) / 2]);

/**
 * The boxes at a point, topmost first, through frames of the same origin.
 * @type {(x: number, y: number, view?: View) => Box[]}
 */
function boxesAt(x, y, view = boxes[0].view) {
  const [left, , top] = view.frame ? rectOf(boxes[view.root]) : [0, 0, 0];
  return stackAt(x - left, y - top, view.document).flatMap((element) => boxOf.get(element) ?? []).flatMap((box) => {
    const inner = boxes[box.index + 1];
    return inner?.kind === "viewport" && inner.view.frame === box ? [...boxesAt(x, y, inner.view), box] : [box];
  });
}

/** @param {[number, number][]} points */
const hitTest = (points) => points.map(([x, y]) => boxesAt(x, y).map(({ index }) => index));

/**
 * Scrolls a box to a place, and says which of the bars then lie over it and which under it.
 * @type {(node: number, at: number[], bars: number[]) => Promise<object>}
 */
async function look(node, at, bars) {
  const box = boxes[node];
  bringTo(box, at);
  if (document.scripts.length && scrolledSince(restingOffsets).length) {
    // Bars may hide or shrink as the page scrolls.
    await nextFrame();
    await nextFrame();
    restAnimations();
  }
  const rect = rectOf(box);
  const placed = bars.map((index) => boxes[index]).flatMap((bar) => {
    const shared = intersect(intersect(rect, rectOf(bar)), rectOf(boxes[0]));
    // A bar that was drawn and has faded no longer covers anything.
    if (isEmpty(shared) || (isHiddenNow(bar) && !(bar.flags & Flag.Hidden))) return [];
    const stack = boxesAt(...middleOf(shared));
    const [barRank, ownRank] = [bar, box].map((outer) => stack.findIndex((each) => holds(outer, each)));
    // A link that wraps has gaps in its box; there, the text around it tells which layer is on top.
    const rank = ownRank >= 0 ? ownRank : stack.findIndex((each) => holds(each, box) && !holds(each, bar));
    return [{ node: bar.index, sides: rectOf(bar), over: barRank >= 0 && (rank < 0 || barRank < rank) }];
  });
  restoreOffsets();
  return { sides: rect, bars: placed };
}
