// Prints, for each policy's text, whether attachSearch takes it.
import {readFileSync} from "node:fs";
import {attachSearch} from "./imesim.js";
import {Field} from "./stage.mjs";

console.log(JSON.stringify(JSON.parse(readFileSync("input.json")).map((policy) => {
  try {
    attachSearch(new Field(), {policy, search() {}, show() {}});
    return true;
  } catch {
    return false;
  }
})));
