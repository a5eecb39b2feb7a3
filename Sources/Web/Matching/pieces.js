import {folded, glyphOf, isKanji, WORD_GAPS} from "./glyphs.js";
import {readingsIn} from "./texts.js";

/** @typedef {{name: string, reading: string}} Piece A part of a name, with its part of the reading. */

/**
 * Ways to divide a name, the finest first: into characters without a reading, along each reading, and not at all.
 * @param {string} name
 * @param {string} reading
 * @returns {Piece[][]}
 */
export function divisionsOf(name, reading) {
  const characters = name.match(/.[\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\u200d]*/gsu) ?? [];
  const aligned = readingsIn(reading, name).map(each => align(characters, each)).filter(pieces => pieces.length);
  return [characters.map(character => ({name: character, reading: ""})), ...aligned, [{name, reading}]];
}

/**
 * The name's kana are found in the reading, and what lies between them reads what lies between them in the name:
 * 新宿 しんじゅく, の の, 喫茶店 きっさてん. None if they are not there.
 * @param {string[]} characters
 * @param {string} reading
 */
function align(characters, reading) {
  const isGap = (/** @type {string} */ text) => text === " ";
  const written = characters.map(character => folded(character).replace(WORD_GAPS, " "));
  let sounds = [...folded(reading).replace(WORD_GAPS, " ")];
  // Gaps help too, where both have the same ones.
  const keepsGaps = written.filter(isGap).length === sounds.filter(isGap).length;
  if (!keepsGaps) sounds = sounds.filter(sound => !isGap(sound));
  // Small ヵ and ヶ are read as something else.
  const isAnchor = written.map(character => /^[ぁ-ゔー]$/.test(character) || (keepsGaps && isGap(character)));
  /** @type {(wanted: boolean, from: number) => number} */
  const next = (wanted, from) => isAnchor.includes(wanted, from) ? isAnchor.indexOf(wanted, from) : isAnchor.length;
  /** @type {(character: string, sound?: string) => boolean} */
  const isRead = (character, sound = "") => glyphOf(character) >> 3 === glyphOf(sound) >> 3;

  /** @type {Piece[]} */
  const pieces = [];
  for (let index = 0, read = 0; index < characters.length;) {
    const start = next(true, index);
    const end = next(false, start);
    const anchors = written.slice(start, end);
    const latest = start === index ? read : sounds.length;
    let place = read + Array.from(written.slice(index, start).join(""), glyphOf).filter(isKanji).length;
    if (end === characters.length) place = Math.max(place, sounds.length - anchors.length);
    while (place <= latest && !anchors.every((anchor, at) => isRead(anchor, sounds[place + at]))) place++;
    if (place > latest) return [];
    if (start > index) {
      pieces.push({name: characters.slice(index, start).join(""), reading: sounds.slice(read, place).join("")});
    }
    anchors.forEach((_, at) => pieces.push({name: characters[start + at], reading: sounds[place + at]}));
    index = end;
    read = place + anchors.length;
  }
  return pieces;
}
