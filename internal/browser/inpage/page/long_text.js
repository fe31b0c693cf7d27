// The variant long-text. A text grows within its own node, by a filler between invisible marks. So no node's key changes,
// and a text that the page has copied, joined or added to is never grown twice.

const FILLER_START = "\u2063\u2064";
const FILLER_END = "\u2063";
const FILLER = /\u2063\u2064[^\u2063]*(?:\u2063|$)/g;

/** @param {string} text */
const withoutFiller = (text) => text.replace(FILLER, "");

const UNTRANSLATED = "script, style, noscript, template, title, desc, textarea, code, pre, kbd, samp, var, tt, math, datalist, option:not([value]), "
  + "[contenteditable]:not([contenteditable=false i]), [role=code i], .notranslate";
const LABELLED_BY_VALUE = "input:is([type=button i], [type=submit i], [type=reset i])[value]";
/** These scripts put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** An address, a path, a file's name or an identifier. */
const NOT_A_WORD = /\S@\S|:\/\/|^\/|\w_\w|[a-z]\.[a-z]{2}/;

/** @param {string} text */
const charactersOf = (text) => text.match(/\P{M}\p{M}*/gu) ?? [];

/** @param {string} text */
const lengthOf = (text) => charactersOf(text.trim().replace(/\s+/g, " ")).length;

/** @param {number} length */
const growthFor = (length) => (length <= 10 ? 1 : length <= 30 ? 0.6 : 0.3);

/**
 * The words that a translator would change. A lone letter, initials and the unit of a number are none.
 * @param {string} text
 */
function wordsIn(text) {
  const tokens = text.split(/\s+/).filter((token) => UNSPACED.test(token) || !/\p{N}/u.test(token) && !NOT_A_WORD.test(token));
  const words = tokens.join(" ").match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const shortest = /\p{N}/u.test(text) ? 3 : 2;
  /** @param {string} word */
  const isWord = (word) => (UNSPACED.test(word) || /\p{sc=Hangul}/u.test(word) ? word.length >= shortest - 1 : word.length >= shortest && !/^\p{Lu}{2,3}$/u.test(word));
  return words.some(isWord) ? words : [];
}

/**
 * Repeats the text's own words, which have the lengths, the script and the font of its language.
 * @type {(text: string, growth: number) => string}
 */
function grown(text, growth) {
  const words = wordsIn(text);
  if (!words.length) return text;
  const wanted = Math.round(lengthOf(text) * growth);
  const round = charactersOf(words.map((word) => (UNSPACED.test(word) ? word : ` ${word}`)).join(""));
  const filler = Array.from({ length: wanted }, (_, i) => round[i % round.length]).join("").trimEnd();
  // An ellipsis stays last, where it marks a text that says that the page is loading.
  const end = text.trimEnd().replace(/(?:…|\.\.\.)$/, "").length;
  return text.slice(0, end) + FILLER_START + filler + FILLER_END + text.slice(end);
}

/** @param {Element} element */
function isTranslated(element) {
  for (const each of selfAndAncestors(element)) {
    if (each.matches(UNTRANSLATED)) return false;
    const choice = each.getAttribute("translate")?.toLowerCase();
    if (choice !== undefined) return choice !== "no";
  }
  return true;
}

/**
 * An icon font draws a name such as "home" as one glyph. Its stylesheet may not have come yet, so the class counts too.
 * @type {(element: Element, text: string) => boolean}
 */
function isLigature(element, text) {
  return /^\s*[a-z0-9_-]+\s*$/i.test(text)
    && (element.matches("[class*=material-icons], [class*=material-symbols], mat-icon, md-icon") || /icon|symbols|awesome|glyph/i.test(getComputedStyle(element).fontFamily.split(",")[0]));
}

/**
 * @param {Node} parent
 * @returns {Text[]}
 */
function textsIn(parent) {
  const texts = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) if (child.nodeType === Node.TEXT_NODE) texts.push(/** @type {Text} */ (child));
  return texts;
}

/**
 * A framework splits one sentence into several nodes, so an element's own texts decide together how much they grow.
 * @param {Node} parent
 */
function growTextsIn(parent) {
  // A play function finds its elements by their words.
  if (!story && hasStoryAddress()) return;
  const texts = textsIn(parent);
  const written = texts.map(({ data }) => withoutFiller(data));
  const whole = written.join("");
  const element = /** @type {Element} */ (parent.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? /** @type {ShadowRoot} */ (parent).host : parent);
  if (!parent.isConnected || !/\p{L}/u.test(whole)) return;
  const growth = isTranslated(element) && wordsIn(whole).length && !isLigature(element, whole) ? growthFor(lengthOf(whole)) : 0;
  texts.forEach((text, i) => {
    const wanted = growth ? grown(written[i], growth) : written[i];
    if (text.data !== wanted) editForVariant(parent, () => { text.data = wanted; });
  });
}

/** @param {Node} root */
function* elementsFrom(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let each = /** @type {Node | null} */ (root); each; each = walker.nextNode()) yield each;
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {[Element, string][]} Each element with the name of an attribute that it shows.
 */
function shownAttributesIn(root) {
  return [...root.querySelectorAll(`${LABELLED_BY_VALUE}, :is(input, textarea)[placeholder]`)]
    .map((element) => [element, element.matches(LABELLED_BY_VALUE) ? "value" : "placeholder"]);
}

/** Attributes grow only after the steps, whose selectors may name them, and whose forms may send them. */
function growAttributes() {
  for (const [element, name] of scopes.flatMap(shownAttributesIn)) {
    const shown = element.getAttribute(name) ?? "";
    const written = withoutFiller(shown);
    const translated = element.getAttribute("translate") !== "no" && isTranslated(element.localName === "textarea" ? selfAndAncestors(element)[1] : element);
    const wanted = translated ? grown(written, growthFor(lengthOf(written))) : written;
    if (shown !== wanted) editForVariant(element, () => element.setAttribute(name, wanted));
  }
}

/** @returns {[Text, string][]} Each node that had a filler, with its long text. */
function removeFillers() {
  const long = [...variedRoots].flatMap((root) => [...elementsFrom(root)]).flatMap(textsIn).filter(({ data }) => data.includes(FILLER_START));
  return long.map((text) => {
    const { data } = text;
    text.data = withoutFiller(data);
    return [text, data];
  });
}

/** @returns {PageVariant} */
function longText() {
  return {
    watches: { subtree: true, childList: true, characterData: true },
    apply(root) {
      for (const parent of elementsFrom(root)) growTextsIn(parent);
    },
    follow({ type, target, addedNodes, removedNodes }) {
      const isText = (/** @type {Node} */ node) => node.nodeType === Node.TEXT_NODE;
      if (type === "characterData" && target.parentNode) growTextsIn(target.parentNode);
      if ([...addedNodes, ...removedNodes].some(isText)) growTextsIn(target);
      for (const node of addedNodes) for (const parent of elementsFrom(node)) growTextsIn(parent);
    },
    complete() {
      growAttributes();
      return "";
    },
    undo() {
      removeFillers();
      for (const [element, name] of [...variedRoots].flatMap(shownAttributesIn)) {
        const shown = element.getAttribute(name) ?? "";
        if (shown.includes(FILLER_START)) element.setAttribute(name, withoutFiller(shown));
      }
    },
  };
}

/**
 * Runs a function on the texts as the page wrote them.
 * @template T
 * @param {() => T} run
 * @returns {T}
 */
function withWrittenTexts(run) {
  /** @type {[Text, string][]} */
  let long = [];
  varyQuietly(() => { long = removeFillers(); });
  try {
    return run();
  } finally {
    varyQuietly(() => {
      for (const [text, data] of long) if (text.data === withoutFiller(data)) text.data = data;
    });
  }
}

/**
 * A step names its element by the page's own words, and is aimed at where the long ones have put it.
 * @type {typeof ready}
 */
function readyAsWritten(step) {
  if (variantName !== "long-text" || step.selector || !step.name) return ready(step);
  const found = withWrittenTexts(() => ready(step));
  return found.point ? aimAtChosen() : found;
}

/** @param {string} value */
function selectOptionAsWritten(value) {
  const long = [...chosen.querySelectorAll("option")].find(({ label }) => withoutFiller(label).toLowerCase() === value.toLowerCase());
  selectOption(long?.label ?? value);
}

/**
 * A report quotes the page's own words, which a developer can search for.
 * @type {typeof describe}
 */
function describeAsWritten(nodes, asked) {
  return describe(nodes, asked).map((detail, i) => {
    if (!Reflect.get(detail, "text").includes(FILLER_END)) return detail;
    const box = boxes[nodes[i]];
    const said = box.text?.data ?? /** @type {HTMLElement} */ (box.element).innerText ?? box.element.textContent;
    return { ...detail, text: withoutFiller(textOf({ ...box, text: document.createTextNode(withoutFiller(said)) })) };
  });
}
