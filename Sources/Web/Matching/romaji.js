import {WORD_GAPS, codeOf, folded, glyphOf, glyphsOf, isLetter, isDigit, plainText, withoutAccents} from "./glyphs.js";
import {LONGEST_ROMAJI, MOST_DOUBTS, PENDING_ENDINGS, ROMAJI_RULES, TOLERATED_RULES} from "./tables.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */
/** @typedef {Map<string, {kana?: string, pending?: string, mayContinue?: boolean}>} RomajiTable */

/** @param {string} rules */
function romajiTable(rules) {
  /** @type {RomajiTable} */
  const table = new Map();
  for (const [keys, kana, pending] of rules.split(" ").map(rule => rule.split("="))) {
    table.set(keys, {...table.get(keys), kana, pending});
    for (let length = 1; length < keys.length; length++) {
      table.set(keys.slice(0, length), {...table.get(keys.slice(0, length)), mayContinue: true});
    }
  }
  return table;
}

const STANDARD_TABLE = romajiTable(ROMAJI_RULES);
const TOLERANT_TABLE = romajiTable(`${ROMAJI_RULES} ${TOLERATED_RULES}`);
const ENDINGS = new Map(
  PENDING_ENDINGS.split(" ").map(word => word.split("=")).map(([letters, ...endings]) => [
    glyphsOf(letters).join(),
    endings.map(ending => ({glyphs: glyphsOf(ending.replace("!", "")), isComplete: ending.includes("!")})),
  ]),
);
const LONGEST_PENDING = Math.max(...[...ENDINGS.keys()].map(letters => letters.split(",").length));

/**
 * What the marked text would show after these keys: ふぇs for `fes`.
 * @param {string} keys
 */
function transliterate(keys, table = STANDARD_TABLE) {
  let text = "", pending = "";
  for (const key of keys) {
    while (pending && !table.has(pending + key)) {
      const rule = table.get(pending);
      text += rule?.kana ?? pending;
      pending = rule?.pending ?? "";
    }
    const entry = table.get(pending + key);
    if (entry?.mayContinue) {
      pending += key;
    } else {
      text += entry?.kana ?? key;
      pending = entry?.pending ?? "";
    }
  }
  return text + pending;
}

/**
 * The word as it stands, and then whatever its last letters can still become: りんが, りんぎ and so on for りんｇ.
 * @param {Glyph[]} word
 */
export function withEndings(word) {
  const all = [{glyphs: word, isComplete: true}];
  for (let length = 1; length <= Math.min(LONGEST_PENDING, word.length); length++) {
    for (const {glyphs, isComplete} of ENDINGS.get(word.slice(-length).join()) ?? []) {
      all.push({glyphs: [...word.slice(0, -length), ...glyphs], isComplete});
    }
  }
  return all;
}

/**
 * Whether these letters are waiting to become kana.
 * @param {Glyph[]} letters
 */
export const arePending = letters => Boolean(ENDINGS.get(letters.join())?.length);

/**
 * A capital leaves a pending ｎ stranded: `bitaminC` shows びたみｎC, and means びたみんC.
 * @param {string} text
 */
export const settlingN = text => text.replace(/ｎ(?=[A-Z])/g, "ん");

/**
 * What a Latin name can turn into when the IME is left on: in small letters with or without its spaces, and as
 * written, where a capital starts Mozc's Latin mode. iPhone gives いpほね and いphone.
 * @param {string} name
 */
export function typedWithIMEOn(name) {
  const plain = withoutAccents(folded(name));
  return [transliterate(plain), transliterate(plain.replace(WORD_GAPS, "")), typingCapitals(name)];
}

/** @param {string} name */
function typingCapitals(name) {
  const narrow = name.normalize("NFC").replace(/[！-～]/g, wide => String.fromCharCode(codeOf(wide) - 0xfee0));
  let shown = "", keys = "", isLatin = false, capitalsInARow = 0;
  for (const key of withoutAccents(narrow.replace(/[’−〜]/g, folded))) {
    const isCapital = /[A-Z]/.test(key);
    isLatin = isCapital || (isLatin && !(capitalsInARow > 1 && /[a-z]/.test(key)));
    capitalsInARow = isCapital ? capitalsInARow + 1 : 0;
    if (isLatin) shown += transliterate(keys).replace(/n$/, "ん") + key;
    keys = isLatin ? "" : keys + key;
  }
  return shown + transliterate(keys);
}

/** @param {string} letter */
const isVowelLetter = letter => "aiueo".includes(letter);

/**
 * Each way to read a word typed with the IME off, in Hepburn or as an IME would, with any last letters still pending.
 * None unless it is romaji.
 * @param {Glyph[]} word
 */
export function romajiReadings(word) {
  const marks = [glyphOf("-"), glyphOf("'")];
  if (word.length > LONGEST_ROMAJI || !word.every(one => isLetter(one) || isDigit(one) || marks.includes(one))) {
    return [];
  }
  const letters = plainText(word).replaceAll("ー", "-");
  if (!/[aiueo]/.test(letters)) return [];
  const doubts = [...letters.matchAll(/n(?=[aiueoy])/g)].map(found => found.index).filter(Boolean);
  // A last m may turn out to be ん, and the h of a last oh a long vowel.
  const ends = /(m|oh)$/.test(letters) ? [" ", "b"] : [" "];
  const closings = [undefined, ...doubts.slice(0, MOST_DOUBTS)];
  const typings = closings.flatMap(closing => ends.map(end => imeKeys(letters, closing, end)));
  return [...new Set(typings)].map(keys => glyphsOf(transliterate(keys, TOLERANT_TABLE)));
}

/**
 * What an IME would need for the same kana.
 * @param {string} letters
 * @param {number | undefined} closing The place of an n that ends a syllable instead of starting one.
 * @param {string} end What is taken to follow the letters.
 */
function imeKeys(letters, closing, end) {
  let keys = "", syllables = 0;
  for (let at = 0; at < letters.length; at++) {
    const letter = letters[at], next = letters[at + 1] ?? end;
    if (letter === "n" && next === "n") {
      keys += "nn";
      // In `konnichi` the second n starts に. In `kinnen`, as an IME reads it, it does not.
      if (closing === at + 1 || !"aiueoy".includes(letters[at + 2] ?? end)) at++;
    } else if ((letter === "n" && (closing === at || next === "-")) || (letter === "m" && "bpm".includes(next))) {
      keys += "nn";
    } else if (letter === "h" && letters[at - 1] === "o" && !"aiueoy ".includes(next)) {
      keys += "-";
    } else if (letter !== "-" || (syllables === 1 && isVowelLetter(letters[at - 1]))) {
      // Later hyphens join words, as in `naka-meguro`. Where one means ー, that may be left out anyway.
      keys += letter;
    }
    if (isVowelLetter(letter)) syllables++;
  }
  return keys;
}
