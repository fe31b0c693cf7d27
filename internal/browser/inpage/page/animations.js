// Brings animations to rest, lists them, and drives them to the moments that the core asks for.

/** Properties that change how a box looks and never where it lies or whether it shows. */
const PAINT_ONLY = /^(?:offset|computedOffset|easing|composite|background.*|.*[cC]olor|.*Shadow|.*Radius|filter|backdropFilter|fill.*|stroke.*|outline.*|mask.*|zIndex)$/;

/** @type {Set<Animation>} Kept from their start, since the browser forgets those that have ended. */
const seenAnimations = new Set();
/** @type {WeakSet<Animation>} The loops that we have paused. */
const heldLoops = new WeakSet();
/** @type {Playable[]} */
let listedAnimations = [];

function collectAnimations() {
  for (const root of scopes) root.getAnimations().forEach((animation) => seenAnimations.add(animation));
}

/** @param {Event} event */
function collectAnimationsOf(event) {
  const [target] = event.composedPath();
  if (target instanceof Element) target.getAnimations({ subtree: true }).forEach((animation) => seenAnimations.add(animation));
}

/**
 * One that follows scrolling, or that its author has paused, is left as it stands.
 * @param {Animation} animation
 */
function runsOnTheClock(animation) {
  const paused = animation.playState === "paused" && !heldLoops.has(animation);
  return typeof animation.currentTime === "number" && animation.playbackRate !== 0 && !paused && animation.effect !== null;
}

/** @param {Animation} animation */
const isLoop = (animation) => animation.effect?.getComputedTiming().endTime === Infinity;

/**
 * Ends finite animations and stands loops at their start.
 * @returns {boolean} Whether any was still under way.
 */
function restAnimations() {
  collectAnimations();
  let ended = false;
  for (const animation of seenAnimations) {
    if (animation.playState === "idle") seenAnimations.delete(animation);
    if (!runsOnTheClock(animation)) continue;
    if (!isLoop(animation)) {
      ended ||= animation.playState !== "finished";
      if (animation.playState !== "finished") animation.finish();
    } else if (animation.playState !== "paused") {
      heldLoops.add(animation);
      animation.pause();
      animation.currentTime = 0;
    }
  }
  return ended;
}

/** Leaves the page to itself again. */
function release() {
  observer.disconnect();
  for (const animation of seenAnimations) {
    if (heldLoops.has(animation)) animation.play();
  }
  seenAnimations.clear();
  for (const svg of svgClocks.keys()) svg.unpauseAnimations();
}

/**
 * Makes the browser work out afresh what follows from a property, by an animation that is cancelled at once and so
 * leaves the document untouched.
 * @type {(targets: Element[], property: string) => void}
 */
function nudge(targets, property) {
  const nudges = targets.map((target) => target.animate({ [property]: ["1px", "1px"] }, 1000));
  targets[0]?.getBoundingClientRect();
  nudges.forEach((each) => each.cancel());
}

/** When a transform ends, the browser keeps the overflow that it caused until that box is next laid out. */
function dropStaleOverflow() {
  const targets = [...seenAnimations].flatMap((animation) => (animation.playState === "finished" && effectOf(animation)?.target) || []);
  nudge([...new Set(targets)], "minWidth");
}

/** The browser places a box on its offset-path before the size of the path's container is known. */
function placeOnPaths() {
  nudge(boxes.filter((box) => box.kind === "element" && box.style.offsetPath !== "none").map((box) => box.element), "offsetDistance");
}

/** @param {Animation} animation */
const effectOf = (animation) => /** @type {KeyframeEffect} */ (animation.effect);

/** The animations that can move, resize or reveal a box. Transitions only ever lead to rest. */
function movingAnimations() {
  return [...seenAnimations].filter((animation) => runsOnTheClock(animation) && !("transitionProperty" in animation)
    && effectOf(animation).target?.isConnected && Number(effectOf(animation).getComputedTiming().duration) > 0
    && movesBoxes(effectOf(animation).getKeyframes().flatMap(Object.keys)));
}

/**
 * Keyframes that set only custom properties list none.
 * @param {string[]} keys
 */
const movesBoxes = (keys) => keys.some((key) => !PAINT_ONLY.test(key)) || keys.every((key) => /^(?:offset|computedOffset|easing|composite)$/.test(key));

/** @param {Animation} animation */
function animatedBox(animation) {
  const { target, pseudoElement } = effectOf(animation);
  const host = boxOf.get(/** @type {Element} */ (target));
  return host && pseudoElement ? boxes.slice(host.index + 1, host.index + 3).find((box) => box.element === target && box.pseudo === pseudoElement) : host;
}

/** @type {(animation: Animation) => Playable[]} */
function playable(animation) {
  const box = animatedBox(animation);
  if (!box) return [];
  const { delay = 0, duration, direction = "normal" } = effectOf(animation).getComputedTiming();
  const [rate, loops] = [Math.abs(animation.playbackRate), isLoop(animation)];
  const seek = (/** @type {number} */ time) => { animation.currentTime = time * rate; };
  const timing = {
    node: box.index, name: /** @type {CSSAnimation} */ (animation).animationName || animation.id || "animate()",
    delay: delay / rate, duration: Number(duration) / rate, loops,
    reversed: direction.endsWith("reverse"), alternates: direction.startsWith("alternate"),
    keyframes: effectOf(animation).getKeyframes().map((keyframe) => keyframe.computedOffset),
  };
  return [{ timing, seek, rest: () => (loops ? seek(0) : animation.finish()) }];
}

function listAnimations() {
  listedAnimations = [...movingAnimations().flatMap(playable), ...listSVGAnimations()]
    .sort((a, b) => a.timing.node - b.timing.node || a.timing.name.localeCompare(b.timing.name));
  return listedAnimations.map(({ timing }) => timing);
}

/** @param {Box} box */
function isHiddenNow(box) {
  const hiddenItself = box.kind === "pseudo" && (box.style.opacity === "0" || box.style.visibility !== "visible");
  return hiddenItself || (box.style.display !== "contents" && !box.element.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
}

/** @type {Map<string, {nodes: number[], poses: string}>} Samples that still hold, by what was asked. */
const knownSamples = new Map();

/** @param {Box[]} moved */
function forgetSamplesOf(moved) {
  for (const [asked, { nodes }] of knownSamples) {
    if (moved === boxes || moved.some((box) => nodes.includes(box.index))) knownSamples.delete(asked);
  }
}

/**
 * @param {{animations: number[], times: number[], nodes: number[]}[]} takes
 * @param {boolean} mobile
 * @returns {string} For each time of each take: the page's extent, then each node's sides and whether it is hidden.
 */
function sample(takes, mobile) {
  const asked = JSON.stringify(takes);
  const known = knownSamples.get(asked);
  if (known) return known.poses;
  const values = [];
  for (const { animations, times, nodes } of takes) {
    const playing = animations.map((index) => listedAnimations[index]);
    for (const time of times) {
      for (const { seek } of playing) seek(time);
      values.push(...sidewaysExtent(mobile));
      for (const node of nodes) values.push(...rectOf(boxes[node]), Number(isHiddenNow(boxes[node])));
    }
    for (const { rest } of playing) rest();
  }
  const poses = pack(Float32Array.from(values));
  knownSamples.set(asked, { nodes: takes.flatMap((take) => take.nodes), poses });
  return poses;
}

/** @param {boolean} mobile */
function sidewaysExtent(mobile) {
  const [left, right] = pageRect();
  const pans = boxes[0].overflow?.[0] === SCROLLS || (mobile && zoomsOut());
  const spare = pans ? Math.max(0, viewportElement(document).scrollWidth - (right - left)) : 0;
  return readsBackwards() ? [left - spare, right] : [left, right + spare];
}
