// The app's own script. It sends each input to the server, and shows the markup that comes back.

/** Settles once all input so far has been drawn. */
let drawn = Promise.resolve();
let unanswered = 0;
/** @type {Element | null} */
let carried = null;

/**
 * @param {string} id The control, or "" only to draw again.
 * @param {string} value
 */
function sendInput(id, value) {
  unanswered++;
  const exchange = async () => {
    try {
      const answer = await fetch("input", { method: "POST", body: JSON.stringify({ id, value }) });
      const markup = await answer.text();
      if (!answer.ok) throw new Error(markup);
      // An earlier answer would undo what has been typed since.
      if (unanswered === 1) showMarkup(markup);
    } finally {
      unanswered--;
    }
  };
  drawn = drawn.then(exchange, exchange);
}

/** @param {string} markup */
function showMarkup(markup) {
  const before = /** @type {HTMLInputElement | null} */ (document.activeElement);
  document.body.innerHTML = markup;
  const after = /** @type {HTMLInputElement | null} */ (document.getElementById(before?.id ?? ""));
  after?.focus({ preventScroll: true });
  if (before && after?.dataset.role === "input") after.setSelectionRange(before.selectionStart, before.selectionEnd);
}

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const aimedAt = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

addEventListener("click", (event) => {
  // A click on an option's label is passed on to its radio button.
  const control = aimedAt(event, "button, [type=checkbox], [type=radio]")?.closest("[data-role]");
  if (control?.id) sendInput(control.id, "");
});
addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement | null} */ (aimedAt(event, "[data-role=input]"));
  if (input) sendInput(input.id, input.value);
});
addEventListener("submit", (event) => event.preventDefault());
addEventListener("pointerdown", (event) => (carried = aimedAt(event, "[data-role=grip]")));
addEventListener("pointerup", (event) => {
  // A touch's events all go to the element where it started.
  const column = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-role=column]");
  if (carried && column?.parentElement?.contains(carried)) sendInput(carried.id, column.getAttribute("data-name") ?? "");
  carried = null;
});

Object.assign(globalThis, { odsApp: { redraw: () => sendInput("", ""), drawn: () => drawn } });
