// Runs beside the page's own scripts, before them, and notes what they wait for and what failed to load, which
// WebDriver does not tell. The measuring script asks it through DOM events.
(() => {
  const { stringify } = JSON;
  const Reply = CustomEvent;
  let pending = 0;
  let started = 0;
  /** @type {Set<string>} */
  const failed = new Set();

  function begin() {
    pending++;
    started++;
    let ended = false;
    return () => {
      if (!ended) pending--;
      ended = true;
    };
  }

  /** @type {(owner: any, name: string, apply: (original: any, self: any, args: any[]) => unknown) => void} */
  const wrap = (owner, name, apply) => { owner[name] = new Proxy(owner[name], { apply }); };
  /** @type {Parameters<typeof wrap>[2]} */
  const awaited = (original, self, args) => Reflect.apply(original, self, args).finally(begin());
  wrap(window, "fetch", awaited);
  for (const name of ["json", "text", "blob", "arrayBuffer"]) wrap(Response.prototype, name, awaited);
  wrap(XMLHttpRequest.prototype, "send", (original, request, args) => {
    Reflect.apply(original, request, args);
    if (request.readyState !== request.DONE) request.addEventListener("loadend", begin());
  });
  // A dialog would stop the driver, and a new window would take the screen.
  Object.assign(window, { alert() {}, confirm: () => false, prompt: () => null, print() {}, open: () => null });

  const SHAPES_LAYOUT = 'link[rel~="stylesheet" i][href], script[src]:not([nomodule]):is(:not([type]), [type=""], [type=module i], [type*=javascript i])';
  /** @type {WeakSet<EventTarget>} */
  const answered = new WeakSet();
  /** @param {Event} event */
  function noteAnswer({ target, type }) {
    const element = /** @type {HTMLScriptElement & HTMLLinkElement} */ (target);
    answered.add(element);
    if (type === "error" && element.matches?.(`${SHAPES_LAYOUT}, style`)) failed.add(element.src || element.href || `an @import of ${document.URL}`);
  }
  window.addEventListener("error", noteAnswer, true);

  // What a script adds once the page has loaded is not covered by the load event.
  /** @type {Element[]} */
  let early = [];
  window.addEventListener("load", () => {
    early = [...document.querySelectorAll(SHAPES_LAYOUT)];
    // An element's load event does not reach the window.
    document.addEventListener("load", noteAnswer, true);
  }, true);
  // The page that is asked for next is awaited too. A new window's blank document has no say.
  window.addEventListener("beforeunload", () => { if (document.URL !== "about:blank") begin(); });

  window.addEventListener("koder-traffic-question", () => {
    const added = [...document.querySelectorAll(SHAPES_LAYOUT)].filter((element) => !early.includes(element));
    const loading = added.filter((element) => !answered.has(element) && !element.matches("[disabled]")).length
      + [...document.images].filter((image) => !image.complete).length;
    const detail = stringify({ unseen: false, pending: pending + loading, started: started + added.length, failed: [...failed] });
    window.dispatchEvent(new Reply("koder-traffic-answer", { detail }));
  });
})();
