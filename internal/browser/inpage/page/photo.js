// Poses the page for a picture, which the Go side takes.

/** @type {(() => void)[]} */
let unposeSteps = [];

/** How much wider than the screen a picture may be, to show what sticks out. */
const WIDEST_PICTURE = 1.4;

/** @param {{nodes: number[], at: number[], animations: number[], time: number, secrets: string[]}} shot */
async function pose({ nodes, at, animations, time, secrets }) {
  const playing = animations.map((index) => listedAnimations[index]);
  const subject = boxes[nodes[0] ?? 0];
  unposeSteps = [restoreOffsets, ...playing.map(({ rest }) => rest), hideSecrets(secrets)];
  if (subject.index > 0) bringTo(subject, at);
  // The page answers its scrolling with a frame.
  await nextFrame();
  restAnimations();
  for (const { seek } of playing) seek(time);
  const [page, whole, rect] = [pageRect(), rectOf(boxes[0]), rectOf(subject)];
  const [width, height] = [page[1] - page[0], page[3] - page[2]];
  // A viewport that has grown to fit wide content is also taller than the screen, which the user pans over it.
  const top = subject.index === 0 || rect[3] <= height ? 0 : Math.max(0, Math.min(rect[2] - at[1], whole[3] - height));
  const left = Math.max(whole[0], Math.min(page[0], whole[1] - width));
  const spare = (WIDEST_PICTURE - 1) * width;
  return {
    screen: [left, left + width, top, top + height],
    area: [Math.max(whole[0], left - spare), Math.min(whole[1], left + width + spare), top, top + height],
    scroll: [scrollX, scrollY],
    nodes: nodes.map((node) => rectOf(boxes[node])),
  };
}

function unpose() {
  unposeSteps.splice(0).forEach((step) => step());
}

/**
 * Paints over secrets, without moving anything.
 * @param {string[]} secrets
 * @returns {() => void} Shows them again.
 */
function hideSecrets(secrets) {
  const tells = (/** @type {string | undefined} */ text) => secrets.some((secret) => text?.toLowerCase().includes(secret.toLowerCase()));
  const holders = secrets.length ? boxes.filter((box) => tells(box.text?.data) || takesText(box.element) && tells(/** @type {HTMLInputElement} */ (box.element).value)) : [];
  const blots = holders.map(({ element }) => element.animate({ color: ["transparent", "transparent"], webkitTextFillColor: ["transparent", "transparent"], filter: ["blur(8px)", "blur(8px)"] }, { fill: "both" }));
  blots.forEach((blot) => blot.pause());
  return () => blots.forEach((blot) => blot.cancel());
}
