// What the Go side calls in Firefox and WebKit. This file comes last, so that all it names is defined.

/** @type {Record<string, Function>} */
const exposed = { .../** @type {any} */ (globalThis).koder, arrive, leave, traffic, insertText, declarationsOf, sheetOf };

/** These serve any document. The others are for the one that has arrived. */
const BETWEEN_VISITS = ["arrive", "unloadPage", "leave"];

/**
 * WebDriver transfers text far more quickly than objects.
 * @type {(name: string, args: unknown[]) => Promise<string>}
 */
async function answer(name, args) {
  if (!hasArrived && !BETWEEN_VISITS.includes(name)) return JSON.stringify({ elsewhere: document.documentURI });
  try {
    return JSON.stringify({ value: await exposed[name](...args) });
  } catch (error) {
    return JSON.stringify({ error: /** @type {Error} */ (error).message || String(error) });
  } finally {
    removeNumbers();
  }
}

Object.assign(globalThis, { koder: { answer, seedStorage, restoreDatabases, startVariant } });
