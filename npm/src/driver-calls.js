// Turns a JSON-RPC request into a call of a driver's method.

/** @typedef {import("./driver.d.ts").Driver} Driver */

/**
 * Each method's tag, and then the names of its params in order. registerUser takes them as one object.
 * @type {Record<string, string[]>}
 */
const METHODS = {
  mount: ["core", "spec"],
  unmount: ["core"],
  setClock: ["core", "isoTimestamp"],
  setSeed: ["core", "seed"],
  fillField: ["core", "fieldName", "value", "formId"],
  clickButton: ["core", "label", "occurrence"],
  clickMenuItem: ["core", "label"],
  currentPage: ["core"],
  pageContent: ["core"],
  dataRows: ["core", "dataSource"],
  formValues: ["core", "formId"],
  lastMessage: ["core"],
  clickRowAction: ["rowActions", "dataSource", "rowId", "actionLabel"],
  dragCard: ["kanban", "dataSource", "rowId", "toStatus"],
  themeConfig: ["theme"],
  login: ["auth:multiUser", "email", "password"],
  logout: ["auth:multiUser"],
  currentUser: ["auth:multiUser"],
  registerUser: ["auth:selfRegistration"],
  reset: ["driver:reset"],
  clickTab: ["driver:clickTab", "label"],
  answerConfirms: ["confirm", "accept"],
  confirmPrompts: ["confirm"],
  search: ["search", "dataSource", "text"],
  listView: ["list:view", "dataSource"],
  filterColumn: ["list:filter", "dataSource", "field", "value"],
  clickColumnHeader: ["list:sort", "dataSource", "field"],
  clickRow: ["list:rowTap", "dataSource", "rowId"],
  toggleCell: ["list:toggle", "dataSource", "rowId", "field"],
  formView: ["form:view", "formId"],
  kanbanView: ["kanban:view", "dataSource"],
  chartView: ["chart:view", "dataSource"],
  helpText: ["help"],
  tourStep: ["tour"],
  nextTourStep: ["tour"],
  debugInspect: [""],
};

/** What these return is dropped, since it need not be JSON. */
const HAS_NO_RESULT = /^(mount|unmount|reset|logout|search|(set|fill|click|drag|answer|filter|toggle|next)[A-Z].*)$/;

/** It never grows, so that an upgrade of this package cannot make new scenarios fail a run. */
const DEFAULT_LIBRARY_VERSION = 2;

const CODES = { parse: -32700, request: -32600, noMethod: -32601, bug: -32603, refused: -32000 };

/** JavaScript throws these for a bug, and a scenario must not take one for a refusal. */
const BUGS = ["TypeError", "ReferenceError", "RangeError", "SyntaxError"];

/** @type {(driver: Driver, name: string) => unknown} */
const methodOf = (driver, name) => Object.hasOwn(METHODS, name) && Reflect.get(driver, name);

/** @param {Driver} driver */
function checkDriver(driver) {
  const tags = driver?.capabilities?.[Symbol.iterator] ? [...driver.capabilities] : [];
  if (!tags.includes("core")) throw new TypeError('driver.capabilities must be an array or a set of tags, with "core" among them');
  const missing = Object.entries(METHODS).filter(([name, [tag]]) => tags.includes(tag) && typeof methodOf(driver, name) !== "function");
  if (missing.length > 0) throw new TypeError(`the driver lacks ${missing.map(([name, [tag]]) => `${name} (for the tag ${tag})`).join(", ")}`);
}

/**
 * @param {Driver} driver
 * @param {string} name
 * @param {Record<string, unknown>} params
 */
async function call(driver, name, params) {
  if (name === "capabilities") {
    const { supportedSpecVersion = "^1.0.0", libraryVersion = DEFAULT_LIBRARY_VERSION } = driver;
    return { result: { name: driver.name, tags: [...driver.capabilities], supportedSpecVersion, libraryVersion } };
  }
  const method = methodOf(driver, name);
  if (typeof method !== "function") return { error: { code: CODES.noMethod, message: `the driver has no method ${name}` } };
  const args = name === "registerUser" ? [params] : METHODS[name].slice(1).map((key) => params[key]);
  const result = await method.apply(driver, args);
  return { result: HAS_NO_RESULT.test(name) ? null : (result ?? null) };
}

/**
 * @param {Driver} driver
 * @param {string} text
 * @returns {Promise<string | null>} Null for a notification, which has no reply.
 */
async function answer(driver, text) {
  /** @type {(id: unknown, outcome: object) => string} */
  const reply = (id, outcome) => JSON.stringify({ jsonrpc: "2.0", id: id ?? null, ...outcome });
  let request;
  try {
    request = JSON.parse(text);
  } catch {
    return reply(null, { error: { code: CODES.parse, message: "the request is not JSON" } });
  }
  if (request?.jsonrpc !== "2.0" || typeof request.method !== "string") {
    return reply(request?.id, { error: { code: CODES.request, message: 'a request is one object, with jsonrpc "2.0" and a method' } });
  }
  let answered;
  try {
    answered = reply(request.id, await call(driver, request.method, request.params ?? {}));
  } catch (thrown) {
    // Under a test runner, an error may come from another realm, where instanceof fails.
    const { name, message, stack } = Object(thrown);
    const error = BUGS.includes(name)
      ? { code: CODES.bug, message: String(stack).split("\n", 2).join("") }
      : { code: CODES.refused, message: String(message || thrown) || "the call was refused" };
    answered = reply(request.id, { error });
  }
  return request.id === undefined ? null : answered;
}

module.exports = { answer, checkDriver, METHODS };
