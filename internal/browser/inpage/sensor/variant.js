// Runs beside the page's own scripts, before them, in a variant that changes the page. They then measure the page as the
// variant has it, and read their own texts as they wrote them.
(() => {
  const { apply } = Reflect;
  const Signal = Event;
  const dispatch = EventTarget.prototype.dispatchEvent;

  /** @type {(owner: any, names: string, call: (original: any, self: any, args: any[]) => unknown) => void} */
  const wrap = (owner, names, call) => proxyEach(owner, names, { apply: call });

  // A script may measure what it has just rendered, before any observer has heard of it.
  /** @type {(original: any, self: any, args: any[]) => unknown} */
  function afterCatchingUp(original, self, args) {
    apply(dispatch, window, [new Signal("koder-measuring")]);
    return apply(original, self, args);
  }
  wrap(window, "getComputedStyle", afterCatchingUp);
  wrap(Element.prototype, "getBoundingClientRect getClientRects clientWidth clientHeight scrollWidth scrollHeight", afterCatchingUp);
  wrap(HTMLElement.prototype, "offsetWidth offsetHeight offsetTop offsetLeft", afterCatchingUp);
  wrap(Range.prototype, "getBoundingClientRect getClientRects", afterCatchingUp);
  wrap(SVGGraphicsElement.prototype, "getBBox", afterCatchingUp);
  wrap(SVGTextContentElement.prototype, "getComputedTextLength", afterCatchingUp);

  // No observer hears of a new shadow root.
  wrap(Element.prototype, "attachShadow", (original, host, args) => {
    const root = apply(original, host, args);
    apply(dispatch, host, [new Signal("koder-shadow", { composed: true })]);
    return root;
  });

  // Hydration would fail on a text that differs from the server's. The pattern is FILLER of page/long_text.js.
  /** @type {(original: any, self: any, args: any[]) => unknown} */
  function withoutFiller(original, self, args) {
    const text = apply(original, self, args);
    return typeof text === "string" ? text.replace(/\u2063\u2064[^\u2063]*(?:\u2063|$)/g, "") : text;
  }
  wrap(Node.prototype, "nodeValue textContent", withoutFiller);
  wrap(CharacterData.prototype, "data", withoutFiller);
  wrap(Text.prototype, "wholeText", withoutFiller);
  wrap(Element.prototype, "innerHTML outerHTML", withoutFiller);
  wrap(ShadowRoot.prototype, "innerHTML", withoutFiller);
  wrap(HTMLElement.prototype, "innerText", withoutFiller);
  wrap(HTMLOptionElement.prototype, "text label", withoutFiller);
})();
