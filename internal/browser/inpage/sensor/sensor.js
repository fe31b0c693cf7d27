// Runs beside the page's own scripts, before them, and notes what they ask of the browser. That tells the
// renderer whether the page could look different if loaded at another size, and whether more is still to come.
// It changes no answer that the page gets. The measuring script asks it through DOM events, which cross worlds.
(() => {
  const { apply, construct, getOwnPropertyDescriptor, defineProperty } = Reflect;
  const { stringify } = JSON;
  const Reply = CustomEvent;
  const dispatch = EventTarget.prototype.dispatchEvent;
  const listen = EventTarget.prototype.addEventListener;

  const WIDTH = 1;
  const ANYTHING = 2;
  let knows = 0;
  let readsSize = false;
  let frames = 0;
  let asksPointer = false;
  let stores = false;
  let unpredictable = false;
  let external = false;
  let observesViewport = false;
  /** @type {Set<string>} */
  const widthQueries = new Set();

  /**
   * Calls `note` after each use of a method, getter or constructor.
   * @param {any} owner
   * @param {string} names
   * @param {(self: any, args: any[], result: any) => void} note
   * @param {"get" | "set"} accessor
   */
  function watch(owner, names, note, accessor = "get") {
    proxyEach(owner, names, {
      apply(original, self, args) {
        const result = apply(original, self, args);
        note(self, args, result);
        return result;
      },
      construct(original, args, subclass) {
        note(undefined, args, undefined);
        return construct(original, args, subclass);
      },
    }, accessor);
  }

  const learnsWidth = () => { [knows, readsSize] = [knows || WIDTH, true]; };
  const learnsHeight = () => { [knows, readsSize] = [ANYTHING, true]; };
  const learnsAnything = () => { knows = ANYTHING; };
  watch(window, "innerWidth outerWidth", learnsWidth);
  watch(Screen.prototype, "width availWidth orientation height availHeight", learnsWidth);
  watch(window, "innerHeight outerHeight visualViewport", learnsHeight);
  watch(window, "getComputedStyle ResizeObserver IntersectionObserver scrollTo scrollBy scroll", learnsAnything);
  watch(window, "onresize onscroll", learnsAnything, "set");
  watch(window, "matchMedia", (_, [query]) => {
    asksPointer ||= /hover|pointer/i.test(query);
    if (/width/i.test(query)) widthQueries.add(String(query));
    if (/height|orientation|aspect|\dv/i.test(query)) learnsHeight();
    else if (/width/i.test(query)) learnsWidth();
  });
  watch(Element.prototype, "clientWidth", (element) => (element === document.documentElement ? learnsWidth() : learnsAnything()));
  watch(Element.prototype, "clientHeight", (element) => (element === document.documentElement ? learnsHeight() : learnsAnything()));
  watch(Element.prototype, "getBoundingClientRect getClientRects scrollWidth scrollHeight computedStyleMap checkVisibility scrollIntoView scrollTo scrollBy scroll", learnsAnything);
  watch(Element.prototype, "scrollTop scrollLeft", learnsAnything, "set");
  watch(HTMLElement.prototype, "offsetWidth offsetHeight offsetTop offsetLeft offsetParent", learnsAnything);
  watch(HTMLImageElement.prototype, "width height x y", learnsAnything);
  watch(Range.prototype, "getBoundingClientRect getClientRects", learnsAnything);
  watch(Document.prototype, "elementFromPoint elementsFromPoint", learnsAnything);
  watch(SVGGraphicsElement.prototype, "getBBox getCTM getScreenCTM", learnsAnything);

  const usesStorage = () => { stores = true; };
  watch(window, "localStorage sessionStorage indexedDB caches cookieStore name", usesStorage);
  watch(Document.prototype, "cookie", usesStorage);

  watch(window, "requestAnimationFrame", () => frames++);
  // React renders in slices, each of which it starts with a message.
  watch(MessagePort.prototype, "postMessage", () => frames++);
  watch(window, "MessageChannel scheduler", () => { unpredictable = true; });
  watch(window, "IntersectionObserver", () => { observesViewport = true; });
  const markExternal = () => { unpredictable = external = true; };
  watch(window, "setInterval requestIdleCallback postMessage BroadcastChannel Worker SharedWorker WebSocket EventSource FileReader createImageBitmap indexedDB caches", markExternal);
  watch(window.WebAssembly, "compile compileStreaming instantiate instantiateStreaming", markExternal);
  watch(Navigator.prototype, "serviceWorker storage locks permissions geolocation", markExternal);
  watch(Crypto.prototype, "subtle", markExternal);
  watch(HTMLImageElement.prototype, "decode", markExternal);
  watch(AbortSignal, "timeout", markExternal);

  // A finite animation is forgotten once it ends, so the measuring script must be notified now.
  watch(Element.prototype, "animate", (element) => apply(dispatch, element, [new Reply("koder-animate", { composed: true })]));

  let readsDevice = false;
  const learnsDevice = () => { readsDevice = true; };
  watch(Navigator.prototype, "userAgent userAgentData appVersion platform", learnsDevice);
  watch(window, "devicePixelRatio orientation", learnsDevice);
  for (const input of [window.Touch, MouseEvent, WheelEvent]) {
    watch(input?.prototype, "clientX clientY pageX pageY screenX screenY offsetX offsetY layerX layerY x y deltaX deltaY wheelDelta wheelDeltaX wheelDeltaY target", learnsDevice);
  }
  watch(Event.prototype, "target srcElement composedPath", (event) => event instanceof UIEvent && learnsDevice());

  const INPUT = ["wheel", "mousewheel", "touchstart", "touchmove", "pointerdown", "pointermove"];
  /** @type {WeakMap<EventTarget, number>} */
  const inputListeners = new WeakMap();
  let listenerCount = 0;
  /** @type {WeakSet<EventTarget>[]} */
  const [mouseListeners, touchListeners, wheelListeners, scrollListeners] = [new WeakSet(), new WeakSet(), new WeakSet(), new WeakSet()];
  watch(EventTarget.prototype, "addEventListener", (self, [type, , options]) => {
    const target = self ?? window;
    const isPage = target === window || target === document;
    if (type === "resize" || type === "orientationchange" || (type === "scroll" && isPage)) learnsAnything();
    if (type === "mousedown" || type === "pointerdown") mouseListeners.add(target);
    if (type === "touchmove" && !isPage) touchListeners.add(target);
    if (type === "wheel") wheelListeners.add(target);
    // React listens to every scroller in this way, whether or not the app does.
    if (type === "scroll" && (isPage || !(options === true || options?.capture))) scrollListeners.add(target);
    if (type === "message") markExternal();
    if (INPUT.includes(type)) inputListeners.set(target, ++listenerCount);
  });

  /** @param {any} target */
  function listenerOn(target) {
    if (!inputListeners.has(target) && INPUT.some((type) => target[`on${type}`])) inputListeners.set(target, ++listenerCount);
    return inputListeners.get(target);
  }

  // Closed shadow roots are made open for the measuring script, and still read as closed to the page.
  const closedHosts = new WeakSet();
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(original, host, [options]) {
      if (options?.mode !== "closed") return apply(original, host, [options]);
      const root = apply(original, host, [{ ...options, mode: "open" }]);
      closedHosts.add(host);
      return defineProperty(root, "mode", { value: "closed" }) && root;
    },
  });
  const shadowRoot = /** @type {any} */ (getOwnPropertyDescriptor(Element.prototype, "shadowRoot"));
  shadowRoot.get = new Proxy(shadowRoot.get, { apply: (original, host) => (closedHosts.has(host) ? null : apply(original, host, [])) });
  // Where there is one world for both, hiding them from the page would hide them from the measuring script.
  if (!("koderSharesWorld" in window)) defineProperty(Element.prototype, "shadowRoot", shadowRoot);

  /** @param {Event} question */
  function answer(question) {
    const path = /** @type {any[]} */ (question.composedPath());
    const listeners = path.map(listenerOn).filter(Boolean).join();
    const listensForMouse = path.some((target) => mouseListeners.has(target) || target.onmousedown || target.onpointerdown);
    const needsFinger = path.some((target) => touchListeners.has(target) && !mouseListeners.has(target) && !wheelListeners.has(target));
    const watchesScroll = observesViewport || path.some((target) => scrollListeners.has(target) || target.onscroll);
    const detail = stringify({ knows, readsSize, stores, asksPointer, widthQueries: [...widthQueries], frames, unpredictable, external, listeners, listensForMouse, needsFinger, watchesScroll, readsDevice });
    apply(dispatch, window, [new Reply("koder-answer", { detail })]);
  }
  apply(listen, window, ["koder-question", answer, true]);
})();
