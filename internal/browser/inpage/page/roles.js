// Finds each element's role from its markup.

const CONTROL_ROLES = "button link tab menuitem menuitemcheckbox menuitemradio checkbox radio switch option slider textbox searchbox combobox";
const UNTYPED_INPUTS = "button submit reset image checkbox radio range color file date time month week datetime-local hidden";
const EDITABLE = "[contenteditable]:not([contenteditable=false i])";

/**
 * @param {string} words
 * @param {(word: string) => string} selector
 */
const anyOf = (words, selector) => words.split(" ").map(selector).join();

const CONTROLS = `a[href], button, input, select, textarea, summary, ${EDITABLE}, ${anyOf(CONTROL_ROLES, (role) => `[role=${role} i]`)}`;

const IMAGES = "img, svg, canvas, video, audio, iframe, embed, object";

/** @type {[number, string][]} */
const ROLES = [
  [Flag.Control, CONTROLS],
  [Flag.TextField, `:is(textarea, input:not(${anyOf(UNTYPED_INPUTS, (type) => `[type=${type} i]`)})):not([readonly], :disabled), ${EDITABLE}`],
  [Flag.Submit, ":is(form button, button[form]):not([type=button i], [type=reset i]), input[type=submit i], input[type=image i], form :is(button, a)[class*=primary i]"],
  [Flag.Form, "form, [role=form i]"],
  [Flag.Image, IMAGES],
  [Flag.Decorative, '[data-kds-decorative="true" i]'],
  [Flag.Placeholder, "[aria-busy=true i]"],
  [Flag.Inert, "[inert]"],
  [Flag.Ornament, '[aria-hidden="true" i], img[alt=""], img[role=presentation i], img[role=none i]'],
  [Flag.Panel, "nav, aside, dialog, [role=navigation i], [role=complementary i], [role=dialog i], [role=alertdialog i], [role=menu i]"],
  [Flag.Slides, `marquee, [aria-roledescription], [role=tabpanel i], ${anyOf("carousel slider slides swiper slick splide flickity embla glide", (word) => `[class*=${word} i]`)}`],
];

const MARKS = [
  ["overflow", "data-visual-overflow"],
  ["overlap", "data-visual-overlap"],
  ["decorative-group", "data-kds-decorative-group"],
  ["collision-reference", "data-kds-decorative-collision"],
  ["component", "data-ods-component"],
];
const MARKED = MARKS.map(([, attribute]) => `[${attribute}]`).join();

/** @type {Element[]} The elements with a mark, as of the last scan. */
let marked = [];
/** @type {ReturnType<typeof statesIn>} */
let states = [];

/**
 * Adds the roles of one document or shadow root to the map. One query for each role is far quicker than asking
 * each element.
 * @param {Document | ShadowRoot} root
 * @param {Map<Element, number>} roles
 */
function findRoles(root, roles) {
  /** @type {(element: Element | null, flag: number) => unknown} */
  const add = (element, flag) => element && roles.set(element, (roles.get(element) ?? 0) | flag);
  for (const [flag, selector] of ROLES) {
    for (const element of root.querySelectorAll(selector)) add(element, flag);
  }
  if (document.scripts.length) placeholdersIn(root).forEach((element) => add(element, Flag.Placeholder));
  for (const toggle of root.querySelectorAll('[aria-expanded="false" i][aria-controls]')) {
    for (const id of toggle.getAttribute("aria-controls")?.split(/\s+/) ?? []) add(root.getElementById(id), Flag.Collapsed);
  }
}

const decoratives = boxesWhere((box) => box.flags & Flag.Decorative);

function readMarks() {
  const marks = story?.played ? [{ node: 0, kind: "played", value: "" }] : [];
  for (const element of marked) {
    const box = boxOf.get(element);
    for (const [kind, attribute] of MARKS) {
      const value = element.getAttribute(attribute);
      if (box && value !== null) marks.push({ node: box.index, kind, value: value.toWellFormed() });
    }
  }
  for (const [element, kind, value] of states) {
    const box = boxOf.get(element);
    if (box) marks.push({ node: box.index, kind, value: value.toWellFormed() });
  }
  for (const box of fixedToAncestors) {
    const value = containingBlockProperty(box);
    if (value) marks.push({ node: box.index, kind: "captured", value });
  }
  for (const container of new Set(decoratives().map(decorativeContainer))) {
    const style = container.index === 0 && document.body ? getComputedStyle(document.body) : container.style;
    for (const [kind, property] of [["decorative-margin", "--kds-decorative-margin"], ["collision-floor", "--kds-decorative-collision-floor"]]) {
      const value = style.getPropertyValue(property).trim();
      if (value) marks.push({ node: container.index, kind, value: value.toWellFormed() });
    }
  }
  return marks.sort((a, b) => a.node - b.node);
}

/** @param {Box} shape */
function decorativeContainer(shape) {
  let box = boxes[shape.parent];
  while (box.index > 0 && !(box.flags & Flag.Positioned)) box = boxes[box.parent];
  return box;
}

const TRANSPARENT = /^rgba\(.*, 0\)$|\/ 0\)$/;

/** @param {CSSStyleDeclaration} style */
function paints(style) {
  const hasBorder = () => ["top", "right", "bottom", "left"]
    .some((side) => style.getPropertyValue(`border-${side}-width`) !== "0px" && !TRANSPARENT.test(style.getPropertyValue(`border-${side}-color`)));
  return !TRANSPARENT.test(style.backgroundColor) || style.backgroundImage !== "none"
    || (style.borderWidth !== "0px" && hasBorder()) || style.boxShadow !== "none" || style.backdropFilter !== "none";
}
