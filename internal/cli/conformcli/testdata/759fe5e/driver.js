// Usage: node driver.js [PORT]. It prints its address once it listens.
import { WebSocketServer } from "ws";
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

/** @type {Record<string, (params: Json) => unknown>} */
const methods = {
  capabilities: () => ({ name: "node-driver", tags: ["core"], supportedSpecVersion: "^1.0.0" }),
  setSeed: ({ seed }) => void (world.seed = seed),
  setClock: ({ isoTimestamp }) => void (world.now = new Date(isoTimestamp)),
  mount({ spec }) {
    mounted = null;
    mounted = new App(spec, world);
  },
  unmount: () => void (mounted = null),
  reset: () => void (mounted = new App(app().spec, world)),

  fillField({ fieldName, value, formId }) {
    const forms = shown("form").filter(({ shows }) => !formId || shows.id === formId);
    if (forms.length > 1) throw new Error("the page shows several forms: give formId");
    const form = need(forms[0], "such form on the page");
    need(form.shows.fields.find((/** @type {Json} */ field) => field.name === fieldName), `field ${fieldName} in the form`);
    form.type?.(fieldName, String(value));
  },
  clickButton({ label, occurrence = 0 }) {
    need(shown("button").filter(({ shows }) => shows.label === label)[occurrence], `button ${label} on the page`).press?.();
  },
  clickMenuItem({ label }) {
    const item = need(app().spec.menu?.find((/** @type {Json} */ item) => item.label === label), `menu item ${label}`);
    app().run([{ action: "navigate", target: item.mapsTo }]);
  },

  currentPage: () => ({ id: app().page, title: app().spec.pages[app().page].title }),
  pageContent: () => app().draw().map((widget) => widget.shows),
  dataRows: ({ dataSource }) => app().rows(dataSource),
  formValues: ({ formId }) => app().values(formId),
  lastMessage: () => app().message,
};

/** @param {string} text @returns {Json} */
function answer(text) {
  let id, method, params;
  try {
    ({ id, method, params } = JSON.parse(text));
  } catch {
    return { id: null, error: { code: -32700, message: "the request is not a JSON object" } };
  }
  if (!Object.hasOwn(methods, method)) return { id, error: { code: -32601, message: `there is no method ${method}` } };
  try {
    return { id, result: methods[method](params ?? {}) ?? null };
  } catch (error) {
    // A TypeError is a bug here, which must not pass for a refusal.
    return { id, error: { code: error instanceof TypeError ? -32603 : -32000, message: /** @type {Error} */ (error).message } };
  }
}

// A browser always sends an Origin, so this keeps out every web page.
const verifyClient = (/** @type {{origin?: string}} */ client) => !client.origin;
const server = new WebSocketServer({ host: "127.0.0.1", port: Number(process.argv[2] ?? 0), verifyClient }, () => {
  console.log(`ws://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`);
});
server.on("connection", (socket) => {
  socket.on("error", console.error);
  socket.on("message", (text) => socket.send(JSON.stringify({ jsonrpc: "2.0", ...answer(String(text)) })));
});
