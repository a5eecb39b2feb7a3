/* global realNow, realSleep, realTimeout, realClearTimeout */
/* exported VirtualClock, WallClock */

/**
 * Drops the noise of binary fractions, so that equal times compare equal.
 * @param {number} time
 */
const tidied = time => Math.round(time * 1e6) / 1e6;

/** Stands still until it is told to move, and then jumps from timer to timer. */
class VirtualClock {
  /** @param {() => Promise<void>} settle */
  constructor(settle) {
    this.settle = settle;
    this.time = 0;
    this.origin = 0;
    this.lag = 0;
    /**
     * In the order set.
     * @type {Set<{due: number, isAnswer: boolean, run: () => void}>}
     */
    this.timers = new Set();
  }

  now() { return this.time; }

  /** Makes this instant time 0. */
  restart() {
    for (const timer of this.timers) timer.due = tidied(timer.due - this.time);
    this.origin += this.time;
    this.time = 0;
  }

  /** @param {() => void} run @param {number} delay @returns {Cancel} */
  schedule(run, delay, isAnswer = false) {
    const timer = {due: tidied(this.time + delay), isAnswer, run};
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /**
   * Runs what is due before `time`. At one instant: keys, then timers, then answers.
   * @param {number} time
   */
  async advance(time) {
    for (;;) {
      await this.settle();
      let next;
      for (const timer of this.timers) {
        if (!next || timer.due < next.due || (timer.due === next.due && next.isAnswer && !timer.isAnswer)) next = timer;
      }
      if (!next || next.due >= time) break;
      this.timers.delete(next);
      this.time = next.due;
      try {
        next.run();
      } catch (error) {
        reportError(error);
      }
    }
    this.time = Math.max(this.time, time);
  }
}

/** The same interface, on real time. */
class WallClock {
  /** @param {() => void} onBeat */
  constructor(onBeat) {
    this.origin = 0;
    /** How long the page was kept from running, in all. */
    this.lag = 0;
    const interval = 16;
    let last = realNow();
    const beat = () => {
      this.lag += Math.max(0, realNow() - last - interval - 2);
      last = realNow();
      onBeat();
      realTimeout(beat, interval);
    };
    realTimeout(beat, interval);
  }

  now() { return Math.round((realNow() - this.origin) * 10) / 10; }

  restart() { this.origin = realNow(); }

  /** @param {() => void} run @param {number} delay @returns {Cancel} */
  schedule(run, delay) {
    const timer = realTimeout(run, delay);
    return () => realClearTimeout(timer);
  }

  /** @param {number} time */
  async advance(time) { await realSleep(time - this.now()); }
}
