// Measures the facts that the rules of content read. geometry/tree.go says what each holds.

/** @type {(found: Survey, rects: Sides[]) => Record<string, number[][]>} */
function contentFacts(found, rects) {
  return {
    "painted-edges": paintedEdges(rects), overlays: overlays(found, rects), "natural-size": naturalSizes(), "declared-size": declaredSizes(rects),
    breakpoints: [[0, ...breakpointsOf(found)]].filter((row) => row.length > 1),
  };
}

/**
 * Styles are slow to read, so only the boxes that their content crosses are asked.
 * @param {Sides[]} rects
 */
function paintedEdges(rects) {
  /** @type {(Sides | undefined)[]} */
  const contents = new Array(boxes.length);
  const rows = [];
  for (let index = boxes.length - 1; index > 0; index--) {
    const box = boxes[index];
    const rect = rects[index];
    let content = contents[index];
    if (box.flags & Flag.Hidden) continue;
    if (content && box.kind === "element" && !(box.flags & (Flag.Inline | Flag.Body)) && !isWithin(content, rect, 1)) {
      const edges = edgesPaintedBy(box.style);
      if (edges.includes(true)) rows.push([index, ...edges.map(Number)]);
    }
    if (box.flags & (Flag.Text | Flag.Control) && !isEmpty(rect)) content = content ? union(content, rect) : rect;
    if (!content || box.flags & Flag.OutOfFlow) continue;
    if (box.overflow) content = boundsOfShown(box, content, rect);
    const before = contents[box.parent];
    contents[box.parent] = before ? union(before, content) : content;
  }
  return rows;
}

/** @type {(box: Box, content: Sides, rect: Sides) => Sides} */
const boundsOfShown = (box, content, rect) => /** @type {Sides} */ (content.map((side, i) => (box.overflow?.[i >> 1] === SPILLS ? side : rect[i])));

/** @param {CSSStyleDeclaration} style */
function edgesPaintedBy(style) {
  const hasBackground = (!TRANSPARENT.test(style.backgroundColor) || style.backgroundImage !== "none") && style.backgroundClip !== "text";
  const all = style.display !== "contents" && (hasBackground || style.boxShadow !== "none");
  const widths = sidesOf(style.borderWidth);
  return ["left", "right", "top", "bottom"].map((side, i) => all || (widths[i] > 0 && !TRANSPARENT.test(style.getPropertyValue(`border-${side}-color`))));
}

/** @type {WeakMap<Box[], Box[]>} The pseudo-elements of each scan that are placed by coordinates. */
const overlaysOfScan = new WeakMap();

/** @type {(found: Survey, rects: Sides[]) => number[][]} */
function overlays(found, rects) {
  const pseudos = overlaysOfScan.get(boxes) ?? findOverlays(found);
  overlaysOfScan.set(boxes, pseudos);
  return [...Map.groupBy(pseudos, ({ parent }) => parent)].map(([host, own]) => [
    host, ...own.flatMap((pseudo) => [PSEUDOS.indexOf(pseudo.pseudo ?? "") + 1, ...relativeTo(pseudoRect(pseudo), rects[host])]),
  ]);
}

/** @param {Survey} found */
function findOverlays(found) {
  const hosts = new Set(found.overlayHosts.flatMap(({ root, selector }) => select(root, selector)));
  return [...hosts].flatMap((element) => {
    const host = boxOf.get(element);
    return host && !(host.flags & Flag.Hidden) && !LEAVES.has(host.name) ? PSEUDOS.flatMap((pseudo) => overlayOf(host, pseudo) ?? []) : [];
  });
}

/**
 * A box for a pseudo-element that is placed by coordinates. It is not among the boxes of the tree.
 * @type {(host: Box, pseudo: string) => Box | undefined}
 */
function overlayOf(host, pseudo) {
  const style = getComputedStyle(host.element, pseudo);
  if (style.position !== "absolute" || style.content === "none" || style.content === "normal" || style.display === "none" || style.visibility !== "visible") return undefined;
  /** @type {Box} */
  const box = { ...host, kind: "pseudo", pseudo, style, parent: host.index, flags: Flag.Generated, text: undefined, overflow: undefined };
  place(box);
  return box;
}

const images = boxesWhere((box) => box.name === "img");

function naturalSizes() {
  return images().flatMap((box) => {
    const image = /** @type {HTMLImageElement} */ (box.element);
    return image.naturalWidth ? [[box.index, image.naturalWidth, image.naturalHeight]] : [];
  });
}

const flexItems = boxesWhere((box) => box.kind === "element" && !(box.flags & (Flag.Hidden | Flag.OutOfFlow)) && flexContainers.has(box.parent));

/** @param {Sides[]} rects */
function declaredSizes(rects) {
  const rows = [];
  for (const box of flexItems()) {
    const [left, right, top, bottom] = rects[box.index];
    if (Math.abs(right - left - (bottom - top)) < 1) continue;
    const declared = ["width", "height"].map((name) => declaredLength(box, name));
    if (box.style.aspectRatio === "1 / 1") declared.fill(Math.max(...declared));
    if (declared.includes(0) || box.style.flexBasis !== "auto") continue;
    const used = [toNumber(box.style.width), toNumber(box.style.height)];
    if (used.some((length, axis) => length < declared[axis] - 1)) rows.push([box.index, ...declared, ...used]);
  }
  return rows;
}

/**
 * 0 unless the author gave it a length, and no smaller maximum.
 * @type {(box: Box, name: string) => number}
 */
function declaredLength(box, name) {
  const value = computedValue(box.element, name);
  if (!/^[\d.]+px$/.test(value)) return 0;
  const limit = box.style.getPropertyValue(`max-${name}`);
  return limit.endsWith("px") && toNumber(limit) < toNumber(value) ? 0 : toNumber(value);
}

const LENGTH = String.raw`(?:calc\()?(\d*\.?\d+)(px|r?em)\)?`;
/** Each kind of condition on the width, and whether the length itself is the last width before the answer changes. */
const WIDTH_CONDITIONS = /** @type {[RegExp, boolean][]} */ ([
  [String.raw`\((?:min-)?width\s*[:=]\s*${LENGTH}`, false], [String.raw`[(\s]width\s*(?:>=|<(?!=))\s*${LENGTH}`, false], [String.raw`${LENGTH}\s*(?:<=|>(?!=))\s*width`, false],
  [String.raw`\((?:max-)?width\s*[:=]\s*${LENGTH}`, true], [String.raw`[(\s]width\s*(?:<=|>(?!=))\s*${LENGTH}`, true], [String.raw`${LENGTH}\s*(?:>=|<(?!=))\s*width`, true],
].map(([pattern, isLast]) => [new RegExp(String(pattern), "gi"), isLast]));

/** @param {Survey} found */
function breakpointsOf(found) {
  const conditions = [...new Set([...found.queries.map(({ media }) => media), ...sense(document).widthQueries])].join();
  const widths = WIDTH_CONDITIONS.flatMap(([pattern, isLast]) => [...conditions.matchAll(pattern)].map(([, number, unit]) => {
    const length = Number(number) * (unit.toLowerCase() === "px" ? 1 : 16);
    return isLast ? Math.floor(length) + 1 : Math.ceil(length);
  }));
  return [...new Set(widths)].sort((a, b) => a - b);
}
