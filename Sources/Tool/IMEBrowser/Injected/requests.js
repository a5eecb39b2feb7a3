/* global untyped, parsedURL, realClearTimeout, realTimeout */
/* exported RequestLog */

/** Decides what each request asks for, when it is answered, and whether it may leave at all. */
class RequestLog {
  /** @param {PageDriver} driver */
  constructor(driver) {
    this.driver = driver;
    /** @type {LoggedRequest[]} */
    this.entries = [];
    /**
     * What the field has held, the latest last.
     * @type {Set<string>}
     */
    this.texts = new Set();
    this.endpoints = new Set(driver.settings.endpoints);
    /**
     * Requests for the typed text that are not answered yet.
     * @type {Set<LoggedRequest>}
     */
    this.awaited = new Set();
    this.isSealed = false;
    this.followsEnter = false;
    /**
     * When the latest message on each socket is due. None may overtake it.
     * @type {Map<string, number>}
     */
    this.socketsDue = new Map();
    /** The shapes of the socket messages that have carried the text. */
    this.askingShapes = new Set();
    /** The open event sources. */
    this.streams = new Set();
    /** @type {(value?: unknown) => void} Called when one of them brings a message. */
    this.notePush = () => {};
  }

  /** @param {string | null} text */
  noteText(text) {
    if (!text) return;
    this.texts.delete(text);
    this.texts.add(text);
  }

  /**
   * @param {RequestDetails} details @param {Send} send
   * @param {Send} [replay] Gives the answer that the same request got before, for when nothing may leave.
   * @returns {Cancel}
   */
  add(details, send, replay) {
    const {clock, work, isStarted} = this.driver;
    const address = details.url.split(/[?#]/)[0];
    if (!isStarted || (details.isHeartbeat && this.carriedText(details) === undefined)) {
      const run = () => this.isSealed || (details.kind === "socket" ? send() : work.hold(send(), address));
      return clock.schedule(run, 0, true);
    }
    const entry = this.entry(details, `${details.method} ${address}`);
    this.entries.push(entry);
    if (entry.wasStopped && !(this.isSealed && replay)) return () => {};
    if (!this.followsEnter && !this.isSealed) this.endpoints.add(entry.endpoint);
    // What is sent on a socket may rightly get no answer.
    const isSearch = entry.isQuery && entry.kind !== "socket" && (entry.carriesText || this.driver.settings.requests);
    if (isSearch) this.awaited.add(entry);
    const cancel = clock.schedule(async () => {
      entry.wasStopped = this.isSealed;
      const answer = this.isSealed ? replay : send;
      if (answer) {
        entry.failure = await this.deliver(entry, answer(), address);
        entry.answered = this.driver.stamp();
      }
      this.awaited.delete(entry);
    }, entry.dueAt - entry.sent.time, true);
    return () => {
      cancel();
      this.awaited.delete(entry);
    };
  }

  /**
   * The clock stands for a search however slow it is, since no figure would be right without its answer.
   * @param {LoggedRequest} entry @param {Promise<string | null>} answer @param {string} address
   */
  deliver(entry, answer, address) {
    const {work, calls, settings} = this.driver;
    if (entry.kind === "socket") {
      // A search for the empty text carries no text, but has the shape of one that does.
      const shape = `${address} ${entry.body?.replace(entry.text, "").replace(/[\da-f]{6,}|[^a-z]/gi, "").slice(0, 16)}`;
      if (entry.isQuery) this.askingShapes.add(shape);
      return this.askingShapes.has(shape) ? work.holdForAnyReply(answer, shape) : answer;
    }
    if (entry.carriesText && this.streams.size && !this.isSealed) {
      // The rows may come by an event source, and not in the answer.
      work.holdForAnyReply(new Promise(resolve => this.notePush = resolve), entry.endpoint);
    }
    if (!this.awaited.has(entry)) return work.hold(answer, address);
    const timer = realTimeout(() => calls.giveUp(address), settings.timeout);
    return work.holdUntilDone(answer.finally(() => realClearTimeout(timer)));
  }

  /** @param {RequestDetails} details @param {string} endpoint @returns {LoggedRequest} */
  entry(details, endpoint) {
    const {requests, latency, latencyByText, hold} = this.driver.settings;
    const time = this.driver.now();
    const carried = this.carriedText(details);
    const text = carried ?? this.driver.fieldText() ?? "";
    const isAsking = ["socket", "stream"].includes(details.kind) ? carried !== undefined :
      !["beacon", "worker"].includes(details.kind);
    const isQuery = isAsking && (requests === null || [details.url, decoded(details.url)].some(
      url => url.includes(requests)));
    let dueAt = isQuery ? time + (untyped.Object.hasOwn(latencyByText, text) ? latencyByText[text] : latency) : time;
    if (isQuery && hold && time < hold.sentBefore) dueAt = Math.max(time, hold.until);
    if (details.kind === "socket") {
      dueAt = Math.max(dueAt, this.socketsDue.get(details.url) ?? 0);
      this.socketsDue.set(details.url, dueAt);
    }
    // A search may be a POST too, but then the page also sends it without any Enter.
    const isWrite = !["GET", "HEAD"].includes(details.method) &&
      (!this.endpoints.has(endpoint) || /"query"\s*:\s*"\s*mutation\b/.test(details.body ?? ""));
    return {
      ...details, sent: this.driver.stamp(), endpoint, text, carriesText: carried !== undefined, isQuery, dueAt,
      answered: null, failure: null, wasStopped: this.isSealed || (this.followsEnter && isWrite),
    };
  }

  /**
   * The text, of those that the field has held, that is in the URL or the body.
   * @param {RequestDetails} details
   */
  carriedText({url, body}) {
    this.noteText(this.driver.fieldText());
    const address = parsedURL(url);
    /** @type {string[]} */
    const values = [...valuesIn(address?.search.slice(1) ?? ""), ...valuesIn(body ?? "")];
    const segments = (address?.pathname ?? "").split("/").map(decoded);
    const texts = [...this.texts].reverse();
    const whole = [...values, ...segments];
    const folded = whole.map(foldedText);
    const keysByText = /\bkeys\b/.test(`${url} ${body}`) ? this.driver.settings.keysByText : {};
    return texts.find(text => whole.includes(text) || values.includes(keysByText[text])) ??
      texts.find(text => foldedText(text) && folded.includes(foldedText(text))) ??
      texts.sort((a, b) => b.length - a.length).find(text =>
        (/[^ -~]/.test(text) ? whole : values).some(value => holdsWord(value, text)));
  }
}

/** @param {string} text */
const foldedText = text => text.normalize("NFKC").trim().toLowerCase();

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The strings in JSON or a form, and in any that are nested in those.
 * @param {string} text
 * @returns {string[]}
 */
function valuesIn(text, depth = 0) {
  /** @type {string[]} */
  const values = [];
  try {
    JSON.parse(text, (_, value) => typeof value === "string" && values.push(value));
  } catch {
    if (text.includes("=")) new URLSearchParams(text).forEach(value => values.push(value));
    if (depth === 0 && (!values.length || /[^ -~]/.test(text))) values.push(decoded(text));
  }
  return depth < 2 ? values.flatMap(value => [value, ...valuesIn(value, depth + 1)]) : values;
}

/**
 * Latin letters turn up in any URL, so they count only as a word.
 * @param {string} value
 * @param {string} text
 */
function holdsWord(value, text) {
  if (!text.trim()) return false;
  if (/[^ -~]/.test(text)) return value.includes(text);
  return new RegExp(`(^|[^\\w.-])${text.replace(/\W/g, "\\$&")}($|[^\\w.-])`).test(value);
}
