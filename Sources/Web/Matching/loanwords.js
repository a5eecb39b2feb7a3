import {glyphOf, glyphsOf, isKana, isLongMark, normalised} from "./glyphs.js";
import {SHORTEST_LONG_WORD, SHORTEST_STEM} from "./tables.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */

/**
 * The katakana words of a text.
 * @type {(text: string) => string[]}
 */
export const loanwordsIn = text => normalised(text).match(/[ァ-ヺー]+/g) ?? [];

/**
 * A long word may lose the ー inside it: インターフェース and インタフェース.
 * @param {string} word
 */
export const isLongWord = word => word.length >= SHORTEST_LONG_WORD;

/**
 * The words without any final ー, since such words are written both ways: サーバー and サーバ.
 * @param {string[]} words
 */
export const stemsOf = words =>
  words.map(word => word.replace(/ー$/, "")).filter(stem => stem.length >= SHORTEST_STEM && !/[ンー]$/.test(stem))
    .map(glyphsOf);

/**
 * With the ー after each of the stems added or taken away.
 * @param {Glyph[]} glyphs
 * @param {Glyph[][]} stems
 */
export function withOtherEndings(glyphs, stems) {
  const result = [...glyphs], mark = glyphOf("ー");
  let end = 0;
  for (const stem of stems) {
    const start = result.findIndex((_, at) => at >= end && stem.every((glyph, step) => glyph === result[at + step]));
    if (start < 0) continue;
    end = start + stem.length;
    if (result[end] === mark) result.splice(end, 1);
    else result.splice(end, 0, mark);
  }
  return result;
}

/**
 * Without each ー that comes after two syllables or more; null if there is none. A typed text loses a ー at its very
 * end only after three, or カレー would find カレンダー.
 *
 * Size plays no part in matching the result, so that bit tells instead which syllables lost their ー.
 * @param {Glyph[]} glyphs
 * @param {boolean} isTyped
 */
export function contracted(glyphs, isTyped) {
  /** @type {Glyph[]} */
  const result = [];
  let syllables = 0;
  let lastSyllable = 0;
  glyphs.forEach((glyph, at) => {
    if (isLongMark(glyph) && syllables >= (isTyped && at === glyphs.length - 1 ? SHORTEST_STEM : 2)) {
      result[lastSyllable] |= 1;
      return;
    }
    if (!isKana(glyph)) {
      syllables = 0;
    } else if (!isLongMark(glyph) && !(glyph & 1)) {
      syllables++;
      lastSyllable = result.length;
    }
    result.push(glyph & ~1);
  });
  return result.length < glyphs.length ? result : null;
}

/**
 * Whether a glyph of a contracted text lost its ー. No match starts at one that did, or ビル would find クラフトビール.
 * @param {Glyph} glyph
 */
export const lostItsMark = glyph => (glyph & 1) === 1;
