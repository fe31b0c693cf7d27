// Enters the text that WebDriver's keyboard cannot.

/**
 * The field gets the same input event as from an input method.
 * @param {string} text
 */
function insertText(text) {
  if (!chosen.ownerDocument.execCommand("insertText", false, text)) throw new Error("it did not accept the text");
}
