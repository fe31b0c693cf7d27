// Stops animations, lists them, and seeks them to the times that the rules ask for.

/** Properties that change how a box looks and never where it lies or whether it shows. */
const PAINT_ONLY = /^(?:offset|computedOffset|easing|composite|background.*|.*[cC]olor|.*Shadow|.*Radius|filter|backdropFilter|fill.*|stroke.*|outline.*|mask.*|zIndex)$/;

/** @type {Set<Animation>} Kept from their start, since the browser forgets those that have ended. */
const seenAnimations = new Set();
/** @type {WeakSet<Animation>} The loops that we have paused. */
const pausedLoops = new WeakSet();
/** @type {Playable[]} */
let listedAnimations = [];

function collectAnimations() {
  for (const root of scopes) root.getAnimations().forEach((animation) => seenAnimations.add(animation));
}

/** @type {WeakMap<Node, unknown>} The time of the frame in which each tree's CSS animations were last collected. */
const collectedAt = new WeakMap();

/**
 * The browser sorts all of a tree's animations for any question about them, so those that start together share one.
 * @param {Event} event
 */
function collectStartedAnimations(event) {
  const root = /** @type {Document | ShadowRoot} */ (/** @type {Node} */ (event.composedPath()[0]).getRootNode());
  const now = document.timeline.currentTime;
  if (collectedAt.get(root) === now || !root.getAnimations) return;
  collectedAt.set(root, now);
  for (const animation of root.getAnimations()) if ("animationName" in animation) seenAnimations.add(animation);
}

/** @param {Event} event */
function collectAnimationsOf(event) {
  const [target] = event.composedPath();
  if (target instanceof Element) target.getAnimations({ subtree: true }).forEach((animation) => seenAnimations.add(animation));
}

/**
 * One that follows scrolling, or that its author has paused, is left alone.
 * @param {Animation} animation
 */
function isTimeDriven(animation) {
  const paused = animation.playState === "paused" && !pausedLoops.has(animation);
  return typeof animation.currentTime === "number" && animation.playbackRate !== 0 && !paused && animation.effect !== null;
}

/** @param {Animation} animation */
const isLoop = (animation) => animation.effect?.getComputedTiming().endTime === Infinity;

/**
 * Finishes finite animations, and pauses loops at their start.
 * @returns {boolean} Whether any was still under way.
 */
function restAnimations() {
  collectAnimations();
  for (const animation of seenAnimations) if (animation.playState === "idle") seenAnimations.delete(animation);
  // All are read before any is changed, since reading one after a change has the browser update every animation.
  const driven = [...seenAnimations].filter(isTimeDriven);
  const unfinished = driven.filter((animation) => !isLoop(animation) && animation.playState !== "finished");
  const running = driven.filter((animation) => isLoop(animation) && animation.playState !== "paused");
  for (const animation of unfinished) animation.finish();
  for (const animation of running) {
    pausedLoops.add(animation);
    animation.pause();
    animation.currentTime = 0;
  }
  return unfinished.length > 0;
}

/** Stops observing the page, and resumes its animations. */
function release() {
  observer.disconnect();
  for (const animation of seenAnimations) {
    if (pausedLoops.has(animation)) animation.play();
  }
  seenAnimations.clear();
  for (const svg of svgClocks.keys()) svg.unpauseAnimations();
}

/**
 * Makes the browser recompute the layout that depends on a property. It uses an animation that is cancelled at once,
 * so the document is not changed.
 * @type {(targets: Element[], property: string) => void}
 */
function forceRelayout(targets, property) {
  const animations = targets.map((target) => target.animate({ [property]: ["1px", "1px"] }, 1000));
  targets[0]?.getBoundingClientRect();
  animations.forEach((each) => each.cancel());
}

/** When a transform ends, the browser keeps the overflow that it caused until that box is next laid out. */
function dropStaleOverflow() {
  const targets = [...seenAnimations].flatMap((animation) => (animation.playState === "finished" && effectOf(animation)?.target) || []);
  forceRelayout([...new Set(targets)], "minWidth");
}

/** The browser places a box on its offset-path before the size of the path's container is known. */
function placeOnPaths() {
  forceRelayout(boxes.filter((box) => box.kind === "element" && box.style.offsetPath !== "none").map((box) => box.element), "offsetDistance");
}

/** @param {Animation} animation */
const effectOf = (animation) => /** @type {KeyframeEffect} */ (animation.effect);

/** The animations that can move, resize or reveal a box. Transitions are left out, since only their end state matters. */
function movingAnimations() {
  return [...seenAnimations].filter((animation) => isTimeDriven(animation) && !("transitionProperty" in animation)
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

/** @type {Map<string, {nodes: number[], frames: string}>} Cached samples, keyed by the request. */
const cachedSamples = new Map();

/** @param {Box[]} moved */
function forgetSamplesOf(moved) {
  for (const [asked, { nodes }] of cachedSamples) {
    if (moved === boxes || moved.some((box) => nodes.includes(box.index))) cachedSamples.delete(asked);
  }
}

/**
 * @param {{animations: number[], times: number[], nodes: number[]}[]} requests
 * @param {boolean} mobile
 * @returns {string} For each time of each request: the page's extent, then each node's sides and whether it is hidden.
 */
function sample(requests, mobile) {
  const asked = JSON.stringify(requests);
  const known = cachedSamples.get(asked);
  if (known) return known.frames;
  const values = [];
  for (const { animations, times, nodes } of requests) {
    const playing = animations.map((index) => listedAnimations[index]);
    for (const time of times) {
      for (const { seek } of playing) seek(time);
      values.push(...sidewaysExtent(mobile));
      for (const node of nodes) values.push(...rectOf(boxes[node]), Number(isHiddenNow(boxes[node])));
    }
    for (const { rest } of playing) rest();
  }
  const frames = pack(Float32Array.from(values));
  cachedSamples.set(asked, { nodes: requests.flatMap((request) => request.nodes), frames });
  return frames;
}

/** @param {boolean} mobile */
function sidewaysExtent(mobile) {
  const [left, right] = pageRect();
  const pans = boxes[0].overflow?.[0] === SCROLLS || (mobile && zoomsOut());
  const extra = pans ? Math.max(0, viewportElement(document).scrollWidth - (right - left)) : 0;
  return isRightToLeft() ? [left - extra, right] : [left, right + extra];
}
