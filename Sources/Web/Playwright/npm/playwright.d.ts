/** What the helpers use of Playwright's `Page`, so that any version of it will do. */
export interface Page {
  url(): string;
  viewportSize(): { width: number; height: number } | null;
  context(): {
    browser(): { browserType(): { name(): string; executablePath(): string } } | null;
    storageState(): Promise<unknown>;
    newCDPSession(page: any): Promise<{ send(method: any, params?: any): Promise<unknown>; detach(): Promise<void> }>;
  };
}

export interface Locator {
  page(): Page;
  evaluate(script: any, argument?: any): Promise<any>;
}

export type Order = "linux" | "firefox" | "windows" | "macos" | "safari";

export type FaultKind = "silent-while-composing" | "lost-commit" | "stale-answer" | "enter-submits" | "escape-closes" |
  "key-acts" | "enter-swallowed" | "breaks-composition";

export interface Fault {
  kind: FaultKind;
  title: string;
  url: string;
  input: string;
  orders: Order[];
  keys: string;
  expected: string;
  seen: string;
  source: { file: string; line: number; column: number; code: string | null; library: string | null } | null;
  fix: string;
  fixes: Record<"javascript" | "react" | "vue" | "vue3", string>;
  /** Whether the fault was gone when the page was audited again with guard.js. */
  guard_clears: boolean;
  /** Whether the baseline lists it. */
  known: boolean;
}

export interface Field {
  url: string;
  input: string;
  failed: FaultKind[];
  passed: FaultKind[];
  untried: { kind: FaultKind; reason: string }[];
}

/** As `imesim audit --json` prints it. */
export interface Report {
  version: number;
  faults: Fault[];
  fields: Field[];
  behaves_like: string | null;
  [member: string]: unknown;
}

/** Any option of `imesim audit`, in camel case. */
export interface AuditOptions {
  input?: string | string[];
  inputLanguage?: ("ja" | "ko" | "zh")[];
  only?: FaultKind[];
  skip?: FaultKind[];
  /** What to do in the freshly loaded page before the typing. */
  steps?: ({ click: string } | { press: string } | { type: string })[];
  catalog?: string;
  html?: string;
  [option: string]: unknown;
}

/**
 * Types a script such as `kanji{Space}{Enter}` into the field, with real composition events.
 * Words of `catalog`, a file, are offered as candidates.
 */
export function typeWithIME(
  locator: Locator, script: string, options?: { order?: Order; catalog?: string }): Promise<void>;

/** Audits the page's address in a browser of its own, with this page's cookies, local storage and size. */
export function auditIME(page: Page, options?: AuditOptions): Promise<Report>;
