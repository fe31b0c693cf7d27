// Turns a reading into arrays of 32-bit numbers, which reading.go unpacks.

/** @param {Float32Array | Int32Array | Uint32Array} numbers */
function pack(numbers) {
  const bytes = /** @type {Uint8Array & {toBase64?: () => string}} */ (new Uint8Array(numbers.buffer));
  // Browsers before version 140 lack it.
  return bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Writes each row as its node, the number of its values, and those values. A table that reading.go does not know
 * becomes facts of that kind in the tree.
 * @param {Record<string, number[][]>} tables Each row starts with its node.
 */
function packTables(tables) {
  return Object.fromEntries(Object.entries(tables).map(([kind, rows]) => {
    const numbers = new Float32Array(rows.reduce((length, row) => length + row.length + 1, 0));
    let at = 0;
    for (const row of rows.sort((a, b) => a[0] - b[0])) {
      numbers[at++] = row[0];
      numbers[at++] = row.length - 1;
      for (let i = 1; i < row.length; i++) numbers[at++] = row[i];
    }
    return [kind, pack(numbers)];
  }));
}

/** @type {{boxes: Box[], flags: Uint32Array} | undefined} What the Go side already holds. */
let lastPacked;

/**
 * Leaves out the links and flags if they are as they were.
 * @type {(moved: Box[], rects: Sides[], flags: Uint32Array) => {sides: string, links?: string, flags?: string}}
 */
function packNodes(moved, rects, flags) {
  const sides = new Float32Array(5 * moved.length);
  let at = 0;
  for (const { index } of moved) {
    sides[at++] = index;
    for (let side = 0; side < 4; side++) sides[at++] = rects[index][side];
  }
  const before = lastPacked?.boxes === boxes ? lastPacked.flags : undefined;
  lastPacked = { boxes, flags };
  return {
    sides: pack(sides),
    links: before ? undefined : packLinks(),
    flags: before?.every((value, index) => value === flags[index]) ? undefined : pack(flags),
  };
}

function packLinks() {
  const links = new Int32Array(4 * boxes.length);
  let at = 0;
  for (const box of boxes) {
    links[at++] = box.parent;
    links[at++] = box.container;
    links[at++] = box.keyHigh;
    links[at++] = box.keyLow;
  }
  return pack(links);
}
