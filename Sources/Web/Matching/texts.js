import {glyphOf, glyphsOf, isDigit, isLetter, normalised, sameGlyphs} from "./glyphs.js";
import {asDigits, asKanji, isNumeral} from "./numerals.js";
import {respelled} from "./respelling.js";
import {typedWithIMEOn} from "./romaji.js";
import {READING_SEPARATORS, SHORTEST_STEM} from "./tables.js";
import {shortened} from "./vowels.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */
/**
 * @typedef {object} RowText
 * @property {Glyph[]} glyphs
 * @property {"name" | "reading" | "other"} column
 * @property {"written" | "typedWithIME" | "respelled" | "shortened"} source Nothing is compared with a shortened text:
 *   it only leads the index and the search keys to romaji's rows.
 */

/**
 * The texts that a row can be matched by: its cells, its Latin words as the IME would show them, its other spellings,
 * and all of those without long vowels.
 * @param {import("../imesim.js").Row} row
 */
export function rowTexts(row) {
  const name = String(row.name ?? ""), cells = [name, ...readingsIn(String(row.reading ?? ""), name)];
  /** @type {RowText[]} */
  const texts = cells.map((cell, at) => ({glyphs: glyphsOf(cell), column: at ? "reading" : "name", source: "written"}));
  const written = [...texts], stems = loanwordStems(name);
  for (const form of cells.filter((_, at) => written[at].glyphs.some(isLetter)).flatMap(typedWithIMEOn)) {
    texts.push({glyphs: glyphsOf(form), column: "other", source: "typedWithIME"});
  }
  /** @type {(glyphs: Glyph[], column: RowText["column"], source: RowText["source"]) => void} */
  const add = (glyphs, column, source) => {
    const isKnown = texts.some(text => text.source !== "typedWithIME" && sameGlyphs(text.glyphs, glyphs));
    if (glyphs.length && !isKnown) texts.push({glyphs, column, source});
  };
  for (const {glyphs, column} of written) {
    const spellings = [glyphs];
    if (glyphs.some(glyph => isDigit(glyph) || isNumeral(glyph))) spellings.push(asDigits(glyphs), asKanji(glyphs));
    if (stems.length) spellings.push(withOtherEndings(glyphs, stems));
    for (const spelling of spellings) add(respelled(spelling), column, "respelled");
  }
  for (const {glyphs, column, source} of [...texts]) {
    if (source !== "typedWithIME") add(shortened(glyphs), column, "shortened");
  }
  return texts;
}

/**
 * A cell may list several readings. A mark that the name has too is part of the reading, and separates nothing.
 * @param {string} cell
 * @param {string} name
 */
function readingsIn(cell, name) {
  if (/^[ぁ-ー]*$/.test(cell)) return [cell];
  const marks = READING_SEPARATORS.filter(forms => ![...forms].some(form => name.includes(form))).join("");
  const parts = cell.split(new RegExp(`[${marks}]`)).filter(Boolean);
  return parts.length ? parts : [cell];
}

/**
 * The katakana words of a name, without any final ー. They are written with one or without: サーバー and サーバ.
 * @param {string} name
 */
const loanwordStems = name =>
  (normalised(name).match(/[ァ-ヺー]+/g) ?? []).map(word => word.replace(/ー$/, ""))
    .filter(stem => stem.length >= SHORTEST_STEM && !/[ンー]$/.test(stem)).map(glyphsOf);

/**
 * With the ー after each of the stems added or taken away.
 * @param {Glyph[]} glyphs
 * @param {Glyph[][]} stems
 */
function withOtherEndings(glyphs, stems) {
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
