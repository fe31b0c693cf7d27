// A scrollbar would take room from the viewport. The page may drop the sheet that hides it, so it is put back as the page loads.
(() => {
  function hideScrollbars() {
    const hiding = new CSSStyleSheet();
    hiding.replaceSync("* { scrollbar-width: none !important } ::-webkit-scrollbar { display: none !important }");
    document.adoptedStyleSheets.push(hiding);
  }
  hideScrollbars();
  window.addEventListener("readystatechange", hideScrollbars, true);
})();
