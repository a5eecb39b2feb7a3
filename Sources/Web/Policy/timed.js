import {AnswerGate} from "./gate.js";
import {characterCount, EMPTY_READING} from "./reading.js";
import {EditTimer, LodashTimer} from "./timer.js";

/**
 * @typedef {import("./gate.js").Ask} Ask
 * @typedef {import("./gate.js").Reaction} Reaction
 * @typedef {import("./reading.js").Reading} Reading
 */

/** One search box under a policy that decides from edits and the clock, never from answers. */
export class TimerSession {
  field = EMPTY_READING;
  lastAsked = "";

  /** @param {import("./rules.js").Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.gate = new AnswerGate(rules.responses, rules.cache);
    this.timer = this.newTimer();
  }

  get deadline() {
    return this.timer.deadline;
  }

  /** @param {Reading} field @param {number} now @returns {Reaction} */
  edited(field, now) {
    const {kind, on, flushOnCommit} = this.rules;
    const old = this.field;
    const commits = field.committed !== old.committed;
    this.field = field;
    if (flushOnCommit && old.isComposing && (!field.isComposing || commits)) {
      this.timer = this.newTimer();
      return this.read(field);
    }
    if (kind === "commit-only") return commits ? this.ask(field.committed) : {};
    if (kind === "live") return this.read(field);
    if (kind === "early-read") return this.read(old);
    const reachesTimer = on === "edit" || (on === "commit" ? commits : field.text !== old.text);
    return reachesTimer && this.timer.edited(now) ? this.read(field) : {};
  }

  /** @param {number} now @returns {Reaction} */
  timerFired(now) {
    return this.timer.fired(now) ? this.read(this.field) : {};
  }

  /** @param {Ask} ask @param {import("./gate.js").AnswerKind} answer */
  answered(ask, answer) {
    return this.gate.answered(ask, answer);
  }

  /** @param {Ask} ask */
  isOvertaken(ask) {
    return this.gate.isOvertaken(ask);
  }

  /** @param {string} text */
  remembers(text) {
    return this.gate.cache?.has(text) ?? false;
  }

  newTimer() {
    return this.rules.kind.startsWith("lodash") ? new LodashTimer(this.rules) : new EditTimer(this.rules);
  }

  /** @param {Reading} field */
  read(field) {
    if (this.rules.on === "commit") return this.ask(field.committed);
    return this.ask(this.rules.skipPending ? field.settled : field.text);
  }

  /** @param {string} wanted @returns {Reaction} */
  ask(wanted) {
    const {outsideComposition, minLength, distinct, skipPending} = this.rules;
    if (outsideComposition && this.field.isComposing) return {};
    const text = characterCount(wanted) < minLength ? "" : wanted;
    if ((distinct || skipPending) && text === this.lastAsked) return {};
    this.lastAsked = text;
    return this.gate.ask(text);
  }
}
