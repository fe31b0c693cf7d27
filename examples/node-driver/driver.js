// Usage: node driver.js [PORT]. It prints its address once it listens.
import { serveDriver } from "@koder/layout-audit/driver";
import { App } from "./renderer.js";

/** @typedef {import("./renderer.js").Json} Json */

const world = { now: new Date(), seed: 0 };
/** @type {App | null} */
let mounted = null;

/** @template T @param {T | null | undefined} found @param {string} what @returns {T} */
function need(found, what) {
  if (!found) throw new Error(`there is no ${what}`);
  return found;
}

const app = () => need(mounted, "mounted app");
/** Input reaches only what shows. @param {string} kind */
const shown = (kind) => app().draw().filter(({ shows }) => shows.visible && shows.kind === kind);

/** @type {import("@koder/layout-audit/driver").Driver} */
const driver = {
  name: "node-driver",
  capabilities: ["core"],
  setSeed: (seed) => void (world.seed = seed),
  setClock: (isoTimestamp) => void (world.now = new Date(isoTimestamp)),
  mount(spec) {
    mounted = null;
    mounted = new App(spec, world);
  },
  unmount: () => void (mounted = null),

  fillField(fieldName, value, formId) {
    const forms = shown("form").filter(({ shows }) => !formId || shows.id === formId);
    if (forms.length > 1) throw new Error("the page shows several forms: give formId");
    const form = need(forms[0], "such form on the page");
    need(form.shows.fields.find((/** @type {Json} */ field) => field.name === fieldName), `field ${fieldName} in the form`);
    form.type?.(fieldName, String(value));
  },
  clickButton(label, occurrence = 0) {
    need(shown("button").filter(({ shows }) => shows.label === label)[occurrence], `button ${label} on the page`).press?.();
  },
  clickMenuItem(label) {
    const item = need(app().spec.menu?.find((/** @type {Json} */ item) => item.label === label), `menu item ${label}`);
    app().run([{ action: "navigate", target: item.mapsTo }]);
  },

  currentPage: () => ({ id: app().page, title: app().spec.pages[app().page].title }),
  pageContent: () => app().draw().map((widget) => widget.shows),
  dataRows: (dataSource) => app().rows(dataSource),
  formValues: (formId) => app().values(formId),
  lastMessage: () => app().message,
};

const { url } = await serveDriver(driver, { port: Number(process.argv[2] ?? 0) });
console.log(url);
