// Runs beside the page's own scripts, before them, and notes the timers and requests that they are waiting for, and
// what has gone wrong. Once it is told to, it also keeps them from sending data, or brings their timers forward.
(() => {
  const { apply } = Reflect;
  const { stringify, parse } = JSON;
  const [Reply, Address, sourceOf] = [CustomEvent, URL, Function.prototype.toString];
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const now = performance.now.bind(performance);
  const [startTimer, stopTimer] = [setTimeout.bind(window), clearTimeout.bind(window)];

  /** @type {(owner: any, name: string, call: (original: any, self: any, args: any[]) => unknown) => void} */
  const wrap = (owner, name, call) => { if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply: call }); };

  /** @type {Map<number, {key: string, delay: number, due: number, repeats: boolean, fire: () => void, standIn?: number}>} */
  const timers = new Map();
  /** @type {Map<number, number>} The period of each interval that is running. */
  const intervals = new Map();
  /** Counts the timers that have been set, but for polls. */
  let scheduled = 0;
  /** @type {Map<string, {count: number, time: number}>} What the timers of each kind have been waited for so far. */
  const firings = new Map();
  /** @type {Set<string>} */
  const repeating = new Set();
  /** Set while the callback of a repeating timer runs. What it starts is a poll. */
  let polling = false;

  /** @type {(callback: Function, repeats: boolean, first?: () => void) => Function} */
  const watched = (callback, repeats, first) => /** @this {unknown} @param {unknown[]} args */ function (...args) {
    first?.();
    polling = repeats;
    try {
      return apply(callback, this, args);
    } finally {
      polling = false;
    }
  };

  wrap(window, "setInterval", (original, self, [callback, ...rest]) => {
    const id = /** @type {number} */ (apply(original, self, [typeof callback === "function" ? watched(callback, true) : callback, ...rest]));
    intervals.set(id, Number(rest[0]) || 0);
    return id;
  });
  wrap(window, "setTimeout", (original, self, [callback, wait, ...rest]) => {
    if (typeof callback !== "function") return apply(original, self, [callback, wait, ...rest]);
    const delay = Number(wait) || 0;
    // A poll's delay may have some jitter.
    const key = `${Math.round(Math.log2(delay + 1))} ${String(apply(sourceOf, callback, [])).slice(0, 120)}`;
    const fired = firings.get(key) ?? { count: 0, time: 0 };
    // A mock API may use one timer for a few calls in a row, so a short one is not a poll at once.
    const repeats = polling || fired.count >= 3 || fired.time >= 1500;
    if (repeats && fired.count) repeating.add(key);
    if (!polling) scheduled++;
    const run = watched(callback, repeats, () => {
      timers.delete(id);
      // Timers that ran side by side count once.
      if ((firings.get(key)?.count ?? 0) === fired.count) firings.set(key, { count: fired.count + 1, time: fired.time + delay });
    });
    /** @type {number} */
    const id = apply(original, self, [run, wait, ...rest]);
    timers.set(id, { key, delay, due: now() + delay, repeats, fire: () => apply(run, window, rest) });
    return id;
  });
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (original, self, args) => {
      const id = Number(args[0]);
      stopTimer(timers.get(id)?.standIn);
      timers.delete(id);
      intervals.delete(id);
      return apply(original, self, args);
    });
  }

  /**
   * Lets time pass at once, for the timers and for clock.js.
   * @param {number} ms
   */
  function advance(ms) {
    apply(dispatch, window, [new Reply("koder-advance-clock", { detail: ms })]);
    for (const [id, timer] of [...timers].sort(([, a], [, b]) => a.due - b.due)) {
      stopTimer(timer.standIn ?? id);
      timer.due -= ms;
      timer.standIn = Number(startTimer(timer.fire, Math.ceil(Math.max(0, timer.due - now()))));
    }
  }

  /** @type {Set<{url: string}>} */
  const pending = new Set();
  /** @type {Map<string, number>} */
  const answerCounts = new Map();
  /** @type {Map<string, number>} The status of each request whose last try failed, or 0 if it got no answer. */
  const failed = new Map();
  let started = 0;
  let lastAnswerAt = -1;
  let restricted = false;
  let silenced = false;
  let refusedToLeave = false;

  /** @param {string} url */
  function hold(url) {
    const entry = { url };
    pending.add(entry);
    return () => { if (pending.delete(entry)) lastAnswerAt = now(); };
  }

  /**
   * @param {unknown} address
   * @param {unknown} body
   * @returns {((status?: number) => void) | undefined} Ends the request, unless it is a poll. An aborted one has no status.
   */
  function begin(address, body) {
    const url = Address.canParse(String(address), document.baseURI) ? new Address(String(address), document.baseURI).href : String(address);
    // A long number is there to get past the cache.
    const key = `${url.replace(/\d{10,}|0\.\d{6,}/g, "")} ${typeof body === "string" ? body.slice(0, 1000) : ""}`;
    if (polling || (answerCounts.get(key) ?? 0) >= 2) return undefined;
    started++;
    const [release, answered] = [hold(url), answerCounts.get(key) ?? 0];
    return (status) => {
      release();
      if (status === undefined) return;
      answerCounts.set(key, answered + 1);
      if (status === 0 || status >= 400) failed.set(url, status);
      else failed.delete(url);
    };
  }

  /** @param {unknown} method */
  const isRefused = (method) => restricted && !/^(?:GET|HEAD|OPTIONS)$/i.test(String(method ?? "GET"));

  /** @type {WeakSet<Response>} */
  const awaitedResponses = new WeakSet();
  wrap(window, "fetch", (original, self, args) => {
    const [input, options] = args;
    if (isRefused(options?.method ?? input?.method)) return Promise.reject(new DOMException("refused by koder-audit", "AbortError"));
    const end = !(options?.keepalive ?? input?.keepalive) && begin(input?.url ?? input, options?.body);
    /** @type {Promise<Response>} */
    const answer = apply(original, self, args);
    return !end ? answer : answer.then((response) => {
      awaitedResponses.add(response);
      end(response.type.startsWith("opaque") ? 200 : response.status);
      return response;
    }, (error) => {
      end((options?.signal ?? input?.signal)?.aborted && error?.name !== "TimeoutError" ? undefined : 0);
      throw error;
    });
  });
  for (const name of ["json", "text", "blob", "arrayBuffer"]) {
    wrap(Response.prototype, name, (original, response, args) => {
      const body = /** @type {Promise<unknown>} */ (apply(original, response, args));
      return awaitedResponses.has(response) ? body.finally(hold(response.url)) : body;
    });
  }
  // A body that is read piece by piece is awaited, unless it is a stream of events.
  wrap(window.ReadableStreamDefaultReader?.prototype, "read", (original, reader, args) => {
    const piece = /** @type {Promise<unknown>} */ (apply(original, reader, args));
    return streamed.has(reader) ? piece.finally(hold(streamed.get(reader) ?? "")) : piece;
  });
  /** @type {WeakMap<object, string>} The URL for a response's body, and for its reader. */
  const streamed = new WeakMap();
  const bodyProperty = /** @type {any} */ (Reflect.getOwnPropertyDescriptor(Response.prototype, "body"));
  wrap(bodyProperty, "get", (original, response) => {
    const body = /** @type {ReadableStream | null} */ (apply(original, response, []));
    if (body && awaitedResponses.has(response) && !/event-stream|ndjson/.test(response.headers.get("content-type"))) streamed.set(body, response.url);
    return body;
  });
  Reflect.defineProperty(Response.prototype, "body", bodyProperty);
  wrap(ReadableStream.prototype, "getReader", (original, stream, args) => {
    const reader = /** @type {object} */ (apply(original, stream, args));
    if (streamed.has(stream)) streamed.set(reader, streamed.get(stream) ?? "");
    return reader;
  });

  /** A page that never stops using its database must still become ready. */
  let databaseUsesLeft = 200;
  const holdDatabase = () => (polling || databaseUsesLeft-- <= 0 ? () => {} : hold("IndexedDB"));
  /** @type {(original: any, self: any, args: any[]) => unknown} */
  const awaitDatabase = (original, self, args) => {
    const [work, release] = [apply(original, self, args), holdDatabase()];
    // The events of a transaction's requests bubble up to it.
    for (const type of work instanceof IDBTransaction ? ["complete", "abort"] : ["success", "error", "blocked"]) apply(listen, work, [type, release]);
    return work;
  };
  wrap(window.IDBFactory?.prototype, "open", awaitDatabase);
  wrap(window.IDBDatabase?.prototype, "transaction", awaitDatabase);
  wrap(window.IDBFactory?.prototype, "databases", (original, self, args) => /** @type {Promise<unknown>} */ (apply(original, self, args)).finally(holdDatabase()));

  /** @type {WeakMap<XMLHttpRequest, unknown[]>} */
  const opened = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (original, request, args) => {
    opened.set(request, args);
    return apply(original, request, args);
  });
  wrap(XMLHttpRequest.prototype, "send", (original, request, args) => {
    const [method, address] = opened.get(request) ?? [];
    if (isRefused(method)) return;
    apply(original, request, args);
    const end = request.readyState !== request.DONE && begin(address, args[0]);
    if (!end) return;
    for (const type of ["load", "error", "timeout", "abort"]) {
      apply(listen, request, [type, () => end(type === "abort" ? undefined : request.status), { once: true }]);
    }
  });
  wrap(Navigator.prototype, "sendBeacon", (original, self, args) => restricted || apply(original, self, args));
  wrap(WebSocket.prototype, "send", (original, socket, args) => (silenced ? undefined : apply(original, socket, args)));
  wrap(HTMLFormElement.prototype, "submit", (original, form, args) => {
    if (restricted) refusedToLeave = true;
    else apply(original, form, args);
  });

  const MAX_ERRORS = 3;
  /** @type {Set<string>[]} */
  const [uncaught, logged] = [new Set(), new Set()];
  /** @type {(list: Set<string>, error: any) => void} */
  function noteError(list, error) {
    const message = typeof error?.message === "string" ? `${error.name ?? "Error"}: ${error.message}` : typeof error === "object" ? "a value that is not an Error" : String(error);
    // An aborted request or a skipped ResizeObserver notification is not a bug.
    if (list.size >= MAX_ERRORS || /^AbortError|ResizeObserver loop/.test(message)) return;
    const [line] = message.split("\n");
    // By the ellipsis, a secret that is cut short is still recognised.
    list.add(line.length > 300 ? `${line.slice(0, 300)}…` : line);
  }
  apply(listen, window, ["error", (/** @type {ErrorEvent} */ { error, message }) => message && noteError(uncaught, error ?? message)]);
  apply(listen, window, ["unhandledrejection", (/** @type {PromiseRejectionEvent} */ { reason }) => noteError(uncaught, reason)]);
  wrap(console, "error", (original, self, args) => {
    // A logger may wrap the error in an object, or write its stack.
    const fieldsOf = (/** @type {any} */ each) => (each && Object.getPrototypeOf(each) === Object.prototype ? Object.values(Object.getOwnPropertyDescriptors(each)).map(({ value }) => value) : []);
    for (const each of [...args, ...args.flatMap(fieldsOf)]) {
      const error = typeof each === "string" ? /\b\w*Error: .+/.exec(each)?.[0] : each instanceof window.Error && each;
      if (error) noteError(logged, error);
    }
    return apply(original, self, args);
  });

  apply(listen, window, ["koder-activity-question", (/** @type {CustomEvent} */ { detail }) => {
    const commands = parse(detail);
    restricted ||= commands.restrict === true;
    silenced ||= commands.silence === true;
    if (commands.advance > 0) advance(commands.advance);
    apply(dispatch, window, [new Reply("koder-activity-answer", { detail: stringify({
      sensed: true, timers: [...timers.values()], repeating: [...repeating], requests: [...pending], started, lastAnswerAt,
      fired: [...firings.keys()], intervals: [...intervals.values()], scheduled,
      failed: [...failed], uncaught: [...uncaught], logged: [...logged], refusedToLeave,
    }) })]);
  }, true]);
})();
