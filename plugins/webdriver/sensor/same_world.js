// For a browser in which the measuring script runs among the page's own, and only once the page has loaded.
(() => {
  // The sensor cannot tell our questions from the page's. This answer comes after its own, and replaces a part of it.
  window.addEventListener("koder-question", () => {
    const scripted = document.querySelector("script:not([type*=json i]), [onload], [onerror], [onresize]") !== null;
    const unknown = { stores: true, external: true, listeners: "unknown", listensForMouse: true, watchesScroll: true };
    // Neither a module that a script imports nor the start of a navigation can be seen coming.
    const detail = JSON.stringify({ knows: scripted ? 2 : 0, unpredictable: scripted, ...scripted && window.koderCameLate ? unknown : {} });
    window.dispatchEvent(new CustomEvent("koder-answer", { detail }));
  }, true);

  // A finite animation is forgotten once it ends.
  /** @type {Set<Animation>} */
  const early = new Set();
  Object.defineProperty(window, "koderEarlyAnimations", { value: early });
  for (const type of ["animationstart", "koder-animate"]) {
    window.addEventListener(type, (event) => {
      /** @type {Element} */ (event.composedPath()[0]).getAnimations?.({ subtree: true }).forEach((animation) => early.add(animation));
    }, true);
  }
})();
