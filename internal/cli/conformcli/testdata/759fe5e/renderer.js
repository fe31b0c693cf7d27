/** @typedef {Record<string, any>} Json */
/** @typedef {{shows: Json, press?: () => void, type?: (field: string, text: string) => void}} Widget */

/** One mounted app. `draw` gives what the user sees of each component, and the controls on it. */
export class App {
  /** @type {Record<string, Json[]>} rows by URL */ tables = {};
  /** @type {Record<string, Record<string, string>>} what was filled in, by form */ filled = {};
  /** @type {Record<string, string[]>} the fields that failed, by form */ faulty = {};
  /** @type {Json | null} */ message = null;
  inserted = 0;

  /** @param {Json} spec @param {{now: Date, seed: number}} world */
  constructor(spec, world) {
    if (typeof spec.appName !== "string") throw new Error("appName is missing");
    if (!Object.hasOwn(spec.pages ?? {}, spec.startPage)) throw new Error("startPage is not one of pages");
    this.spec = spec;
    this.world = world;
    this.page = spec.startPage;
    for (const [id, source] of Object.entries(spec.dataSources ?? {})) {
      if (this.rows(id).length === 0) for (const row of source.seedData ?? []) this.insert(id, row);
    }
  }

  /** @param {string} source */
  rows(source) {
    const url = this.spec.dataSources?.[source]?.url;
    if (!url) throw new Error(`there is no data source ${source}`);
    return (this.tables[url] ??= []);
  }

  /** @param {string} source @param {Json} row */
  insert(source, row) {
    const _id = `${this.world.seed}-${String(++this.inserted).padStart(9, "0")}`;
    this.rows(source).push({ ...row, _id, _createdAt: this.world.now.toISOString() });
  }

  /** @returns {Json[]} */
  forms() {
    return Object.values(this.spec.pages).flatMap((page) => page.content).filter((c) => c.component === "form");
  }

  /** @param {string} id @returns {Record<string, string>} */
  values(id) {
    const form = this.forms().find((form) => form.id === id);
    if (!form) throw new Error(`there is no form ${id}`);
    return Object.fromEntries(form.fields.map((/** @type {Json} */ f) => [f.name, this.filled[id]?.[f.name] ?? this.defaultOf(f)]));
  }

  /** @param {Json} field */
  defaultOf(field) {
    const [keyword, count, unit] = /^(?:now|currentdate|\+(\d+)([dm]))$/i.exec(field.default ?? "") ?? [];
    if (!keyword) return field.default ?? "";
    const time = new Date(this.world.now);
    if (unit?.toLowerCase() === "d") time.setUTCDate(time.getUTCDate() + Number(count));
    else if (unit) time.setUTCMonth(time.getUTCMonth() + Number(count));
    return time.toISOString().slice(0, field.type === "datetime" ? 16 : 10);
  }

  /** @param {Json} component */
  isVisible({ visibleWhen: when, visible }) {
    if (when?.form) {
      const value = this.values(when.form)[when.field] ?? "";
      if (value !== (when.equals ?? value) || value === when.notEquals) return false;
    } else if (when?.source) {
      const count = this.rows(when.source).length;
      if (count !== (when.countEquals ?? count) || count < when.countMin || count > when.countMax) return false;
    }
    const [, not, name, operator, text] = /^(!?)\{(.+?)\}\s*(?:([=!]=)\s*'(.*)')?$/.exec(visible ?? "") ?? [];
    if (!name) return true;
    const value = this.forms().map((form) => this.values(form.id)[name]).find(Boolean) ?? "";
    return operator ? (value === text) === (operator === "==") : ["", "false", "0"].includes(value) === Boolean(not);
  }

  /** @param {Json[]} actions */
  run(actions) {
    const atClick = Object.fromEntries(this.forms().map((form) => [form.id, this.values(form.id)]));
    for (const { action, target, ...rest } of actions) {
      if (action === "navigate" && Object.hasOwn(this.spec.pages, target)) this.page = target;
      if (action === "showMessage") this.message = { text: rest.message, level: rest.level ?? "info" };
      if (action === "submit") {
        /** @type {Json[]} */ const fields = this.forms().find((form) => form.id === target)?.fields;
        this.faulty[target] = fields.filter((f) => f.required && !atClick[target][f.name].trim()).map((f) => f.name);
        if (this.faulty[target].length > 0) return;
        this.insert(rest.dataSource, atClick[target]);
        delete this.filled[target];
      }
    }
  }

  /** @returns {Widget[]} */
  draw() {
    return this.spec.pages[this.page].content.flatMap((/** @type {Json} */ component) => {
      const widget = this.widget(component);
      return widget ? { ...widget, shows: { kind: component.component, visible: this.isVisible(component), ...widget.shows } } : [];
    });
  }

  /** @param {Json} c @returns {Widget | undefined} */
  widget(c) {
    switch (c.component) {
      case "text":
        return { shows: { content: c.content } };
      case "button":
        return { shows: { label: c.label, enabled: true }, press: () => this.run(c.onClick) };
      case "form": {
        const fields = c.fields.filter((/** @type {Json} */ f) => f.type !== "hidden").map((/** @type {Json} */ f) => ({
          name: f.name, type: f.type, label: f.label ?? f.name, required: Boolean(f.required), value: this.values(c.id)[f.name],
          error: this.faulty[c.id]?.includes(f.name) ? "Fill this in" : null,
        }));
        /** @type {Widget["type"]} */
        const type = (field, text) => {
          (this.filled[c.id] ??= {})[field] = text;
          this.faulty[c.id] = this.faulty[c.id]?.filter((name) => name !== field);
        };
        return { shows: { id: c.id, fields }, type };
      }
      case "list": {
        const sortField = c.defaultSort?.field ?? null, sortDir = sortField && (c.defaultSort.direction ?? "asc");
        const rows = this.rows(c.dataSource).toSorted((a, b) => (sortField ? compare(a[sortField], b[sortField]) * (sortDir === "desc" ? -1 : 1) : 0));
        const columnFields = c.columns.map((/** @type {Json} */ column) => column.field);
        return { shows: { dataSource: c.dataSource, columnFields, sortField, sortDir, rowCount: rows.length, displayedRowIds: rows.map((row) => row._id) } };
      }
    }
  }
}

/** @param {unknown} a @param {unknown} b */
function compare(a, b) {
  const [x, y] = [String(a ?? ""), String(b ?? "")], difference = Number(x) - Number(y);
  return x && y && Number.isFinite(difference) ? difference : x.localeCompare(y, "en");
}
