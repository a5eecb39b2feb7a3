// Holds the JavaScript package to edges.json. EdgeTests.swift holds the Swift libraries to the same cases.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {attachSearch, covers} from "./imesim.js";
import {advance, Field, resetClock} from "./stage.mjs";

const cases = JSON.parse(readFileSync("input.json"));

for (const [wide, narrow, wanted] of cases.covers) assert.equal(covers(wide, narrow), wanted, `${wide} to ${narrow}`);

for (const [policy, isTaken] of cases.policies) {
  const attach = () => attachSearch(new Field(), {policy, search() {}, show() {}});
  if (isTaken) assert.doesNotThrow(attach, policy);
  else assert.throws(attach, RangeError, policy);
}

async function play(policy, steps) {
  const field = new Field();
  const heard = [];
  const searches = [];
  resetClock();
  const attached = attachSearch(field, {
    policy,
    keyed: true,
    others: (row) => row.others,
    search: ({text}) => new Promise((resolve, reject) => searches.push({text, resolve, reject})),
    show: (rows) => heard.push(["show", ...rows.map((row) => row.name)].join(" ")),
    error: (_, text) => heard.push(`fail ${text}`),
    loading: (isLoading) => heard.push(isLoading ? "loading" : "idle"),
    emptyRows: () => [{name: "recent"}],
  });
  await advance(1);
  assert.deepEqual(heard.splice(0), ["show recent"]);
  for (const step of steps) {
    const [action, text, ...rows] = step.split(" ");
    if (action === "type") {
      field.type("", text);
    } else if (action === "commit") {
      field.type(text);
    } else if (action === "write") {
      field.value = text;
    } else if (action === "wait") {
      await advance(performance.now() + 1000);
    } else if (action === "refresh") {
      attached.refresh();
    } else {
      const [search] = searches.splice(searches.findIndex((each) => each.text === text), 1);
      const cells = (rows.length ? rows : [text]).map((row) => row.split("/"));
      if (action === "fail") search.reject(new Error("down"));
      else search.resolve(cells.map(([name, ...others]) => ({name, others})));
    }
    await new Promise(setImmediate);
    await advance(performance.now() + 1);
  }
  return heard;
}

for (const {case: name, policies, steps, heard} of cases.drivers) {
  for (const policy of policies) {
    assert.deepEqual({name, policy, heard: await play(policy, steps)}, {name, policy, heard});
  }
}
console.log("ok");
