// What the driver sees of the page. It reads the document, and knows nothing of the app's state.

/** @type {(element: Element) => boolean} */
const isSeen = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/**
 * @param {HTMLElement} element
 * @returns {object} A ui.Node.
 */
function readWidget(element) {
  const parts = /** @type {HTMLElement[]} */ ([...element.children]).filter((child) => child.dataset.role);
  const { role, name, type, unset, odsComponent } = element.dataset;
  const input = /** @type {HTMLInputElement} */ (role === "option" ? element.querySelector("input") : element);
  const words = parts.length > 0 ? "" : element.textContent;
  return {
    role, name, type, index: odsComponent, id: input.disabled ? "" : element.id,
    text: role === "input" ? input.value : words,
    hint: input.placeholder,
    on: input.checked || element.ariaSelected === "true",
    unset: Boolean(unset),
    hidden: !isSeen(element),
    children: parts.map(readWidget),
  };
}

/**
 * Scrolls to a control, and finds a point at which a click lands on it.
 * @param {string} id
 */
function aimAtWidget(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error("the control has left the page");
  // A column may be taller than the window.
  const target = element.querySelector("[data-role=title]") ?? element;
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = target.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2];
  if (!element.contains(document.elementFromPoint(x, y))) throw new Error("a click cannot reach the control");
  return { x, y };
}

Object.assign(globalThis, {
  odsReader: { aim: aimAtWidget, read: () => readWidget(/** @type {HTMLElement} */ (document.body.firstElementChild)) },
});
