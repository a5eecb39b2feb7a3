import {isKana, isKanji, mayMean} from "./glyphs.js";
import {LONGEST_READING} from "./tables.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */

/**
 * Whether the glyph at this index is no kana, and follows one.
 * @type {(glyph: Glyph, at: number, glyphs: Glyph[]) => boolean}
 */
export const leavesKana = (glyph, at, glyphs) => at > 0 && !isKana(glyph) && isKana(glyphs[at - 1]);

/**
 * Cut wherever they go into kana or out of it.
 * @param {Glyph[]} glyphs
 */
export function runsByScript(glyphs) {
  const cuts = [...glyphs.keys()].filter(at => !at || isKana(glyphs[at]) !== isKana(glyphs[at - 1]));
  return cuts.map((cut, at) => glyphs.slice(cut, cuts[at + 1]));
}

/** @type {(run: Glyph[], text: Glyph[], start: number) => boolean} */
function hasRun(run, text, start) {
  if (start + run.length > text.length) return false;
  for (let at = 0; at < run.length; at++) if (!mayMean(run[at], text[start + at])) return false;
  return true;
}

/**
 * Matches a text that was converted a word at a time, so that kana comes before kanji or Latin: やまだ太郎, 皮ふ科.
 *
 * Each run of kana is in the name or in the reading, and every other run is in the name, in order. Nothing says which
 * kana belong to which kanji, so the bounds are generous. Whatever matches, its start matches too.
 */
export class Interleaving {
  /** @param {Glyph[][]} runs @param {Glyph[]} name @param {Glyph[]} reading */
  constructor(runs, name, reading) {
    this.runs = runs;
    this.name = name;
    this.reading = reading;
  }

  /** Where the match starts, in the name or in the reading; null if there is none. */
  offset() {
    const [first] = this.runs;
    const inName = this.name.findIndex((_, place) => this.matchesName(0, place, 0));
    const inReading = !isKana(first[0]) || inName === 0 ? -1 : this.reading.findIndex((_, start) => {
      const read = start + first.length;
      return hasRun(first, this.reading, start) && this.returnsToName(1, 1, 2 * read, read);
    });
    return inReading >= 0 ? inReading : inName >= 0 ? inName : null;
  }

  /**
   * Whether this run is in the name at `place`, and the rest follows. The reading is spent up to `read`.
   * @type {(index: number, place: number, read: number) => boolean}
   */
  matchesName(index, place, read) {
    const run = this.runs[index];
    if (!hasRun(run, this.name, place)) return false;
    place += run.length;
    read += run.length >> 1;
    return index + 1 === this.runs.length || this.matchesName(index + 1, place, read) ||
      (!isKana(run[0]) && this.matchesReading(index + 1, place, read));
  }

  /**
   * Whether this run of kana reads the name from `place` on, and the rest follows.
   * @type {(index: number, place: number, read: number) => boolean}
   */
  matchesReading(index, place, read) {
    const run = this.runs[index];
    if (place >= this.name.length) return false;
    for (let start = Math.max(1, read); start <= Math.min(LONGEST_READING * place, this.reading.length); start++) {
      if (!hasRun(run, this.reading, start)) continue;
      return index + 1 === this.runs.length ||
        this.returnsToName(index + 1, place + 1, place + 2 * run.length, start + run.length);
    }
    return false;
  }

  /** @type {(index: number, firstPlace: number, lastPlace: number, read: number) => boolean} */
  returnsToName(index, firstPlace, lastPlace, read) {
    const {runs, name, reading} = this;
    // Kanji need some of the reading left for them. Readings often leave out Latin letters and digits.
    const kanji = runs[index].filter(isKanji).length;
    if (kanji && kanji >= 2 * (reading.length - read)) return false;
    const lastKana = runs[index - 1][runs[index - 1].length - 1];
    for (let place = firstPlace; place <= lastPlace && place < name.length; place++) {
      const skipsKana = isKana(name[place - 1]) && !mayMean(lastKana, name[place - 1]);
      if (read <= LONGEST_READING * place && !skipsKana && this.matchesName(index, place, read)) return true;
    }
    return false;
  }
}
