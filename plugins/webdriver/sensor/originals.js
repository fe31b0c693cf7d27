// For a browser in which the measuring script runs among the page's own. It runs before the sensors, and keeps for that
// script the functions that they are about to watch.
(() => {
  const { setTimeout, requestAnimationFrame, matchMedia, fetch } = window;
  const originals = Object.entries({ setTimeout, requestAnimationFrame, matchMedia, fetch }).map(([name, original]) => [name, original.bind(window)]);
  Object.defineProperties(window, { koderSharesWorld: { value: true }, koderOriginals: { value: Object.fromEntries(originals) } });
})();
