// The variant text-spacing. One sheet sets the spacing of WCAG 1.4.12, and leaves out the elements that have more.

/** Each property, with the least that it is to be in em, and the elements that it is set on. */
const SPACINGS = [
  { property: "line-height", least: 1.5, value: "1.5", on: "*" },
  { property: "letter-spacing", least: 0.12, value: "0.12em", on: "*" },
  { property: "word-spacing", least: 0.16, value: "0.16em", on: "*" },
  { property: "margin-block-end", least: 2, value: "2em", on: "p" },
];
/** Lists the properties in which an element keeps the page's own spacing. */
const KEEPS_SPACING = "data-koder-keeps";

/** In a layer, an important declaration outweighs the page's important ones, as a user's stylesheet would. */
const SPACING_RULES = `@layer { ${SPACINGS.map(({ property, value, on }) => `${on}:not([${KEEPS_SPACING}~=${property}]) { ${property}: ${value} !important }`).join(" ")} }`;
const NO_TRANSITIONS = "@layer { *, ::before, ::after { transition: none !important } }";

/** @param {Element} element Its styles are the page's own. */
function spacingsKeptBy(element) {
  const style = getComputedStyle(element);
  const em = toNumber(style.fontSize);
  // Spacing would take an icon's ligature apart.
  const isIcon = !element.firstElementChild && isLigature(element, element.textContent);
  return SPACINGS.filter(({ property, least, on }) => isIcon || (toNumber(style.getPropertyValue(property)) > least * em + 0.05 && element.matches(on)))
    .map(({ property }) => property).join(" ");
}

/** @returns {PageVariant} */
function textSpacing() {
  /** @type {Map<Document, CSSStyleSheet>} A sheet can be adopted only within its own document. */
  const sheets = new Map();
  const setRules = (/** @type {string} */ rules) => sheets.forEach((sheet) => sheet.replaceSync(rules));
  const restyle = () => sheets.forEach((_, page) => page.documentElement?.getBoundingClientRect());
  return {
    watches: { subtree: true, childList: true },
    apply(root) {
      const page = root.ownerDocument ?? /** @type {Document} */ (root);
      if (!page.defaultView) return;
      let sheet = sheets.get(page);
      if (!sheet) {
        sheet = new page.defaultView.CSSStyleSheet();
        sheet.replaceSync(SPACING_RULES);
        sheets.set(page, sheet);
      }
      if (!root.adoptedStyleSheets.includes(sheet)) editForVariant(root, () => root.adoptedStyleSheets.push(sheet));
    },
    follow({ target }) {
      // A component sets its own list of sheets as it first renders.
      if (target.nodeType === Node.DOCUMENT_FRAGMENT_NODE) this.apply(/** @type {ShadowRoot} */ (target));
    },
    complete() {
      const elements = scopes.flatMap((root) => [...root.querySelectorAll("*")]);
      // A page with less spacing is shorter, and the browser would not undo the scrolling that this forces.
      const scrolled = elements.filter(({ scrollLeft, scrollTop }) => scrollLeft || scrollTop).map((each) => ({ each, left: each.scrollLeft, top: each.scrollTop }));
      restAnimations();
      setRules(NO_TRANSITIONS);
      elements.map(spacingsKeptBy).forEach((kept, i) => {
        const element = elements[i];
        if (kept === (element.getAttribute(KEEPS_SPACING) ?? "")) return;
        editForVariant(element, () => (kept ? element.setAttribute(KEEPS_SPACING, kept) : element.removeAttribute(KEEPS_SPACING)));
      });
      setRules(NO_TRANSITIONS + SPACING_RULES);
      restyle();
      setRules(SPACING_RULES);
      for (const { each, left, top } of scrolled) each.scrollTo({ left, top, behavior: "instant" });
      const isForced = (/** @type {Element} */ element) => SPACINGS.some(({ property, on }) => /** @type {HTMLElement} */ (element).style?.getPropertyPriority(property)
        && element.matches(`${on}:not([${KEEPS_SPACING}~=${property}])`) && element.textContent.trim() && element.checkVisibility());
      const forced = elements.find(isForced);
      return forced ? `the style attribute of ${selectorOf(forced).toWellFormed()} sets less spacing with !important` : "";
    },
    undo() {
      const ours = [...sheets.values()];
      for (const root of variedRoots) {
        const at = root.adoptedStyleSheets.findIndex((sheet) => ours.includes(sheet));
        if (at >= 0) root.adoptedStyleSheets.splice(at, 1);
        for (const element of root.querySelectorAll(`[${KEEPS_SPACING}]`)) element.removeAttribute(KEEPS_SPACING);
      }
    },
  };
}
