// Works out the order in which boxes are painted, as CSS defines it, without scrolling to them.

/** The steps in which a stacking context paints what it holds. */
const Step = { ownBackground: 0, below: 1, blocks: 2, floats: 3, inlines: 4, positioned: 5, above: 6, topLayer: 7 };

const STACKING_PROPERTIES = ["transform", "translate", "rotate", "scale", "perspective", "filter", "backdrop-filter", "clip-path", "mask-image"];

/**
 * Says how a box is painted within its parent. A box that is `whole` paints its own content with it, and one that `stacks`
 * its positioned descendants too.
 * @type {(box: Box) => {step: number, z: number, whole: boolean, stacks: boolean}}
 */
const paintingOf = remembered((/** @type {Box} */ box) => {
  const { style } = box;
  if (box.kind === "text" || style.display === "contents") return { step: Step.inlines, z: 0, whole: false, stacks: false };
  if (box.kind === "viewport") return { step: Step.inlines, z: 0, whole: true, stacks: true };
  if (box.kind === "element" && box.element.matches(":modal, :popover-open")) return { step: Step.topLayer, z: 0, whole: true, stacks: true };
  const holder = pathTo(boxes[box.parent], boxes[0]).find((each) => each.style.display !== "contents");
  const [isItem, isPositioned] = [/flex|grid/.test(holder?.style.display ?? ""), box.position !== "static"];
  const hasZ = style.zIndex !== "auto" && (isPositioned || isItem);
  const stacks = hasZ || /fixed|sticky/.test(box.position) || style.opacity !== "1" || style.isolation === "isolate" || style.mixBlendMode !== "normal"
    || STACKING_PROPERTIES.some((name) => (style.getPropertyValue(name) || "none") !== "none") || /layout|paint|strict|content/.test(style.contain)
    || /transform|opacity|filter/.test(style.willChange);
  const z = hasZ ? Number(style.zIndex) : 0;
  if (stacks || isPositioned) return { step: [Step.below, Step.positioned, Step.above][Math.sign(z) + 1], z, whole: true, stacks };
  if (style.float !== "none" && !isItem) return { step: Step.floats, z, whole: true, stacks };
  const isAtom = isItem || style.display.startsWith("inline-") || (box.flags & Flag.Image) !== 0;
  return { step: isAtom || style.display === "inline" ? Step.inlines : Step.blocks, z, whole: isAtom, stacks };
});

/**
 * Three numbers for each box that is painted as a whole around this one, outermost first.
 * @type {(box: Box) => number[]}
 */
function paintOrderOf(box) {
  const placeOf = (/** @type {Box} */ each) => (each.pseudo === "::after" ? boxes[each.parent].after - 0.5 : each.index + (each.pseudo ? 0.5 : 0));
  let inner = paintingOf(box);
  const order = [inner.step, inner.z, placeOf(box), Step.ownBackground];
  for (let each = boxes[box.parent]; each?.index > 0 && inner.step !== Step.topLayer; each = boxes[each.parent]) {
    const outer = paintingOf(each);
    const escapes = inner.step === Step.below || inner.step >= Step.positioned;
    if (escapes ? outer.stacks : outer.whole) {
      order.unshift(outer.step, outer.z, each.index);
      inner = outer;
    }
  }
  return order;
}
