// A dialog would block the driver, and a new window would cover the page.
(() => {
  Object.assign(window, { alert() {}, confirm: () => false, prompt: () => null, print() {}, open: () => null });
  window.addEventListener("click", (event) => {
    if (event.composedPath().some((each) => /** @type {Element} */ (each).matches?.(":any-link[target=_blank i]"))) event.preventDefault();
  });
})();
