// A driver that operates ODS's React components, and reads its answers from what they draw.
import { fireEvent } from "@testing-library/react";
import { vi } from "vitest";
import { actionsOf, cardsOf, fieldsOf, listView, plotOf, rowsOf, snapshots } from "./read.js";
import { components, descendants, elementOf, keyed, need, propsOf, select, selectOf, textOf, withText } from "./screen.js";
import { Session, settle } from "./session.js";

/** @typedef {import("@koder/layout-audit/driver").Driver} Driver */
/** @typedef {Required<Driver>} Methods */

/** @implements {Driver} */
export class OdsDriver {
  name = "ods-react";
  capabilities = [
    "core", "kanban", "chart", "tabs", "detail", "summary", "formulas", "rowActions", "cascadeRename", "theme",
    "auth:multiUser", "auth:selfRegistration", "auth:ownership",
    "action:submit", "action:update", "action:delete", "action:navigate", "action:showMessage", "action:recordNav",
    "action:copyRows", "text:markdown", "default:pastOffset", "visibleWhen:anyForm",
    "confirm", "search", "list:view", "list:filter", "list:sort", "list:rowTap", "list:toggle", "form:view", "kanban:view", "chart:view", "help", "tour",
    "driver:refusals", "driver:reset", "driver:clickTab", "driver:clock", "default:afterSubmit",
  ];

  /** @type {Session | null} */
  #session = null;

  get #app() {
    return need(this.#session, "app");
  }

  /** @type {Methods["mount"]} */
  async mount(spec) {
    this.unmount();
    const session = new Session(spec);
    await session.start();
    this.#session = session;
  }

  unmount() {
    this.#session?.end();
    this.#session = null;
  }

  reset = () => this.mount(this.#app.spec);
  setSeed() {}
  /** @type {Methods["setClock"]} */
  setClock = (time) => void vi.useFakeTimers({ toFake: ["Date"] }).setSystemTime(new Date(time));

  /** Those that the user can reach. @param {string} kind @param {string} [name] A form's id, or else a data source. */
  #shown(kind, name) {
    return components(this.#app.root, new RegExp(`^(${kind})Component$`)).filter((fiber) => {
      const { id, dataSource } = propsOf(fiber).model, element = elementOf(fiber);
      return element && !element.closest("[hidden], [inert]") && (!name || name === (id ?? dataSource));
    });
  }

  /** @param {string} kind @param {string} name */
  #one = (kind, name) => need(this.#shown(kind, name)[0], `${kind.toLowerCase()} of ${name}`);

  /** @param {string} source @param {string} id */
  #row(source, id) {
    const rows = this.#shown("List|Kanban", source).flatMap((fiber) => [...rowsOf(fiber), ...keyed(fiber, /^KanbanCard$/)]);
    return need(rows.find((row) => row.key === id), `row ${id} of ${source}`);
  }

  /** Clicks, and answers each prompt that follows. @param {Element | undefined} element @param {string} what */
  async #click(element, what) {
    for (let next = need(element, what); next; ) {
      await settle(() => fireEvent.click(next));
      const prompt = select(document, "[role=alertdialog][data-open]")[0];
      if (prompt) this.#app.prompts.push(textOf(prompt.querySelector("[data-slot=alert-dialog-description]")));
      next = prompt?.querySelector(`[data-slot=alert-dialog-${this.#app.accepts ? "action" : "cancel"}]`);
    }
  }

  /** @param {any} input @param {unknown} value */
  async #type(input, value) {
    await settle(() => fireEvent.change(input, { target: { value: String(value) } }));
    await settle(() => fireEvent.blur(input));
  }

  /** @param {ReturnType<typeof selectOf>} picker @param {unknown} value */
  async #choose({ options, choose }, value) {
    need(choose && options.some((option) => option.value === value), `option ${value}`);
    await settle(() => choose(value));
  }

  /** @type {Methods["fillField"]} */
  async fillField(name, value, formId) {
    const forms = this.#shown("Form", formId);
    if (forms.length > 1) throw new Error("the page shows several forms: give formId");
    const field = need(fieldsOf(forms[0]).find((each) => each.name === name && !each.readOnly), `field ${name} that can be filled`);
    if (field.input) await this.#type(field.input, value);
    else if (!field.checkbox) await this.#choose(field.picker, value);
    else if (field.text !== String(value)) await this.#click(field.checkbox, "checkbox");
  }

  /** @type {Methods["clickButton"]} */
  clickButton = (label, occurrence = 0) => this.#click(withText(this.#shown("Button").map((each) => elementOf(each).firstChild), label)[occurrence], `button ${label}`);

  /** @template T @param {(drawer: Element) => T | Promise<T>} use @returns {Promise<T>} */
  async #inMenu(use) {
    await this.#click(select(elementOf(this.#app.root), "header button")[0], "menu");
    const drawer = select(document, "[data-slot=sheet-content]")[0];
    try {
      return await use(drawer);
    } finally {
      await settle(() => fireEvent.keyDown(drawer, { key: "Escape" }));
    }
  }

  /** @type {Methods["clickMenuItem"]} */
  clickMenuItem = (label) => this.#inMenu((drawer) => this.#click(withText(select(drawer, "nav button"), label)[0], `menu item ${label}`));
  /** @type {Methods["clickTab"]} */
  clickTab = (label) => this.#click(withText(select(document, "[role=tab]"), label)[0], `tab ${label}`);
  /** @type {Methods["clickRowAction"]} */
  clickRowAction = (source, id, label) => this.#click(withText(actionsOf(elementOf(this.#row(source, id))), label)[0], `row action ${label}`);
  /** @type {Methods["clickRow"]} */
  clickRow = (source, id) => this.#click(elementOf(this.#row(source, id)), "row");

  /** @type {Methods["toggleCell"]} */
  toggleCell(source, id, field) {
    const cell = keyed(this.#row(source, id), /^TableCell$/).find((each) => each.key === field);
    return this.#click(select(elementOf(cell), "[role=checkbox]")[0], `toggle ${field}`);
  }

  /** @type {Methods["clickColumnHeader"]} */
  clickColumnHeader = (source, field) => this.#click(elementOf(keyed(this.#one("List", source), /^TableHead$/).find((head) => head.key === field)), `column ${field}`);
  /** @type {Methods["search"]} */
  search = (source, text) => this.#type(need(elementOf(this.#one("List|Kanban", source)).querySelector("[type=search]"), "search box"), text);

  /** @type {Methods["filterColumn"]} */
  filterColumn(source, field, value) {
    const [filter] = descendants(this.#one("List", source), (fiber) => fiber.key === field && fiber.stateNode?.querySelector("[role=combobox]"));
    return this.#choose(selectOf(need(filter, `filter for ${field}`)), value || "__all__");
  }

  /** @type {Methods["dragCard"]} */
  async dragCard(source, id, status) {
    const columns = select(elementOf(this.#one("Kanban", source)), "[data-ods-kanban-column]");
    const column = need(columns.find((each) => each.dataset.odsKanbanColumn === status), `column ${status}`);
    let carried = "";
    const dataTransfer = { setData: (/** @type {string} */ _, /** @type {string} */ data) => (carried = data), getData: () => carried };
    await settle(() => fireEvent.dragStart(elementOf(this.#row(source, id)), { dataTransfer }));
    await settle(() => fireEvent.drop(column, { dataTransfer }));
  }

  /** @type {Methods["answerConfirms"]} */
  answerConfirms = (accept) => void (this.#app.accepts = accept);
  confirmPrompts = () => this.#app.prompts;
  lastMessage = () => this.#app.message;
  currentPage = () => ({ id: this.#app.state.currentPageId, title: textOf(select(document, "header h1")[0]) });
  pageContent = () => snapshots(this.#app.root);
  /** @type {Methods["dataRows"]} */
  dataRows = (source) => this.#app.store.query(need(this.#app.spec.dataSources?.[source], `data source ${source}`).url.replace("local://", ""));
  /** @type {Methods["listView"]} */
  listView = (source) => listView(this.#one("List", source));
  /** @type {Methods["kanbanView"]} */
  kanbanView = (source) => ({ cards: cardsOf(this.#one("Kanban", source)) });
  /** @type {Methods["chartView"]} */
  chartView = (source) => ({ points: propsOf(plotOf(this.#one("Chart", source)))?.data ?? [] });

  /** A field of the type hidden is only in the store. @type {Methods["formValues"]} */
  formValues = (id) => ({ ...this.#app.state.formStates[id], ...Object.fromEntries(fieldsOf(this.#one("Form", id)).map((field) => [field.name, field.value])) });

  /** @type {Methods["formView"]} */
  formView = (id) => ({
    fields: fieldsOf(this.#one("Form", id)).map(({ name, readOnly, text, input, picker }) => (
      { name, readOnly, text: readOnly ? text : "", placeholder: input?.placeholder ?? "", options: picker.options }
    )),
  });

  async helpText() {
    const banner = select(document, "header + div")[0];
    return { page: textOf(banner), overview: await this.#inMenu((drawer) => textOf(select(drawer, "[data-slot=sheet-description]")[0])) };
  }

  #tour = () => elementOf(components(this.#app.root, /^TourDialog$/)[0]);
  tourStep = () => (this.#tour() ? { title: textOf(select(this.#tour(), "[data-slot=card-title]")[0]), content: textOf(select(this.#tour(), "p")[0]) } : null);
  nextTourStep = () => this.#click(select(this.#tour(), "button").at(-1), "tour");

  themeConfig() {
    const { theme, logo, favicon } = this.#app.state.app;
    return { ...theme, overrides: theme.overrides ?? {}, logo, favicon };
  }

  /** @type {Methods["registerUser"]} */
  registerUser = (account) => this.#app.auth.registerUser({ role: this.#app.state.app.auth.defaultRole, ...account });

  /** @type {Methods["login"]} */
  async login(email, password) {
    const succeeded = await this.#app.auth.login(email, password);
    if (succeeded) await this.#app.draw();
    return succeeded;
  }

  async logout() {
    this.#app.auth.logout();
    await this.#app.draw();
  }

  currentUser() {
    const { isLoggedIn, currentUserId: id, currentEmail: email, currentDisplayName: displayName, currentRoles: roles } = this.#app.auth;
    return isLoggedIn ? { id, email, displayName, roles } : null;
  }
}
