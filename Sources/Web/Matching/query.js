import {isDigit, isKana, isLetter, isLongMark, mayMean, sameGlyphs, soundAlike, wordsOf} from "./glyphs.js";
import {leavesKana, runsByScript} from "./interleaving.js";
import {contracted} from "./loanwords.js";
import {asDigits, isNumeral, romanAsDigits} from "./numerals.js";
import {isTooBroad, otherEndings, respelled} from "./respelling.js";
import {arePending, romajiReadings, settlingN, withEndings} from "./romaji.js";
import {MOST_SWITCHES} from "./tables.js";
import {isVowelKana, shortened} from "./vowels.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */
/** @typedef {"nowhere" | "tail" | "anywhere"} Splitting Where kana may be matched in the reading, not the name. */
/**
 * Something that a word could be on its way to.
 * @typedef {object} Spelling
 * @property {"typed" | "respelled" | "contracted" | "romaji"} kind One that is contracted has lost its inner ー, and
 *   matches only rows that have a long katakana word.
 * @property {Glyph[]} glyphs
 * @property {boolean} isComplete Whether it needs no further key.
 * @property {Splitting} splitting
 * @property {number} head Glyphs up to the last that is not kana: 2 in 東京えき. The rest may be matched in the reading
 *   instead of the name. All of them, for a spelling that may not be split.
 * @property {Glyph[][] | null} interleaved Its runs, if kana in the head may be in the reading too, as in やまだ太郎.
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
  const settled = settlingN(text);
  const parts = wordsOf(settled);
  const hasLetters = parts.some(part => part.some(isLetter));
  const digits = hasLetters ? romanAsDigits(settled) : settled;
  const inDigits = digits === settled ? parts : wordsOf(digits);
  const hasCapital = hasLetters && /[ぁ-ゖァ-ヺーｦ-ﾟ]\p{Uppercase}/u.test(settled);
  const words = parts.map((part, at) => spellingsOf(part, inDigits[at], hasCapital));
  return {words, whole: words.length === 1 ? words[0] : spellingsOf(parts.flat(), inDigits.flat(), hasCapital)};
}

/**
 * @param {Glyph[]} word
 * @param {Glyph[]} inDigits The word with its Roman numerals as digits.
 * @param {boolean} hasCapital Whether a capital follows kana. That is no pending letter.
 */
function spellingsOf(word, inDigits, hasCapital) {
  const typed = typedSpellings(word, hasCapital);
  const spellings = [...typed, ...respellings(typed, false)];
  if (!sameGlyphs(word, inDigits)) spellings.push(...respellings(typedSpellings(inDigits, hasCapital), true));
  if (word.some(isLongMark)) spellings.push(...contractions(typed));
  return spellings.concat(romajiSpellings(word)).filter(spelling => spelling.glyphs.length);
}

/** @type {(kind: Spelling["kind"], glyphs: Glyph[], isComplete: boolean, splitting: Splitting) => Spelling} */
function newSpelling(kind, glyphs, isComplete, splitting) {
  let head = glyphs.length;
  while (splitting !== "nowhere" && head && isKana(glyphs[head - 1])) head--;
  const switches = splitting === "anywhere" ? glyphs.filter(leavesKana).length : 0;
  const interleaved = switches > 0 && switches <= MOST_SWITCHES ? runsByScript(glyphs) : null;
  return {kind, glyphs, isComplete, head, interleaved, splitting};
}

/** @type {(word: Glyph[], hasCapital: boolean) => Spelling[]} */
function typedSpellings(word, hasCapital) {
  // The ｊ of しんｊ is on its way to kana. It is no Latin word that follows しん.
  const interleaves = word.some((glyph, at) =>
    leavesKana(glyph, at, word) && (hasCapital || !arePending(runsByScript(word.slice(at))[0])));
  const splitting = interleaves ? "anywhere" : "tail";
  return withEndings(word).map(({glyphs, isComplete}) => newSpelling("typed", glyphs, isComplete, splitting));
}

/** @type {(spelling: Spelling, at: number) => boolean} */
const mayRespell = ({glyphs}, at) => at === 0 || !isTooBroad(glyphs[glyphs.length - 1]);

/** @type {(typed: Spelling[], keepsUnchanged: boolean) => Spelling[]} */
function respellings(typed, keepsUnchanged) {
  const spellings = [];
  for (const {glyphs, isComplete, splitting} of typed.filter(mayRespell)) {
    // A row holds its numbers all one way or all the other, so a text that mixes them must choose.
    const mixesNumbers = glyphs.some(isDigit) && glyphs.some(isNumeral);
    const standard = respelled(glyphs);
    for (const other of mixesNumbers ? [standard, respelled(asDigits(glyphs))] : [standard]) {
      if (!keepsUnchanged && sameGlyphs(other, glyphs)) continue;
      spellings.push(newSpelling("respelled", other, isComplete, splitting));
    }
    const endings = otherEndings(glyphs);
    // The が that ケ may become has a kanji after it, so it is in the name.
    const endingSplits = endings.length > 1 ? splitting : "nowhere";
    for (const ending of endings) {
      spellings.push(newSpelling("respelled", [...standard.slice(0, -1), ending], false, endingSplits));
    }
  }
  return spellings;
}

/** @param {Spelling[]} typed */
const contractions = typed => typed.filter(mayRespell).map(({glyphs, isComplete}) =>
  newSpelling("contracted", contracted(respelled(glyphs), true) ?? [], isComplete, "nowhere"));

/** @param {Glyph[]} word */
function romajiSpellings(word) {
  /** @type {Spelling[]} */
  const spellings = [];
  for (const reading of romajiReadings(word)) {
    withEndings(reading).forEach(({glyphs, isComplete}, at) => {
      if (!glyphs.every(glyph => isKana(glyph) || isDigit(glyph))) return;
      const standard = at && isTooBroad(glyphs[glyphs.length - 1]) ? glyphs : respelled(glyphs);
      spellings.push(newSpelling("romaji", standard, isComplete, "nowhere"));
      for (const ending of otherEndings(glyphs)) {
        spellings.push(newSpelling("romaji", [...standard.slice(0, -1), ending], false, "nowhere"));
      }
    });
  }
  return spellings;
}

/**
 * A row that an interleaved spelling matches has every one of these runs. None for another spelling.
 * @param {Spelling} spelling
 */
export const sureRunsOf = ({glyphs, head, interleaved}) => interleaved ? runsByScript(glyphs.slice(0, head)) : [];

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
function spellingCovers({kind, glyphs, head, interleaved}, longer) {
  if (glyphs.length > longer.glyphs.length || (kind === "contracted" && longer.kind !== kind)) return false;
  const needsKanaInName = !interleaved && glyphs.slice(0, head).some(isKana);
  if (longer.interleaved && needsKanaInName) return false;
  const isRomaji = longer.kind === "romaji";
  if (kind === "romaji") return isRomaji && glyphs.every((glyph, at) => soundAlike(glyph, longer.glyphs[at]));
  // Romaji may skip a long vowel after any kana.
  const fits = isRomaji ? glyphs.length === 1 : head <= longer.head;
  return fits && glyphs.every((glyph, at) => mayMean(glyph, longer.glyphs[at]));
}
