// Finds a box again in another load of the page.

/** @typedef {{keyHigh: number, keyLow: number, kind: string, selector: string} | null} Identity */

/** @type {(nodes: number[]) => Identity[]} */
function identify(nodes) {
  return nodes.map((node) => {
    const box = boxes[node];
    return box ? { keyHigh: box.keyHigh, keyLow: box.keyLow, kind: `${box.kind} ${box.element.localName}`, selector: selectorOf(box.element).toWellFormed() } : null;
  });
}

/**
 * Its place in the document comes first. Portals may be added in another order, so its selector is the fallback.
 * @type {(identity: Identity) => Box | undefined}
 */
function findAgain(identity) {
  if (!identity) return undefined;
  const alike = boxes.filter((box) => `${box.kind} ${box.element.localName}` === identity.kind);
  const same = alike.find(({ keyHigh, keyLow }) => keyHigh === identity.keyHigh && keyLow === identity.keyLow);
  if (same) return same;
  const [element] = findAll(identity.selector);
  return alike.find((box) => box.element === element);
}
