/** What Swift tells the scripts before the page's own run. */
interface DriverSettings {
  isVirtual: boolean;
  input: string | null;
  rows: string | null;
  rowName: string | null;
  rowLimit: number;
  requests: string | null;
  latency: number;
  latencyByText: Record<string, number>;
  keysByText: Record<string, string>;
  hold: { sentBefore: number; until: number } | null;
  /** The longest wait for a search's answer, in real milliseconds. Other real work gets a third of it. */
  timeout: number;
  /** Work that outlasted its wait on an earlier visit, and is not waited for again. */
  endless: string[];
  /** Whether the page may load code during the typing. Watching for that is slow. */
  importsLate: boolean;
  watchesCode: boolean;
  /** Whether a watched key will stop all requests, so that their answers are worth keeping. */
  willSeal: boolean;
  isSafari: boolean;
  seed: number;
  /** What `Date.now()` is as the page begins to load, on the virtual clock. */
  epoch: number;
  /** By origin. */
  localStorage: Record<string, { name: string; value: string }[]>;
  /** Where the page sends requests when no Enter is pressed. */
  endpoints: string[];
}

/** When something happened, and its place among all that did. */
interface Stamp {
  time: number;
  order: number;
}

interface RequestDetails {
  kind: "fetch" | "xhr" | "jsonp" | "beacon" | "socket" | "stream" | "worker";
  isHeartbeat?: boolean;
  method: string;
  url: string;
  body: string | null;
  stack: string;
}

interface LoggedRequest extends RequestDetails {
  sent: Stamp;
  endpoint: string;
  text: string;
  carriesText: boolean;
  isQuery: boolean;
  wasStopped: boolean;
  dueAt: number;
  answered: Stamp | null;
  failure: string | null;
}

type Cancel = () => void;

/** Really sends a request. It resolves when the answer is in, with what went wrong if anything did. */
type Send = () => Promise<string | null>;

/** Whoever keeps the time and the requests for a window or a worker. */
interface TimeHost {
  work: RealWork;
  /** Since the page began to load. */
  elapsed(): number;
  schedule(run: () => void, delay: number): Cancel;
  request(details: RequestDetails, send: Send, replay?: Send): Cancel;
  /** Whether nothing may leave any more. A worker is not told. */
  readonly isSealed?: boolean;
  /** By method, URL and body. */
  keptReplies?: Map<string, Blob>;
}

/** A message between a window and the script in its worker. */
interface WorkerNote {
  type: "hello" | "bye" | "time" | "ping" | "pong" | "schedule" | "request" | "cancel" | "run" | "answered";
  id?: number;
  time?: number;
  details?: RequestDetails;
  failure?: string | null;
}

type TextField = HTMLElement &
  Partial<Pick<HTMLInputElement, "value" | "select" | "selectionStart" | "setSelectionRange" | "type" | "form">>;

interface Element {
  checkVisibility(options?: { visibilityProperty?: boolean; opacityProperty?: boolean }): boolean;
}

declare const scheduler: {
  postTask(task: () => unknown, options?: { priority?: string; delay?: number; signal?: AbortSignal }): Promise<unknown>;
};
/** Null in a sandboxed frame. */
declare const navigation: EventTarget | null;
declare var __imesim: PageDriver;
