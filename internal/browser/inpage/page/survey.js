// Lists the page's links, the controls that open something, and its breakpoints.

const OPENERS = '[aria-expanded="false" i], [aria-haspopup]:not([aria-haspopup="false" i], [aria-expanded="true" i]), '
  + "[popovertarget]:not([popovertargetaction=hide i]), button[commandfor]:is([command=show-modal i], [command$=-popover i]):not([command^=hide i]), "
  + "details:not([open]) > summary:first-of-type";

const CLOSED_TABS = '[role~="tab" i]:not([aria-selected="true" i], [aria-expanded="true" i])';

/**
 * A fragment such as #/orders is a page too, in an app that routes by it.
 * @param {Element} tab
 */
function leadsToAnotherPage(tab) {
  const link = tab.closest("a[href]") ?? tab.querySelector("a[href]");
  const target = link && URL.parse(link.getAttribute("href") ?? "", link.baseURI);
  if (!target || target.protocol === "javascript:") return false;
  return target.href.split("#")[0] !== tab.ownerDocument.URL.split("#")[0] || /^#!?\//.test(target.hash);
}

/** @param {Box} box */
function isOpener(box) {
  const element = /** @type {HTMLButtonElement} */ (box.element);
  const submits = element.form && /^(?:submit|image|reset)$/.test(element.type);
  if (box.kind !== "element" || submits) return false;
  const opens = element.matches(OPENERS) || (element.matches(CLOSED_TABS) && !leadsToAnotherPage(element));
  return opens && !element.matches(':disabled, [aria-disabled="true" i]');
}

/**
 * The lengths that a condition names, in px.
 * @type {(condition: string, em: number) => number[]}
 */
function lengthsIn(condition, em) {
  return [...condition.matchAll(/(\d*\.?\d+)(px|r?em)\b/gi)].map(([, number, unit]) => Number(number) * (unit.toLowerCase() === "px" ? 1 : em));
}

/**
 * Says on which side of each container query's lengths each container lies.
 * @param {string[]} queries
 */
function containerQueryState(queries) {
  const containers = queries.length ? boxes.filter((box) => box.kind === "element" && /size/.test(box.style.containerType)) : [];
  return containers.map(({ element, style }) => {
    const [left, right] = sidesOf(style.padding);
    const lengths = new Set([style, boxes[0].style].flatMap(({ fontSize }) => lengthsIn(queries.join(), toNumber(fontSize))));
    return [...lengths].map((length) => Math.sign(element.clientWidth - left - right - length)).join("");
  }).join();
}

function surveyPage() {
  const { queries, containerQueries } = /** @type {Survey} */ (survey);
  const conditions = [...queries.map(({ media }) => media), ...sense(document).widthQueries].filter((media) => /width/i.test(media));
  const links = scopes.flatMap((root) => [...root.querySelectorAll("a[href]:not([download]), area[href]")]);
  const openers = boxes.filter(isOpener);
  return {
    location: location.href,
    links: [...new Set(links.flatMap((link) => URL.parse(link.getAttribute("href") ?? "", link.baseURI)?.href ?? []))],
    openers: openers.map(({ index }) => index),
    openerNames: openers.map(({ element }) => accessibility.computeAccessibleName(element).slice(0, 2000).toWellFormed()),
    breakpoints: [...new Set(conditions.flatMap((media) => lengthsIn(media, 16)))],
    regime: `${boxes.length} ${queries.map(({ matches }) => Number(matches)).join("")} ${containerQueryState(containerQueries)}`,
  };
}
