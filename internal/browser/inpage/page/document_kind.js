// Tells a page from a document that only has a page's media type.

const XHTML = "http://www.w3.org/1999/xhtml";
const FIREFOX_ERRORS = "http://www.mozilla.org/newlayout/xml/parsererror.xml";

/**
 * The parser's complaint about a document that is not well-formed XML. Browsers put it in the document itself.
 * @param {Document} page
 */
function parseErrorOf(page) {
  if (page.contentType === "text/html") return "";
  const report = page.getElementsByTagNameNS(FIREFOX_ERRORS, "parsererror")[0] ?? page.getElementsByTagNameNS(XHTML, "parsererror")[0];
  const text = (report?.querySelector("div") ?? report?.firstChild)?.textContent ?? "";
  return report ? shortMessage(text.replace(/^Location: .*/m, "").trim().replace(/\.?\s*\n\s*/g, ", ").replace(/:$/, "")) || "no reason given" : "";
}

/**
 * Empty for a page. In any other document, the rules would judge the browser's own view of it, or nothing at all.
 * @param {Document} page
 */
function whyNoPage(page) {
  const parseError = parseErrorOf(page);
  if (parseError) return `it is not well-formed XML (${parseError}): correct the markup, or serve it as text/html`;
  // Chromium and WebKit replace XML that has no styles with a tree view. Only Chromium keeps the original.
  const isTreeView = page.contentType !== "text/html" && page.getElementById("xml-viewer-style");
  const source = isTreeView ? page.getElementById("webkit-xml-viewer-source-xml") : page;
  if (!source) return `it is XML with no XHTML in it, so it has no layout to check: if it is meant to be a page, write xmlns="${XHTML}"`;
  const root = source.firstElementChild;
  if (!root) return "the document is empty, without even an <html> element: check the file, and any script that removes that element";
  if (isSvg(root)) return "it is an SVG image, not a page: audit a page that shows it";
  if (root.namespaceURI === XHTML || root.getElementsByTagNameNS(XHTML, "*").length) return "";
  if (root.localName === "html") return `its <html> is not in XHTML's namespace, so browsers show it as plain XML: write xmlns="${XHTML}"`;
  return `it is XML with the root <${root.localName}> and no XHTML in it, so it has no layout to check: audit a page instead`;
}

function requirePage() {
  const reason = whyNoPage(document);
  if (reason) throw new Error(reason);
}
