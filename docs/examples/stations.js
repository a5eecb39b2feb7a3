// What both examples need of their app: a search by keys, and a name cut into the parts to mark.
import {ranges} from "imesim";

/** @param {import("imesim").SearchRequest} request */
export async function search({keys, limit, signal}) {
  const reply = await fetch("/keyed?" + new URLSearchParams({keys: keys.join(" "), limit: String(limit)}), {signal});
  if (!reply.ok) throw new Error("HTTP " + reply.status);
  return reply.json();
}

/**
 * @param {import("imesim").Row} row
 * @param {string} text
 * @returns {{text: string, isMatch: boolean}[]}
 */
export function partsOf(row, text) {
  const cuts = [0, ...ranges(row, text).flat()];
  return cuts.map((cut, at) => ({text: row.name.slice(cut, cuts[at + 1]), isMatch: at % 2 === 1}));
}
