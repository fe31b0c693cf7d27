// Most versions of Chromium cannot be told of a keyboard. There, pin.js rewrites each env(keyboard-inset-*) in px.

const KEYBOARD_INSET = /env\(\s*keyboard-inset-(top|right|bottom|left|width|height)\b/gi;

/**
 * The values are the keyboard's distance from each edge of the screen, and its size.
 * @type {(css: string, screen: {width: number, height: number, keyboard: number}) => string}
 */
function withKeyboardInsets(css, { width, height, keyboard }) {
  /** @type {Record<string, number>} */
  const insets = { top: height - keyboard, right: 0, bottom: 0, left: 0, width, height: keyboard };
  for (const { index, 1: side } of [...css.matchAll(KEYBOARD_INSET)].reverse()) {
    css = `${css.slice(0, index)}${insets[side.toLowerCase()]}px${css.slice(endOfFunction(css, index))}`;
  }
  return css;
}

/** @type {(css: string, start: number) => number} */
function endOfFunction(css, start) {
  let depth = 0;
  for (let at = start; at < css.length; at++) {
    if (css[at] === "(") depth++;
    if (css[at] === ")" && --depth === 0) return at + 1;
  }
  return css.length;
}

/** A shorthand with env() reads as empty longhands once a later declaration of its rule has set one of them. */
const EMPTY_LONGHAND = /(?:^|; )(?:(?:padding|margin)-[\w-]+|inset-[\w-]+|top|right|bottom|left): ;/;
const KEYBOARD_SHORTHAND = /\b(?:padding|margin|inset)(?:-block|-inline)?\s*:[^;{}]*env\(\s*keyboard-inset-[^{}]*?;\s*(?:(?:padding|margin|inset)-|top|right|bottom|left)/i;

/** Whether some env(keyboard-inset-*) is out of the reach of scripts, and so has not been rewritten. */
async function hidesKeyboardInset() {
  const { emptied } = surveySheets(scopes, []);
  const sheets = new Set(emptied.flatMap(({ parentRule }) => parentRule?.parentStyleSheet ?? []));
  const sources = await Promise.all([...sheets].map(({ href, ownerNode }) => (
    href ? fetch(href, { cache: "force-cache" }).then((response) => response.text(), () => "") : ownerNode?.textContent ?? ""
  )));
  return sources.some((source) => KEYBOARD_SHORTHAND.test(source));
}
