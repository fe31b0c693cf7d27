// Scripts cannot ask where a pseudo-element lies, so it is worked out from its used values.

const PSEUDOS = ["::before", "::after"];

/**
 * Whether a pseudo-element of the box has text, as an icon font's does.
 * @param {Box} box
 */
const showsGlyph = ({ element }) => PSEUDOS.some((pseudo) => /"\s*[^"\s]/.test(getComputedStyle(element, pseudo).content));

/** @type {(host: Element, from: Descent) => void} */
function scanPseudos(host, from) {
  if (LEAVES.has(host.localName)) return;
  PSEUDOS.forEach((pseudo, i) => {
    const style = getComputedStyle(host, pseudo);
    if (style.content === "none" || style.content === "normal" || style.display === "none") return;
    const box = addBox("pseudo", host, style, from, -1 - i);
    box.pseudo = pseudo;
    box.flags |= Flag.Generated | (style.opacity === "0" || style.visibility !== "visible" ? Flag.Hidden : 0);
    place(box);
  });
}

/**
 * @param {Box} box
 * @returns {Sides}
 */
function pseudoRect(box) {
  const { style } = box;
  const outer = style.boxSizing === "border-box" ? [0, 0, 0, 0] : paddingOf(style);
  const width = parseFloat(style.width) + outer[0] + outer[1];
  const height = parseFloat(style.height) + outer[2] + outer[3];
  if (!(box.flags & Flag.OutOfFlow)) return inFlowPseudoRect(box, width, height);
  const holder = boxes[Math.max(box.container, 0)];
  const origin = holder.index === 0 && box.position === "absolute" ? pageRect() : openingOf(holder);
  const left = origin[0] + toNumber(style.left) + toNumber(style.marginLeft) - (holder.index ? holder.element.scrollLeft : 0);
  const top = origin[2] + toNumber(style.top) + toNumber(style.marginTop) - (holder.index ? holder.element.scrollTop : scrollY);
  return transformed([left, left + (width || 0), top, top + (height || 0)], style);
}

/**
 * One in the flow of its host starts with the host's content, or else shows only in the host's overflow.
 * @type {(box: Box, width: number, height: number) => Sides}
 */
function inFlowPseudoRect(box, width, height) {
  const host = boxes[box.parent];
  const content = inset(rectOf(host), paddingOf(host.style));
  const backwards = host.style.direction === "rtl";
  if (Number.isNaN(width)) {
    if (host.after > box.index + 2 && host.element.textContent?.trim()) return content;
    width = Math.max(content[1] - content[0], host.element.scrollWidth - toNumber(host.style.paddingLeft));
  }
  const left = backwards ? content[1] - toNumber(box.style.marginRight) - width : content[0] + toNumber(box.style.marginLeft);
  return transformed([left, left + width, content[2], height ? content[2] + height : content[3]], box.style);
}

/** @type {(rect: Sides, style: CSSStyleDeclaration) => Sides} */
function transformed([left, right, top, bottom], style) {
  const [originX, originY] = style.transformOrigin.split(" ").map(toNumber);
  const [scaleX, scaleY = scaleX] = style.scale === "none" ? [1] : style.scale.split(" ").map(Number);
  const matrix = new DOMMatrix()
    .translate(left + originX, top + originY)
    .translate(...translationOf(style, right - left, bottom - top))
    .rotate(toNumber(style.rotate))
    .scale(scaleX, scaleY)
    .multiply(matrixOf(style))
    .translate(-left - originX, -top - originY);
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => matrix.transformPoint({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
}

/** @param {CSSStyleDeclaration} style */
const matrixOf = ({ transform }) => new DOMMatrix(transform.startsWith("matrix") ? transform : undefined);

/** @type {(style: CSSStyleDeclaration, width: number, height: number) => [number, number]} */
function translationOf(style, width, height) {
  const [x = "0", y = "0"] = style.translate.split(" ");
  return [x.endsWith("%") ? (toNumber(x) * width) / 100 : toNumber(x), y.endsWith("%") ? (toNumber(y) * height) / 100 : toNumber(y)];
}
