import {mayMean, soundAlike} from "./glyphs.js";
import {Interleaving} from "./interleaving.js";
import {lostItsMark} from "./loanwords.js";
import {isMixed} from "./query.js";
import {LONGEST_READING} from "./tables.js";
import {lengthens, mayBeLeftOut, vowelOf} from "./vowels.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */
/** @typedef {import("./query.js").Spelling} Spelling */
/** @typedef {import("./texts.js").RowText} RowText */

/** How well a row matches, best first. */
export const TIER = {
  exact: 0, prefix: 1, substring: 2, loosePrefix: 3, loose: 4,
  respelledWhole: 5, shortenedWhole: 6, respelledPrefix: 7, respelled: 8, none: 9,
};

/** @type {("whole" | "start" | "anywhere")[]} By tier. */
export const TIER_PLACES = ["whole", "start", "anywhere", "start", "anywhere", "whole", "whole", "start", "anywhere"];

/**
 * The tier of a match of the same kind that is neither whole nor at the start.
 * @param {number} tier
 */
export function tierAnywhere(tier) {
  if (tier <= TIER.substring) return TIER.substring;
  return tier <= TIER.loose ? TIER.loose : Math.max(tier, TIER.respelled);
}

/**
 * @param {import("./query.js").Query} query With at least one word.
 * @param {RowText[]} texts
 */
export function tierOf({words, whole}, texts) {
  if (words.length === 1) return wordTier(whole, texts);
  let worst = TIER.substring;
  for (const word of words) {
    const tier = wordTier(word, texts);
    if (tier === TIER.none) return tier;
    worst = Math.max(worst, tierAnywhere(tier));
  }
  const together = wordTier(whole, texts);
  return TIER_PLACES[together] === "anywhere" ? worst : Math.min(worst, together);
}

/** @type {(word: Spelling[], texts: RowText[]) => number} */
export function wordTier(word, texts) {
  let best = TIER.none;
  for (const text of texts) {
    if (text.source === "shortened") break;
    for (const spelling of word) {
      // Nothing by another spelling can better a loose match.
      if (spelling.kind !== "typed" && best <= TIER.loose) continue;
      if (spelling.kind === "contracted" && !text.hasLongLoanword) continue;
      if (spelling.kind !== "romaji") best = Math.min(best, plainTier(spelling, text));
      else if (isSpelledOut(text)) best = Math.min(best, romajiTier(spelling, text.glyphs));
      const isSplit = spelling.interleaved || isMixed(spelling);
      if (isSplit && best > TIER.loosePrefix && text.column === "name" && isSpelledOut(text)) {
        best = Math.min(best, mixedTier(spelling, text, texts));
      }
    }
  }
  return best;
}

/** @param {RowText} text */
const isSpelledOut = ({source}) => source === "written" || source === "respelled";

/** @type {(spelling: Spelling, text: RowText) => number} */
function plainTier({kind, glyphs, isComplete}, text) {
  let best = TIER.none;
  const isWhole = isComplete && glyphs.length === text.glyphs.length;
  for (let offset = 0; offset + glyphs.length <= text.glyphs.length; offset++) {
    if (!mayMeanAt(glyphs, 0, text.glyphs, offset)) continue;
    if (text.source === "contracted" && lostItsMark(text.glyphs[offset])) continue;
    if (kind !== "typed" || text.source === "respelled" || text.source === "contracted") {
      return isWhole ? TIER.respelledWhole : offset ? TIER.respelled : TIER.respelledPrefix;
    }
    if (text.source === "written" && glyphs.every((glyph, at) => glyph === text.glyphs[offset + at])) {
      return isWhole ? TIER.exact : offset ? TIER.substring : TIER.prefix;
    }
    best = Math.min(best, offset ? TIER.loose : TIER.loosePrefix);
  }
  return best;
}

/**
 * Whether the typed glyphs from `start` on may mean those of the text from `offset` on.
 * @type {(typed: Glyph[], start: number, text: Glyph[], offset: number) => boolean}
 */
function mayMeanAt(typed, start, text, offset) {
  for (let at = start; at < typed.length; at++) if (!mayMean(typed[at], text[offset + at - start])) return false;
  return true;
}

/**
 * Kanji and kana mixed, against one name with each of the row's readings.
 * @type {(spelling: Spelling, name: RowText, texts: RowText[]) => number}
 */
function mixedTier(spelling, name, texts) {
  let best = TIER.none;
  for (const reading of texts) {
    if (reading.column !== "reading" || !isSpelledOut(reading)) continue;
    let offset = isMixed(spelling) ? mixedOffset(spelling, name.glyphs, reading.glyphs) : null;
    if (spelling.interleaved && offset !== 0) {
      offset = new Interleaving(spelling.interleaved, name.glyphs, reading.glyphs).offset() ?? offset;
    }
    if (offset === null) continue;
    const isAsWritten = spelling.kind === "typed" && name.source === "written" && reading.source === "written";
    const [atStart, inside] = isAsWritten ? [TIER.loosePrefix, TIER.loose] : [TIER.respelledPrefix, TIER.respelled];
    best = Math.min(best, offset ? inside : atStart);
  }
  return best;
}

/**
 * The start is in the name, and the rest is in the reading, about where that much of the name would end. Nothing says
 * which kana belong to which kanji, so the bounds are generous.
 * @type {(spelling: Spelling, name: Glyph[], reading: Glyph[]) => number | null}
 */
function mixedOffset({glyphs, head}, name, reading) {
  for (let offset = 0; offset < name.length; offset++) {
    for (let split = 1; split < glyphs.length && offset + split < name.length; split++) {
      if (!mayMean(glyphs[split - 1], name[offset + split - 1])) break;
      if (split < head) continue;
      const last = Math.min(LONGEST_READING * (offset + split), reading.length - glyphs.length + split);
      for (let start = Math.max(1, split >> 1); start <= last; start++) {
        if (mayMeanAt(glyphs, split, reading, start)) return offset;
      }
    }
  }
  return null;
}

/**
 * Voicing must agree, and a long vowel that was typed must be there. One that was not typed may be.
 * @type {(spelling: Spelling, text: Glyph[]) => number}
 */
function romajiTier({glyphs, isComplete}, text) {
  let vowel;
  for (let offset = 0; offset + glyphs.length <= text.length; offset++) {
    if (lengthens(text[offset], vowel)) {
      if (glyphs.every((glyph, at) => soundAlike(glyph, text[offset + at]))) return TIER.respelled;
      continue;
    }
    vowel = vowelOf(text[offset]);
    const end = romajiEnd(glyphs, text, offset);
    if (end === null) continue;
    if (offset) return TIER.respelled;
    if (!isComplete || end < text.length) return TIER.respelledPrefix;
    return end === glyphs.length ? TIER.respelledWhole : TIER.shortenedWhole;
  }
  return TIER.none;
}

/**
 * Where the glyphs that `typed` stands for end, with any long vowels after them.
 * @type {(typed: Glyph[], text: Glyph[], offset: number) => number | null}
 */
function romajiEnd(typed, text, offset) {
  let vowel, matched = 0, at = offset;
  for (; at < text.length; at++) {
    const isLong = lengthens(text[at], vowel);
    if (matched < typed.length && (isLong ? lengthens(typed[matched], vowel) : soundAlike(typed[matched], text[at]))) {
      matched++;
    } else if (!isLong || !mayBeLeftOut(text[at])) {
      break;
    }
    if (!isLong) vowel = vowelOf(text[at]);
  }
  return matched === typed.length ? at : null;
}
