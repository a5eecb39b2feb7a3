import {AnswerGate, remember} from "./gate.js";
import {characterCount, EMPTY_READING} from "./reading.js";

/**
 * @typedef {import("./gate.js").Ask} Ask
 * @typedef {import("./gate.js").Reaction} Reaction
 *
 * @typedef {object} Host
 * @property {() => boolean} canNarrow Whether it is known how the backend matches.
 * @property {(wide: string, narrow: string) => boolean} covers Whether every row that matches `narrow` matches `wide`.
 * @property {() => boolean} screenHasRows
 */

/** How many recent answers and queries an edit is compared with. It bounds the work, however long the session. */
const SESSION_MEMORY = 8;
/** Asking again at once after a failure would hammer a backend that is down. */
const RETRY_WAITS = [500, 1000, 2000];

/** `ime-aware` and `ime-live`: answer from what the backend has already said, and ask only when that may pay. */
export class IMEAwareSession {
  gate = new AnswerGate("newest", false);
  field = EMPTY_READING;
  isFirstKey = false;
  isAnswered = true;
  /** @type {Ask[]} */
  inFlight = [];
  /** @type {Set<string>} */
  known = new Set();
  /** @type {string[]} The latest first. */
  complete = [];
  retries = 0;
  /** @type {number | null} */
  deadline = null;

  /** @param {import("./rules.js").Rules} rules @param {Host} host */
  constructor(rules, host) {
    this.rules = rules;
    this.host = host;
  }

  /** @param {import("./reading.js").Reading} field @param {number} now @returns {Reaction} */
  edited(field, now) {
    this.isFirstKey = this.field.text === "";
    if (field.text !== this.field.text) {
      this.isAnswered = false;
      this.retries = 0;
    }
    this.field = field;
    this.deadline = now + this.rules.delay;
    return this.answerLocally() ?? this.askIfWorthwhile();
  }

  timerFired() {
    return this.ask();
  }

  /** @param {Ask} ask @param {import("./gate.js").AnswerKind} answer @param {number} now @returns {Reaction} */
  answered(ask, answer, now) {
    this.inFlight = this.inFlight.filter(({text}) => text !== ask.text);
    if (answer === "failed") {
      const isNeeded = ask.text === this.field.text && !this.isAnswered && this.deadline === null;
      if (isNeeded && this.retries < RETRY_WAITS.length) this.deadline = now + RETRY_WAITS[this.retries++];
      return {};
    }
    remember(this.known, ask.text);
    this.complete = this.complete.filter((text) => this.known.has(text));
    if (answer === "complete") this.complete = [ask.text, ...this.complete].slice(0, SESSION_MEMORY);
    const local = this.answerLocally();
    if (local) return local;
    const ownAsk = this.awaited().find(({text}) => text === this.field.text);
    const {show} = this.gate.answered(ask, answer);
    if (this.deadline !== null) return {show, send: this.askIfWorthwhile().send};
    // After a Backspace the field's own ask may be the older one, which this answer has just overtaken.
    if (ownAsk && this.isOvertaken(ownAsk)) return {show, send: this.ask().send};
    return {show};
  }

  /**
   * Without `abort` no ask is given up, because a late answer is kept, to narrow from or to go back to.
   * @param {Ask} ask
   */
  isOvertaken(ask) {
    return this.rules.abort && this.gate.isOvertaken(ask);
  }

  /** @param {string} text */
  remembers(text) {
    return this.known.has(text);
  }

  awaited() {
    return this.inFlight.filter((ask) => !this.isOvertaken(ask));
  }

  narrows() {
    return this.rules.narrow && this.host.canNarrow();
  }

  /**
   * The first of these texts that covers the field's.
   * @param {string[]} texts
   */
  covering(texts) {
    return this.narrows() ? texts.find((wide) => this.host.covers(wide, this.field.text)) : undefined;
  }

  /** @returns {Reaction | undefined} */
  answerLocally() {
    const {text} = this.field;
    const wasAnswered = this.isAnswered;
    const source = text === "" || this.known.has(text) ? text : this.covering(this.complete);
    if (source === undefined) return undefined;
    this.deadline = null;
    this.isAnswered = true;
    return wasAnswered ? {} : this.gate.showAtOnce(text, source);
  }

  /** @returns {Reaction} */
  askIfWorthwhile() {
    const {text, settled, isComposing, isConverted} = this.field;
    const length = characterCount(text);
    // An answer on its way may turn out complete, and make this query needless.
    if (this.covering(this.awaited().map((ask) => ask.text)) !== undefined) return {};
    if (!isComposing) return this.ask();
    // Candidates come and go. While the reading's rows are on screen, only the chosen one needs a query.
    if (isConverted) return this.host.screenHasRows() && this.narrows() ? {} : this.ask();
    if (this.rules.kind === "ime-live") return this.ask();
    if (this.rules.eager && length === 1 && this.isFirstKey) return this.ask();
    // One kana matches too many rows, and a second pending letter, as in にｓｈ, tells little more than the first.
    return length >= 2 && length - characterCount(settled) <= 1 ? this.ask() : {};
  }

  /** @returns {Reaction} */
  ask() {
    this.deadline = null;
    const awaited = this.awaited();
    if (awaited.some(({text}) => text === this.field.text)) return {};
    const reaction = this.gate.ask(this.field.text);
    if (reaction.send) this.inFlight = [...awaited, reaction.send].slice(-SESSION_MEMORY);
    return reaction;
  }
}
