// `imesim ship` writes tables.js from IMEMatching's own tables: see WebTables.swift.

export const keysVersion: number;
export const MOST_KEYS: number;
export const LONGEST_KEY: number;
/** The glyph of each kana from ぁ to ゖ, less that of the code point U+3040. */
export const KANA_GLYPHS: number[];
/** Words of a plain letter and its accented forms. */
export const ACCENTS: string;
/** Words of keys, kana and pending keys, joined by `=`. */
export const ROMAJI_RULES: string;
/** The same for rules that an IME may lack. */
export const TOLERATED_RULES: string;
/** Words of pending letters and what they can become, joined by `=`. A `!` marks what needs no further key. */
export const PENDING_ENDINGS: string;
export const READING_SEPARATORS: string[];
/** Words of a standard character and its other forms. */
export const STANDARD_FORMS: string;
/** Words of a kana and the sound that ゔ makes with it. */
export const AFTER_VU: string;
/** Words of a character that may stand in brackets, and then the name that it is short for. */
export const COMPANIES: string;
export const SYMBOLS: [number, number][];
export const KANJI_DIGITS: string;
export const KANJI_UNITS: string;
export const VOWEL_ROWS: string;
export const SHORTEST_STEM: number;
export const MOST_DOUBTS: number;
export const LONGEST_ROMAJI: number;
/** Words for 1 to 39, in small ASCII letters. */
export const ROMAN_NUMERALS: string;
export const SHORTEST_LONG_WORD: number;
export const MOST_SWITCHES: number;
export const LONGEST_READING: number;
