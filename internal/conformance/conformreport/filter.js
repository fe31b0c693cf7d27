// Filters the scenarios of the report, and opens the one that the address names.

const filter = /** @type {HTMLFormElement | null} */ (document.getElementById("filter"));
const scenarios = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".scenario")]);

function applyFilter() {
  if (!filter) return;
  const words = String(filter.words.value).toLowerCase().split(/\s+/);
  for (const scenario of scenarios) {
    const text = [...scenario.querySelectorAll(".about, .steps ul")].map((part) => part.textContent).join(" ").toLowerCase();
    scenario.hidden = !["", scenario.dataset.outcome].includes(filter.outcome.value) || !words.every((word) => text.includes(word));
  }
  const shown = scenarios.filter((scenario) => !scenario.hidden).length;
  document.getElementById("count")?.replaceChildren(shown === scenarios.length ? `${shown}` : `${shown} of ${scenarios.length}`);
}

/** @param {string} fragment */
function reveal(fragment) {
  const scenario = document.getElementById(fragment.slice(1));
  if (!scenario) return;
  if (scenario.hidden) filter?.reset();
  applyFilter();
  scenario.querySelector(".steps")?.setAttribute("open", "");
  scenario.scrollIntoView();
}

filter?.removeAttribute("hidden");
filter?.addEventListener("input", applyFilter);
filter?.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => reveal(location.hash));
// A second click on one link changes no hash.
addEventListener("click", (event) => event.target instanceof HTMLAnchorElement && reveal(event.target.hash));
reveal(location.hash);
