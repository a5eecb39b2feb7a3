import {GramIndex} from "./grams.js";
import {parseQuery, queryCovers} from "./query.js";
import {rowTexts} from "./texts.js";
import {TIER, tierOf} from "./tiers.js";

/** A page of a backend's rows is quicker to read than to index. */
const FEWEST_INDEXED = 256;

/**
 * Whether every row that can match `narrow` matches `wide`, whatever the rows.
 * @type {(wide: string, narrow: string) => boolean}
 */
export const covers = (wide, narrow) => queryCovers(parseQuery(wide), parseQuery(narrow));

/**
 * Fills an answer a tier at a time from lists in row order, so a common text stops after a handful of rows.
 * @template {import("../imesim.js").Row} R
 * @param {readonly R[]} list
 * @returns {import("../imesim.js").Index<R>}
 */
export function createIndex(list) {
  const rows = [...list], texts = rows.map(rowTexts);
  const grams = rows.length < FEWEST_INDEXED ? null : new GramIndex(texts), everyRow = [[...rows.keys()]];
  return {
    search(text, limit = Infinity) {
      if (!text || limit <= 0) return [];
      const query = parseQuery(text);
      if (!query.words.length) return rows.slice(0, limit);
      /** @type {Map<number, number>} */
      const tiers = new Map();
      /** @type {R[]} */
      let answer = [];
      for (let tier = TIER.exact; tier < TIER.none && answer.length < limit; tier++) {
        const wanted = limit - answer.length, found = new Set();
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
    },
  };
}
