// Moves the page's clocks on when its timers are brought forward, since a script that debounces checks the time as it
// wakes. Until that first happens, it changes nothing.
(() => {
  const { apply, construct } = Reflect;
  let ahead = 0;

  function wrapClocks() {
    /** @type {ProxyHandler<any>} */
    const later = { apply: (original, self, args) => Number(apply(original, self, args)) + ahead };
    proxyEach(Performance.prototype, "now", later);
    proxyEach(Event.prototype, "timeStamp", later);
    proxyEach(Date, "now", later);
    proxyEach(window, "Date", { construct: (original, args, subclass) => construct(original, args.length ? args : [original.now()], subclass) });
    Date.prototype.constructor = Date;
    proxyEach(window, "requestAnimationFrame", {
      apply: (original, self, [callback]) => apply(original, self, [(/** @type {number} */ time) => callback(time + ahead)]),
    });
  }

  addEventListener("koder-advance-clock", (event) => {
    if (!ahead) wrapClocks();
    ahead += /** @type {CustomEvent} */ (event).detail;
  }, true);
})();
