// Times createIndex beside lunr and Array.filter, and prints JSON: node browser.mjs IMESIM_JS DATA_JSON
import {readFileSync} from "node:fs";
import {createRequire} from "node:module";
import {pathToFileURL} from "node:url";

const {createIndex} = await import(pathToFileURL(process.argv[2]).href);
const lunr = createRequire(import.meta.url)("/usr/share/javascript/lunr/lunr.js");
const data = JSON.parse(readFileSync(process.argv[3], "utf8"));
const rows = data.rows.map(([name, reading], id) => ({id, name, reading}));

/** @type {Record<string, () => (text: string) => unknown[]>} Each builds an index, and gives its search. */
const searchers = {
  imesim() {
    const index = createIndex(rows);
    return text => index.search(text, 10);
  },
  // Without its English pipeline, which would trim kana away. Starts only: a leading wildcard is far slower.
  lunr() {
    const builder = new lunr.Builder();
    builder.field("name");
    builder.field("reading");
    for (const row of rows) builder.add(row);
    const index = builder.build();
    return text => index.query(query => query.term(text, {wildcard: lunr.Query.wildcard.TRAILING})).slice(0, 10);
  },
  "Array.filter": () => text => rows.filter(row => row.name.includes(text) || row.reading.includes(text)).slice(0, 10),
};

/** @param {() => void} work */
function seconds(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

console.log(JSON.stringify(Object.entries(searchers).map(([name, make]) => {
  let search;
  const build = seconds(() => search = make());
  const answered = data.texts.filter(text => search(text).length).length;
  // The better of two passes, since one pause of the machine would otherwise be the 99th percentile.
  const [first, second] = [0, 1].map(() => data.texts.map(text => seconds(() => search(text))));
  const times = first.map((time, at) => Math.min(time, second[at])).sort((a, b) => a - b);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  return {name, build, mean, p99: times[Math.ceil(times.length * 0.99) - 1], answered: answered / times.length};
})));
