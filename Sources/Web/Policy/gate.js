/**
 * @typedef {{ticket: number, text: string}} Ask A query on its way. Later asks have higher tickets.
 *
 * @typedef {object} Reaction What to do after an event: show an answer, send a query, both or neither.
 * @property {{text: string, source: string}} [show] The rows are those of `source`, narrowed if that is not `text`.
 * @property {Ask} [send]
 *
 * @typedef {"complete" | "partial" | "failed"} AnswerKind
 *
 * @typedef {object} Session One search box under one policy, as a pure state machine.
 * @property {number | null} deadline When to call `timerFired`.
 * @property {(field: import("./reading.js").Reading, now: number) => Reaction} edited
 * @property {(now: number) => Reaction} timerFired
 * @property {(ask: Ask, answer: AnswerKind, now: number) => Reaction} answered
 * @property {(ask: Ask) => boolean} isOvertaken Whether the answer could no longer be of any use.
 * @property {(text: string) => boolean} remembers Whether it may show that text's answer again.
 */

const MOST_REMEMBERED = 64;

/**
 * Adds a text whose answer may be shown again, and forgets the oldest, so that memory is bounded.
 * @param {Set<string>} remembered
 * @param {string} text
 */
export function remember(remembered, text) {
  remembered.add(text);
  const [oldest] = remembered;
  if (remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
}

/** Turns asks into queries, and decides which answers reach the screen. */
export class AnswerGate {
  lastTicket = 0;
  shownTicket = 0;

  /** @param {string} responses @param {boolean} caches */
  constructor(responses, caches) {
    this.responses = responses;
    /** @type {Set<string> | null} */
    this.cache = caches ? new Set() : null;
  }

  /** @param {string} text @returns {Reaction} */
  ask(text) {
    if (text === "" || this.cache?.has(text)) return this.showAtOnce(text, text);
    return {send: {ticket: ++this.lastTicket, text}};
  }

  /**
   * Counts as an ask that has been answered, so an older answer still on its way cannot replace it.
   * @param {string} text @param {string} source @returns {Reaction}
   */
  showAtOnce(text, source) {
    this.shownTicket = ++this.lastTicket;
    return {show: {text, source}};
  }

  /** @param {Ask} ask @param {AnswerKind} answer @returns {Reaction} */
  answered(ask, answer) {
    if (answer === "failed" || this.isOvertaken(ask)) return {};
    if (this.cache) remember(this.cache, ask.text);
    if (this.responses === "newest" && ask.ticket < this.shownTicket) return {};
    this.shownTicket = ask.ticket;
    return {show: {text: ask.text, source: ask.text}};
  }

  /** @param {Ask} ask */
  isOvertaken({ticket}) {
    if (this.responses === "cancel") return ticket < this.lastTicket;
    return this.responses === "newest" && !this.cache && ticket < this.shownTicket;
  }
}
