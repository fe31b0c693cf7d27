// The scripts of this folder are joined into one function and run in an isolated world, so they share one scope.

/** The values of geometry.Flags, which the Go side declares ahead of the scripts. */
declare const Flag: Record<
  | "Text" | "Image" | "Control" | "TextField" | "Submit" | "Form" | "Decorative" | "Painted" | "Hidden" | "Inert"
  | "Ornament" | "Positioned" | "OutOfFlow" | "Inline" | "Generated" | "Truncates" | "Masked" | "Body" | "Table"
  | "Slides" | "Collapsed" | "Panel" | "Covered" | "ViewportHeight" | "BoundedWidth" | "Opaque"
  | "TakesInput" | "RightToLeft" | "Moving" | "Placeholder",
  number
>;
declare const Limit: { nodes: number; depth: number };
/** The other names under which a property can be set. */
declare const Aliases: Record<string, Record<string, string[]>>;
/** Matches an id that a library made up. */
declare const GeneratedID: RegExp;
declare const SecretMark: string;
/** The part of dom-accessibility-api that generated/accessibility.js holds. */
declare const accessibility: Pick<typeof import("dom-accessibility-api"), "computeAccessibleName" | "getRole">;

/** 0 is X and 1 is Y. */
type Axis = 0 | 1;
/** Left, right, top, bottom: index it with 2 * axis + end. */
type Sides = [number, number, number, number];

/** One document: the page, or a frame of the same origin. */
interface View {
  document: Document;
  /** The box of the document's viewport. */
  root: number;
  /** The frame element's box, for a document in a frame. */
  frame?: Box;
}

/** One node of the rect tree. */
interface Box {
  index: number;
  /** The element itself, or the one that holds the text, pseudo-element or document. */
  element: Element;
  kind: "element" | "text" | "pseudo" | "viewport";
  /** An element's local name. */
  name: string;
  /** Its content is not laid out. */
  contentHidden: boolean;
  text?: Text;
  pseudo?: string;
  style: CSSStyleDeclaration;
  view: View;
  parent: number;
  container: number;
  /** The first box after its descendants. */
  after: number;
  flags: number;
  keyHigh: number;
  keyLow: number;
  position: string;
  /** It is fixed or sticky, or lies in a box that is. */
  pinned: boolean;
  /** It stays where it is when the page scrolls. */
  fixed: boolean;
  /** It is out of flow or sticky, or lies in a box that is. */
  floats: boolean;
  /** geometry.Overflow for each axis, if it clips. */
  overflow?: [number, number];
  holdsFixed?: boolean;
  /** The block past whose edge its spaces may hang, for text and inline boxes under `white-space: pre-wrap`. */
  hangsIn?: Box;
}

/** An animation of any kind. Its timing is matrix.Animation. */
interface Playable {
  timing: { node: number; name: string; delay: number; duration: number; loops: boolean; reversed?: boolean; alternates?: boolean; keyframes: number[] };
  seek(time: number): void;
  rest(): void;
}

/** What the sensor has seen the page's scripts do. */
interface Sensed {
  /** 0: they know nothing of the viewport. 1: its width. 2: anything. */
  knows: number;
  /** They have asked for the size of the viewport or the screen, and not only measured elements. */
  readsSize: boolean;
  /** They have used cookies or storage. */
  stores: boolean;
  /** They have asked whether there is a mouse. */
  asksPointer: boolean;
  /** What they have asked matchMedia about the width. */
  widthQueries: string[];
  /** Counts the frames and slices of work that they have asked for. */
  frames: number;
  /** The page may change in a way that the sensor cannot predict. If `external`, that may happen much later. */
  unpredictable: boolean;
  external: boolean;
  /** They listen, on the way to the element asked about, for a mouse button and for scrolling. */
  listensForMouse: boolean;
  watchesScroll: boolean;
  /** They have asked what the device is, or where some input landed. */
  readsDevice: boolean;
  /** Some element on that way follows a finger, and neither a mouse nor a wheel. */
  needsFinger: boolean;
  /** Names the input listeners on the way to the element asked about. */
  listeners: string;
}

/** What the page's scripts are waiting for, and what has gone wrong in them. */
interface Activity {
  sensed: boolean;
  /** A key is equal for timers that one place in the code sets. */
  timers: { key: string; delay: number; due: number; repeats: boolean }[];
  repeating: string[];
  /** The keys of the timers that have fired, and the period of each interval that is running. */
  fired: string[];
  intervals: number[];
  /** Counts the timers that have been set, but for polls. */
  scheduled: number;
  /** Those that are pending. Polls and beacons are left out, here and in `started`. */
  requests: { url: string }[];
  started: number;
  lastAnswerAt: number;
  /** Each URL with its status, or 0 if it got no answer. */
  failed: [string, number][];
  uncaught: string[];
  logged: string[];
  refusedToLeave: boolean;
}

interface SettleOptions {
  /** Always wait for the whole settling time. */
  inFull: boolean;
  /** Nothing unscheduled arrived in an earlier load on this kind of screen, or on any. */
  wasCalm: boolean;
  wasCalmElsewhere: boolean;
  skippedTimers: string[];
}

/** Its fields are explained in browser/reach.go. */
interface ReachSpot {
  at: number[];
  length: number;
  penalty: number;
  scrolls: boolean;
  drags: boolean;
  listens: boolean;
  needsFinger: boolean;
}

interface ReadOptions {
  /** The size of the emulated viewport. */
  width: number;
  height: number;
  /** How many times taller than the viewport 100vh is to be. */
  vhScale: number;
  /** The height of a keyboard that the browser does not know of. */
  keyboard: number;
  textScale: number;
  mobile: boolean;
  fresh: boolean;
  /** The text of the sheets that the page's origin may not read. */
  foreignSheets: string[];
}

/** A change to the page that a variant makes. */
interface PageVariant {
  /** Changes a tree of elements: the document, a frame's document or a shadow root. It may be called again. */
  apply(root: Document | ShadowRoot): void;
  /** What to watch in each tree, and how to keep the change in force when the page alters it. */
  watches: MutationObserverInit;
  follow(record: MutationRecord): void;
  /** Does what needs a page that is ready, at its final size. It returns what could not be changed, if anything. */
  complete(): string;
  undo(): void;
}

/** An IndexedDB database as Playwright saves it. */
interface SavedDatabase {
  name: string;
  version?: number;
  stores?: SavedStore[];
  /** What could not be saved of it. */
  omitted?: string;
}

interface SavedKeyPath {
  name: string;
  keyPath?: string;
  keyPathArray?: string[];
}

interface SavedStore extends SavedKeyPath {
  autoIncrement: boolean;
  indexes?: (SavedKeyPath & { unique: boolean; multiEntry: boolean })[];
  records?: { key?: IDBValidKey; keyEncoded?: unknown; value?: unknown; valueEncoded?: unknown }[];
}
