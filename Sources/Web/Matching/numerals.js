import {folded, glyphOf, glyphsOf, isDigit, isKanji, plainText} from "./glyphs.js";
import {KANJI_DIGITS, KANJI_UNITS, ROMAN_NUMERALS} from "./tables.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */

const NUMERALS = new Set(Array.from(KANJI_DIGITS + KANJI_UNITS, glyphOf));

/** @param {Glyph} glyph */
export const isNumeral = glyph => NUMERALS.has(glyph);

/**
 * 北12条 for 北十二条. 千 alone stays, since 千葉 is far commoner than 千円.
 * @param {Glyph[]} glyphs
 */
export const asDigits = glyphs => replacingRuns(glyphs, isNumeral, run => {
  if (run.length > 8 || run === "千") return run;
  let total = 0, pending = "";
  for (const numeral of run) {
    if (KANJI_UNITS.includes(numeral)) {
      total += Number(pending || 1) * 10 ** (KANJI_UNITS.indexOf(numeral) + 1);
      pending = "";
    } else {
      pending += KANJI_DIGITS.indexOf(numeral);
    }
  }
  return total ? String(total + Number(pending)) : pending;
});

/**
 * 北十二条 for 北12条. Only numbers up to 9999 in Japanese text, so not a model number.
 * @param {Glyph[]} glyphs
 */
export const asKanji = glyphs => replacingRuns(glyphs, isDigit, (run, start) => {
  const neighbours = glyphs.slice(Math.max(0, start - 1), start + run.length + 2);
  if (run.length > 4 || run[0] === "0" || !neighbours.some(isKanji)) return run;
  return Array.from(run, Number).map((digit, at) => {
    const unit = KANJI_UNITS[run.length - at - 2] ?? "";
    return digit ? (digit > 1 || !unit ? KANJI_DIGITS[digit] : "") + unit : "";
  }).join("");
});

/**
 * 数学2 for 数学Ⅱ or 数学II. One capital at the start is a letter, as in X線.
 * @param {string} text Not yet folded, since that makes Ⅱ a plain ii.
 */
export const romanAsDigits = text => text.replace(/[Ⅰ-Ⅻⅰ-ⅻ]+|[A-Za-zＡ-Ｚａ-ｚÀ-ſ]+/g, (run, start) => {
  const isInCapitals = /^[IVXＩＶＸ]+$/.test(run) && (run.length > 1 || start > 0);
  if (!isInCapitals && !/^[Ⅰ-ⅻ]/.test(run)) return run;
  return String(ROMAN_NUMERALS.split(" ").indexOf(folded(run)) + 1 || run);
});

/**
 * @param {Glyph[]} glyphs
 * @param {(glyph: Glyph) => boolean} belongs
 * @param {(run: string, start: number) => string} replacement
 */
function replacingRuns(glyphs, belongs, replacement) {
  const parts = [];
  for (let start = 0, end = 0; start < glyphs.length; start = end) {
    while (end < glyphs.length && belongs(glyphs[end])) end++;
    parts.push(end > start ? glyphsOf(replacement(plainText(glyphs.slice(start, end)), start)) : glyphs[end++]);
  }
  return parts.flat();
}
