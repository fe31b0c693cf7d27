// Gives boxes a selector and a text for reports.

/** @type {Map<Element, string>} */
let selectors = new Map();

function forgetDescriptions() {
  selectors = new Map();
  treeIndexes.clear();
}

/**
 * The shortest chain of steps, from the element upwards, that finds it and no other. It uses no generated id.
 * @param {Element} element
 * @returns {string}
 */
function selectorOf(element) {
  const known = selectors.get(element);
  if (known) return known;
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const index = indexOfTree(root, element);
  /** @type {SelectorStep[]} */
  const steps = [];
  let chain = "";
  for (let each = /** @type {Element | null} */ (element); each; each = each.parentElement) {
    steps.unshift(stepTo(each, index));
    chain = chainOf(steps);
    const namesSomething = each !== element || /^(?:html|body)$|[#.]/.test(chain);
    if (namesSomething && countMatches(steps, index) === 1) break;
    if (!each.parentElement && "host" in root && countMatches(steps, index) > 1) chain = `:host > ${chain}`;
  }
  const outer = holderOf(root);
  const selector = outer ? `${selectorOf(outer)} >>> ${chain}` : chain;
  selectors.set(element, selector);
  return selector;
}

/**
 * The shadow host or frame that holds a tree, unless it is the page's own.
 * @type {(root: Document | ShadowRoot) => Element | null | undefined}
 */
const holderOf = (root) => ("host" in root ? root.host : root.defaultView?.frameElement);

/** @type {(element: Element, index: TreeIndex) => SelectorStep} */
function stepTo(element, index) {
  const id = element.getAttribute("id");
  const byID = id && !GeneratedID.test(id) && { text: `#${CSS.escape(id)}`, rivals: fewestWith([`#${id}`], index) };
  if (byID && countMatches([byID], index) === 1) return byID;
  const { localName, parentNode } = element;
  const classes = [...element.classList].slice(0, 2);
  const text = CSS.escape(localName) + classes.map((name) => `.${CSS.escape(name)}`).join("");
  const traits = [localName, ...classes.map((name) => `.${name}`)];
  const rivals = fewestWith(traits, index);
  // A form's "children" is its field of that name, if it has one.
  const siblings = /** @type {Iterable<Element> & {length: number}} */ (parentNode?.childNodes ?? []);
  for (const other of siblings.length < rivals.length ? siblings : rivals) {
    if (other === element || other.parentNode !== parentNode || other.localName !== localName || !other.matches(text)) continue;
    const place = index.places.get(element);
    return { text: `${text}:nth-of-type(${place})`, rivals: fewestWith([...traits, `${localName} ${place}`], index) };
  }
  return { text, rivals };
}

/**
 * A key that is equal for elements with the same tag and classes, under similar parents.
 * @param {Element} element
 */
function kindOf(element) {
  const steps = [];
  for (let each = /** @type {Element | null} */ (element); each && steps.length < 3; each = each.parentElement) {
    steps.push(`${each.localName}.${each.getAttribute("class") ?? ""}`);
  }
  return steps.join("<");
}

/** @param {Box} box */
function textOf({ element, text, flags }) {
  if (flags & Flag.Body) return "";
  // What a user has typed into a field is never read.
  const said = text?.data ?? (/^(?:textarea|select)$/.test(element.localName) ? "" : /** @type {HTMLElement} */ (element).innerText ?? element.textContent);
  const label = ["aria-label", "alt", "title", "placeholder"].map((name) => element.getAttribute(name)).find(Boolean);
  const shown = holdsPartOfSecret.has(text ?? element) ? SecretMark : said;
  const letters = [...(shown?.slice(0, 2000).trim() || label || "").replace(/\s+/g, " ").toWellFormed()];
  return letters.length > 60 ? `${letters.slice(0, 59).join("")}…` : letters.join("");
}

/** @param {Box} box */
function isRigid(box) {
  if (box.text) return cannotWrap(box.text, box);
  if (box.kind !== "element") return true;
  const [width, minWidth, maxWidth] = ["width", "min-width", "max-width"].map((name) => computedValue(box.element, name));
  const sized = /px|max-content/.test(width) || (/px/.test(minWidth) && toNumber(minWidth) >= toNumber(box.style.width) - 1 && toNumber(minWidth) > 0);
  const natural = box.flags & Flag.Table || (box.flags & Flag.Image && width === "auto");
  return Boolean(sized || natural) && !maxWidth.includes("%");
}

/** @type {(text: Text, box: Box) => boolean} */
function cannotWrap(text, box) {
  if (/^(?:pre|nowrap)$/.test(box.style.whiteSpace)) return true;
  const longest = [...text.data.matchAll(/[^\s-]+/g)].reduce((a, b) => (b[0].length > a[0].length ? b : a), Object.assign([""], { index: 0 }));
  const [left, right] = rectOf(box);
  textRange.setStart(text, longest.index);
  textRange.setEnd(text, longest.index + longest[0].length);
  const pieces = textRange.getClientRects();
  return pieces.length === 1 && pieces[0].width >= 0.9 * (right - left);
}

/** @type {(nodes: number[], asked: string[]) => object[]} */
function describe(nodes, asked) {
  const found = asked.map((selector) => new Set(isSelector(selector) ? findAll(selector) : []));
  const rootFontSize = toNumber(boxes[0].style.fontSize);
  return nodes.map((index) => {
    const box = boxes[index];
    return {
      selector: selectorOf(box.element).toWellFormed(), id: box.element.getAttribute("id")?.toWellFormed() ?? "",
      text: box.kind === "viewport" ? "" : textOf(box), kind: (kindOf(box.element) + (box.pseudo ?? "")).toWellFormed(),
      rigid: isRigid(box), fontSize: toNumber(box.style.fontSize), rootFontSize, pseudo: box.pseudo?.slice("::".length) ?? "",
      within: asked.filter((_, i) => selfAndAncestors(box.element).some((element) => found[i].has(element))),
    };
  });
}

/** @type {(node: number, names: string[]) => Record<string, string>} */
function variablesOf(node, names) {
  const values = names.map((name) => [name, boxes[node].style.getPropertyValue(name).toWellFormed()]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/** @param {number} node */
const directionOf = (node) => boxes[node].style.direction || "ltr";
