// Runs beside the page's own scripts, before them, and notes which stylesheets and scripts are still to come and which
// have failed to load. The measuring script asks it through DOM events.
(() => {
  const { stringify } = JSON;
  const Reply = CustomEvent;
  const AFFECTS_LAYOUT = 'link[rel~="stylesheet" i][href], script[src]:not([nomodule]):is(:not([type]), [type=""], [type=module i], [type*=javascript i])';
  const resources = () => /** @type {(HTMLScriptElement & HTMLLinkElement)[]} */ ([...document.querySelectorAll(AFFECTS_LAYOUT)]);

  /** @type {Record<string, string>} */
  const failed = {};
  /** @type {WeakSet<EventTarget>} */
  const answered = new WeakSet();
  /** @param {Event} event */
  function noteAnswer({ target, type }) {
    const element = /** @type {HTMLScriptElement & HTMLLinkElement} */ (target);
    answered.add(element);
    if (type === "error" && element.matches?.(`${AFFECTS_LAYOUT}, style`)) {
      failed[element.src || element.href || `an @import of ${document.URL}`] = "missing, refused or of the wrong type";
    }
  }
  window.addEventListener("error", noteAnswer, true);

  // What a script adds once the page has loaded is not covered by the load event.
  /** @type {Element[]} */
  let early = [];
  function noteLoad() {
    early = resources();
    // An element's load event does not reach the window.
    document.addEventListener("load", noteAnswer, true);
  }
  window.addEventListener("load", noteLoad, true);
  if (window.koderCameLate) noteLoad();

  window.addEventListener("koder-resources-question", () => {
    const added = resources().filter((element) => !early.includes(element));
    // None is essential, since an element that the browser chooses not to fetch gets no event.
    const pending = added.filter((element) => !answered.has(element) && !element.matches("[disabled]")).map(({ src, href }) => ({ url: src || href, kind: "script" }));
    const detail = stringify({ unseen: window.koderCameLate === true, pending, started: added.length, failed });
    window.dispatchEvent(new Reply("koder-resources-answer", { detail }));
  }, true);
})();
