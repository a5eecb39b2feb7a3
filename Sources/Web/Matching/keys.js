import {isKanji, plainText} from "./glyphs.js";
import {isMixed, parseQuery, runsOf, sureRunsOf} from "./query.js";
import {LONGEST_KEY, MOST_KEYS} from "./tables.js";
import {rowTexts} from "./texts.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */

/**
 * @template {import("../imesim.js").Row} R
 * @param {R} row
 * @param {import("../imesim.js").FieldOptions<R>} [options]
 */
export function rowKeys(row, options) {
  const keys = new Set(rowTexts(row, options).map(text => plainText(text.glyphs)).filter(Boolean));
  return keys.size ? [...keys] : [""];
}

/** @param {Glyph[]} key */
const rarity = key => key.length + key.filter(isKanji).length;

/** @param {string} text */
export function queryKeys(text) {
  if (!text) return [];
  // Every word must match, so the keys of any one will do.
  const choices = parseQuery(text).words.map(wordKeys);
  const rarities = choices.map(keys => Math.min(...keys.map(rarity)));
  return choices.length ? choices[rarities.indexOf(Math.max(...rarities))].map(plainText) : [""];
}

/**
 * @param {import("./query.js").Spelling[]} word
 * @returns {Glyph[][]}
 */
function wordKeys(word) {
  const runs = word.flatMap(spelling => {
    if (!isMixed(spelling)) return runsOf(spelling);
    // A matching row has the head, and also one more kana or else the tail. A kanji tells as much as two kana.
    const {glyphs, head} = spelling;
    return glyphs.length > 3 * head ? [glyphs.slice(0, head + 1), glyphs.slice(head)] : [glyphs.slice(0, head)];
  });
  // One run is enough to lose no row. The longer keys stay, so that a backend puts their rows first.
  for (const sure of word.map(sureRunsOf)) {
    if (sure.length) runs.push(sure.reduce((rarest, run) => rarity(run) >= rarity(rarest) ? run : rarest));
  }
  // Cutting keys short loses no row, and makes them fewer.
  for (let length = LONGEST_KEY; length > 0; length--) {
    const cut = runs.map(run => run.slice(0, length).map(glyph => glyph & ~7)).sort(compareKeys);
    /** @type {Glyph[][]} */
    const needed = [];
    for (const key of cut) if (!needed.at(-1)?.every((glyph, at) => glyph === key[at])) needed.push(key);
    if (needed.length <= MOST_KEYS) return needed;
  }
  return [[]];
}

/** @type {(one: Glyph[], other: Glyph[]) => number} */
function compareKeys(one, other) {
  const at = one.findIndex((glyph, index) => glyph !== other[index]);
  return at < 0 || at === other.length ? one.length - other.length : one[at] - other[at];
}
