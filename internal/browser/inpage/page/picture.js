// Says how an image's file is drawn. contract/content.go explains the answer.

/** The side of the square into which a picture is shrunk, to compare its neighbouring pixels. */
const THUMBNAIL_SIDE = 64;

/** @param {number} node */
async function picture(node) {
  const [image, { style }] = [/** @type {HTMLImageElement} */ (boxes[node].element), boxes[node]];
  const [left, right, top, bottom] = sidesOf(style.padding);
  const vector = /^data:image\/svg|\.svgz?(?:$|[?#])/i.test(image.currentSrc);
  if (style.objectFit !== "fill") return {};
  const stretches = !vector || await drawingStretches(image.currentSrc);
  if (stretches === false) return {};
  const detail = stretches && detailOf(image);
  return { size: [image.clientWidth - left - right, image.clientHeight - top - bottom], vector, read: Boolean(detail), detail };
}

/**
 * A drawing with a viewBox decides for itself how it fills a box. The answer is undefined if its file cannot be read.
 * @param {string} address
 */
async function drawingStretches(address) {
  try {
    const source = await (await fetch(address, { cache: "force-cache", signal: AbortSignal.timeout(2000) })).text();
    return !/<svg\b[^>]*\s(?:viewBox|preserveAspectRatio)\s*=/i.test(source);
  } catch {
    return undefined;
  }
}

/**
 * @param {HTMLImageElement} image
 * @returns {number[] | undefined} Nothing for a file from another origin.
 */
function detailOf(image) {
  const side = THUMBNAIL_SIDE;
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d"));
  try {
    canvas.drawImage(image, 0, 0, side, side);
    const { data } = canvas.getImageData(1, 1, side - 2, side - 2);
    const row = 4 * (side - 2);
    return [4, row].map((step) => data.reduce((most, value, at) => (at < step || (step === 4 && at % row < 4) ? most : Math.max(most, Math.abs(value - data[at - step]))), 0));
  } catch {
    return undefined;
  }
}
