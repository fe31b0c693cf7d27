// Evaluates to true when the page shows no text, image, control or painted box.
(() => {
  /** @param {Element} element */
  function paints(element) {
    const { backgroundColor, backgroundImage, borderStyle } = getComputedStyle(element);
    // An app's root often has a colour before it has content.
    const filled = element.parentElement !== document.body && backgroundColor !== "rgba(0, 0, 0, 0)";
    return filled || backgroundImage !== "none" || borderStyle !== "none" || element.shadowRoot
      || element.matches("img, svg, canvas, video, iframe, object, embed, input, textarea, select, button");
  }
  const { body } = document;
  return !body || (!body.innerText.trim() && ![...body.querySelectorAll("*")].some((element) => element.checkVisibility() && paints(element)));
})();
