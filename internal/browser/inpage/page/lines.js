// Splits a text into its lines.

/**
 * Joins the pieces into which a change of direction or an ellipsis breaks one line.
 * @type {(box: Box) => Sides[]}
 */
function linesOf(box) {
  textRange.selectNodeContents(/** @type {Text} */ (box.text));
  /** @type {Sides[]} */
  const lines = [];
  // This runs for every text in every layout, and an iterator over the list costs several times as much as an index.
  for (let pieces = textRange.getClientRects(), count = pieces.length, i = 0; i < count; i++) {
    const rect = inPage(pieces[i], box);
    if (isEmpty(rect)) continue;
    const last = lines.at(-1);
    if (last && Math.abs(last[2] - rect[2]) < 1 && Math.abs(last[3] - rect[3]) < 1 && box.style.writingMode === "horizontal-tb") lines[lines.length - 1] = union(last, rect);
    else lines.push(rect);
  }
  return lines;
}

/**
 * Gives a text's box, and keeps its row of geometry.FactLines if it has several lines.
 * @type {(box: Box, rows: Map<Box, number[]>) => Sides}
 */
function measureText(box, rows) {
  const lines = linesOf(box);
  const rect = lines.length && !box.hangsIn ? lines.reduce(union) : rectOf(box);
  if (lines.length > 1) {
    const row = [box.index];
    for (const line of lines) row.push(...relativeTo(intersect(line, rect), rect));
    rows.set(box, row);
  } else {
    rows.delete(box);
  }
  return rect;
}

/**
 * The position in a text at which one of its lines starts.
 * @type {(box: Box, line: number) => number}
 */
function startOfLine(box, line) {
  const [text, lines] = [/** @type {Text} */ (box.text), linesOf(box)];
  let [low, high] = [0, line ? text.length : 0];
  while (low < high && line < lines.length) {
    const middle = (low + high) >> 1;
    textRange.setStart(text, 0);
    textRange.setEnd(text, middle + 1);
    const last = [...textRange.getClientRects()].findLast(({ width }) => width > 0);
    if (last && inPage(last, box)[2] > lines[line][2] - 0.5) high = middle;
    else low = middle + 1;
  }
  return high;
}
