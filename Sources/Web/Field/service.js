import {queryKeys} from "../Matching/keys.js";
import {createIndex} from "../Matching/matching.js";

/**
 * @typedef {object} Answer
 * @property {boolean} isComplete Whether it holds every row that matches.
 * @property {(text: string) => any[]} rowsFor The rows to show for its own text, or for one that it covers.
 */

/**
 * The app's `search`. Only a backend that is asked by keys is known to return every match, so the page matches and
 * narrows rows only once `search` has been seen to read `keys` and `limit`. The command line decides the same from
 * whether a backend's template has `{keys}` and `{limit}`.
 */
export class SearchService {
  usesKeys = false;
  usesLimit = false;
  lacksReadings = false;
  /**
   * An index is many times the size of its rows, so only the one last used is kept.
   * @type {{rows: readonly any[], index: import("../imesim.js").Index<any>} | null}
   */
  indexed = null;

  /** @param {import("../imesim.js").SearchOptions<any>} options @param {number} limit */
  constructor(options, limit) {
    this.options = options;
    this.limit = limit;
  }

  canNarrow() {
    return this.options.keyed ?? (this.usesKeys && this.usesLimit && !this.lacksReadings);
  }

  /** @param {string} text @param {AbortSignal} signal @returns {Promise<Answer>} */
  async ask(text, signal) {
    const service = this;
    const rows = await this.options.search({
      text,
      signal,
      get keys() {
        service.usesKeys = true;
        return queryKeys(text);
      },
      get limit() {
        service.usesLimit = true;
        return service.limit;
      },
    });
    if (!Array.isArray(rows)) throw new TypeError("imesim: search must give an array of rows");
    // Without its reading, 新宿 would be dropped from the rows for しんじゅく.
    const hasReadings = !rows.length || rows.some((row) => row?.reading !== undefined);
    this.lacksReadings ||= !hasReadings;
    if (!(this.options.keyed ?? (this.usesKeys && hasReadings))) return {isComplete: false, rowsFor: () => rows};
    const page = [...rows];
    return {isComplete: page.length < this.limit, rowsFor: (narrow) => this.match(page, narrow)};
  }

  /** @param {readonly any[]} rows @param {string} text */
  match(rows, text) {
    if (this.indexed?.rows !== rows) this.indexed = {rows, index: createIndex(rows, this.options)};
    return this.indexed.index.search(text, this.limit);
  }
}
