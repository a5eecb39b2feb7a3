// Types each search into attachSearch under each policy, and prints what it asked and showed.
import {readFileSync} from "node:fs";
import {attachSearch} from "./imesim.js";
import {advance, Field, latency, resetClock} from "./stage.mjs";

const {policies, searches, answers} = JSON.parse(readFileSync("input.json"));

async function replay(policy, moments, browser) {
  const field = new Field(), asked = [], shown = [];
  resetClock();
  attachSearch(field, {
    policy,
    async search({text, keys, limit, signal}) {
      asked.push(`${performance.now()} ${text}`);
      await latency(answers[text].latency);
      signal.throwIfAborted();
      if (!answers[text].rows || keys.join(" ") !== answers[text].keys) throw new Error("failed");
      return answers[text].rows.slice(0, limit);
    },
    show: (rows, text) => shown.push(`${performance.now()} ${text}: ${rows.slice(0, 10).map((row) => row.name)}`),
    error() {},
  });
  for (const {t, before, marked, after} of moments) {
    await advance(t);
    field.type(before, marked, after, browser);
  }
  await advance(Infinity);
  return {asked, shown};
}

const runs = [];
for (const policy of policies) {
  for (const [index, moments] of searches.entries()) {
    runs.push(await replay(policy, moments, ["chromium", "firefox", "webkit"][index % 3]));
  }
}
console.log(JSON.stringify(runs));
