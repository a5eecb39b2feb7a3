import {isMixed, runsOf, sureRunsOf} from "./query.js";
import {TIER, TIER_PLACES} from "./tiers.js";

/** @typedef {import("./glyphs.js").Glyph} Glyph */

/** What a hash starts from, for a run at each place in a text. */
const GRAM_SEEDS = {whole: 1, start: 2, anywhere: 3};
const LONGEST_GRAM = 3;

/**
 * The hash ignores voicing and size, and has 30 bits so that engines store it unboxed.
 * @type {(hash: number, glyph: Glyph) => number}
 */
const extendHash = (hash, glyph) => (Math.imul(hash, 0x9e3779b1) + (glyph >> 3)) & 0x3fffffff;

/** For short runs of glyphs, the rows that have them, in order. A list may hold rows that do not match. */
export class GramIndex {
  /** @type {Map<number, number[]>} */
  lists = new Map();

  /**
   * @param {import("./texts.js").RowText[]} texts
   * @param {number} row Higher than any before it.
   */
  addRow(texts, row) {
    for (const {glyphs} of texts) {
      this.add(glyphs.reduce(extendHash, GRAM_SEEDS.whole), row);
      this.addRuns(glyphs, 0, GRAM_SEEDS.start, row);
      for (let at = 0; at < glyphs.length; at++) this.addRuns(glyphs, at, GRAM_SEEDS.anywhere, row);
    }
  }

  /** @type {(glyphs: Glyph[], start: number, hash: number, row: number) => void} */
  addRuns(glyphs, start, hash, row) {
    for (let at = start; at < Math.min(start + LONGEST_GRAM, glyphs.length); at++) {
      hash = extendHash(hash, glyphs[at]);
      this.add(hash, row);
    }
  }

  /** @type {(hash: number, row: number) => void} */
  add(hash, row) {
    const list = this.lists.get(hash);
    if (!list) this.lists.set(hash, [row]);
    else if (list[list.length - 1] !== row) list.push(row);
  }

  /**
   * Lists that between them hold every row of a tier.
   * @param {number} tier
   * @param {import("./query.js").Query} query
   */
  listsHolding(tier, {words, whole}) {
    const place = TIER_PLACES[tier];
    const maySplit = tier >= TIER.loosePrefix && place !== "whole";
    const choices = (place === "anywhere" ? words : [whole]).map(word => {
      const lists = [];
      for (const spelling of word) {
        if (spelling.kind !== "typed" && tier <= TIER.loose) continue;
        if (maySplit && spelling.interleaved) {
          const sure = sureRunsOf(spelling).map((run, at) => this.list(run, at ? "anywhere" : place));
          lists.push(sure.reduce((shortest, list) => list.length < shortest.length ? list : shortest));
        } else if (maySplit && isMixed(spelling)) {
          lists.push(this.list(spelling.glyphs.slice(0, spelling.head), place));
        } else {
          for (const run of runsOf(spelling)) lists.push(this.list(run, place));
        }
      }
      return lists;
    });
    const sizes = choices.map(lists => lists.reduce((size, list) => size + list.length, 0));
    return new Set(choices[sizes.indexOf(Math.min(...sizes))]);
  }

  /**
   * The shortest list that holds every row with these glyphs at that place.
   * @type {(glyphs: Glyph[], place: keyof GRAM_SEEDS) => number[]}
   */
  list(glyphs, place) {
    /** @type {(run: Glyph[], seed: number) => number[]} */
    const lookUp = (run, seed) => this.lists.get(run.reduce(extendHash, seed)) ?? [];
    if (place === "whole") return lookUp(glyphs, GRAM_SEEDS.whole);
    let best = lookUp(glyphs.slice(0, LONGEST_GRAM), GRAM_SEEDS[place]);
    for (let at = 1; at + LONGEST_GRAM <= glyphs.length && best.length; at++) {
      const other = lookUp(glyphs.slice(at, at + LONGEST_GRAM), GRAM_SEEDS.anywhere);
      if (other.length < best.length) best = other;
    }
    return best;
  }
}
