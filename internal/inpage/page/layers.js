// Finds what lies behind a modal, or behind some other layer that takes all input.

const DIALOGS = 'dialog[open], [aria-modal="true" i], [role=dialog i], [role=alertdialog i]';

/**
 * The elements at a point, topmost first, seen through shadow roots.
 * @type {(x: number, y: number, root?: Document | ShadowRoot) => Element[]}
 */
function stackAt(x, y, root = document) {
  return root.elementsFromPoint(x, y).filter((element) => element.getRootNode() === root)
    .flatMap((element) => (element.shadowRoot ? [...stackAt(x, y, element.shadowRoot), element] : [element]));
}

/** @type {(outer: Box, inner: Box | undefined) => boolean} */
const holds = (outer, inner) => inner !== undefined && outer.index <= inner.index && inner.index < outer.after;

/** @param {Sides} rect */
const middleOf = (rect) => /** @type {[number, number]} */ ([(rect[0] + rect[1]) / 2, (rect[2] + rect[3]) / 2]);

/** @type {(rects: Sides[], flags: Uint32Array) => void} */
function markCovered(rects, flags) {
  /** @type {(spared: Box[], flag: number, top?: number) => void} */
  const markAllBut = (spared, flag, top = 0) => {
    for (const box of boxes) {
      if (top > 1 && rects[box.index][3] <= top + 1) continue;
      if (!spared.some((front) => holds(front, box) || holds(box, front))) flags[box.index] |= flag;
    }
  };
  const shown = boxes.filter((box) => box.flags & Flag.OutOfFlow && box.kind === "element" && box.view.root === 0 && !(box.flags & Flag.Hidden));
  const modals = shown.filter((box) => box.element.matches("dialog:modal"));
  if (modals.length) {
    markAllBut(modals, Flag.Inert);
    return;
  }
  const screen = intersect(rects[0], pageRect());
  const layer = topLayer(shown.filter((box) => box.container === SCREEN && !(box.flags & Flag.Body) && fills(rects[box.index], screen)), screen);
  const onScreen = shown.filter((box) => !isEmpty(intersect(inset(rects[box.index], [1, 1, 1, 1]), screen)));
  if (!layer) {
    const declared = onScreen.filter((box) => box.element.matches('[aria-modal="true" i]'));
    if (declared.length) markAllBut(declared, Flag.Inert);
    return;
  }
  const front = [layer, ...onScreen.filter((box) => !holds(layer, box) && !holds(box, layer) && liesOver(box, layer, intersect(rects[box.index], screen)))];
  const members = front.flatMap((top) => boxes.slice(top.index, top.after)).filter((box) => !(box.flags & Flag.Hidden));
  const isModal = members.some((box) => box.kind === "element" && box.element.matches(DIALOGS))
    || (front.some((box) => box.flags & Flag.Painted) && members.some((box) => box.flags & Flag.Control));
  // A layer that shows nothing does not excuse the page behind it.
  if (isModal || members.some((box) => box.flags & (Flag.Painted | Flag.Image))) markAllBut(front, isModal ? Flag.Inert : Flag.Covered, rects[layer.index][2]);
}

/** The tallest header that an open menu may leave showing. */
const HEADER_HEIGHT = 130;

/** @type {(rect: Sides, screen: Sides) => boolean} */
const fills = (rect, screen) => rect[0] <= screen[0] + 1 && rect[1] >= screen[1] - 1
  && rect[2] <= Math.min(HEADER_HEIGHT, screen[3] / 4) && rect[3] >= screen[3] - 1;

/**
 * The topmost of the full-screen layers, if it lies over the page's own content and not behind it.
 * @type {(layers: Box[], screen: Sides) => Box | undefined}
 */
function topLayer(layers, screen) {
  if (!layers.length) return undefined;
  const [middleX, middleY] = middleOf(screen);
  const stacks = [[middleX, middleY], [middleX, middleY / 2], [middleX / 2, middleY / 8]]
    .map(([x, y]) => stackAt(x, y).flatMap((element) => boxOf.get(element) ?? []));
  const layer = stacks[0].find((box) => layers.includes(box));
  if (!layer || toNumber(layer.style.zIndex) < 0) return undefined;
  const isBackground = stacks.some((stack) => stack.slice(0, Math.max(0, stack.indexOf(layer))).some((box) => !box.pinned && !(box.flags & Flag.Body) && !holds(box, layer)));
  return isBackground ? undefined : layer;
}

/** @type {(box: Box, layer: Box, where: Sides) => boolean} */
function liesOver(box, layer, where) {
  const stack = stackAt(...middleOf(where)).map((element) => boxOf.get(element));
  const rank = stack.findIndex((each) => holds(box, each));
  return rank >= 0 && rank < stack.indexOf(layer);
}
