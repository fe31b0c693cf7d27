// Finds the declaration that wins a property, which WebDriver does not report. Each block that sets the property is
// given a custom property with its own number, and the browser's cascade then picks among the numbers.

/** @typedef {{style: CSSStyleDeclaration, name: string, sheet?: CSSStyleSheet}} Setter */

/** @type {Map<string, Setter[]>} The blocks that are numbered now, by their marker. */
const numbered = new Map();

/**
 * The rules of one sheet that hold declarations for elements.
 * @type {(rules: CSSRuleList) => CSSStyleRule[]}
 */
function blocksIn(rules) {
  return /** @type {CSSStyleRule[]} */ ([...rules]).flatMap((rule) => [
    ...rule.style && !("keyText" in rule) ? [rule] : [], ...rule.cssRules ? blocksIn(rule.cssRules) : [],
  ]);
}

/** @type {(sheet: CSSStyleSheet) => CSSStyleSheet[]} */
function withImports(sheet) {
  try {
    return [sheet, ...[...sheet.cssRules].flatMap((rule) => /** @type {CSSImportRule} */ (rule).styleSheet ?? []).flatMap(withImports)];
  } catch {
    // It comes from another origin.
    return [];
  }
}

/** @type {(property: string, direction: string) => string[]} */
const namesOf = (property, direction) => [property, ...Aliases[direction][property] ?? []];

/**
 * The name under which a block last sets a property.
 * @type {(style: CSSStyleDeclaration | undefined, property: string, direction: string) => string | undefined}
 */
function settingName(style, property, direction) {
  if (!style) return undefined;
  /** @param {string} name */
  const rank = (name) => (style.getPropertyPriority(name) ? style.length + 1 : 0) + [...style].indexOf(name);
  return namesOf(property, direction).filter((name) => style.getPropertyValue(name)).sort((a, b) => rank(b) - rank(a))[0];
}

/** @type {(marker: string, property: string, direction: string) => Setter[]} */
function numberSetters(marker, property, direction) {
  for (const { defaultView } of documents()) {
    try {
      /** @type {typeof window} */ (defaultView).CSS.registerProperty({ name: marker, syntax: "*", inherits: property === "white-space" });
    } catch {
      // It is registered already.
    }
  }
  const sheets = new Set(scopes.flatMap(sheetsOf).flatMap(withImports));
  const setters = [...sheets].flatMap((sheet) => blocksIn(sheet.cssRules).flatMap(({ style }) => {
    const name = settingName(style, property, direction);
    return name ? [{ style, name, sheet }] : [];
  }));
  setters.forEach(({ style, name }, i) => style.setProperty(marker, String(i), style.getPropertyPriority(name)));
  numbered.set(marker, setters);
  return setters;
}

function removeNumbers() {
  numbered.forEach((setters, marker) => setters.forEach(({ style }) => style.removeProperty(marker)));
  numbered.clear();
}

/** @type {(element: Element, property: string, pseudo?: string) => Setter | undefined} */
function winnerOf(element, property, pseudo) {
  const computed = getComputedStyle(element, pseudo);
  const direction = computed.direction || "ltr";
  const marker = `--koder-${direction}-${property}`;
  const setters = numbered.get(marker) ?? numberSetters(marker, property, direction);
  const ruled = setters[parseInt(computed.getPropertyValue(marker))];
  const { style } = /** @type {HTMLElement} */ (element);
  const name = !pseudo && settingName(style, property, direction);
  return name && (style.getPropertyPriority(name) || !ruled?.style.getPropertyPriority(ruled.name)) ? { style, name } : ruled;
}

/**
 * Stands in for computedStyleMap, as far as its callers tell values apart: a keyword, a percentage or a length.
 * @type {typeof computedValue}
 */
function valueByCascade(element, property) {
  const style = getComputedStyle(element);
  const resolved = style.getPropertyValue(property);
  if (/^m(?:in|ax)-/.test(property)) return resolved;
  const winner = winnerOf(element, property);
  const hinted = element.matches("img, video, canvas, iframe, embed, object, svg, table, td, th") ? element.getAttribute(property) : null;
  const written = (winner?.style.getPropertyValue(winner.name) ?? hinted ?? "auto")
    .replace(/var\(\s*(--[^\s,)]+)\s*(?:,([^()]*))?\)/g, (_, name, fallback = "auto") => style.getPropertyValue(name) || fallback).trim();
  if (/^(?:initial|unset|revert|inherit)/.test(written)) return "auto";
  if (/%|^[a-z-]+$/.test(written)) return written;
  return /^(?:width|height)$/.test(property) ? lengthInPx(element, written) : resolved;
}

/**
 * A resolved size is what the layout left of it, so a property that moves nothing converts the length.
 * @type {(element: Element, length: string) => string}
 */
function lengthInPx(element, length) {
  const value = /^[\d.]+$/.test(length) ? `${length}px` : length;
  const trial = element.animate({ scrollMarginTop: [value, value] }, { duration: 1000 });
  const converted = getComputedStyle(element).scrollMarginTop;
  trial.cancel();
  return converted;
}

if (!("computedStyleMap" in Element.prototype)) computedValue = valueByCascade;
