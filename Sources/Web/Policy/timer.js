/** The timers behind the delayed policies. Each event returns whether to ask now. */
export class EditTimer {
  /** @type {number | null} */
  deadline = null;
  /** @type {number[]} `delayed-read` has a timer for every edit. These wait behind `deadline`. */
  queued = [];
  firstEditSinceFiring = 0;
  hasUnaskedEdit = false;

  /** @param {import("./rules.js").Rules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /** @param {number} now */
  edited(now) {
    const {kind, delay, maxWait, leading} = this.rules;
    const starts = this.deadline === null;
    if (starts) this.firstEditSinceFiring = now;
    if (starts || kind === "debounce") this.deadline = Math.min(now + delay, this.firstEditSinceFiring + maxWait);
    else if (kind === "delayed-read") this.queued.push(now + delay);
    this.hasUnaskedEdit = !(starts && leading);
    return !this.hasUnaskedEdit;
  }

  fired() {
    this.deadline = this.queued.shift() ?? null;
    return this.hasUnaskedEdit;
  }
}

/**
 * lodash does not restart its timer at an edit. It lets it fire, and sets another if that was too early.
 * Its throttle is its debounce with the longest wait equal to the delay.
 */
export class LodashTimer {
  /** @type {number | null} */
  deadline = null;
  /** @type {number | null} */
  lastEdit = null;
  /** The last ask, or the start of this burst of edits. */
  lastInvocation = 0;
  hasUnaskedEdit = false;

  /** @param {import("./rules.js").Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.maxWait = rules.kind === "lodash-throttle" ? rules.delay : Math.max(rules.maxWait, rules.delay);
  }

  /** @param {number} now */
  dueTime(now) {
    if (this.lastEdit === null) return now;
    return Math.min(this.lastEdit + this.rules.delay, this.lastInvocation + this.maxWait);
  }

  /** @param {number} now */
  edited(now) {
    const wasRunning = this.deadline !== null;
    const startsBurst = now >= this.dueTime(now) && (!wasRunning || this.maxWait < Infinity);
    this.lastEdit = now;
    if (startsBurst) this.lastInvocation = now;
    if (startsBurst || !wasRunning) this.deadline = now + this.rules.delay;
    this.hasUnaskedEdit = !(startsBurst && (wasRunning || this.rules.leading));
    return !this.hasUnaskedEdit;
  }

  /** @param {number} now */
  fired(now) {
    this.deadline = now < this.dueTime(now) ? this.dueTime(now) : null;
    if (this.deadline !== null) return false;
    const asks = this.rules.trailing && this.hasUnaskedEdit;
    if (asks) this.lastInvocation = now;
    this.hasUnaskedEdit = false;
    return asks;
  }
}
