import {ACCENTS, KANA_GLYPHS} from "./tables.js";

/**
 * A folded character, packed so that loose comparison is arithmetic: the plain character in the high bits, then two
 * bits of voicing (は 0, ば 1, ぱ 2), then one bit for a small kana, an accent, or the ASCII twin of a mark.
 * @typedef {number} Glyph
 */

/** @type {Record<string, string>} What IMEs and CP932 put for some ASCII marks. */
const ASCII_MARKS = {"‐": "-", "−": "-", "’": "'", "”": '"', "〜": "~", "¥": "\\"};
/** @type {Record<string, string>} The IME turns these keys into one or the other, depending on what they follow. */
const MARK_TWINS = {"-": "ー", ".": "。", ",": "、"};
const PLAIN_LETTERS = new Map(
  ACCENTS.split(" ").flatMap(word => [...word.slice(1)].map(accented => [accented, word[0]])),
);
/** White space, or the dot between the parts of a foreign name. */
export const WORD_GAPS = /[^!-\u{10ffff}]|[・\x85\u1680\u2028\u2029]/gu;

/** @param {string} character */
export const codeOf = character => character.codePointAt(0) ?? 0;

/** @param {string} text */
export const withoutAccents = text => text.replace(/[à-ſ]/g, letter => PLAIN_LETTERS.get(letter) ?? letter);

/**
 * Unicode's NFKC without case or invisible characters. ゛ and ゜ join the kana before.
 * @param {string} text
 */
export function normalised(text) {
  if (/^[ぁ-ゖァ-ー一-鿿]*$/.test(text)) return text;
  const plain = text.replaceAll("゛", "\u3099").replaceAll("゜", "\u309a").normalize("NFKD");
  // Through capitals, so that ß is ss.
  const small = plain.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ");
  return small.replace(/\p{Default_Ignorable_Code_Point}/gu, "").normalize("NFC");
}

/**
 * Without differences of case, width, or hiragana against katakana.
 * @param {string} text
 */
export const folded = text =>
  normalised(text).replace(/[ァ-ヶヽヾ‐−’”〜¥]/g, one => ASCII_MARKS[one] ?? String.fromCharCode(codeOf(one) - 0x60));

/**
 * @param {string} character Already folded.
 * @returns {Glyph}
 */
export function glyphOf(character) {
  const code = codeOf(character);
  if (code >= 0x3041 && code <= 0x3096) return (0x3040 << 3) + KANA_GLYPHS[code - 0x3041];
  const twin = code < 0x180 && (MARK_TWINS[character] ?? PLAIN_LETTERS.get(character));
  return twin ? codeOf(twin) << 3 | 1 : code << 3;
}

/**
 * The glyphs of each word of a text, with ゝ and ゞ spelled out.
 * @param {string} text
 */
export function wordsOf(text) {
  let last = 0;
  return folded(text).split(WORD_GAPS).filter(Boolean).map(word => Array.from(word, character => {
    const repeats = (character === "ゝ" || character === "ゞ") && isBetween(last, 0x3041, 0x3096);
    last = repeats ? last & ~7 | (character === "ゞ" ? 2 : 0) : glyphOf(character);
    return last;
  }));
}

/** @param {string} text */
export function glyphsOf(text) {
  const words = wordsOf(text);
  return words.length === 1 ? words[0] : words.flat();
}

/** @param {Glyph[]} glyphs */
export const plainText = glyphs => glyphs.map(glyph => String.fromCodePoint(glyph >> 3)).join("");

/** @type {(glyph: Glyph, first: number, last: number) => boolean} */
export const isBetween = (glyph, first, last) => glyph >> 3 >= first && glyph >> 3 <= last;
/** @param {Glyph} glyph */
export const isLongMark = glyph => glyph >> 3 === 0x30fc;
/** @param {Glyph} glyph */
export const isKana = glyph => isBetween(glyph, 0x3041, 0x3096) || isLongMark(glyph);
/** @param {Glyph} glyph */
export const isLetter = glyph => isBetween(glyph, 0x61, 0x7a);
/** @param {Glyph} glyph */
export const isDigit = glyph => isBetween(glyph, 0x30, 0x39);
/** @param {Glyph} glyph */
export const isKanji = glyph =>
  isBetween(glyph, 0x4e00, 0x9fff) || isBetween(glyph, 0x3005, 0x3007) || isBetween(glyph, 0x3400, 0x4dbf) ||
  isBetween(glyph, 0xf900, 0xfaff) || isBetween(glyph, 0x20000, 0x323af);

/**
 * A modifier may be still to come or skipped, so は may mean ば and not the reverse. Size counts neither way.
 * @type {(typed: Glyph, stored: Glyph) => boolean}
 */
export const mayMean = (typed, stored) => (typed ^ stored) < 8 && (typed & 6) <= (stored & 6);

/**
 * Whether they differ in size at most.
 * @type {(one: Glyph, other: Glyph) => boolean}
 */
export const soundAlike = (one, other) => (one ^ other) < 2;

/** @type {(one: Glyph[], other: Glyph[]) => boolean} */
export const sameGlyphs = (one, other) => one.length === other.length && one.every((glyph, at) => glyph === other[at]);
