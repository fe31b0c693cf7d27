/**
 * Offers a driver to `koder-conformance` on a loopback WebSocket, for one client at a time.
 * It fails if the driver lacks a method that one of its tags needs.
 */
export function serveDriver(driver: Driver, options?: ServeOptions): Promise<DriverServer>;

export interface ServeOptions {
  /** The default, 0, takes any port that is free. */
  port?: number;
  /** The origins of the web pages that may connect, such as "http://localhost:3000". By default none may. */
  allowOrigins?: readonly string[];
}

export interface DriverServer {
  /** The address for `--renderer`, such as "ws://127.0.0.1:7411". */
  url: string;
  close(): Promise<void>;
}

export type Tag =
  | "core" | "kanban" | "chart" | "tabs" | "detail" | "summary" | "formulas" | "rowActions" | "cascadeRename" | "theme"
  | "auth:multiUser" | "auth:selfRegistration" | "auth:ownership"
  | "action:submit" | "action:update" | "action:delete" | "action:navigate" | "action:showMessage" | "action:recordNav"
  | "action:copyRows" | "text:markdown" | "default:pastOffset" | "visibleWhen:anyForm"
  | "confirm" | "search" | "list:view" | "list:filter" | "list:sort" | "list:rowTap" | "list:toggle"
  | "form:view" | "kanban:view" | "chart:view" | "help" | "tour"
  | "driver:refusals" | "driver:reset" | "driver:clickTab" | "driver:seededIds" | "driver:clock" | "default:afterSubmit";

type Async<T> = T | Promise<T>;

/**
 * Operates one ODS app as a user would. Calls come one at a time, and each returns once the app is idle.
 * Throw an `Error` to refuse input. A `TypeError`, `ReferenceError`, `RangeError` or `SyntaxError` counts as a bug in the driver.
 */
export interface Driver {
  readonly capabilities: Iterable<Tag | (string & {})>;
  /** The name in reports. */
  readonly name?: string;
  /** A semver range. The default is "^1.0.0". */
  readonly supportedSpecVersion?: string;
  /** Failures of scenarios from a later version of the library do not fail the run. The default is 2. */
  readonly libraryVersion?: number;

  mount(spec: Spec): Async<void>;
  /** It must be safe at any time. */
  unmount(): Async<void>;
  /** It may come before `mount`, and stays in effect after it. */
  setClock(isoTimestamp: string): Async<void>;
  setSeed(seed: number): Async<void>;
  fillField(fieldName: string, value: FieldValue, formId?: string): Async<void>;
  /** `occurrence` counts the visible buttons with this label from 0. */
  clickButton(label: string, occurrence?: number): Async<void>;
  clickMenuItem(label: string): Async<void>;
  currentPage(): Async<{ id: string; title: string }>;
  /** The page's components in order, hidden ones included. */
  pageContent(): Async<readonly Snapshot[]>;
  /** All stored rows, in any order. */
  dataRows(dataSource: string): Async<readonly Row[]>;
  formValues(formId: string): Async<Record<string, FieldValue | null>>;
  lastMessage(): Async<Message | null>;

  /** Tag: rowActions. */
  clickRowAction?(dataSource: string, rowId: string, actionLabel: string): Async<void>;
  /** Tag: kanban. */
  dragCard?(dataSource: string, rowId: string, toStatus: string): Async<void>;
  /** Tag: theme. */
  themeConfig?(): Async<Theme>;
  /** Tag: auth:multiUser. */
  login?(email: string, password: string): Async<boolean>;
  /** Tag: auth:multiUser. */
  logout?(): Async<void>;
  /** Tag: auth:multiUser. Null for a guest. */
  currentUser?(): Async<User | null>;
  /** Tag: auth:selfRegistration. The new user's id, or null if the app refuses. */
  registerUser?(account: Account): Async<string | null>;
  /** Tag: driver:reset. */
  reset?(): Async<void>;
  /** Tag: driver:clickTab. */
  clickTab?(label: string): Async<void>;
  /** Tag: confirm. Decides how each later prompt is answered. After a mount, they are accepted. */
  answerConfirms?(accept: boolean): Async<void>;
  /** Tag: confirm. The text of each prompt since the mount. */
  confirmPrompts?(): Async<readonly string[]>;
  /** Tag: search. For a list or a kanban board. */
  search?(dataSource: string, text: string): Async<void>;
  /** Tag: list:view. */
  listView?(dataSource: string): Async<ListView>;
  /** Tag: list:filter. The empty value clears the filter. */
  filterColumn?(dataSource: string, field: string, value: string): Async<void>;
  /** Tag: list:sort. */
  clickColumnHeader?(dataSource: string, field: string): Async<void>;
  /** Tag: list:rowTap. */
  clickRow?(dataSource: string, rowId: string): Async<void>;
  /** Tag: list:toggle. */
  toggleCell?(dataSource: string, rowId: string, field: string): Async<void>;
  /** Tag: form:view. */
  formView?(formId: string): Async<{ fields: readonly FieldView[] }>;
  /** Tag: kanban:view. The cards, column by column and from the top. */
  kanbanView?(dataSource: string): Async<{ cards: readonly KanbanCard[] }>;
  /** Tag: chart:view. */
  chartView?(dataSource: string): Async<{ points: readonly { label: string; value: number }[] }>;
  /** Tag: help. What the app lacks is "". */
  helpText?(): Async<{ overview: string; page: string }>;
  /** Tag: tour. Null if no tour shows. */
  tourStep?(): Async<{ title: string; content: string } | null>;
  /** Tag: tour. */
  nextTourStep?(): Async<void>;
  /** Any JSON, for debugging by hand. */
  debugInspect?(): unknown;
}

/** An ODS app, as parsed JSON. */
export type Spec = Record<string, any>;
export type FieldValue = string | number | boolean;
export type FieldType = "text" | "email" | "multiline" | "date" | "datetime" | "select" | "number" | "checkbox" | "user";
export type Row = Record<string, unknown> & { _id: string };

export interface Message {
  text: string;
  level: "info" | "success" | "warning" | "error";
}

export interface Account {
  email: string;
  password: string;
  displayName?: string;
  role?: string;
}

export interface User {
  id: string;
  email: string;
  displayName: string;
  roles: readonly string[];
}

export interface Theme {
  base: string;
  mode: "light" | "dark" | "system";
  headerStyle: "solid" | "light" | "transparent";
  overrides: Record<string, string>;
  logo?: string | null;
  favicon?: string | null;
}

export interface Field {
  name: string;
  type: FieldType;
  label: string;
  required: boolean;
  value?: FieldValue | null;
  error?: string | null;
}

/** What the user sees of one component. A hidden one needs all its keys, but their values are not compared. */
export type Snapshot = { visible: boolean } & (
  | { kind: "text"; content: string }
  | { kind: "form"; id: string; fields: readonly Field[] }
  | {
      kind: "list";
      dataSource: string;
      columnFields: readonly string[];
      rowCount: number;
      sortField?: string | null;
      sortDir?: "asc" | "desc" | null;
      displayedRowIds: readonly string[];
    }
  | { kind: "button"; label: string; enabled: boolean }
  | { kind: "summary"; label: string; value: string }
  | { kind: "tabs"; tabs: readonly { label: string; active: boolean }[] }
  | { kind: "kanban"; dataSource: string; statusField: string; columns: readonly { status: string; cardCount: number }[] }
  | { kind: "chart"; dataSource: string; chartType: "bar" | "line" | "pie"; title?: string | null; seriesCount: number }
  | { kind: "detail"; dataSource: string; fields: readonly { name: string; label: string; value: unknown }[] }
);

export interface ListRow {
  id: string;
  /** The text of each column, by its field. A toggle reads "true" or "false". */
  cells: Record<string, string>;
  /** The labels of the row actions that show. */
  actions: readonly string[];
}

export interface ListView {
  displayAs: "table" | "cards";
  /** Those of a table that has rows. Otherwise they may be empty. */
  headers: readonly string[];
  rows: readonly ListRow[];
  summary: readonly { column: string; label: string; value: string }[];
}

export interface FieldView {
  name: string;
  placeholder: string;
  readOnly: boolean;
  /** What a read-only or computed field shows, with any currency symbol. For other fields it is "". */
  text: string;
  options: readonly { value: string; label: string }[];
}

/** Its cells are the fields under the title. */
export interface KanbanCard extends ListRow {
  status: string;
  title: string;
}
