// Says how the few boxes that a rule suspects are drawn. contract/content.go explains the answers.

/** @typedef {{node: number, pseudo?: number, fromLine?: number, toLine?: number}} Part */

const ICON_FONT = /icon|symbols|awesome|glyph|feather/i;
/** Their font comes with a style sheet of its own, which may not have loaded. */
const LIGATURE_ICON = "[class*=material-icons], [class*=material-symbols], mat-icon, md-icon";
const SCALABLE_DRAWING = "svg[viewBox]:not([preserveAspectRatio=none])";
const NO_TRANSFORM = new DOMMatrix();
const PART_ROLES = [
  ["field", "input:not([type=button i], [type=submit i], [type=reset i]), select, textarea, [role=combobox i], [role=textbox i], [role=slider i]"],
  ["button", "button, input, summary, [role=button i]"], ["link", "a[href]"], ["label", "label, legend"], ["cell", "td, th, [role$=cell i], [role$=header i]"],
];
const REGIONS = [
  ["tags", "[rel~=tag i], [class*=tag i]:not([class*=tage i], [class*=tagl i]), [class*=chip i], [class*=badge i], [aria-label*=tags i]"],
  ["navigation", "nav, header, footer, [role=navigation i], [role=tablist i], [role=menubar i], [role=toolbar i], [class*=nav i], [class*=menu i], [class*=tabs i], [class*=toolbar i], [class*=pagination i]"],
];

/** @param {Part} part */
const boxOfPart = ({ node, pseudo }) => (pseudo && overlayOf(boxes[node], PSEUDOS[pseudo - 1])) || boxes[node];

/** @param {Box} box */
const isStyled = ({ kind }) => kind === "element" || kind === "pseudo";

/**
 * What a box and its ancestors together do to it. Many suspects share their ancestors.
 * @type {(box: Box) => {matrix: DOMMatrix, opacity: number, region?: string}}
 */
const inheritedLookOf = remembered((/** @type {Box} */ box) => {
  const outer = box.parent === SCREEN ? { matrix: NO_TRANSFORM, opacity: 1 } : inheritedLookOf(boxes[box.parent]);
  if (!isStyled(box)) return outer;
  const region = box.flags & Flag.Body ? undefined : REGIONS.find(([, selector]) => box.element.matches(selector))?.[0];
  return { matrix: outer.matrix.multiply(ownMatrix(box.style)), opacity: outer.opacity * Number(box.style.opacity), region: region ?? outer.region };
});

/** @param {Part[]} parts */
function appearance(parts) {
  return parts.map(boxOfPart).map((box) => {
    const { element, style } = box;
    const { matrix, opacity, region } = inheritedLookOf(box);
    const isTurnedAway = matrix.m33 < 0 && pathTo(box, boxes[0]).some((each) => isStyled(each) && each.style.backfaceVisibility === "hidden" && facesAway(each));
    const common = {
      paintOrder: paintOrderOf(box), opacity: isTurnedAway ? 0 : opacity,
      turned: Math.abs(matrix.b) + Math.abs(matrix.c) > 0.01, pushed: pushOf(box),
    };
    if (box.text) return { ...common, ...glyphsOf(box, Math.hypot(matrix.c, matrix.d)), opacity: common.opacity * glyphOpacity(box) };
    const [own, isBlock] = [ownMatrix(style), !/flex|grid|box/.test(style.display)];
    return {
      ...common, fill: box.flags & Flag.Image ? 1 : fillOf(style), shadow: style.boxShadow !== "none",
      outlined: style.borderWidth !== "0px", drawing: !alphaOf(style.backgroundColor) && (element.matches(SCALABLE_DRAWING) || style.backgroundImage.includes("svg")),
      scaled: Math.abs(Math.abs(own.a) - 1) + Math.abs(Math.abs(own.d) - 1) > 0.01, takesClicks: style.pointerEvents !== "none",
      clickable: style.cursor === "pointer" || element.hasAttribute("onclick"),
      role: style.display === "table-cell" ? "cell" : PART_ROLES.find(([, selector]) => element.matches(selector))?.[0], region,
      ellipsis: [style.textOverflow !== "clip" && isBlock, style.webkitLineClamp !== "none"],
    };
  });
}

/**
 * What a box's own transform does to its shape.
 * @param {CSSStyleDeclaration} style
 */
function ownMatrix(style) {
  if (style.transform === "none" && style.scale === "none" && style.rotate === "none") return NO_TRANSFORM;
  const [scaleX, scaleY = scaleX] = style.scale === "none" ? [1] : style.scale.split(" ").map(Number);
  const [axis, angle] = style.rotate.includes(" ") ? [style.rotate[0], toNumber(style.rotate.split(" ").at(-1) ?? "")] : ["z", toNumber(style.rotate)];
  return new DOMMatrix().rotate(axis === "x" ? angle : 0, axis === "y" ? angle : 0, /[xy]/.test(axis) ? 0 : angle).scale(scaleX, scaleY).multiply(matrixOf(style));
}

/** @param {Box} box */
const facesAway = (box) => pathTo(box, boxes[0]).reduce((inner, each) => ownMatrix(each.style).multiply(inner), new DOMMatrix()).m33 < 0;

/** @param {string} color As it is computed. */
const alphaOf = (color) => Number(/(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(color)?.[1] ?? 1);

/**
 * A gradient counts with the middle between its clearest and its densest colour, so a fade is half opaque.
 * @param {CSSStyleDeclaration} style
 */
function fillOf({ backgroundColor, backgroundImage, maskImage }) {
  const stops = (backgroundImage.match(/\b(?:rgba?|color|(?:ok)?l(?:ab|ch))\([^()]*\)/g) ?? []).map(alphaOf);
  const image = backgroundImage.includes("url(") ? 1 : stops.length && (Math.min(...stops) + Math.max(...stops)) / 2;
  return Math.max(alphaOf(backgroundColor), image) * (/gradient/.test(maskImage) ? 0.5 : 1);
}

/** @param {Box} box */
function glyphOpacity(box) {
  const { style } = box;
  if (isSvg(box.element)) return Number(style.fillOpacity);
  return showsBackgroundInText(box) || toNumber(style.webkitTextStrokeWidth) ? 1 : alphaOf(style.webkitTextFillColor);
}

/** @param {Box} box */
const showsBackgroundInText = (box) => pathTo(box, boxes[0]).find(({ kind, style }) => kind === "element" && style.backgroundClip === "text");

/** @param {Box} box */
function pushOf(box) {
  const shift = shiftOf(box, rectOf(box));
  const margin = box.kind === "element" ? sidesOf(box.style.margin).map((side) => Math.max(0, -side)) : [0, 0, 0, 0];
  // Negative margins on both sides widen a box, and cancel out in its shift.
  return [0, 1].map((axis) => [Math.max(margin[2 * axis], -shift[axis], 0), Math.max(margin[2 * axis + 1], shift[axis], 0)]);
}

/** @type {WeakMap<Document, CanvasRenderingContext2D>} Each knows the fonts of its own document. */
const rulers = new WeakMap();

/** @type {(box: Box, scale: number) => object} */
function glyphsOf(box, scale) {
  const { style, view: { document: page } } = box;
  const ruler = rulers.get(page) ?? /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (page.createElementNS("http://www.w3.org/1999/xhtml", "canvas")).getContext("2d"));
  rulers.set(page, ruler);
  ruler.font = `${style.fontStyle.split(" ")[0]} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const words = (box.text?.data ?? "").trim().slice(0, 200);
  const metrics = ruler.measureText(style.textTransform === "uppercase" ? words.toUpperCase() : words);
  const [first] = linesOf(box);
  const vertical = style.writingMode !== "horizontal-tb";
  // Zoom and a drawing's viewBox resize text too, which only its lines show.
  const drawnScale = first && !vertical && isSvg(box.element) ? (first[3] - first[2]) / (metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent) : scale;
  const blank = [metrics.fontBoundingBoxAscent - metrics.actualBoundingBoxAscent, metrics.fontBoundingBoxDescent - metrics.actualBoundingBoxDescent];
  return {
    fontSize: toNumber(style.fontSize) * drawnScale || 0, vertical, icon: ICON_FONT.test(style.fontFamily.split(",")[0]) || box.element.matches(LIGATURE_ICON),
    keepsBreaks: /^pre|break-spaces/.test(style.whiteSpace) && words.includes("\n"),
    blank: vertical ? undefined : [[0, Math.max(0, toNumber(style.letterSpacing))], blank.map((length) => Math.max(0, length) * drawnScale || 0)],
  };
}
