/**
 * The field after an edit, in each of the ways that a policy may read it.
 * @typedef {object} Reading
 * @property {string} text
 * @property {string} committed Without the marked text.
 * @property {string} settled Without pending letters: りん for りんｇ.
 * @property {boolean} isComposing
 * @property {boolean} isConverted Whether the marked text has kanji.
 */

/** @type {(before: string, marked: string, after: string) => Reading} */
export function readField(before, marked, after) {
  // At most three consonants wait to become kana. After a Latin vowel, they are the end of a Latin word instead.
  const letters = marked.match(/[a-zａ-ｚ]*$/)?.[0] ?? "";
  const pending = /[aiueoａｉｕｅｏ]/.test(letters) ? 0 : Math.min(letters.length, 3);
  return {
    text: before + marked + after,
    committed: before + after,
    settled: before + marked.slice(0, marked.length - pending) + after,
    isComposing: marked !== "",
    isConverted: /[\u3005-\u3007\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\u{20000}-\u{323AF}]/u.test(marked),
  };
}

export const EMPTY_READING = readField("", "", "");

/** @type {(text: string) => number} */
export const characterCount = (text) => [...text].length;
