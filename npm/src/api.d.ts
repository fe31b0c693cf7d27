import type { Expect, ExpectMatcherState, Page, test as base, ViewportSize } from "@playwright/test";

export type StandardViewport =
  | "phone-360"
  | "phone-390"
  | "phone-412"
  | "phone-360l"
  | "tablet-768"
  | "tablet-768l"
  | "desktop-1280"
  | "desktop-1920";

/** A viewport's name, or a size such as "500x800". Any other size below 600 px wide is a phone, and the rest are desktops. */
export type Viewport = StandardViewport | (string & {}) | ViewportSize;

/**
 * A: viewport overflow. B: browser and system UI overlap. C: decorative proportion. D: decorative collision.
 * E: scrolling and reachability. F: content. G: keyboard and touch.
 */
export type Category = "A" | "B" | "C" | "D" | "E" | "F" | "G";

/** "error" raises only the findings that are proved. One that may be intentional stays a warning. */
export type Level = "error" | "warning" | "off";

/** A change to the page, as a visitor's language or settings would make it. */
export type Variant = "long-text" | "rtl" | "text-spacing" | "zoom-200" | "zoom-400";

export interface LayoutAuditOptions {
  /** The viewports to check. The page is resized, never reloaded. By default, its present size. */
  viewport?: Viewport | readonly Viewport[];
  /** By default, those of A to F that apply to the viewport. */
  categories?: readonly Category[];
  /** Levels by rule id or category letter, such as `{ F: "error", "lone-wrap": "off" }`. They add to those in koder.toml. */
  rules?: { readonly [id in Category | (string & {})]?: Level };
  /** The variants in which the page is checked again. They replace those in koder.toml. */
  variants?: readonly Variant[];
  /** Turns on keyboard and touch (G), `text-spacing`, `zoom-200` and `zoom-400`, and makes what they prove an error. */
  wcag?: boolean;
  /** A folder of layout snapshots to compare with, relative to the test's file. */
  snapshots?: string;
  /** What reports and snapshots call the page. By default, the test's title. */
  name?: string;
  /** The milliseconds allowed for the whole audit, which do not count against the test's own. By default, 60,000. */
  timeout?: number;
  /**
   * The milliseconds allowed for the page's requests, timers and placeholders to finish. By default, 10,000, or a third
   * of `timeout` if that is less. `timeout` is raised to three times this value.
   */
  wait?: number;
  /** Whether a check that is undecided, such as a request that outlasts `wait`, fails the assertion. By default, it is an annotation. */
  failOnUndecided?: boolean;
}

/** For `expect.extend(matchers)`. */
export const matchers: {
  /** Passes when the page, as the test left it, has no layout error. */
  toPassLayoutAudit(
    this: ExpectMatcherState,
    page: Page,
    options?: LayoutAuditOptions,
  ): Promise<{ pass: boolean; message: () => string }>;
};

/** Playwright's `expect`, with `toPassLayoutAudit`. */
export const expect: Expect<typeof matchers>;

/**
 * Playwright's `test`. It adds a script to the `context` fixture that tells the audit which timers and requests a page
 * is waiting for. It runs an installed Chrome, Chromium or Edge when Playwright has not downloaded its own.
 */
export const test: typeof base;

/** The options for `test.use` with which a page loads as it would on that viewport's device. */
export function device(viewport: StandardViewport): {
  viewport: ViewportSize;
  isMobile: boolean;
  hasTouch: boolean;
  userAgent: string;
};
