// Measures controls as targets for a pointer.

/** The descendants of one control that are searched for parts that stick out. */
const MAX_TARGET_PARTS = 12;

/**
 * Gives a contract.PointerTarget for each node.
 * @param {number[]} nodes
 */
function pointerTargets(nodes) {
  const controls = nodes.map((node) => boxes[node]);
  const defaultSizes = defaultSizesOf(controls);
  /** @type {Map<Box, Map<Box, number[]>>} */
  const lettersByBlock = new Map();
  /** @type {Map<string, number>} */
  const destinations = new Map();
  return controls.map((box) => {
    const { element } = box;
    const labels = labelsOf(element).flatMap((label) => boxOf.get(label) ?? []).filter((label) => !(label.flags & (Flag.Hidden | Flag.Inert)) && label.style.pointerEvents !== "none");
    const lines = box.flags & Flag.Inline ? [...element.getClientRects()].map((rect) => inPage(rect, box)) : [];
    const address = element.matches("a[href]:not([href=''], [href='#'], [href='#!'], [href^='javascript:' i])") ? String(/** @type {HTMLAnchorElement} */ (element).href) : "";
    if (address && !destinations.has(address)) destinations.set(address, destinations.size + 1);
    return {
      areas: [box, ...labels].flatMap(hitAreasOf).map(asRect), lines: lines.length > 1 ? lines.map(asRect) : undefined, labels: labels.map(({ index }) => index),
      field: element.matches("input, select, textarea"), slider: element.matches("input[type=range i], [role=slider i]"),
      link: element.matches("a[href]"), disabled: element.matches(":disabled") || element.closest("[aria-disabled=true i]") !== null,
      untabbable: Number(element.getAttribute("tabindex")) < 0, drawing: isSvg(element) && box.name !== "svg",
      defaultSize: defaultSizes.get(box), lettersAround: lettersAround(box, lettersByBlock), destination: destinations.get(address), cursorBox: cursorBoxOf(box),
    };
  });
}

/**
 * An element's box, and then those of its descendants and pseudo-elements that take clicks outside it.
 * @type {(box: Box) => Sides[]}
 */
function hitAreasOf(box) {
  const own = rectOf(box);
  const areas = [own];
  const takesClicks = (/** @type {CSSStyleDeclaration} */ style) => style.pointerEvents !== "none" && style.visibility === "visible";
  /** @type {(part: Box) => void} */
  const add = (part) => {
    let area = rectOf(part);
    for (const clipper of containersOf(part)) {
      if (holds(box, clipper) && clipper.overflow?.every((overflow) => overflow !== SPILLS)) area = intersect(area, rectOf(clipper));
    }
    if (!isEmpty(area) && areaOf(intersect(area, own)) < areaOf(area)) areas.push(area);
  };
  for (let index = box.index; index < Math.min(box.after, box.index + MAX_TARGET_PARTS); index++) {
    const part = boxes[index];
    if (part !== box && part.flags & Flag.Control) index = part.after - 1;
    if (part.kind !== "element" || (part !== box && part.flags & Flag.Control)) continue;
    if (part !== box && takesClicks(part.style)) add(part);
    for (const pseudo of LEAVES.has(part.name) && !part.element.matches("input[type=checkbox i], input[type=radio i]") ? [] : ["::before", "::after"]) {
      const style = getComputedStyle(part.element, pseudo);
      if (style.content === "none" || style.content === "normal" || style.display === "none" || style.display === "inline" || !takesClicks(style)) continue;
      // The scan lists pseudo-elements only on some pages, so this one is placed without being added.
      const generated = { ...part, kind: /** @type {const} */ ("pseudo"), style, parent: part.index, container: part.index, flags: 0 };
      place(generated);
      if (fixedToAncestors.at(-1) === generated) fixedToAncestors.pop();
      add(generated);
    }
  }
  return areas;
}

/**
 * Counts the letters of plain text before and after a box, up to the nearest line break or block.
 * @type {(box: Box, known: Map<Box, Map<Box, number[]>>) => number[]}
 */
function lettersAround(box, known) {
  if (!box.style.display.startsWith("inline")) return [0, 0];
  let block = boxes[box.parent];
  while (block.flags & Flag.Inline || block.style.display === "contents") block = boxes[block.parent];
  if (!known.has(block)) known.set(block, countLettersIn(block));
  return known.get(block)?.get(box) ?? [0, 0];
}

/** @type {(block: Box) => Map<Box, number[]>} */
function countLettersIn(block) {
  /** @type {Map<Box, number[]>} */
  const counts = new Map();
  /** @type {[Box, number][]} */
  let run = [];
  let letters = 0;
  const endRun = () => {
    for (const [control, before] of run) counts.set(control, [before, letters - before]);
    [run, letters] = [[], 0];
  };
  for (let index = block.index + 1; index < block.after; index++) {
    const box = boxes[index];
    if (followsLineBreak(box.text ?? box.element)) endRun();
    if (box.text) {
      if (!(box.flags & Flag.Hidden)) letters += box.text.data.match(/\p{L}/gu)?.length ?? 0;
      continue;
    }
    const { display, float } = box.style;
    if (box.flags & Flag.Control) run.push([box, letters]);
    else if ((box.flags & Flag.Inline || display === "contents") && !(box.name === "label" && /** @type {HTMLLabelElement} */ (box.element).control)) continue;
    if (!display.startsWith("inline") && !(box.flags & Flag.OutOfFlow) && float === "none" && box.kind === "element") endRun();
    index = box.after - 1;
  }
  endRun();
  return counts;
}

/** @param {Node} node */
function followsLineBreak(node) {
  let before = node.previousSibling;
  while (before && before.nodeType !== Node.ELEMENT_NODE && (before.nodeType !== Node.TEXT_NODE || !before.nodeValue?.trim())) before = before.previousSibling;
  return before?.nodeName === "BR";
}

/** @param {Box} box */
function cursorBoxOf(box) {
  let outermost = SCREEN;
  for (let each = boxes[box.parent]; each.kind === "element" && /^(?:pointer|text)$/.test(each.style.cursor); each = boxes[each.parent]) outermost = each.index;
  return outermost;
}

/**
 * Lays out a control of each sort where no style of the page reaches it.
 * @type {(controls: Box[]) => Map<Box, number[]>}
 */
function defaultSizesOf(controls) {
  const native = controls.filter(({ name, style }) => (name === "summary" ? style.display === "list-item" : /^(?:input|button|select|textarea)$/.test(name) && style.appearance !== "none"));
  const captionOf = (/** @type {Box} */ { name, element }) => (name === "button" ? element.textContent?.trim().slice(0, 4) ?? "" : "Text");
  const sorts = [...Map.groupBy(native, (box) => `${box.name} ${box.element.getAttribute("type")} ${captionOf(box)}`).values()];
  /** @type {Map<Box, number[]>} */
  const sizes = new Map();
  if (!sorts.length) return sizes;
  const host = document.createElement("div");
  host.style.cssText = "all: initial !important; position: fixed !important; visibility: hidden !important; contain: strict !important";
  const root = host.attachShadow({ mode: "closed" });
  const samples = sorts.map(([box]) => {
    const sample = document.createElement(box.name);
    sample.setAttribute("type", box.element.getAttribute("type") ?? "");
    sample.append(box.name === "select" ? new Option(captionOf(box)) : captionOf(box));
    // A summary has no font of its own.
    if (box.name === "summary") sample.style.font = `${box.style.fontSize} ${box.style.fontFamily}`;
    const line = root.appendChild(document.createElement(box.name === "summary" ? "details" : "div"));
    line.style.width = "max-content";
    return line.appendChild(sample);
  });
  withoutObserving(() => {
    document.documentElement.append(host);
    samples.forEach((sample, i) => {
      const { width, height } = sample.getBoundingClientRect();
      for (const box of sorts[i]) sizes.set(box, [width, height]);
    });
    host.remove();
  });
  return sizes;
}

/** @param {{node: number, points: number[][]}[]} queries */
function topmostAt(queries) {
  const atRest = queries.map(({ node }) => rectOf(boxes[node]));
  const answers = queries.map(({ node, points }, i) => {
    // The first point goes to the middle of the screen, where no bar lies.
    bringTo(boxes[node], [innerWidth / 2 + atRest[i][0] - points[0][0], innerHeight / 2 + atRest[i][2] - points[0][1]]);
    const [left, , top] = rectOf(boxes[node]);
    return points.map(([x, y]) => boxesAt(x + left - atRest[i][0], y + top - atRest[i][2])[0]?.index ?? SCREEN);
  });
  restoreOffsets();
  return answers;
}
