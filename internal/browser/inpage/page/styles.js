// Says how elements are styled, and by which rules.

/** @type {(selectors: string[]) => number[]} */
const findNodes = (wanted) => wanted.map((selector) => boxOf.get(findAll(selector)[0])?.index ?? SCREEN);

/** @type {(rule: CSSRule) => CSSRule[]} */
const outerRules = ({ parentRule }) => (parentRule ? [parentRule, ...outerRules(parentRule)] : []);

/**
 * It holds no value, since pinning vh changes values.
 * @param {CSSStyleRule} rule
 */
function ruleKey(rule) {
  const preludes = [rule, ...outerRules(rule)].map((each) => Reflect.get(each, "selectorText") ?? Reflect.get(each, "conditionText") ?? "");
  const address = rule.parentStyleSheet?.href?.replace(location.origin, "") ?? "";
  return JSON.stringify([preludes, [...rule.style].filter((name) => !name.startsWith("--")).sort(), address]);
}

/**
 * The selector of the shadow host or frame whose styles have a rule. With :host, ::part() and ::slotted(), the element
 * is in another tree. The nearest trees come first, since components share their sheets.
 * @type {(rule: CSSStyleRule, element: Element) => string | undefined}
 */
function scopeOfRule({ parentStyleSheet }, element) {
  const roots = /** @type {(Document | ShadowRoot)[]} */ ([element.shadowRoot, element.assignedSlot?.getRootNode(), element.getRootNode(), ...scopes]);
  const root = roots.find((each) => each && sheetsOf(each).flatMap(withImports).some((sheet) => sheet === parentStyleSheet));
  const holder = root && holderOf(root);
  return holder ? selectorOf(holder).toWellFormed() : undefined;
}

/** One class, with any pseudo-classes after it. */
const LONE_CLASS = /^\.((?:\\.|[\w-])+)(?::[\w-]+)*$/;

/** @type {(rule: CSSStyleRule, element: Element, sheets: unknown[]) => object} */
function describeRule(rule, element, sheets) {
  const outer = outerRules(rule);
  const selectors = [rule, ...outer].flatMap((each) => Reflect.get(each, "selectorText") ?? []);
  const escaped = LONE_CLASS.exec(selectors.at(-1))?.[1];
  const selector = rule.selectorText ?? "&";
  return {
    key: ruleKey(rule), sheet: sheets.indexOf(rule.parentStyleSheet), selector, within: scopeOfRule(rule, element),
    class: [...element.classList].find((name) => CSS.escape(name) === escaped),
    layer: Reflect.get(outer.find((each) => each.constructor.name === "CSSLayerBlockRule") ?? {}, "name"),
    conditional: outer.some((each) => "media" in each || "containerQuery" in each),
    matches: selectors.length === 1 ? select(/** @type {Document} */ (element.getRootNode()), hostSelector(selectors[0])).length : 0,
  };
}

/** @type {(value: string, style: CSSStyleDeclaration) => string} */
const withVariables = (value, style) => value.replace(/var\(\s*(--[^\s,)]+)\s*(?:,([^()]*))?\)/g, (_, name, fallback = "") => (style.getPropertyValue(name) || fallback).trim());

/** @type {(question: {nodes: number[], properties: string[]}) => object[]} */
function styles({ nodes, properties }) {
  const winners = nodes.map((node) => properties.map((property) => winnerOf(boxes[node].element, property, boxes[node].pseudo)));
  removeNumbers();
  /** @type {Map<CSSRule, object>} */
  const rules = new Map();
  const sheets = allSheets();
  return nodes.map((node, i) => {
    const { element, pseudo, style } = boxes[node];
    const declared = properties.flatMap((property, j) => {
      const winner = winners[i][j];
      if (!winner) return [];
      const rule = /** @type {CSSStyleRule | null} */ (winner.style.parentRule);
      if (rule && !rules.has(rule)) rules.set(rule, describeRule(rule, element, sheets));
      // A shorthand's value is not that of the property.
      const isWhole = !/^(?:inset|margin|overflow|animation|flex)(?:-inline|-block)?$/.test(winner.name);
      const value = winner.style.getPropertyValue(property) || (isWhole && winner.style.getPropertyValue(winner.name)) || style.getPropertyValue(property);
      return [[property, { value, resolved: withVariables(value, style), important: Boolean(winner.style.getPropertyPriority(winner.name)), rule: rule ? rules.get(rule) : undefined }]];
    });
    return {
      selector: selectorOf(element).toWellFormed(), pseudo, tag: element.localName, declared: Object.fromEntries(declared),
      computed: Object.fromEntries(properties.map((property) => [property, style.getPropertyValue(property)])),
    };
  });
}
