import {divisionsOf} from "./pieces.js";
import {parseQuery} from "./query.js";
import {rowTexts} from "./texts.js";
import {TIER, tierAnywhere, wordTier} from "./tiers.js";

/** @typedef {import("./pieces.js").Piece} Piece */

/** @type {typeof import("../imesim.js").ranges} */
export const ranges = (row, text, options) => {
  const {words} = parseQuery(text);
  const texts = rowTexts(row, options);
  if (words.some(word => wordTier(word, texts) === TIER.none)) return [];
  const whole = {name: String(row.name ?? ""), reading: String(row.reading ?? "")};
  /** @type {[number, number][]} */
  const merged = [];
  for (const [start, end] of words.flatMap(word => rangeOf(word, whole)).sort((one, other) => one[0] - other[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
};

/** @type {(pieces: Piece[]) => Piece} */
const joinPieces = pieces =>
  ({name: pieces.map(piece => piece.name).join(""), reading: pieces.map(piece => piece.reading).join("")});

/**
 * The first and shortest part of the name that matches as well as the whole does, if any does. The matcher itself is
 * asked, so this holds for every spelling.
 * @param {import("./query.js").Spelling[]} word
 * @param {Piece} whole
 * @returns {[number, number][]}
 */
function rangeOf(word, whole) {
  const best = tierAnywhere(wordTier(word, rowTexts(whole)));
  if (!whole.name || best === TIER.none) return [];
  /** @param {Piece[]} pieces */
  const matches = pieces => tierAnywhere(wordTier(word, rowTexts(joinPieces(pieces)))) <= best;
  const pieces = divisionsOf(whole.name, whole.reading).find(matches) ?? [whole];
  const last = firstPassing(pieces.length - 1, at => matches(pieces.slice(0, at + 1)));
  const first = firstPassing(last, at => !matches(pieces.slice(at + 1, last + 1)));
  return [[joinPieces(pieces.slice(0, first)).name.length, joinPieces(pieces.slice(0, last + 1)).name.length]];
}

/**
 * The first number below `count` that passes, where all that fail come first; or else `count`.
 * @type {(count: number, passes: (at: number) => boolean) => number}
 */
function firstPassing(count, passes) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
