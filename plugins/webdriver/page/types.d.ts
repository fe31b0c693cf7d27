// The scripts of this folder share the scope of those in internal/inpage/page.

/** The other names under which a property can be set, which the Go side declares. */
declare const Twins: Record<string, string[]>;

interface Window {
  /** The animations that began before the measuring script came, where it cannot come first. */
  koderEarlyAnimations?: Set<Animation>;
}
