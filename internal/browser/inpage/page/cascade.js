// Finds the declaration that wins a property, which a script cannot ask for. Each block that sets the property is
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

const allSheets = () => [...new Set(scopes.flatMap(sheetsOf).flatMap(withImports))];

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
  const setters = allSheets().flatMap((sheet) => blocksIn(sheet.cssRules).flatMap(({ style }) => {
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
