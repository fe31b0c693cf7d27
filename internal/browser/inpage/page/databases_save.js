// Reads the IndexedDB databases that login steps have left, in the form that databases_restore.js takes.

/** A larger database is a cache, and would be written again for every load. */
const MAX_DATABASE_LENGTH = 8 << 20;
const MAX_DATABASE_RECORDS = 20_000;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/**
 * Firefox does not let this script read the bytes of the page's arrays one by one.
 * @type {(bytes: BlobPart) => Promise<string>}
 */
const base64Of = (bytes) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
  reader.onerror = () => reject(reader.error);
  reader.readAsDataURL(new Blob([bytes]));
});

/**
 * Firefox does not let this script use the page's iterators.
 * @param {Map<unknown, unknown>} collection
 */
function pairsOf(collection) {
  /** @type {unknown[][]} */
  const pairs = [];
  collection.forEach((item, key) => pairs.push([key, item]));
  return pairs;
}

/**
 * @param {any} value
 * @param {Map<unknown, number>} containers
 * @returns {Promise<unknown>} It fails with an error named after the type of a value that cannot leave the browser.
 */
async function encodeStored(value, containers = new Map()) {
  if (typeof value === "bigint") return { bi: String(value) };
  if (Object.is(value, -0)) return { v: "-0" };
  if (value === undefined || value === null || (typeof value === "number" && !Number.isFinite(value))) return { v: String(value) };
  if (typeof value !== "object") return value;
  if (containers.has(value)) return { ref: containers.get(value) };
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  const arrayKind = Object.keys(TYPED_ARRAYS).find((kind) => TYPED_ARRAYS[kind].name === type);
  if (arrayKind) return { ta: { b: await base64Of(value), k: arrayKind } };
  /** @type {(kind: string, items: unknown[]) => Promise<unknown[]>} */
  const container = async (kind, items) => {
    containers.set(value, containers.size + 1);
    const encoded = /** @type {unknown[]} */ ([kind]);
    for (const item of items) encoded.push(await encodeStored(item, containers));
    return encoded;
  };
  switch (type) {
    case "Array": return container("a", [...value]);
    case "Set": return container("s", pairsOf(value).map(([item]) => item));
    case "Map": return container("m", pairsOf(value).flat());
    case "Object": return container("o", Object.entries(value).flat());
    case "Date": return { d: value.toJSON() };
    case "RegExp": return { r: { p: value.source, f: value.flags } };
    case "Error": return { e: { n: value.name, m: value.message, s: value.stack } };
    case "ArrayBuffer": return { ab: { b: await base64Of(value) } };
    case "DataView": return { dv: { b: await base64Of(value) } };
    case "Blob": case "File": return { blob: { b: await base64Of(value), type: value.type, name: value.name, lastModified: value.lastModified } };
    default: throw new DOMException("", type);
  }
}

/** @param {string | string[] | null} path */
const keyPathFields = (path) => (typeof path === "string" ? { keyPath: path } : path ? { keyPathArray: [...path] } : {});

/** @type {(store: IDBObjectStore, omittedTypes: Set<string>) => Promise<SavedStore>} */
async function saveStore(store, omittedTypes) {
  const indexes = [...store.indexNames].map((name) => store.index(name))
    .map(({ name, keyPath, unique, multiEntry }) => ({ name, unique, multiEntry, ...keyPathFields(keyPath) }));
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  const records = [];
  for (let at = 0; at < keys.length; at++) {
    try {
      const key = keys[at];
      const ownKey = store.keyPath !== null ? {} : typeof key === "string" ? { key } : { keyEncoded: await encodeStored(key) };
      records.push({ ...ownKey, valueEncoded: await encodeStored(values[at]) });
    } catch (error) {
      omittedTypes.add(/** @type {Error} */ (error).name);
    }
  }
  return { name: store.name, autoIncrement: store.autoIncrement, ...keyPathFields(store.keyPath), indexes, records };
}

/** @type {(name: string) => Promise<SavedDatabase>} One with no version is only named, and not restored. */
async function saveDatabase(name) {
  const database = await resultOf(indexedDB.open(name));
  const omittedTypes = new Set();
  try {
    const openStores = () => [...database.objectStoreNames].map((each) => database.transaction(each).objectStore(each));
    const counts = await Promise.all(openStores().map((store) => resultOf(store.count())));
    if (counts.reduce((sum, count) => sum + count, 0) > MAX_DATABASE_RECORDS) return { name, omitted: `it has more than ${MAX_DATABASE_RECORDS} records` };
    const stores = await Promise.all(openStores().map((store) => saveStore(store, omittedTypes)));
    if (JSON.stringify(stores).length > MAX_DATABASE_LENGTH) return { name, omitted: `it is larger than ${MAX_DATABASE_LENGTH >> 20} MB` };
    const omitted = omittedTypes.size ? `its records with a ${[...omittedTypes].join(" or ")} cannot be copied` : undefined;
    return { name, version: database.version, stores, omitted };
  } finally {
    database.close();
  }
}

/** @returns {Promise<string>} JSON, or nothing if there is no database. */
async function saveDatabases() {
  const saved = await Promise.all([...await indexedDB.databases()].map(({ name = "" }) => saveDatabase(name)
    .catch((error) => ({ name, omitted: `it could not be read (${error?.name})` }))));
  return saved.length ? JSON.stringify(saved) : "";
}
