// Prepares the page for a screenshot, which the Go side takes.

/** @type {(() => void)[]} */
let undoScreenshotSteps = [];

/** How much wider than the screen a screenshot may be, to show what sticks out. */
const MAX_SCREENSHOT_RATIO = 1.4;

/** @param {{nodes: number[], at: number[], animations: number[], time: number, secrets: string[]}} shot */
async function prepareScreenshot({ nodes, at, animations, time, secrets }) {
  const playing = animations.map((index) => listedAnimations[index]);
  const subject = boxes[nodes[0] ?? 0];
  undoScreenshotSteps = [restoreOffsets, ...playing.map(({ rest }) => rest), hideSecrets(secrets)];
  if (subject.index > 0) bringTo(subject, at);
  // The page reacts to scrolling in the next frame.
  await nextFrame();
  restAnimations();
  for (const { seek } of playing) seek(time);
  const [page, whole, rect] = [pageRect(), rectOf(boxes[0]), rectOf(subject)];
  const [width, height] = [page[1] - page[0], page[3] - page[2]];
  // A viewport that has grown to fit wide content is also taller than the screen, which the user pans over it.
  const top = subject.index === 0 || rect[3] <= height ? 0 : Math.max(0, Math.min(rect[2] - at[1], whole[3] - height));
  const left = Math.max(whole[0], Math.min(page[0], whole[1] - width));
  const extra = (MAX_SCREENSHOT_RATIO - 1) * width;
  return {
    screen: [left, left + width, top, top + height],
    area: [Math.max(whole[0], left - extra), Math.min(whole[1], left + width + extra), top, top + height],
    scroll: [scrollX, scrollY],
    nodes: nodes.map((node) => rectOf(boxes[node])),
  };
}

function endScreenshot() {
  undoScreenshotSteps.splice(0).forEach((step) => step());
}

/**
 * Paints over secrets, without moving anything.
 * @param {string[]} secrets
 * @returns {() => void} Shows them again.
 */
function hideSecrets(secrets) {
  const containsSecret = (/** @type {string | undefined} */ text) => secrets.some((secret) => text?.toLowerCase().includes(secret.toLowerCase()));
  const holders = secrets.length ? boxes.filter((box) => containsSecret(box.text?.data) || takesText(box.element) && containsSecret(/** @type {HTMLInputElement} */ (box.element).value)) : [];
  const masks = holders.map(({ element }) => element.animate({ color: ["transparent", "transparent"], webkitTextFillColor: ["transparent", "transparent"], filter: ["blur(8px)", "blur(8px)"] }, { fill: "both" }));
  masks.forEach((mask) => mask.pause());
  return () => masks.forEach((mask) => mask.cancel());
}
