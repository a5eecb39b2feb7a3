// Whatever is typed, and in whatever order the answers come, the screen ends on the last text's rows.
import assert from "node:assert/strict";
import {attachSearch} from "./imesim.js";
import {advance, Field, latency, resetClock} from "./stage.mjs";

// All have responses=newest. Left out are early-read and trailing=no, which miss the last key by design.
const POLICIES = [
  "ime-live", "ime-live,narrow=no", "ime-live,abort=no", "ime-live,page=2", "ime-aware", "ime-aware,abort,page=2",
  "ime-aware,abort,narrow=no", "ime-aware,eager", "live", "live,cache", "live,distinct", "commit-only",
  "delayed-read:50", "debounce:200", "debounce:200,distinct,cache", "throttle:200", "lodash-debounce:200",
  "lodash-throttle:200",
];
const RUNS = 100;

/** Gives a function that draws a whole number below its argument. */
function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(state / 2 ** 32 * bound);
  };
}

async function check(policy, seed) {
  const draw = seeded(seed);
  const field = new Field();
  const isComposed = seed % 2 === 0 && policy !== "commit-only";
  const screen = {text: "", isLoading: false};
  resetClock();
  attachSearch(field, {
    policy,
    keyed: true,
    search: ({text}) => latency(draw(1500)).then(() => [{name: `${text}し`}, {name: `${text}ば`}]),
    show: (_, text) => { screen.text = text; },
    loading: (isLoading) => { screen.isLoading = isLoading; },
  });
  let text = "";
  for (let edit = 0; edit < 6; edit++) {
    const isBackspace = text !== "" && draw(5) < 2;
    text = isBackspace ? text.slice(0, -1) : text + "しば"[draw(2)];
    if (isComposed) field.type("", text);
    else field.type(text);
    await advance(performance.now() + 1 + draw(300));
  }
  await advance(Infinity);
  assert.deepEqual({policy, seed, ...screen}, {policy, seed, text, isLoading: false});
}

for (const policy of POLICIES) {
  for (let seed = 0; seed < RUNS; seed++) await check(policy, seed);
}
console.log("ok");
