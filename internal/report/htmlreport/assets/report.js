// Adds filters, links, arrow keys and enlarged pictures to a report that can be read without them.

/**
 * Makes the grid one stop for Tab, however many pages it has.
 * @param {HTMLElement} grid
 */
function enableArrows(grid) {
  const rows = queryAll("tbody tr", grid).map((row) => queryAll("th, td", row).map((cell) => cell.querySelector("a")));
  const links = queryAll("a", grid);
  if (links.length === 0) return;
  let current = links[0];
  for (const each of [grid, ...links.slice(1)]) each.tabIndex = -1;
  grid.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLAnchorElement)) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  grid.addEventListener("keydown", (event) => {
    const row = rows.findIndex((cells) => cells.some((link) => link === current));
    const column = rows[row].findIndex((link) => link === current);
    /** @type {(cells: (HTMLElement | null)[]) => HTMLElement | null} */
    const inColumn = (cells) => cells[column] ?? cells[0];
    /** @type {Record<string, (HTMLElement | null)[] | undefined>} */
    const ahead = {
      ArrowRight: rows[row].slice(column + 1), ArrowLeft: rows[row].slice(0, column).reverse(),
      ArrowDown: rows.slice(row + 1).map(inColumn), ArrowUp: rows.slice(0, row).reverse().map(inColumn),
      Home: links, End: links.slice(-1),
    };
    const next = ahead[event.key]?.find(Boolean);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  });
}

/** @param {ParentNode} within */
function makePicturesButtons(within) {
  for (const picture of queryAll("figure > img", within)) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "enlarge", title: "Enlarge" });
    picture.replaceWith(button);
    button.append(picture);
  }
}

/** @param {HTMLDialogElement} dialog */
function enableEnlarging(dialog) {
  document.addEventListener("click", ({ target }) => {
    const picture = /** @type {Element} */ (target).closest(".enlarge")?.querySelector("img");
    if (!picture) return;
    dialog.querySelector("img")?.remove();
    dialog.append(picture.cloneNode());
    dialog.showModal();
  });
  dialog.addEventListener("click", () => dialog.close());
  addEventListener("popstate", () => dialog.close());
}

for (const within of [document, ...[...document.querySelectorAll("template")].map(({ content }) => content)]) makePicturesButtons(within);
for (const grid of queryAll(".grid")) enableArrows(grid);
for (const dialog of document.querySelectorAll("dialog")) enableEnlarging(dialog);
new ReportHistory(new ReportFilters()).start();
