// Moves the page's clocks on when its timers are brought forward, since a script that debounces checks the time as it
// wakes. Until that first happens, it changes nothing.
(() => {
  const { apply, construct, getOwnPropertyDescriptor, defineProperty } = Reflect;
  let ahead = 0;

  /** @type {(owner: any, name: string, handler: ProxyHandler<any>) => void} */
  function wrap(owner, name, handler) {
    const property = /** @type {any} */ (getOwnPropertyDescriptor(owner, name));
    const part = property?.get ? "get" : "value";
    if (property) defineProperty(owner, name, { ...property, [part]: new Proxy(property[part], handler) });
  }

  function wrapClocks() {
    /** @type {ProxyHandler<any>} */
    const later = { apply: (original, self, args) => Number(apply(original, self, args)) + ahead };
    wrap(Performance.prototype, "now", later);
    wrap(Event.prototype, "timeStamp", later);
    wrap(Date, "now", later);
    wrap(window, "Date", { construct: (original, args, subclass) => construct(original, args.length ? args : [original.now()], subclass) });
    Date.prototype.constructor = Date;
    wrap(window, "requestAnimationFrame", {
      apply: (original, self, [callback]) => apply(original, self, [(/** @type {number} */ time) => callback(time + ahead)]),
    });
  }

  addEventListener("koder-advance-clock", (event) => {
    if (!ahead) wrapClocks();
    ahead += /** @type {CustomEvent} */ (event).detail;
  }, true);
})();
