// Runs beside the page's own scripts in the variant rtl, and ignores their attempts to turn the root back. Undoing each
// attempt would not do, since the page may watch the attribute too.
(() => {
  if (window !== top) return;
  const { apply } = Reflect;

  /** @type {(owner: any, name: string, turnsRoot: (self: any, args: any[]) => boolean) => void} */
  function ignoreWhen(owner, name, turnsRoot) {
    proxyEach(owner, name, { apply: (original, self, args) => (turnsRoot(self, args) ? undefined : apply(original, self, args)) }, "set");
  }

  ignoreWhen(Document.prototype, "dir", (page) => page === document);
  ignoreWhen(HTMLElement.prototype, "dir", (element) => element === document.documentElement);
  for (const name of ["setAttribute", "removeAttribute"]) {
    ignoreWhen(Element.prototype, name, (element, [attribute]) => attribute === "dir" && element === document.documentElement);
  }
})();
