// Reads what each of ODS's components has drawn.
import { components, descendants, elementOf, keyed, propsOf, select, selectOf, textOf } from "./screen.js";

/** @typedef {import("./screen.js").Fiber} Fiber */
/** @typedef {import("@koder/layout-audit/driver").ListView} ListView */

/** @param {Fiber} form */
export function fieldsOf(form) {
  return components(form, /^(FormField|ComputedField)$/).map((fiber) => {
    const { field } = propsOf(fiber), element = elementOf(fiber), picker = selectOf(fiber);
    const checkbox = element.querySelector("[role=checkbox]");
    const input = checkbox || element.querySelector("[role=combobox]") ? null : element.querySelector("input, textarea");
    const fixedText = element.querySelector("label") ? null : textOf(element.querySelector("p"));
    const text = input?.value ?? checkbox?.getAttribute("aria-checked") ?? fixedText ?? picker.value ?? "";
    const readOnly = Boolean(input?.readOnly || fixedText !== null);
    return {
      name: field.name, type: field.type, text, readOnly, input, checkbox, picker,
      label: element.firstChild.firstChild.textContent,
      required: textOf(element.firstChild).endsWith(" *"),
      value: readOnly && field.type === "number" ? text.replace(/^[^\d-]+/, "") : text,
      error: element.querySelector(".text-destructive:is(p)")?.textContent ?? null,
    };
  });
}

/** @type {(list: Fiber) => Fiber[]} */
export const rowsOf = (list) => components(list, /^(Table|Card)Display$/).flatMap((display) => keyed(display, /^(TableRow|Card)$/));

/** @type {(row: Element) => any[]} */
export const actionsOf = (row) => select(row, "button:not([role=checkbox])");

/** @type {(list: Fiber) => string[]} */
const columnsOf = (list) => {
  const drawn = components(list, /^(Table|Card)Display$/)[0];
  return (propsOf(drawn) ?? propsOf(list).model).columns.map((/** @type {any} */ column) => column.field);
};

/** @type {(list: Fiber) => ListView} */
export function listView(list) {
  const fields = columnsOf(list), asCards = components(list, /^CardDisplay$/).length > 0;
  const rows = rowsOf(list).map((row) => {
    const element = elementOf(row);
    const cells = select(element, asCards ? "[data-slot=card-title], [data-slot=card-content] > div > span:last-child" : "td");
    const texts = fields.map((field, i) => [field, cells[i]?.querySelector("[role=checkbox]")?.getAttribute("aria-checked") ?? textOf(cells[i])]);
    return { id: row.key, cells: Object.fromEntries(texts), actions: actionsOf(element).map(textOf) };
  });
  const summary = keyed(components(list, /^SummaryRow$/)[0], /^TableCell$/).flatMap((cell) => {
    const [label, value] = textOf(elementOf(cell)).split(": ");
    return label ? [{ column: cell.key, label, value }] : [];
  });
  const headers = keyed(list, /^TableHead$/).map((head) => textOf(elementOf(head)).replace(/[↑↓]$/, ""));
  return { displayAs: asCards ? "cards" : "table", headers, rows, summary };
}

/** @param {Fiber} board */
export function cardsOf(board) {
  return components(board, /^KanbanCard$/).map((card) => {
    const element = elementOf(card), { cardFields, titleField, row } = propsOf(card);
    const lines = select(element, ":scope > div > div:has(> span)");
    const fields = cardFields.filter((/** @type {string} */ field) => (field !== titleField || lines.length === cardFields.length) && (row[field] ?? "") !== "");
    return {
      id: card.key, status: element.closest("[data-ods-kanban-column]").dataset.odsKanbanColumn, title: textOf(element.firstChild),
      cells: Object.fromEntries(lines.map((line, i) => [fields[i], textOf(line.lastChild)])), actions: actionsOf(element).map(textOf),
    };
  });
}

/** A document without layout draws no chart, so this is the component that would. @param {Fiber} chart */
export const plotOf = (chart) => components(chart, /^Ods(Bar|Line|Pie)Chart$/)[0];

/** @type {Record<string, (model: any, fiber: Fiber, element: any) => object>} The fiber and the element are absent while it is hidden. */
const readers = {
  text: (_, __, element) => ({ content: textOf(element) }),
  button: (model, _, element) => ({ label: element ? textOf(element.firstChild) : model.label, enabled: !element?.firstChild.disabled }),
  summary: (_, __, element) => ({ label: textOf(select(element, "p")[0]), value: textOf(select(element, "p")[1]) }),
  tabs: (_, __, element) => ({ tabs: select(element, "[role=tab]").map((tab) => ({ label: textOf(tab), active: tab.getAttribute("aria-selected") === "true" })) }),
  form: ({ id }, fiber) => ({ id, fields: fieldsOf(fiber).map(({ name, type, label, required, value, error }) => ({ name, type, label, required, value, error })) }),
  list({ dataSource, defaultSort }, fiber) {
    const table = propsOf(components(fiber, /^TableDisplay$/)[0]), ids = rowsOf(fiber).map((row) => row.key);
    const sort = table ? { field: table.sortField, direction: table.sortAscending ? "asc" : "desc" } : defaultSort;
    return {
      dataSource, columnFields: fiber ? columnsOf(fiber) : [], rowCount: ids.length, displayedRowIds: ids,
      sortField: sort?.field, sortDir: sort?.field && sort.direction,
    };
  },
  kanban: ({ dataSource, statusField }, _, element) => ({
    dataSource, statusField,
    columns: select(element, "[data-ods-kanban-column]").map((column) => ({ status: textOf(column.querySelector("span")), cardCount: select(column, "[draggable]").length })),
  }),
  chart: ({ dataSource, chartType }, fiber, element) => ({
    dataSource, chartType: plotOf(fiber)?.type.name.slice(3, -5).toLowerCase() ?? chartType,
    title: element?.querySelector("[data-slot=card-title]")?.textContent, seriesCount: plotOf(fiber) ? 1 : 0,
  }),
  detail: ({ dataSource }, fiber) => ({
    dataSource,
    fields: [...descendants(fiber, (line) => line.stateNode?.parentNode?.nodeName === "DL")].map(({ key, stateNode }) => (
      { name: key, label: textOf(stateNode.firstChild), value: textOf(stateNode.lastChild).replace(/^—$/, "") }
    )),
  }),
};

/** @type {(root: Fiber) => any[]} */
export function snapshots(root) {
  return components(root, /^ComponentRenderer$/).flatMap((holder) => {
    const model = propsOf(holder).component, [fiber] = components(holder, /Component$/), element = elementOf(holder);
    return model.component in readers ? [{ kind: model.component, visible: Boolean(element), ...readers[model.component](model, fiber, element) }] : [];
  });
}
