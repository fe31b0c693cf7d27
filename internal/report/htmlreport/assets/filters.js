// The filters, which hide entries and choose the page whose figures and picture each entry shows.
"use strict";

/**
 * An empty page, or an empty list of cells, stands for all of them. A cell is a viewport, a state and a variant.
 * @typedef {{category: string, rule: string, wcag?: string[], cells: [string, string, string][], pages: string[]}} FindingFacts
 * @typedef {{severity: string, findings: FindingFacts[]}} ReportFacts
 * @typedef {Record<string, string>} FilterChoice
 */

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const queryAll = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(link: HTMLElement) => FilterChoice} */
const choiceOfLink = (link) => ({
  page: link.closest("tr")?.dataset.page ?? "", viewport: link.dataset.viewport ?? "", variant: link.dataset.variant ?? "",
  severity: link.dataset.severity ?? "",
});

class ReportEntry {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.facts = /** @type {ReportFacts} */ (JSON.parse(element.dataset.facts ?? ""));
    this.view = queryAll(".view", element)[0];
    const others = [...element.querySelectorAll("template")].map(({ content }) => queryAll(".view", content)[0]);
    this.views = new Map([this.view, ...others].map((view) => [view.dataset.page, view]));
  }

  /**
   * Shows the first page on which the entry matches, or hides the entry if there is none.
   * @param {FilterChoice} choice
   */
  filter(choice) {
    /** @type {(name: string, value: string) => boolean} */
    const allows = (name, value) => !choice[name] || choice[name] === value;
    const words = (choice.text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    /** @type {(page: string) => boolean} */
    const hasWords = (page) => words.every((word) => `${this.element.id} ${page} ${this.views.get(page)?.textContent}`.toLowerCase().includes(word));
    const page = this.facts.findings
      .filter(({ category, rule, wcag = [""], cells }) =>
        allows("severity", this.facts.severity) && allows("category", category) && allows("rule", rule) &&
        wcag.some((criterion) => allows("wcag", criterion)) &&
        (cells.length === 0 || cells.some(([viewport, state, variant]) => allows("viewport", viewport) && allows("state", state) && allows("variant", variant))))
      .flatMap(({ pages }) => pages)
      .find((page) => (page === "" || allows("page", page)) && hasWords(page));
    const view = this.views.get(page);
    this.element.hidden = !view;
    if (view && view !== this.view) {
      this.view.replaceWith(view);
      this.view = view;
    }
    for (const link of queryAll(".pages a", this.element)) link.ariaCurrent = link.dataset.page === page ? "true" : null;
  }
}

class ReportFilters {
  // A report with no entries has no form.
  form = queryAll(".filters").at(0);
  fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (queryAll(".filters :is(input, select)"));
  entries = queryAll(".entry").map((element) => new ReportEntry(element));

  /** @returns {FilterChoice} */
  get choice() {
    return Object.fromEntries(this.fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  }

  /**
   * @param {FilterChoice} choice
   * @returns {string[]} the parts of the choice that this report does not have
   */
  choose(choice) {
    const missing = [];
    for (const field of this.fields) {
      const wanted = choice[field.name] ?? "";
      field.value = field instanceof HTMLSelectElement ? optionFor(field, wanted) : wanted;
      if (wanted && !field.value) missing.push(`the ${field.name} “${wanted}”`);
    }
    this.apply();
    return missing;
  }

  apply() {
    if (!this.form) return;
    const { choice, entries } = this;
    const filtered = Object.keys(choice).length > 0;
    for (const entry of entries) entry.filter(choice);
    for (const field of this.fields) field.classList.toggle("set", field.value !== "");
    const pageLabel = queryAll("[name=page] :checked", this.form)[0].textContent;
    for (const section of queryAll(".listing")) {
      const [shown, total] = [queryAll(".entry:not([hidden])", section).length, queryAll(".entry", section).length];
      queryAll(".number", section)[0].textContent = filtered ? `${shown} of ${total}` : `${total}`;
      queryAll(".chosen-page", section)[0].textContent = choice.page ? `on ${pageLabel}` : "";
      section.hidden = shown === 0 && section.id !== "problems";
    }
    for (const link of queryAll(".grid a")) {
      const own = choiceOfLink(link);
      link.ariaCurrent = ["page", "viewport", "variant"].every((name) => own[name] === (choice[name] ?? "")) ? "true" : null;
    }
    const shown = entries.filter(({ element }) => !element.hidden).length;
    queryAll("[role=status]", this.form)[0].textContent = !filtered ? "" : shown ? `Showing ${shown} of ${entries.length} entries.` : "Nothing matches these filters.";
    queryAll("[type=reset]", this.form)[0].hidden = !filtered;
    this.form.hidden = false;
  }
}

/**
 * A page's name lacks the start that all pages share, so it may be longer or shorter in a report of other pages.
 * @type {(select: HTMLSelectElement, wanted: string) => string}
 */
function optionFor(select, wanted) {
  const values = [...select.options].map(({ value }) => value);
  if (values.includes(wanted)) return wanted;
  const alike = values.filter((value) => select.name === "page" && value && (value.endsWith(`/${wanted}`) || wanted.endsWith(`/${value}`)));
  return alike.length === 1 ? alike[0] : "";
}
