/* global realFetch */
/* exported originalPlaces */

/**
 * Looks places in scripts up in their source maps (ECMA-426). Lines and columns count from 1.
 * @param {([script: string, map: string, line: number, column: number] | null)[]} places
 */
async function originalPlaces(places) {
  /** @type {Map<string, any>} */
  const maps = new Map();
  const found = [];
  for (const place of places) {
    const address = place && new URL(place[1], place[0]);
    // A script may name any address, but the audit goes only where the page went.
    if (!address || (address.protocol !== "data:" && address.origin !== new URL(place[0]).origin)) {
      found.push(null);
      continue;
    }
    if (!maps.has(address.href)) {
      maps.set(address.href, await realFetch(address).then(reply => reply.json()).catch(() => null));
    }
    found.push(originalPlace(maps.get(address.href), place[2] - 1, place[3] - 1));
  }
  return found;
}

/**
 * Counts from 0.
 * @param {any} map @param {number} line @param {number} column
 * @returns {{file: string, line: number, column: number, code: string?} | null}
 */
function originalPlace(map, line, column) {
  const section = map?.sections?.findLast((/** @type {any} */ {offset}) =>
    offset.line < line || (offset.line === line && offset.column <= column));
  if (section) {
    const {offset} = section;
    return originalPlace(section.map, line - offset.line, offset.line === line ? column - offset.column : column);
  }
  if (typeof map?.mappings !== "string") return null;
  // Each number is a change from the segment before: the column, the source, and the line and column in that.
  const state = [0, 0, 0, 0];
  let best = null;
  for (const [index, segments] of map.mappings.split(";", line + 1).entries()) {
    state[0] = 0;
    for (const changes of segments.split(",").map(numbersIn)) {
      for (const [at, change] of changes.slice(0, 4).entries()) state[at] += change;
      if (index === line && changes.length && state[0] <= column) best = changes.length > 1 ? [...state] : null;
    }
  }
  if (!best) return null;
  const [, source, originalLine, originalColumn] = best;
  return {
    file: String(map.sources[source]).replace(/^webpack:\/\/[^/]*\/|^(\.\.?\/)+/, ""),
    line: originalLine + 1,
    column: originalColumn + 1,
    code: map.sourcesContent?.[source]?.split("\n")[originalLine] ?? null,
  };
}

/**
 * Base64 digits of five bits each, the lowest first. The sixth bit says that more follow, and the lowest is the sign.
 * @param {string} segment
 */
function numbersIn(segment) {
  const numbers = [];
  let value = 0;
  let shift = 0;
  for (const letter of segment) {
    const digit = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".indexOf(letter);
    value += (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >>> 1) : value >>> 1);
    value = shift = 0;
  }
  return numbers;
}
