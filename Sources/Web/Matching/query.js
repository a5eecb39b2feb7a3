import {isDigit, isKana, mayMean, sameGlyphs, soundAlike, wordsOf} from "./glyphs.js";
import {asDigits, isNumeral} from "./numerals.js";
import {isTooBroad, otherEndings, respelled} from "./respelling.js";
import {romajiReadings, settlingN, withEndings} from "./romaji.js";
import {isVowelKana, shortened} from "./vowels.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */
/**
 * Something that a word could be on its way to.
 * @typedef {object} Spelling
 * @property {"typed" | "respelled" | "romaji"} kind
 * @property {Glyph[]} glyphs
 * @property {boolean} isComplete Whether it needs no further key.
 * @property {number} head Glyphs up to the last that is not kana: 2 in 東京えき. The rest may be matched in the reading
 *   instead of the name. All of them, for a spelling that may not be split.
 */
/**
 * @typedef {object} Query
 * @property {Spelling[][]} words All of them must match.
 * @property {Spelling[]} whole The words run together, which decides whether a row is a whole or a prefix match.
 */

/**
 * @param {string} text
 * @returns {Query}
 */
export function parseQuery(text) {
  const parts = wordsOf(settlingN(text)), words = parts.map(spellingsOf);
  return {words, whole: words.length === 1 ? words[0] : spellingsOf(parts.flat())};
}

/** @param {Glyph[]} word */
function spellingsOf(word) {
  /** @type {Spelling[]} */
  const spellings = [];
  /** @type {(kind: Spelling["kind"], glyphs: Glyph[], isComplete: boolean, maySplit: boolean) => void} */
  const add = (kind, glyphs, isComplete, maySplit) => {
    let head = glyphs.length;
    while (maySplit && head && isKana(glyphs[head - 1])) head--;
    if (glyphs.length) spellings.push({kind, glyphs, isComplete, head});
  };
  withEndings(word).forEach(({glyphs, isComplete}, at) => {
    add("typed", glyphs, isComplete, true);
    if (at && isTooBroad(glyphs[glyphs.length - 1])) return;
    // A row holds its numbers all one way or all the other, so a text that mixes them must choose.
    const mixesNumbers = glyphs.some(isDigit) && glyphs.some(isNumeral), standard = respelled(glyphs);
    for (const other of mixesNumbers ? [standard, respelled(asDigits(glyphs))] : [standard]) {
      if (!sameGlyphs(other, glyphs)) add("respelled", other, isComplete, true);
    }
    // The が that ケ may become has a kanji after it, so it is in the name.
    const endings = otherEndings(glyphs);
    for (const ending of endings) add("respelled", [...standard.slice(0, -1), ending], false, endings.length > 1);
  });
  for (const reading of romajiReadings(word)) {
    withEndings(reading).forEach(({glyphs, isComplete}, at) => {
      if (!glyphs.every(glyph => isKana(glyph) || isDigit(glyph))) return;
      const standard = at && isTooBroad(glyphs[glyphs.length - 1]) ? glyphs : respelled(glyphs);
      add("romaji", standard, isComplete, false);
      for (const ending of otherEndings(glyphs)) add("romaji", [...standard.slice(0, -1), ending], false, false);
    });
  }
  return spellings;
}

/** @param {Spelling} spelling */
export const isMixed = ({glyphs, head}) => head > 0 && head < glyphs.length;

/**
 * Unless a spelling is split, a row that it matches has one of these runs in one of its texts.
 * @param {Spelling} spelling
 */
export function runsOf({kind, glyphs}) {
  if (kind !== "romaji") return [glyphs];
  // A first vowel may lengthen the kana before it in the row, and so be missing from the row's shortened text.
  return isVowelKana(glyphs[0]) ? [shortened(glyphs), glyphs] : [shortened(glyphs)];
}

/**
 * Whether every row that can match `narrow` matches `wide`, whatever the rows.
 * @param {Query} wide
 * @param {Query} narrow
 */
export const queryCovers = (wide, narrow) =>
  wide.words.every(word =>
    narrow.words.some(other => other.every(longer => word.some(shorter => spellingCovers(shorter, longer)))));

/** @type {(shorter: Spelling, longer: Spelling) => boolean} */
function spellingCovers({kind, glyphs, head}, longer) {
  if (glyphs.length > longer.glyphs.length) return false;
  const isRomaji = longer.kind === "romaji";
  if (kind === "romaji") return isRomaji && glyphs.every((glyph, at) => soundAlike(glyph, longer.glyphs[at]));
  // Romaji may skip a long vowel after any kana.
  const fits = isRomaji ? glyphs.length === 1 : head <= longer.head;
  return fits && glyphs.every((glyph, at) => mayMean(glyph, longer.glyphs[at]));
}
