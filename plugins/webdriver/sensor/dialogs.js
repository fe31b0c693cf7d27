// A dialog would stop the driver, and a new window would take the screen.
(() => {
  Object.assign(window, { alert() {}, confirm: () => false, prompt: () => null, print() {}, open: () => null });
  window.addEventListener("click", (event) => {
    if (event.composedPath().some((each) => /** @type {Element} */ (each).matches?.(":any-link[target=_blank i]"))) event.preventDefault();
  });
})();
