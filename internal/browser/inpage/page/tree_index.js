// Counts what a selector finds without a search of the whole page, which each of thousands of elements would repeat.

/**
 * @typedef {object} TreeIndex
 * @property {Document | ShadowRoot} root
 * @property {number} changes The count of the page's changes when it was made.
 * @property {Map<string, Element[]>} byTrait By "tag", "tag place", ".class" and "#id", in lower case as quirks mode has them.
 * @property {Map<Element, number>} places Each element's number for :nth-of-type().
 * @property {Map<string, number>} counts
 */

/**
 * One step of a chain of child selectors. Its rivals include every element that it matches.
 * @typedef {{text: string, rivals: Element[]}} SelectorStep
 */

/** @type {Map<Node, TreeIndex>} */
const treeIndexes = new Map();

/** @type {(root: Document | ShadowRoot, wanted: Element) => TreeIndex} */
function indexOfTree(root, wanted) {
  const known = treeIndexes.get(root);
  if (known?.changes === changes && known.places.has(wanted)) return known;
  /** @type {TreeIndex} */
  const index = { root, changes, byTrait: new Map(), places: new Map(), counts: new Map() };
  /** @type {Map<Node | null, Map<string, number>>} */
  const tagsByParent = new Map();
  for (const element of root.querySelectorAll("*")) {
    const [{ localName }, id] = [element, element.getAttribute("id")];
    const tags = valueIn(tagsByParent, element.parentNode, () => new Map());
    const place = (tags.get(localName) ?? 0) + 1;
    tags.set(localName, place);
    index.places.set(element, place);
    const traits = [localName, `${localName} ${place}`];
    if (id) traits.push(`#${id}`);
    if (element.hasAttribute("class")) element.classList.forEach((name) => traits.push(`.${name}`));
    for (const trait of traits) {
      const elements = valueIn(index.byTrait, trait.toLowerCase(), () => []);
      if (elements.at(-1) !== element) elements.push(element);
    }
  }
  treeIndexes.set(root, index);
  return index;
}

/**
 * The elements that have the rarest of some traits.
 * @type {(traits: string[], index: TreeIndex) => Element[]}
 */
const fewestWith = (traits, { byTrait }) => traits.map((trait) => byTrait.get(trait.toLowerCase()) ?? []).reduce((a, b) => (b.length < a.length ? b : a));

/** @param {SelectorStep[]} steps */
const chainOf = (steps) => steps.map(({ text }) => text).join(" > ");

/** With more rivals than this at every step, one search of the page is quicker than a look at each. */
const MAX_RIVALS = 50;

/**
 * Starts from the step with the fewest rivals.
 * @type {(steps: SelectorStep[], index: TreeIndex) => number}
 */
function countMatches(steps, { root, counts }) {
  return valueIn(counts, chainOf(steps), (chain) => {
    const fewest = Math.min(...steps.map(({ rivals }) => rivals.length));
    if (fewest > MAX_RIVALS) return root.querySelectorAll(chain).length;
    const at = steps.findLastIndex(({ rivals }) => rivals.length === fewest);
    const [outer, inner] = [chainOf(steps.slice(0, at + 1)), chainOf(steps.slice(at + 1))];
    const anchors = steps[at].rivals.filter((rival) => rival.matches(outer));
    return anchors.reduce((sum, anchor) => sum + (inner ? anchor.querySelectorAll(`:scope > ${inner}`).length : 1), 0);
  });
}
