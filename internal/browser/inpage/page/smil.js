// SVG's own animation elements run on one clock for each outermost svg, apart from all other animations.

/** @type {Map<SVGSVGElement, number>} The time, in seconds, at which each clock rests. */
const svgClocks = new Map();
/** @type {SVGAnimationElement[]} */
let svgAnimations = [];

/** @param {SVGAnimationElement} animation */
const repeatsForEver = (animation) => ["repeatCount", "repeatDur"].some((name) => animation.getAttribute(name) === "indefinite");

/** @param {SVGAnimationElement} animation */
function clockOf(animation) {
  let svg = animation.ownerSVGElement;
  while (svg?.ownerSVGElement) svg = svg.ownerSVGElement;
  return svg;
}

/** Pauses a clock with a loop at its start, and any other long after its end. */
function restSVGClocks() {
  const LONG_AFTER = 3600;
  svgAnimations = scopes.flatMap((root) => [.../** @type {NodeListOf<SVGAnimationElement>} */ (root.querySelectorAll("animate, animateTransform, animateMotion"))]);
  for (const [svg, animations] of Map.groupBy(svgAnimations, clockOf)) {
    if (!svg || svgClocks.has(svg)) continue;
    svgClocks.set(svg, animations.some(repeatsForEver) ? 0 : LONG_AFTER);
    svg.pauseAnimations();
    svg.setCurrentTime(svgClocks.get(svg) ?? 0);
  }
}

/** @returns {Playable[]} */
function listSVGAnimations() {
  return svgAnimations.flatMap((animation) => {
    const [svg, box] = [clockOf(animation), boxOf.get(/** @type {Element} */ (animation.targetElement))];
    const [delay, duration] = ["begin", "dur"].map((name) => clockValue(animation.getAttribute(name) ?? "0"));
    // One that waits for an event has no time to begin.
    if (!svg || !box || Number.isNaN(delay) || !(duration > 0)) return [];
    const steps = Math.max(1, (animation.getAttribute("values")?.split(";").filter((value) => value.trim()).length ?? 0) - 1);
    const keyframes = animation.getAttribute("keyTimes")?.split(";").map(toNumber) ?? Array.from({ length: steps + 1 }, (_, i) => i / steps);
    const name = `<${animation.localName}>`;
    return [{
      timing: { node: box.index, name, delay, duration, loops: repeatsForEver(animation), keyframes: keyframes.filter((at) => at >= 0 && at <= 1) },
      seek: (time) => svg.setCurrentTime(time / 1000),
      rest: () => svg.setCurrentTime(svgClocks.get(svg) ?? 0),
    }];
  });
}

/**
 * In milliseconds.
 * @param {string} written
 */
const clockValue = (written) => parseFloat(written) * (/ms\s*$/.test(written) ? 1 : /min\s*$/.test(written) ? 60000 : 1000);
