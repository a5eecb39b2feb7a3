/** @typedef {import("../Policy/gate.js").Ask} Ask */

/** The searches under way that the screen is still waiting for, the most wanted last. */
export class AwaitedSearches {
  /** @type {Ask[]} */
  asks = [];

  /**
   * A typist who goes back to a text wants its search most again.
   * @param {string} text
   */
  prefer(text) {
    this.asks = [...this.asks.filter((ask) => ask.text !== text), ...this.asks.filter((ask) => ask.text === text)];
  }

  /**
   * Every search but the most wanted has been overtaken, so only that one's failure is worth reporting.
   * @param {Ask} ask
   */
  isMostWanted(ask) {
    return this.asks.at(-1) === ask;
  }

  /** @param {Ask} [ask] */
  remove(ask) {
    this.asks = this.asks.filter((other) => other !== ask);
  }

  /** @param {Ask} ask It is removed, and so are those that it overtook. */
  removeThrough(ask) {
    this.asks = this.asks.slice(this.asks.indexOf(ask) + 1);
  }
}
