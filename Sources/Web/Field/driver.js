import {covers} from "../Matching/matching.js";
import {IMEAwareSession} from "../Policy/aware.js";
import {EMPTY_READING} from "../Policy/reading.js";
import {NARROWING_KINDS} from "../Policy/rules.js";
import {TimerSession} from "../Policy/timed.js";
import {SearchService} from "./service.js";

/** Runs a policy's session on the page's clock: sends its queries, and shows its answers. */
export class SearchDriver {
  field = EMPTY_READING;
  screenHasRows = false;
  /** @type {Map<string, import("./service.js").Answer>} */
  answers = new Map();
  /** @type {Map<import("../Policy/gate.js").Ask, AbortController>} */
  flights = new Map();
  /** @type {{deadline: number, id: number} | null} */
  timer = null;

  /**
   * @param {import("../Policy/rules.js").Rules} rules
   * @param {import("../imesim.js").SearchOptions<any>} options
   * @param {() => void} catchUp Reports any edit that has happened and is not reported yet.
   */
  constructor(rules, options, catchUp) {
    this.rules = rules;
    this.options = options;
    this.catchUp = catchUp;
    this.service = new SearchService(options, rules.page ?? options.visible ?? 10);
    const host = {covers, canNarrow: () => this.service.canNarrow(), screenHasRows: () => this.screenHasRows};
    /** @type {import("../Policy/gate.js").Session} */
    this.session = NARROWING_KINDS.includes(rules.kind) ? new IMEAwareSession(rules, host) : new TimerSession(rules);
  }

  /** @param {import("../Policy/reading.js").Reading} field @param {number} now */
  edited(field, now) {
    if (field.text === this.field.text && !field.isComposing && !this.field.isComposing) return;
    this.field = field;
    this.react(this.session.edited(field, now));
  }

  stop() {
    this.abort(() => true);
    this.setTimer(null);
  }

  /** @param {import("../Policy/gate.js").Reaction} reaction */
  react({show, send}) {
    const rows = (show && this.answers.get(show.source)?.rowsFor(show.text)) ?? [];
    if (!this.rules.cache) this.answers.clear();
    this.abort((ask) => this.session.isOvertaken(ask));
    this.setTimer(this.session.deadline);
    if (send) this.send(send);
    if (!show) return;
    this.screenHasRows = rows.length > 0;
    // Last, because the app may throw, or detach, from inside it.
    this.options.show(rows, show.text);
  }

  /** @param {import("../Policy/gate.js").Ask} ask */
  send(ask) {
    const flight = new AbortController();
    this.flights.set(ask, flight);
    this.service.ask(ask.text, flight.signal).then((answer) => {
      if (!this.flights.delete(ask)) return;
      this.answers.set(ask.text, answer);
      this.react(this.session.answered(ask, answer.isComplete ? "complete" : "partial", performance.now()));
    }, (error) => {
      if (!this.flights.delete(ask)) return;
      this.react(this.session.answered(ask, "failed", performance.now()));
      if (this.options.error) this.options.error(error, ask.text);
      else console.error(error);
    });
  }

  /** @param {(ask: import("../Policy/gate.js").Ask) => boolean} isUnwanted */
  abort(isUnwanted) {
    for (const [ask, flight] of this.flights) {
      if (isUnwanted(ask) && this.flights.delete(ask)) flight.abort();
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
      this.catchUp();
      if (this.timer?.id !== id) return;
      this.timer = null;
      this.react(this.session.timerFired(Math.max(performance.now(), deadline)));
    }, deadline - performance.now());
    this.timer = {deadline, id};
  }
}
