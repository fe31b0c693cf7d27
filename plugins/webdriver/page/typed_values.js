// Gives values as computedStyleMap would, in a browser that lacks it.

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
