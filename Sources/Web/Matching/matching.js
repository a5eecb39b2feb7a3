import {GramIndex} from "./grams.js";
import {parseQuery, queryCovers} from "./query.js";
import {rowTexts} from "./texts.js";
import {TIER, tierOf} from "./tiers.js";

/** A page of a backend's rows is quicker to read than to index. */
const FEWEST_INDEXED = 256;

/**
 * Whether every row that can match `narrow` matches `wide`, whatever the rows. The empty text is no search, so it
 * neither covers nor is covered.
 * @type {(wide: string, narrow: string) => boolean}
 */
export const covers = (wide, narrow) => Boolean(wide && narrow) && queryCovers(parseQuery(wide), parseQuery(narrow));

/**
 * @template {import("../imesim.js").Row} R
 * @param {readonly R[]} list
 * @param {import("../imesim.js").FieldOptions<R>} [options]
 * @returns {import("../imesim.js").EditableIndex<R>}
 */
export function createIndex(list, options) {
  /** @type {RowIndex<R>} */
  let index = new RowIndex();
  for (const row of list) index.add(row, rowTexts(row, options));
  return {
    search: (text, limit = Infinity) => text && limit > 0 ? index.search(parseQuery(text), limit) : [],
    add: row => index.add(row, rowTexts(row, options)),
    remove(isRemoved) {
      index = index.without(isRemoved);
    },
  };
}

/**
 * Rows by number, in their order. One that is removed leaves a hole, which has no texts and so matches nothing.
 * @template R
 */
class RowIndex {
  /** @type {R[]} */
  rows = [];
  /** @type {import("./texts.js").RowText[][]} */
  texts = [];
  /** @type {GramIndex | null} */
  grams = null;

  /** @param {R} row @param {import("./texts.js").RowText[]} texts */
  add(row, texts) {
    this.grams?.addRow(texts, this.rows.length);
    this.rows.push(row);
    this.texts.push(texts);
    if (this.rows.length !== FEWEST_INDEXED) return;
    this.grams = new GramIndex();
    this.texts.forEach(this.grams.addRow, this.grams);
  }

  /**
   * This index; or once it is mostly holes, a new one without them.
   * @param {(row: R) => boolean} isRemoved
   */
  without(isRemoved) {
    /** @type {number[]} */
    const kept = [];
    this.rows.forEach((row, number) => {
      if (!isRemoved(row)) return kept.push(number);
      delete this.rows[number];
      this.texts[number] = [];
    });
    if (2 * kept.length >= this.rows.length) return this;
    /** @type {RowIndex<R>} */
    const index = new RowIndex();
    for (const number of kept) index.add(this.rows[number], this.texts[number]);
    return index;
  }

  /**
   * Fills an answer a tier at a time from lists in row order, so a common text stops after a handful of rows.
   * @param {import("./query.js").Query} query
   * @param {number} limit
   */
  search(query, limit) {
    const {rows, texts, grams} = this;
    // `filter` skips the holes that removed rows leave, which `slice` alone would keep.
    if (!query.words.length) return rows.filter(() => true).slice(0, limit);
    const everyRow = grams ? [] : [[...rows.keys()]];
    /** @type {Map<number, number>} */
    const tiers = new Map();
    /** @type {R[]} */
    let answer = [];
    for (let tier = TIER.exact; tier < TIER.none && answer.length < limit; tier++) {
      const wanted = limit - answer.length;
      const found = new Set();
      // Once one list has filled the answer, the others need be read only as far.
      let end = rows.length;
      for (const candidates of grams?.listsHolding(tier, query) ?? everyRow) {
        for (let at = 0, count = 0; at < candidates.length && candidates[at] < end; at++) {
          const row = candidates[at];
          if (!tiers.has(row)) tiers.set(row, tierOf(query, texts[row]));
          if (tiers.get(row) !== tier) continue;
          found.add(row);
          if (++count >= wanted) end = row;
        }
      }
      answer = answer.concat([...found].sort((one, other) => one - other).slice(0, wanted).map(row => rows[row]));
    }
    return answer;
  }
}
