/* global realClearTimeout, realTimeout */
/* exported SwiftCalls */

/** Runs one call from Swift at a time. Swift keeps asking until it is done, and meanwhile does what a page cannot. */
class SwiftCalls {
  /** @param {RealWork} work */
  constructor(work) {
    this.work = work;
    /** @type {Promise<unknown>} */
    this.task = Promise.resolve();
    /** @type {(reply: object) => void} */
    this.interrupt = () => {};
    /** @type {((hasWaited: boolean) => void) | undefined} */
    this.resume = undefined;
    /** @type {string?} */
    this.unanswered = null;
  }

  /** @param {string} address */
  giveUp(address) { this.unanswered = address; }

  /** @param {unknown} task */
  start(task) {
    this.task = Promise.resolve(task);
    return this.poll();
  }

  /** Answers within a second, so that Swift can tell a slow page from one that spins. */
  poll() {
    if (this.unanswered) return {unanswered: this.unanswered};
    if (this.resume) return {asksForCode: true};
    return new Promise((resolve, reject) => {
      this.interrupt = resolve;
      const timer = realTimeout(() => resolve({waitingFor: this.work.latest}), 1000);
      this.task.then(value => resolve({isDone: true, value}), reject).then(() => realClearTimeout(timer));
    });
  }

  /**
   * No script can see what `import()` is loading, but DevTools can.
   * @returns {Promise<boolean>} Whether there was anything to wait for.
   */
  awaitCode() {
    return new Promise(resolve => {
      this.resume = resolve;
      this.interrupt({asksForCode: true});
    });
  }

  /** @param {boolean} hasWaited */
  codeHasArrived(hasWaited) {
    this.resume?.(hasWaited);
    this.resume = undefined;
    return this.poll();
  }
}
