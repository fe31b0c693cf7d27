// Lists the stylesheets, scripts and fonts that the document is waiting for or has failed to load.

/** @returns {Traffic} */
function traffic() {
  /** @type {Traffic} */
  const state = { unseen: true, pending: [], started: 0, failed: {}, ...askSensor(document, "koder-resources") };
  const { departure } = /** @type {{departure?: "essential" | "script"}} */ (askSensor(document, "koder-departure"));
  if (departure) state.pending.push({ url: "the page that it leads to", kind: departure });
  document.fonts.forEach(({ status, family }) => {
    // A font does not expose its URL.
    const name = `the font ${family.replace(/^"|"$/g, "")}`;
    if (status === "loading") state.pending.push({ url: name, kind: "essential" });
    if (status === "error") state.failed[name] = "missing, refused or blocked";
    if (status !== "unloaded") state.started++;
  });
  // A module that a script imports shows here once it has come.
  state.started += [...performance.getEntriesByType("resource")].filter((entry) => /** @type {PerformanceResourceTiming} */ (entry).initiatorType === "script").length;
  return state;
}
