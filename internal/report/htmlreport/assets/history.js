// Keeps the filters and the place in the address, as in #PROBLEM?page=menu.html, and in the browser's history.
// Only the fragment is used, since a page that was opened from a file may change no other part of its address.

/**
 * @typedef {{id: string, choice: FilterChoice}} ReportAddress
 * @typedef {{id: string, top: number, scrollY: number, gridTop: number}} ReportPlace
 *   The element's top edge is `top` px below the top of the window. `scrollY` serves if a new run has removed the element.
 */

/** @type {(hash: string) => ReportAddress} */
function parseAddress(hash) {
  const [id, ...query] = hash.slice(1).split("?");
  return { id: id.toLowerCase(), choice: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/** @type {(address: ReportAddress) => string} */
function formatAddress({ id, choice }) {
  const query = new URLSearchParams(Object.entries(choice).filter(([, value]) => value)).toString().replaceAll("%2F", "/");
  return `#${id}${query && "?"}${query}`;
}

/** @type {(id: string) => HTMLElement | undefined} */
const findLinked = (id) => document.getElementById(id) ?? queryAll("[data-aliases]").find(({ dataset }) => id && dataset.aliases?.split(" ").includes(id));

/** @param {HTMLElement} element */
function startsInView(element) {
  const { top, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && top < innerHeight;
}

/** The problem that is being read, or else its section. It is undefined at the top of the report. */
function findCurrent() {
  if (scrollY === 0) return undefined;
  const reached = queryAll("section:not([hidden]), [data-aliases]:not([hidden])").filter((element) => element.getBoundingClientRect().top < innerHeight / 3);
  return reached.find((element) => element.getBoundingClientRect().top >= 0) ?? reached.at(-1);
}

class ReportHistory {
  /** @type {Record<string, ReportPlace>} the place of each history entry, by the key that is its state */
  places = {};
  key = "";
  /** The key of the entry that the current search made. Further letters replace it. */
  searchKey = "";
  addressTimer = 0;
  notice = queryAll(".notice")[0];
  grid = queryAll(".grid").at(0);
  storageKey = `koder-report:${location.pathname}`;

  /** @param {ReportFilters} filters */
  constructor(filters) {
    this.filters = filters;
  }

  start() {
    // The browser would restore the scroll position before the filters have set the page's height.
    history.scrollRestoration = "manual";
    ignoreRefusal(() => (this.places = JSON.parse(sessionStorage.getItem(this.storageKey) ?? "{}")));
    this.arrive();
    addEventListener("popstate", () => this.arrive());
    addEventListener("pagehide", () => {
      this.notePlace();
      ignoreRefusal(() => sessionStorage.setItem(this.storageKey, JSON.stringify(this.places)));
    });
    addEventListener("scroll", () => this.scrolled(), { capture: true, passive: true });
    this.enableLinks();
    this.enableForm();
  }

  /** Shows the history entry that the browser has gone to. */
  arrive() {
    clearTimeout(this.addressTimer);
    this.key = typeof history.state === "string" ? history.state : newHistoryKey();
    this.show(parseAddress(location.hash), this.places[this.key]);
  }

  /**
   * @param {ReportAddress} address
   * @param {ReportPlace} [place] where the reader was, if this is a return
   */
  show({ id, choice }, place) {
    const missing = this.filters.choose(choice);
    const element = findLinked(id);
    if (element?.closest("[hidden]") && !place) this.filters.choose({});
    const gone = id !== "" && !element;
    this.notice.textContent = [
      gone && "The problem in this link is not in this report. It may have been fixed, or its page may not have been audited.",
      missing.length > 0 && `This report does not have ${missing.join(" or ")}, so that filter is off.`,
    ].filter(Boolean).join(" ");
    this.notice.hidden = !this.notice.textContent;
    (element ?? queryAll("section")[0]).before(this.notice);
    for (const each of queryAll(".linked")) each.classList.remove("linked");
    element?.classList.add("linked");
    if (place) {
      this.restore(place);
    } else if (element) {
      (this.notice.hidden ? element : this.notice).scrollIntoView();
      element.focus({ preventScroll: true });
    } else {
      scrollTo(0, 0);
    }
    this.notePlace();
    this.writeAddress("replaceState", gone && !place ? id : undefined);
  }

  /** @param {ReportPlace} place */
  restore({ id, top, scrollY: y, gridTop }) {
    const element = findLinked(id);
    scrollTo(0, element?.offsetHeight ? scrollY + element.getBoundingClientRect().top - top : y);
    this.grid?.scrollTo(0, gridTop);
  }

  notePlace() {
    const element = findCurrent();
    this.places[this.key] = { id: element?.id ?? "", top: element?.getBoundingClientRect().top ?? 0, scrollY, gridTop: this.grid?.scrollTop ?? 0 };
  }

  scrolled() {
    this.notePlace();
    // Browsers limit how often the address may change.
    clearTimeout(this.addressTimer);
    this.addressTimer = window.setTimeout(() => this.writeAddress("replaceState"), 200);
  }

  /**
   * @param {"pushState" | "replaceState"} method
   * @param {string} [id]
   */
  writeAddress(method, id = this.currentId()) {
    const hash = formatAddress({ id, choice: this.filters.choice });
    ignoreRefusal(() => history[method](this.key, "", hash === "#" ? location.href.split("#")[0] : hash));
  }

  currentId() {
    // A link cannot always scroll its element to the top of the window.
    return (queryAll(".linked:is(section, [data-aliases])").find(startsInView) ?? findCurrent())?.id ?? "";
  }

  /**
   * Starts a history entry, and leaves the one before it with its place.
   * @param {ReportAddress} address
   */
  push(address) {
    clearTimeout(this.addressTimer);
    this.notePlace();
    this.key = newHistoryKey();
    ignoreRefusal(() => history.pushState(this.key, "", formatAddress(address)));
  }

  enableLinks() {
    for (const link of queryAll(".grid a, .tile")) {
      // Failures stand above the filters, and may be all that there is to see of a page.
      const section = link.closest("tr")?.querySelector(".failed") ? "failures" : link.matches(".tile") ? link.getAttribute("href")?.slice(1) : "problems";
      link.setAttribute("href", formatAddress({ id: section ?? "", choice: choiceOfLink(link) }));
    }
    for (const link of queryAll(".pages a")) {
      link.setAttribute("href", formatAddress({ id: link.closest(".entry")?.id ?? "", choice: { page: link.dataset.page ?? "" } }));
    }
    document.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      const address = parseAddress(link.getAttribute("href") ?? "");
      if (link.matches(".permalink")) address.choice = this.filters.choice;
      this.writeAddress("replaceState");
      this.push(address);
      this.show(address);
    });
  }

  enableForm() {
    const { filters } = this;
    /** @param {boolean} typed */
    const changed = (typed) => {
      const address = { id: "problems", choice: filters.choice };
      if (!typed || this.searchKey !== this.key) this.push(address);
      this.searchKey = typed ? this.key : "";
      // Failures above the filters may come and go, and the filters must stay under the pointer.
      const { top } = queryAll("#problems")[0].getBoundingClientRect();
      filters.apply();
      for (const each of queryAll(".linked")) each.classList.remove("linked");
      this.restore({ ...this.places[this.key], id: "problems", top, gridTop: this.grid?.scrollTop ?? 0 });
      this.notePlace();
      this.writeAddress("replaceState");
    };
    filters.form?.addEventListener("input", ({ target }) => changed(target instanceof HTMLInputElement));
    filters.form?.addEventListener("submit", (event) => event.preventDefault());
    filters.form?.addEventListener("reset", () => {
      for (const field of filters.fields) field.value = "";
      changed(false);
      filters.fields[0].focus({ preventScroll: true });
    });
  }
}

const newHistoryKey = () => Math.random().toString(36).slice(2);

/**
 * A CI system may show the report in a sandbox, which has no storage and may have no history.
 * @param {() => unknown} action
 */
function ignoreRefusal(action) {
  try {
    action();
  } catch {
    // The report still works, and only forgets its place.
  }
}
