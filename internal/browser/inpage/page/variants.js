// Puts the page in a variant, keeps it there while its scripts render, and restores it.

/** @type {PageVariant | undefined} It is undefined for the plain page, and for a zoom. */
let pageVariant;
let variantName = "";
/** @type {Set<Document | ShadowRoot>} The trees that the variant has been applied to. */
const variedRoots = new Set();
const variantObserver = new MutationObserver(followPage);

/** Counts the variant's own changes. */
let variantEdits = 0;

/** A page that undoes a change whenever it sees one would otherwise never let the browser go on. */
const MAX_EDITS_IN_TASK = 50;
/** @type {Map<Node, number>} */
const editsInTask = new Map();
let pageResists = false;

/**
 * Changes a node for the variant, unless the page keeps changing it back.
 * @type {(node: Node, change: () => void) => void}
 */
function editForVariant(node, change) {
  if (!editsInTask.size) sleep(0).then(() => editsInTask.clear());
  const count = (editsInTask.get(node) ?? 0) + 1;
  editsInTask.set(node, count);
  // One script may well rewrite and measure a text many times, to make it fit.
  if (count > MAX_EDITS_IN_TASK && !isCatchingUp) {
    pageResists = true;
    return;
  }
  if (isCatchingUp) editsInTask.set(node, count - 1);
  variantEdits++;
  change();
}

/**
 * Makes changes that neither the variant nor the count of the page's own changes hears of.
 * @param {() => void} change
 */
function varyQuietly(change) {
  const pending = variantObserver.takeRecords();
  withoutObserving(() => {
    for (const record of pending) pageVariant?.follow(record);
    change();
  });
  variantObserver.takeRecords();
}

/** @param {MutationRecord[]} records */
function followPage(records) {
  if (!records.length) return;
  varyQuietly(() => {
    for (const record of records) {
      pageVariant?.follow(record);
      for (const node of record.addedNodes) varyShadowsIn(node);
    }
  });
}

let isCatchingUp = false;

/** sensor/variant.js asks for this before the page measures anything. */
function catchUp() {
  isCatchingUp = true;
  followPage(variantObserver.takeRecords());
  isCatchingUp = false;
}

/** @param {Event} event A host has got its shadow root, or a frame has loaded. */
function varyInnerTree(event) {
  const element = /** @type {HTMLIFrameElement} */ (event.composedPath()[0]);
  const inner = element.localName === "iframe" ? element.contentDocument : element.shadowRoot;
  if (inner && !variedRoots.has(inner)) varyQuietly(() => varyTree(inner));
}

/** @param {Node} node */
function varyShadowsIn(node) {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_ELEMENT);
  for (let each = /** @type {Node | null} */ (node); each; each = walker.nextNode()) {
    const { shadowRoot } = /** @type {Element} */ (each);
    if (shadowRoot && !variedRoots.has(shadowRoot)) varyTree(shadowRoot);
  }
}

/** @type {(root: Document | ShadowRoot, method: "addEventListener" | "removeEventListener") => void} */
function setVariantListeners(root, method) {
  root[method]("load", varyInnerTree, true);
  const view = /** @type {Document} */ (root).defaultView;
  view?.[method]("koder-shadow", varyInnerTree, true);
  view?.[method]("koder-measuring", catchUp);
}

/** @param {Document | ShadowRoot} root */
function varyTree(root) {
  if (!pageVariant) return;
  variedRoots.add(root);
  variantObserver.observe(root, pageVariant.watches);
  setVariantListeners(root, "addEventListener");
  pageVariant.apply(root);
  varyShadowsIn(root);
}

/** @param {string} name */
function startVariant(name) {
  /** @type {Record<string, (() => PageVariant) | undefined>} */
  const makers = { "long-text": longText, rtl: rightToLeft, "text-spacing": textSpacing };
  [variantName, pageVariant, pageResists] = [name, makers[name]?.(), false];
  varyQuietly(() => varyTree(document));
}

/**
 * Changes a page whose scripts have run already.
 * @param {string} name It is empty for the plain page.
 */
function setVariant(name) {
  if (name === variantName) return;
  const before = pageVariant;
  varyQuietly(() => before?.undo());
  variantObserver.disconnect();
  for (const root of variedRoots) setVariantListeners(root, "removeEventListener");
  variedRoots.clear();
  startVariant(name);
  if (!before && !pageVariant) return;
  findScopes();
  varyQuietly(() => scopes.forEach(varyTree));
  // Nothing that was read of the page holds any longer.
  changes++;
  // A script that has measured a text or read the direction may do so again.
  dispatchEvent(new Event("resize"));
}

/** Comes before each reading, when the page is ready and the steps have been taken. */
async function completeVariant() {
  const before = variantEdits;
  let problem = "";
  if (pageVariant) {
    findScopes();
    varyQuietly(() => {
      scopes.forEach(varyTree);
      problem = pageVariant?.complete() ?? "";
    });
  }
  const changed = variantEdits !== before;
  if (changed) {
    changes++;
    await nextFrame();
  }
  return { changed, problem: problem || (pageResists ? "the page's scripts keep undoing it" : "") };
}

/** @returns {PageVariant} */
function rightToLeft() {
  /** @type {string | null} What the page itself last asked for. */
  let written = document.documentElement?.getAttribute("dir") ?? null;
  const turn = () => {
    const html = document.documentElement;
    if (!html || html.getAttribute("dir") === "rtl") return;
    written = html.getAttribute("dir");
    editForVariant(html, () => html.setAttribute("dir", "rtl"));
  };
  return {
    watches: { subtree: true, childList: true, attributeFilter: ["dir"] },
    apply: turn,
    follow: turn,
    complete: () => (getComputedStyle(document.body ?? document.documentElement).direction === "rtl" ? "" : "the page's markup or styles keep its body left to right"),
    undo: () => (written === null ? document.documentElement.removeAttribute("dir") : document.documentElement.setAttribute("dir", written)),
  };
}
