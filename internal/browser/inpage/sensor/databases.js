// Runs only where a login's IndexedDB databases are being restored. Opening one waits for that by itself, but listing
// them would not.
if (window === top) {
  const restored = new Promise((resolve) => { addEventListener("koder-databases-restored", resolve); });
  proxyEach(IDBFactory.prototype, "databases", { apply: (original, self, args) => restored.then(() => Reflect.apply(original, self, args)) });
}
