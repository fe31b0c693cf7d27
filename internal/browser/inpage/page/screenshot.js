// Prepares the page for a screenshot, which the Go side takes.

/** @type {(() => void)[]} */
let undoScreenshotSteps = [];

/** How much wider than the screen a screenshot may be, to show what sticks out. */
const MAX_SCREENSHOT_RATIO = 1.4;

/** @param {{nodes: number[], at: number[], animations: number[], time: number}} shot */
async function prepareScreenshot({ nodes, at, animations, time }) {
  const playing = animations.map((index) => listedAnimations[index]);
  const subject = boxes[nodes[0] ?? 0];
  undoScreenshotSteps = [restoreOffsets, ...playing.map(({ rest }) => rest)];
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
