import {glyphsOf, isDigit, isLetter, isLongMark, sameGlyphs} from "./glyphs.js";
import {contracted, isLongWord, loanwordsIn, stemsOf, withOtherEndings} from "./loanwords.js";
import {asDigits, asKanji, isNumeral, romanAsDigits} from "./numerals.js";
import {respelled} from "./respelling.js";
import {typedWithIMEOn} from "./romaji.js";
import {READING_SEPARATORS} from "./tables.js";
import {shortened} from "./vowels.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */
/**
 * @typedef {object} RowText
 * @property {Glyph[]} glyphs
 * @property {"name" | "reading" | "other"} column
 * @property {"written" | "typedWithIME" | "respelled" | "contracted" | "shortened"} source Nothing is compared with a
 *   shortened text: it only leads the index and the search keys to romaji's rows.
 * @property {boolean} hasLongLoanword Whether its row has a long katakana word.
 */

/**
 * The texts that a row can be matched by: its cells, its Latin words as the IME would show them, its other spellings,
 * and all of those without long vowels.
 * @template {import("../imesim.js").Row} R
 * @param {R} row
 * @param {import("../imesim.js").FieldOptions<R>} [options]
 */
export function rowTexts(row, options) {
  const name = String(row.name ?? "");
  const readings = readingsIn(String(row.reading ?? ""), name);
  const others = Array.from(options?.others?.(row) ?? [], cell => String(cell ?? ""));
  const cells = [name, ...readings, ...others];
  const loanwords = loanwordsIn(name);
  const hasLongLoanword = loanwords.some(isLongWord) || others.flatMap(loanwordsIn).some(isLongWord);
  /** @type {RowText[]} */
  const written = cells.map((cell, at) => {
    const column = at > readings.length ? "other" : at ? "reading" : "name";
    return {glyphs: glyphsOf(cell), column, source: "written", hasLongLoanword};
  });
  const texts = [...written];
  const latin = [...cells.keys()].filter(at => written[at].glyphs.some(isLetter));
  for (const form of latin.flatMap(at => typedWithIMEOn(cells[at]))) {
    texts.push({glyphs: glyphsOf(form), column: "other", source: "typedWithIME", hasLongLoanword});
  }
  /** @type {(glyphs: Glyph[], column: RowText["column"], source: RowText["source"]) => void} */
  const add = (glyphs, column, source) => {
    const isKnown = texts.some(text => text.source !== "typedWithIME" && sameGlyphs(text.glyphs, glyphs));
    if (glyphs.length && !isKnown) texts.push({glyphs, column, source, hasLongLoanword});
  };
  const stems = stemsOf(loanwords);
  for (const {glyphs, column} of written) {
    const spellings = [glyphs];
    if (glyphs.some(glyph => isDigit(glyph) || isNumeral(glyph))) spellings.push(asDigits(glyphs), asKanji(glyphs));
    if (stems.length) spellings.push(withOtherEndings(glyphs, stems));
    for (const spelling of spellings) add(respelled(spelling), column, "respelled");
  }
  for (const at of latin) {
    const digits = romanAsDigits(cells[at]);
    if (digits === cells[at]) continue;
    for (const write of [asDigits, asKanji]) add(respelled(write(glyphsOf(digits))), written[at].column, "respelled");
  }
  const spelled = texts.filter(text => text.source !== "typedWithIME");
  for (const {glyphs, column} of hasLongLoanword ? written : []) {
    if (glyphs.some(isLongMark)) add(contracted(respelled(glyphs), false) ?? [], column, "contracted");
  }
  for (const {glyphs, column} of spelled) add(shortened(glyphs), column, "shortened");
  return texts;
}

/**
 * A cell may list several readings. A mark that the name has too is part of the reading, and separates nothing.
 * @param {string} cell
 * @param {string} name
 */
export function readingsIn(cell, name) {
  if (/^[ぁ-ー]*$/.test(cell)) return [cell];
  const marks = READING_SEPARATORS.filter(forms => ![...forms].some(form => name.includes(form))).join("");
  const parts = cell.split(new RegExp(`[${marks}]`)).filter(Boolean);
  return parts.length ? parts : [cell];
}
