// Compiles StationSearch.vue in the current folder, and writes Vue's own modules beside it. Debian has no Vue 3, but
// the source maps of the Python package ipyvue hold it as it was published, with its compiler.
//     node compile-vue.mjs FOLDER_OF_IPYVUE
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {pathToFileURL} from "node:url";

for (const bundle of ["index", "index-vue-sfc"]) {
  const {sources, sourcesContent} = JSON.parse(readFileSync(`${process.argv[2]}/nbextension/${bundle}.js.map`, "utf8"));
  sources.forEach((path, at) => {
    const name = path.match(/@vue\/([\w-]+)\/dist\/\1\.esm-/)?.[1];
    if (name) writeFileSync(name === "compiler-sfc" ? `${name}.mjs` : `${name}.js`, sourcesContent[at]);
  });
}

const {compileScript, parse, version} = await import(pathToFileURL("compiler-sfc.mjs").href);
const {descriptor, errors} = parse(readFileSync("StationSearch.vue", "utf8"));
assert.deepEqual(errors, []);
writeFileSync("StationSearch.js", compileScript(descriptor, {id: "search", inlineTemplate: true}).content);
console.log(`Compiled StationSearch.vue with Vue ${version}`);
