// Adds filters, arrow keys and enlarged pictures to a report that can be read without them.
"use strict";

(() => {
  /**
   * An empty list of pages or cells stands for all of them. A cell is a viewport, a state and a variant.
   * @typedef {{pages: string[], cells: [string, string, string][]}} Place
   * @typedef {{severity: string, category: string, rule: string, wcag?: string[], places: Place[]}} Facts
   * @typedef {Record<string, string>} Choice
   */

  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

  /** @type {(facts: Facts, choice: Choice) => boolean} */
  function matches(facts, choice) {
    /** @type {(name: string, value: string) => boolean} */
    const allows = (name, value) => !choice[name] || choice[name] === value;
    return allows("severity", facts.severity) && allows("category", facts.category) && allows("rule", facts.rule) &&
      (facts.wcag ?? [""]).some((criterion) => allows("wcag", criterion)) &&
      facts.places.some(({ pages, cells }) =>
        (pages.length === 0 || pages.some((page) => allows("page", page))) &&
        (cells.length === 0 || cells.some(([viewport, state, variant]) => allows("viewport", viewport) && allows("state", state) && allows("variant", variant))));
  }

  /** @type {(link: HTMLElement) => Choice} */
  const choiceOf = (link) => ({
    severity: link.dataset.severity ?? "", viewport: link.dataset.viewport ?? "", variant: link.dataset.variant ?? "",
    page: link.closest("tr")?.dataset.page ?? "",
  });

  /** @param {HTMLFormElement} form */
  function enableFilters(form) {
    const fields = /** @type {HTMLInputElement[]} */ (all("input, select", form));
    const [status, clear, findings] = [all("[role=status]", form)[0], all("[type=reset]", form)[0], all("#findings")[0]];
    const entries = all(".entry").map((element) => ({
      element, facts: /** @type {Facts} */ (JSON.parse(element.dataset.facts ?? "")), text: element.textContent.toLowerCase(),
    }));

    function apply() {
      const choice = Object.fromEntries(fields.map((field) => [field.name, field.value]));
      const words = choice.text.toLowerCase().split(/\s+/);
      const filtered = fields.some((field) => field.value);
      for (const { element, facts, text } of entries) element.hidden = !matches(facts, choice) || !words.every((word) => text.includes(word));
      for (const field of fields) field.classList.toggle("set", field.value !== "");
      for (const section of all(".listing")) {
        const [shown, total] = [all(".entry:not([hidden])", section).length, all(".entry", section).length];
        all(".number", section)[0].textContent = filtered ? `${shown} of ${total}` : `${total}`;
        section.hidden = shown === 0 && section !== findings;
      }
      for (const link of all(".grid a")) {
        const { page, viewport, variant } = choiceOf(link);
        link.ariaCurrent = page === choice.page && viewport === choice.viewport && variant === choice.variant ? "true" : null;
      }
      const shown = entries.filter(({ element }) => !element.hidden).length;
      status.textContent = !filtered ? "" : shown ? `Showing ${shown} of ${entries.length} entries.` : "Nothing matches these filters.";
      clear.hidden = !filtered;
    }

    /** @param {Choice} choice */
    function choose(choice) {
      for (const field of fields) field.value = choice[field.name] ?? "";
      apply();
    }

    form.addEventListener("input", apply);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("reset", () => {
      choose({});
      fields[0].focus();
    });
    document.addEventListener("click", (event) => {
      const link = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".grid a, .tile"));
      if (!link) return;
      event.preventDefault();
      choose(choiceOf(link));
      // Failures stand above the filters, and may be all that there is to see.
      const failures = all("#failures:not([hidden])")[0];
      const start = failures && !all("#findings .entry:not([hidden])").length ? failures : findings;
      start.scrollIntoView();
      findings.focus({ preventScroll: true });
    });
    form.hidden = false;
  }

  /**
   * Makes the grid one stop for Tab, however many pages it has.
   * @param {HTMLElement} grid
   */
  function enableArrows(grid) {
    const rows = all("tbody tr", grid).map((row) => all("th, td", row).map((cell) => cell.querySelector("a")));
    const links = all("a", grid);
    if (links.length === 0) return;
    let current = links[0];
    for (const each of [grid, ...links.slice(1)]) each.tabIndex = -1;
    grid.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLAnchorElement)) return;
      current.tabIndex = -1;
      current = target;
      current.tabIndex = 0;
    });
    grid.addEventListener("keydown", (event) => {
      const row = rows.findIndex((cells) => cells.some((link) => link === current));
      const column = rows[row].findIndex((link) => link === current);
      /** @type {(cells: (HTMLElement | null)[]) => HTMLElement | null} */
      const inColumn = (cells) => cells[column] ?? cells[0];
      /** @type {Record<string, (HTMLElement | null)[] | undefined>} */
      const ahead = {
        ArrowRight: rows[row].slice(column + 1), ArrowLeft: rows[row].slice(0, column).reverse(),
        ArrowDown: rows.slice(row + 1).map(inColumn), ArrowUp: rows.slice(0, row).reverse().map(inColumn),
        Home: links, End: links.slice(-1),
      };
      const next = ahead[event.key]?.find(Boolean);
      if (!next || event.altKey || event.metaKey) return;
      event.preventDefault();
      next.focus();
    });
  }

  /** @param {HTMLDialogElement} dialog */
  function enableEnlarging(dialog) {
    for (const picture of all("figure img")) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "enlarge", title: "Enlarge" });
      picture.replaceWith(button);
      button.append(picture);
      button.addEventListener("click", () => {
        dialog.querySelector("img")?.remove();
        dialog.append(picture.cloneNode());
        dialog.showModal();
      });
    }
    dialog.addEventListener("click", () => dialog.close());
  }

  for (const form of all(".filters")) enableFilters(/** @type {HTMLFormElement} */ (form));
  for (const grid of all(".grid")) enableArrows(grid);
  for (const dialog of all("dialog")) enableEnlarging(/** @type {HTMLDialogElement} */ (dialog));
})();
