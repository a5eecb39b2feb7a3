import {glyphOf, isLongMark, soundAlike} from "./glyphs.js";
import {VOWEL_ROWS} from "./tables.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */

const VOWELS = new Map(VOWEL_ROWS.split(" ").flatMap(row => Array.from(row, kana => [glyphOf(kana), glyphOf(row[0])])));
const [VOWEL_U, VOWEL_O] = Array.from("うお", glyphOf);

/** @param {Glyph} glyph */
export const vowelOf = glyph => VOWELS.get(glyph & ~7);

/** @param {Glyph} glyph */
export const isVowelKana = glyph => vowelOf(glyph) === (glyph & ~7);

/**
 * Whether a glyph only lengthens the vowel before it, as the う of とう and ー do. Romaji often leaves those out.
 * @type {(glyph: Glyph, vowel: Glyph | undefined) => boolean}
 */
export const lengthens = (glyph, vowel) =>
  vowel !== undefined &&
  (isLongMark(glyph) || soundAlike(glyph, vowel) || (vowel === VOWEL_O && soundAlike(glyph, VOWEL_U)));

/**
 * Romaji writes ああ, いい and ええ in full, so `ojisan` is not おじいさん.
 * @param {Glyph} glyph
 */
export const mayBeLeftOut = glyph => isLongMark(glyph) || soundAlike(glyph, VOWEL_U) || soundAlike(glyph, VOWEL_O);

/** @param {Glyph[]} glyphs */
export function shortened(glyphs) {
  const kept = [];
  let vowel;
  for (const glyph of glyphs) {
    if (lengthens(glyph, vowel)) continue;
    kept.push(glyph);
    vowel = vowelOf(glyph);
  }
  return kept;
}
