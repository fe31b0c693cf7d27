// The scripts of this folder share the scope of those in internal/browser/inpage/page.

/** What sensor/resources.js and sensor/departure.js say. Its fields are explained at browser.Traffic. */
interface Traffic {
  pending: { url: string; kind: "essential" | "script" }[];
  started: number;
  failed: Record<string, string>;
  unseen: boolean;
}

interface Window {
  /** The animations that began before the measuring script came, where it cannot come first. */
  koderEarlyAnimations?: Set<Animation>;
  /** Set in a document whose own scripts ran before the sensors. */
  koderCameLate?: boolean;
}
