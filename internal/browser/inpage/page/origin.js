// Answers the probes that lead from an element back to the files that it was made from.

const MAX_ANCESTORS = 12;
const MAX_SCRIPTS = 200;
const FETCH_TIMEOUT_MS = 10_000;

/** @param {{url: string, maxBytes: number}} question */
async function fetchResource({ url, maxBytes }) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), FETCH_TIMEOUT_MS);
  try {
    // A fetch of a stylesheet's exact URL replaces the copy from which Chromium reads its positions.
    const address = allSheets().some((sheet) => sheet.href === url) ? url + (url.includes("?") ? "&" : "?") : url;
    const response = await fetch(address, { signal: stop.signal });
    if (!response.ok || !response.body) return {};
    const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
    let [size, text] = [0, ""];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      if ((size += piece.value.byteLength) > maxBytes) return {};
      text += decoder.decode(piece.value, { stream: true });
    }
    return { text, sourceMap: response.headers.get("SourceMap") ?? response.headers.get("X-SourceMap") ?? "" };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

/**
 * The document's own scripts come first, since they are the most likely to hold its components.
 * @param {Document} page
 */
function scriptsOf(page) {
  const named = [...page.querySelectorAll("script[src], link[rel=modulepreload i]")].map((each) => Reflect.get(each, "src") ?? Reflect.get(each, "href"));
  const loaded = (page.defaultView?.performance.getEntriesByType("resource") ?? []).map(({ name }) => name).filter((name) => /\.(?:m?js|[jt]sx)(?:\?|$)/.test(name));
  const all = [...new Set([...named, ...loaded])].filter((url) => /^https?:/.test(url));
  const isOwn = (/** @type {string} */ url) => Number(url.startsWith(`${page.location.origin}/`));
  return all.sort((a, b) => isOwn(b) - isOwn(a)).slice(0, MAX_SCRIPTS);
}

/** @type {(element: Element, others: Iterable<Element>, attributes: string[]) => {index: number, count: number}} */
function rankAmong(element, others, attributes) {
  const alike = [...others].filter((other) => other.localName === element.localName
    && attributes.every((name) => other.getAttribute(name) === element.getAttribute(name)));
  return { index: alike.indexOf(element), count: alike.length };
}

/** @param {Element} element */
function elementFacts(element) {
  const attributes = element.getAttributeNames().map((name) => [name.toWellFormed(), element.getAttribute(name)?.slice(0, 4000).toWellFormed()]);
  return {
    tag: element.localName, attributes: Object.fromEntries(attributes),
    text: collapseSpace(element.textContent.slice(0, 2000)).slice(0, 500).toWellFormed(), hasOwnText: hasOwnText(element),
    siblings: rankAmong(element, /** @type {Element[]} */ ([...element.parentNode?.childNodes ?? []]), ["class"]),
  };
}

/** @param {number} node */
function markupOf(node) {
  const { element } = boxes[node];
  const page = element.ownerDocument;
  const elements = [];
  for (let each = /** @type {Element | null} */ (element); each && elements.length <= MAX_ANCESTORS; each = each.parentElement) {
    elements.push(elementFacts(each));
  }
  const alike = element.getRootNode() === page ? rankAmong(element, page.getElementsByTagName(element.localName), ["id", "class"]) : undefined;
  return { ...askSensor(element, "koder-components"), url: page.URL, scripts: scriptsOf(page), elements, alike };
}

const originProbes = { resource: fetchResource, markup: markupOf, locators: locatorsOf };
