// Lists the stylesheets, scripts and fonts that the document is waiting for or has failed to load.

/** @returns {Traffic} */
function traffic() {
  /** @type {Traffic} */
  const told = { unseen: true, pending: [], started: 0, failed: {}, ...askSensor(document, "koder-resources") };
  const { departure } = /** @type {{departure?: "essential" | "script"}} */ (askSensor(document, "koder-departure"));
  if (departure) told.pending.push({ url: "the page that it leads to", kind: departure });
  document.fonts.forEach(({ status, family }) => {
    // A font does not tell its URL.
    const name = `the font ${family.replace(/^"|"$/g, "")}`;
    if (status === "loading") told.pending.push({ url: name, kind: "essential" });
    if (status === "error") told.failed[name] = "missing, refused or blocked";
    if (status !== "unloaded") told.started++;
  });
  // A module that a script imports shows here once it has come.
  told.started += [...performance.getEntriesByType("resource")].filter((entry) => /** @type {PerformanceResourceTiming} */ (entry).initiatorType === "script").length;
  return told;
}
