import {glyphOf, isBetween, isDigit, isKana, isKanji, isLetter, isLongMark} from "./glyphs.js";
import {isNumeral} from "./numerals.js";
import {AFTER_VU, COMPANIES, STANDARD_FORMS, SYMBOLS} from "./tables.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */

/** @param {string} table */
const glyphWords = table => table.split(" ").map(word => Array.from(word, glyphOf));

const STANDARD_GLYPHS = new Map(
  glyphWords(STANDARD_FORMS).flatMap(([standard, ...others]) => others.map(other => [other, standard])),
);
const VU_SOUNDS = new Map(glyphWords(AFTER_VU).map(([small, sound]) => [small, sound]));
const COMPANY_NAMES = new Map(glyphWords(COMPANIES).map(([mark, ...name]) => [mark, name]));
const [VU, SMALL_YU, BI, BU, KA, KE, GA, LONG_MARK, TILDE, OPEN, CLOSE, PLUS, SHARP, NO_GLYPH] =
  Array.from("ゔゅびぶかけがー~()+# ", glyphOf);

/**
 * One spelling for the many that mean the same: 山﨑 becomes 山崎, ヴァ ば, 霞ヶ関 霞が関, and まる☆まる まるまる.
 * Rows and texts are both respelled, so they meet whichever of them is unusual.
 * @param {Glyph[]} glyphs
 */
export function respelled(glyphs) {
  const result = [];
  for (let at = 0; at < glyphs.length; at++) {
    const glyph = glyphs[at], previous = at ? glyphs[at - 1] : NO_GLYPH, next = glyphs.at(at + 1) ?? NO_GLYPH;
    const company = glyph === OPEN && glyphs[at + 2] === CLOSE && COMPANY_NAMES.get(next);
    if (company) {
      result.push(...company);
      at += 2;
    } else if (glyph === VU) {
      result.push(VU_SOUNDS.get(next) ?? (next === SMALL_YU ? BI : BU));
      if (VU_SOUNDS.has(next)) at++;
    } else if (standsForGa(glyph, previous) && isKanji(next)) {
      result.push(GA);
    } else if (isKana(previous) && (glyph === TILDE || isLongMark(glyph))) {
      result.push(LONG_MARK);
    } else if (!isSymbol(glyph) || carriesMeaning(glyph, previous, next)) {
      result.push(STANDARD_GLYPHS.get(glyph) ?? glyph);
    }
  }
  return result;
}

/**
 * What a text's last glyph may yet turn out to be, once more is typed: ば for ゔ, and が for the ケ of 茅ケ.
 * @param {Glyph[]} glyphs
 */
export function otherEndings(glyphs) {
  if (glyphs.at(-1) === VU) return Array.from("ばびべぼ", glyphOf);
  return glyphs.at(-1) === KE && standsForGa(KE, glyphs.at(-2) ?? NO_GLYPH) ? [GA] : [];
}

/**
 * Whether respelling what pending letters may become would find far too much. ｚ may become an arrow, and dropping that
 * would leave the stem to match alone. ｗ may become を, which would find every お.
 * @param {Glyph} ending
 */
export const isTooBroad = ending => !isKana(ending) || isBetween(ending, 0x3090, 0x3092);

/** @param {Glyph} glyph */
const isSymbol = glyph =>
  isLongMark(glyph) || (!isKana(glyph) && SYMBOLS.some(([first, last]) => isBetween(glyph, first, last)));

/**
 * Before a kanji, as in 茅ケ崎 and 三か月.
 * @type {(glyph: Glyph, previous: Glyph) => boolean}
 */
const standsForGa = (glyph, previous) =>
  glyph === KE ? isDigit(previous) || isKanji(previous) : glyph === KA && (isDigit(previous) || isNumeral(previous));

/**
 * 1.5 is not 15, and C++ is not C#.
 * @type {(symbol: Glyph, previous: Glyph, next: Glyph) => boolean}
 */
const carriesMeaning = (symbol, previous, next) =>
  (isDigit(previous) && (isDigit(next) || next === NO_GLYPH)) ||
  ((symbol === PLUS || symbol === SHARP) && (isLetter(previous) || previous === PLUS));
