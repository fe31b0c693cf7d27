// Follows a story of Storybook, and keeps what Storybook itself adds to the page out of the measurement.

/** Storybook's loaders and messages, and the overlays of its highlight, measure and accessibility addons. */
const STORYBOOK_HELPERS = "body:not(.sb-show-errordisplay) > .sb-wrapper, #storybook-docs, #storybook-highlights-root, #storybook-highlights-menu, "
  + "#storybook-addon-measure, #storybook-a11y-vision-filters, #sb-navigator-container";
/** A centred story lies in a flex item, which would otherwise grow to hold what the story scrolls or truncates. */
const STORYBOOK_RULES = `@layer { ${STORYBOOK_HELPERS} { display: none !important } .sb-main-centered > #storybook-root { min-width: 0 } }`;
const WITHOUT_PADDING = "@layer { .sb-main-padded, .sb-main-centered > #storybook-root { padding-inline: 0 !important } }";

/** Storybook 7 ends with "completed", and later versions with "finished". */
const LAST_PHASES = ["completed", "finished", "errored", "aborted"];
/** Storybook leaves a timer of 5 s behind, which does nothing. */
const STORY_TIMER_MS = 4999;
/** After a play function, a longer timer is likely to take away a toast that it has brought up. */
const PLAYED_TIMER_MS = 1000;

/** @type {{played: boolean, longestTimer: number, style: HTMLStyleElement} | undefined} It is set once a story has finished. */
let story;

const hasStoryAddress = () => /\/iframe(?:\.html)?$/i.test(location.pathname) && /[?&]id=/.test(location.search);
const isStorybookManager = () => document.getElementById("storybook-preview-iframe") !== null;

/** Its fields are explained in browser/story.go. */
function storyProgress() {
  /** @type {{phase?: string, prepared?: boolean, playing?: boolean, playError?: string}} */
  const { phase, prepared, playing, playError } = askSensor(document, "koder-story", "progress");
  const shows = (/** @type {string} */ mode) => document.body?.classList.contains(`sb-show-${mode}`) ?? false;
  const firstLine = (/** @type {string | undefined} */ text) => text && shortMessage(text.trim().split("\n")[0]);
  return {
    prepared, playing, playError: firstLine(playError),
    error: shows("errordisplay") ? firstLine(document.getElementById("error-message")?.textContent) || "an error" : shows("nopreview") ? "No Preview" : "",
    finished: shows("main") && !shows("preparing-story") && !playing && (phase === undefined || LAST_PHASES.includes(phase)),
  };
}

const storySettings = () => askSensor(document, "koder-story", "settings");

/**
 * Comes once the story has finished.
 * @returns {boolean} Whether it has a play function.
 */
function isolateStory() {
  const { plays = false } = /** @type {{plays?: boolean}} */ (askSensor(document, "koder-story", "progress"));
  const style = Object.assign(document.createElement("style"), { textContent: STORYBOOK_RULES });
  story = { played: plays, longestTimer: plays ? PLAYED_TIMER_MS : STORY_TIMER_MS, style };
  withoutObserving(() => {
    document.head.append(style);
    // Storybook shows this page in a frame, where the tag has no effect.
    if (!/width\s*=\s*device-width/i.test([...document.querySelectorAll("meta[name=viewport i]")].at(-1)?.getAttribute("content") ?? "")) {
      document.head.append(Object.assign(document.createElement("meta"), { name: "viewport", content: "width=device-width, initial-scale=1" }));
    }
  });
  return plays;
}

/** Takes away the padding that Storybook puts beside a story, if the story fits the screen only without it. */
function fitStory() {
  const [style, root] = [story?.style, document.scrollingElement ?? document.documentElement];
  const overflows = () => root.scrollWidth > root.clientWidth;
  if (!style || !overflows()) return;
  withoutObserving(() => {
    style.textContent = STORYBOOK_RULES + WITHOUT_PADDING;
    if (overflows()) style.textContent = STORYBOOK_RULES;
  });
}
