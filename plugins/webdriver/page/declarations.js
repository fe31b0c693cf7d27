// Gives winning declarations as their author wrote them, and says where.

/** @type {Map<string, Promise<string>>} */
const sources = new Map();

/**
 * Empty if the page may not ask for it.
 * @param {string} address
 */
function sourceOf(address) {
  // Vite's development server sends a stylesheet as a script, unless CSS is asked for.
  const headers = { Accept: "text/css,*/*;q=0.1" };
  const text = sources.get(address) ?? fetch(address, { cache: "force-cache", headers }).then((response) => response.text()).catch(() => "");
  sources.set(address, text);
  return text.then((whole) => whole.replace(/\r\n?/g, "\n"));
}

/**
 * Finds a declaration in its source. The browser parses a copy in which each candidate has a mark before it, and
 * the marks that land in the copy of the block are its own.
 * @type {(text: string, winner: Setter, property: string) => {name: string, value: string, start: number, end: number} | undefined}
 */
function findWritten(text, { style, name, sheet }, property) {
  const pattern = new RegExp(`(?<![\\w-])(${[...namesOf(property, "ltr"), ...namesOf(property, "rtl")].join("|")})(?=(\\s*:)([^;{}]*)(?:[;}]|$))`, "gi");
  const withMarks = text.replace(pattern, (...match) => `--koder-at-${match[4]}:0;${match[0]}`);
  const copy = new CSSStyleSheet();
  copy.replaceSync(sheet ? withMarks : `a{${withMarks}}`);
  const copiedBlock = blocksIn(copy.cssRules)[sheet ? blocksIn(sheet.cssRules).findIndex((rule) => rule.style === style) : 0]?.style;
  const trial = document.createElement("i").style;
  const found = [...text.matchAll(pattern)].findLast((match) => {
    if (!copiedBlock?.getPropertyValue(`--koder-at-${match.index}`)) return false;
    trial.cssText = `${match[1]}:${match[3]}`;
    return trial.getPropertyValue(name) === style.getPropertyValue(name) && trial.getPropertyPriority(name) === style.getPropertyPriority(name);
  });
  if (!found) return undefined;
  const value = found[3].replace(/\/\*[^]*?\*\//g, "").split("!")[0].trim();
  return { name: found[1], value, start: found.index, end: found.index + found.slice(1).join("").trimEnd().length };
}

/** @type {(element: Element, winner: Setter, property: string) => Promise<object>} */
async function asWritten(element, winner, property) {
  const { sheet, style, name } = winner;
  const url = sheet?.href ?? element.ownerDocument.URL;
  const text = sheet?.href ? await sourceOf(url) : (sheet ? sheet.ownerNode?.textContent : element.getAttribute("style")) ?? "";
  const written = findWritten(text, winner, property);
  if (!written) return { property, url, name, value: style.getPropertyValue(name) };
  const lines = text.slice(text.lastIndexOf("\n", written.start) + 1, `${text}\n`.indexOf("\n", written.end));
  const whole = sheet ? await sourceOf(url) : "";
  const before = whole.includes(text) ? whole.slice(0, whole.indexOf(text) + written.start).split("\n") : [];
  return { property, url, name: written.name, value: written.value, lines, line: before.length, column: (before.at(-1)?.length ?? -1) + 1 };
}

/**
 * A sheet that cannot be read may hold the true winner. Then forcing ours changes something.
 * @type {(box: Box, winner: Setter, property: string) => boolean}
 */
function isInForce(box, { style, name }, property) {
  if (!survey?.foreign) return true;
  const [before, value] = [box.style.getPropertyValue(property), style.getPropertyValue(name)];
  const key = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  const forced = box.element.animate({ [key]: [value, value] }, { duration: 1000, pseudoElement: box.pseudo });
  const after = box.style.getPropertyValue(property);
  forced.cancel();
  return after === before;
}

/** @type {(nodes: number[], properties: string[]) => Promise<object[][]>} */
function declarationsOf(nodes, properties) {
  const winners = nodes.map((node) => properties.flatMap((property) => {
    const box = boxes[node];
    const winner = box.element.isConnected && winnerOf(box.element, property, box.pseudo);
    return winner && isInForce(box, winner, property) ? [{ node, winner, property }] : [];
  }));
  removeNumbers();
  return Promise.all(winners.map((own) => Promise.all(own.map(async ({ node, winner, property }) => {
    const names = winner.style.getPropertyValue(winner.name).match(/--[^\s,)]+/g);
    return { ...await asWritten(boxes[node].element, winner, property), variables: names && variablesOf(node, names) };
  }))));
}

/** @type {(node: number, property: string) => Promise<object>} */
async function sheetOf(node, property) {
  const { element, pseudo } = boxes[node];
  const winner = element.isConnected && winnerOf(element, property, pseudo);
  removeNumbers();
  if (!winner || !winner.sheet) return {};
  const { href, ownerNode } = winner.sheet;
  const text = href ? await sourceOf(href) : ownerNode?.textContent ?? "";
  const written = findWritten(text, winner, property);
  if (!written) return {};
  const before = text.slice(0, written.start).split("\n");
  return {
    text: text.toWellFormed(), line: before.length, column: (before.at(-1)?.length ?? 0) + 1, url: href ?? element.ownerDocument.URL, linked: Boolean(href),
    module: /** @type {Element | null} */ (ownerNode)?.getAttribute?.("data-vite-dev-id") ?? "",
  };
}
