// Puts a login's IndexedDB databases in place. They come in the form in which Playwright saves them.
// WebKit also runs this file alone, so it uses no other.

/** @type {Record<string, any>} */
const TYPED_ARRAYS = {
  i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array, ui32: Uint32Array,
  f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array,
};

/** @type {Promise<string>} What went wrong, if anything. */
let databasesRestored = Promise.resolve("");

/** @param {string} base64 */
const bufferOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;

/** @type {Record<string, (encoded: any) => unknown>} Playwright has all but the last two. */
const SCALAR_DECODERS = {
  v: (name) => (name === "undefined" ? undefined : name === "null" ? null : Number(name)),
  d: (date) => new Date(date ?? NaN),
  bi: (digits) => BigInt(digits),
  r: ({ p, f }) => new RegExp(p, f),
  e: ({ n, m, s }) => Object.assign(new Error(m), { name: n, stack: s }),
  ta: ({ b, k }) => new TYPED_ARRAYS[k](bufferOf(b)),
  ab: ({ b }) => bufferOf(b),
  dv: ({ b }) => new DataView(bufferOf(b)),
  blob: ({ b, type, name, lastModified }) => (name === undefined ? new Blob([bufferOf(b)], { type }) : new File([bufferOf(b)], name, { type, lastModified })),
};

/**
 * Playwright writes a container as ["a", ...items], and its older versions as {a: items, id}.
 * @param {any} encoded
 * @param {unknown[]} containers Those so far, which a reference counts from 1.
 * @returns {any}
 */
function decodeStored(encoded, containers = []) {
  if (typeof encoded !== "object" || encoded === null) return encoded;
  if ("ref" in encoded) return containers[encoded.ref - 1];
  const [kind, ...items] = Array.isArray(encoded) ? encoded
    : encoded.a ? ["a", ...encoded.a]
      : encoded.o ? ["o", ...encoded.o.flatMap((/** @type {any} */ { k, v }) => [k, v])] : Object.keys(encoded);
  if (Object.hasOwn(SCALAR_DECODERS, kind)) return SCALAR_DECODERS[kind](encoded[kind]);
  const container = /** @type {any} */ ({ a: [], o: {}, m: new Map(), s: new Set() })[kind];
  if (!container) throw new DOMException("", "a value in an unknown encoding");
  containers.push(container);
  const values = items.map((item) => decodeStored(item, containers));
  values.forEach((value, at) => {
    if (kind === "a") container.push(value);
    else if (kind === "s") container.add(value);
    else if (kind === "m" && at % 2) container.set(values[at - 1], value);
    else if (at % 2) Object.defineProperty(container, values[at - 1], { value, enumerable: true, writable: true, configurable: true });
  });
  return container;
}

/** @type {(database: IDBDatabase, saved: SavedStore) => void} */
function restoreStore(database, saved) {
  const store = database.createObjectStore(saved.name, { keyPath: saved.keyPathArray ?? saved.keyPath, autoIncrement: saved.autoIncrement });
  for (const { name, keyPath = "", keyPathArray, unique, multiEntry } of saved.indexes ?? []) store.createIndex(name, keyPathArray ?? keyPath, { unique, multiEntry });
  for (const record of saved.records ?? []) {
    const value = "value" in record ? record.value : decodeStored(record.valueEncoded);
    store.add(value, store.keyPath === null ? record.key ?? decodeStored(record.keyEncoded) : undefined);
  }
}

/**
 * It is filled as it is created, so a page that opens it afterwards waits in line and finds it whole. One that is
 * there already holds what the page has written since the visit began.
 * @param {SavedDatabase} saved
 * @returns {Promise<string>} What went wrong, without the browser's message, which may quote a value.
 */
function restoreDatabase(saved) {
  return new Promise((resolve) => {
    const fail = (/** @type {any} */ error) => resolve(`the IndexedDB database ${JSON.stringify(saved.name)} could not be restored (${error?.name})`);
    const request = indexedDB.open(saved.name, saved.version);
    request.onupgradeneeded = ({ oldVersion }) => {
      const upgrade = /** @type {IDBTransaction} */ (request.transaction);
      upgrade.onabort = () => fail(upgrade.error);
      try {
        if (oldVersion === 0) for (const store of saved.stores ?? []) restoreStore(request.result, store);
      } catch (error) {
        fail(error);
        upgrade.abort();
      }
    };
    request.onsuccess = () => {
      request.result.close();
      resolve("");
    };
    request.onerror = (event) => {
      event.preventDefault();
      if (request.error?.name === "VersionError") resolve("");
      else fail(request.error);
    };
  });
}

/** @type {(owner: string, json: string) => Promise<string>} */
function restoreDatabases(owner, json) {
  // The blank document between two visits has the owner's origin too, and must not write while its storage is cleared.
  /** @type {SavedDatabase[]} */
  const saved = window.origin === owner && location.origin === owner ? JSON.parse(json) : [];
  databasesRestored = Promise.all(saved.filter(({ version }) => version).map(restoreDatabase))
    .then((problems) => problems.find(Boolean) ?? "", (error) => `IndexedDB could not be opened (${error.name})`)
    .finally(() => dispatchEvent(new Event("koder-databases-restored")));
  return databasesRestored;
}
