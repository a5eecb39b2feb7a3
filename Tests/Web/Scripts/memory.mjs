// Prints the megabytes that a page keeps after 2,000 edits, each answered with a full page of rows.
import {setFlagsFromString} from "node:v8";
import {runInNewContext} from "node:vm";
import {attachSearch} from "./imesim.js";
import {advance, Field} from "./stage.mjs";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function heapUsed() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

const kana = (number) => String.fromCharCode(0x3042 + number % 80);
const kept = [];
for (const policy of ["ime-live", "live,cache"]) {
  const field = new Field();
  const before = heapUsed();
  const attached = attachSearch(field, {
    policy,
    keyed: true,
    visible: 100,
    search: ({text, limit}) => Array.from({length: limit}, (_, at) => ({name: text + kana(at), reading: text + text})),
    show() {},
  });
  for (let edit = 0; edit < 2000; edit++) {
    field.type(kana(edit) + kana(Math.floor(edit / 80)));
    await advance(performance.now() + 200);
  }
  kept.push((heapUsed() - before) / 1e6);
  attached.detach();
}
console.log(Math.max(...kept));
