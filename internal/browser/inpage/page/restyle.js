// Adds rules to the page's stylesheets for an experiment, and takes them out again. A rule that directly follows another
// with the same selector acts as an edit of that rule would, and leaves it untouched.

/** @typedef {{rule: string, after?: string, atEnd?: boolean, element?: string}} StyleChange */

/** Counts the changes of style, so that nothing that was read before one is reused. */
let restylings = 0;
/** @type {(() => void)[]} */
let restyleUndoSteps = [];

/** @returns {(key: string) => CSSStyleRule[]} */
function ruleFinder() {
  const bySelector = Map.groupBy(allSheets().flatMap((sheet) => blocksIn(sheet.cssRules)), (rule) => rule.selectorText ?? "");
  return (key) => (bySelector.get(JSON.parse(key)[0][0]) ?? []).filter((rule) => ruleKey(rule) === key);
}

/**
 * @param {StyleChange} change
 * @param {(key: string) => CSSStyleRule[]} findRules
 * @returns {(() => void)[]} One step that undoes it for each place where it was made.
 */
function makeChange({ rule, after, atEnd, element }, findRules) {
  if (!after) return findAll(element ?? "html").slice(0, 1).map((each) => addLastSheet(each, rule));
  return findRules(after).flatMap((anchor) => {
    const parent = /** @type {CSSStyleSheet} */ ((atEnd ? null : anchor.parentRule) ?? anchor.parentStyleSheet);
    const positionOf = (/** @type {CSSRule} */ each) => [...parent.cssRules].indexOf(each);
    try {
      const added = parent.cssRules[parent.insertRule(rule, atEnd ? parent.cssRules.length : positionOf(anchor) + 1)];
      return [() => positionOf(added) >= 0 && parent.deleteRule(positionOf(added))];
    } catch {
      // The browser does not take this rule here.
      return [];
    }
  });
}

/** @type {(element: Element, rule: string) => () => void} */
function addLastSheet(element, rule) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const style = Object.assign(element.ownerDocument.createElement("style"), { textContent: rule });
  try {
    // Unlike a style element, a sheet made by script passes any content security policy.
    const sheet = new (/** @type {typeof window} */ (element.ownerDocument.defaultView)).CSSStyleSheet();
    sheet.replaceSync(rule);
    root.adoptedStyleSheets.push(sheet);
    return () => { root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet); };
  } catch {
    // Firefox keeps adopted sheets from an isolated world.
    withoutObserving(() => ("host" in root ? root : root.documentElement).append(style));
    return () => withoutObserving(() => style.remove());
  }
}

/** A changed value may start a transition, which would hold the old one. */
function finishTransitions() {
  for (const animation of scopes.flatMap((root) => root.getAnimations())) {
    if ("transitionProperty" in animation) animation.finish();
  }
}

/**
 * @param {StyleChange[]} wanted
 * @returns {boolean} Whether each found its place.
 */
function restyle(wanted) {
  findScopes();
  restyleUndoSteps.forEach((step) => step());
  const findRules = ruleFinder();
  const steps = wanted.map((change) => makeChange(change, findRules));
  restyleUndoSteps = steps.flat();
  restylings++;
  finishTransitions();
  return steps.every((each) => each.length > 0);
}

/** @type {(question: {changes: StyleChange[], nodes: number[]}) => number[]} */
function movement({ changes: tried, nodes }) {
  const edges = () => nodes.flatMap((node) => rectOf(boxes[node]));
  const scrolled = boxes.filter((box) => box.overflow).map(({ element }) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
  const [before, findRules] = [edges(), ruleFinder()];
  return tried.map((change) => {
    const steps = makeChange(change, findRules);
    finishTransitions();
    const furthest = Math.max(0, ...edges().map((edge, i) => Math.abs(edge - before[i])));
    steps.forEach((step) => step());
    finishTransitions();
    // A box that got shorter has lost its scroll position.
    for (const { element, left, top } of scrolled) if (left || top) element.scrollTo({ left, top, behavior: "instant" });
    return furthest;
  });
}
