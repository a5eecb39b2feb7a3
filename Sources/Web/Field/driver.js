import {covers} from "../Matching/matching.js";
import {IMEAwareSession} from "../Policy/aware.js";
import {EMPTY_READING} from "../Policy/reading.js";
import {NARROWING_KINDS} from "../Policy/rules.js";
import {TimerSession} from "../Policy/timed.js";
import {AwaitedSearches} from "./awaited.js";
import {SearchService} from "./service.js";

/** @typedef {import("../Policy/gate.js").Ask} Ask */

/** Runs a policy's session on the page's clock: sends its queries, and shows its answers. */
export class SearchDriver {
  field = EMPTY_READING;
  screenHasRows = false;
  /** Whether the screen may hold rows that the session knows nothing of, and has done nothing to replace. */
  isStale = false;
  /** @type {Map<string, import("./service.js").Answer>} */
  answers = new Map();
  /** @type {Map<Ask, AbortController>} */
  flights = new Map();
  awaited = new AwaitedSearches();
  /** @type {{deadline: number, id: number} | null} */
  timer = null;

  /**
   * @param {import("../Policy/rules.js").Rules} rules
   * @param {import("../imesim.js").SearchOptions<any>} options
   * @param {object} page
   * @param {() => void} page.catchUp Reports any edit that has happened and is not reported yet.
   * @param {() => void} page.reportLoading Called whenever `isLoading` may have changed.
   */
  constructor(rules, options, page) {
    this.options = options;
    this.page = page;
    this.service = new SearchService(options, rules.page ?? options.visible ?? 10);
    const host = {covers, canNarrow: () => this.service.canNarrow(), screenHasRows: () => this.screenHasRows};
    /** @type {import("../Policy/gate.js").Session} */
    this.session = NARROWING_KINDS.includes(rules.kind) ? new IMEAwareSession(rules, host) : new TimerSession(rules);
  }

  get isLoading() {
    return this.awaited.asks.length > 0;
  }

  /** @param {import("../Policy/reading.js").Reading} field @param {number} now */
  edited(field, now) {
    const isEdit = field.text !== this.field.text || field.isComposing || this.field.isComposing;
    if (!isEdit) return this.react({});
    this.field = field;
    this.awaited.prefer(field.text);
    this.react(this.session.edited(field, now));
  }

  stop() {
    this.abort(() => true);
    this.setTimer(null);
  }

  showEmptyRows() {
    this.options.show([...this.options.emptyRows?.() ?? []], "");
  }

  /**
   * @param {import("../Policy/gate.js").Reaction} reaction
   * @param {Ask} [answered] The ask whose answer the session has just been given, if that is the event.
   */
  react({show, send}, answered) {
    // A new session takes the screen to be empty, so it may come to rest without clearing it.
    const isAtRest = !show && !send && this.session.deadline === null && !this.field.isComposing;
    if (this.isStale && isAtRest) show = {text: "", source: ""};
    if (show || send) this.isStale = false;
    const rows = (show && this.answers.get(show.source)?.rowsFor(show.text)) ?? [];
    for (const text of this.answers.keys()) if (!this.session.remembers(text)) this.answers.delete(text);
    if (show && answered && show.text !== this.field.text) this.awaited.removeThrough(answered);
    else if (show) this.awaited = new AwaitedSearches();
    this.awaited.remove(answered);
    this.abort((ask) => this.session.isOvertaken(ask));
    this.setTimer(this.session.deadline);
    if (send) this.send(send);
    if (show) this.screenHasRows = rows.length > 0;
    // The app's callbacks come last, because it may throw, or detach, from inside them.
    try {
      if (show?.text) this.options.show(rows, show.text);
      else if (show) this.showEmptyRows();
    } finally {
      this.page.reportLoading();
    }
  }

  /** @param {Ask} ask */
  send(ask) {
    const flight = new AbortController();
    this.flights.set(ask, flight);
    this.awaited.asks.push(ask);
    this.service.ask(ask.text, flight.signal).then((answer) => {
      if (!this.flights.delete(ask)) return;
      this.answers.set(ask.text, answer);
      this.react(this.session.answered(ask, answer.isComplete ? "complete" : "partial", performance.now()), ask);
    }, (error) => {
      if (!this.flights.delete(ask)) return;
      const matters = this.awaited.isMostWanted(ask);
      if (matters) this.awaited.removeThrough(ask);
      this.react(this.session.answered(ask, "failed", performance.now()), ask);
      if (!matters) return;
      if (this.options.error) this.options.error(error, ask.text);
      else console.error(error);
    });
  }

  /** @param {(ask: Ask) => boolean} isUnwanted */
  abort(isUnwanted) {
    for (const [ask, flight] of this.flights) {
      if (!isUnwanted(ask)) continue;
      this.flights.delete(ask);
      this.awaited.remove(ask);
      flight.abort();
    }
  }

  /** @param {number | null} deadline */
  setTimer(deadline) {
    if (deadline === this.timer?.deadline) return;
    clearTimeout(this.timer?.id);
    this.timer = null;
    if (deadline === null) return;
    const id = setTimeout(() => {
      // An edit at this very instant comes first, and may move the deadline.
      this.page.catchUp();
      if (this.timer?.id !== id) return;
      this.timer = null;
      this.react(this.session.timerFired(Math.max(performance.now(), deadline)));
    }, deadline - performance.now());
    this.timer = {deadline, id};
  }
}
