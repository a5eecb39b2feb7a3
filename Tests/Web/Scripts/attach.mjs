import assert from "node:assert/strict";
import {attachSearch} from "./imesim.js";
import {advance, Field, latency, resetClock} from "./stage.mjs";

const stations = [{name: "新宿", reading: "しんじゅく"}, {name: "新橋", reading: "しんばし"}];

/** A field on which everything that is called is logged. Searches take 100 ms. */
function attach(options = {}, field = new Field()) {
  const log = [];
  resetClock();
  const attached = attachSearch(field, {
    policy: "live",
    async search({text, signal}) {
      log.push(`ask ${text}`);
      signal.onabort = () => log.push(`abort ${text}`);
      await latency(text === "slow" ? 5000 : 100);
      if (text === "bad") throw new Error("down");
      return text === "odd" ? {hits: []} : [text];
    },
    show: (rows) => log.push(`show ${rows.map((row) => row.name ?? row)}`),
    submit: (text) => log.push(`submit ${text}`),
    escape: () => log.push("escape"),
    error: (error, text) => log.push(`error ${text}: ${error.message}`),
    ...options,
  });
  const type = async (...texts) => {
    for (const text of texts) {
      field.type(...[text].flat());
      await advance(performance.now() + 1000);
    }
    return log;
  };
  return {field, log, attached, type};
}

// The keys that belong to the IME reach neither the callbacks nor what is around the field.
for (const [key, call] of [["Enter", "submit 柿"], ["Escape", "escape"]]) {
  const orders = [["Process", true], [key, true], [key, false]];
  for (const [reported, isComposing] of orders) {
    const {field, log} = attach();
    field.value = "柿";
    for (const type of ["keydown", "keyup"]) field.addEventListener(type, () => log.push(type));
    field.send("keydown", {key: reported, code: key, keyCode: 229, isComposing});
    field.send("keyup", {key, code: key});
    assert.deepEqual(log, []);
    const real = field.send("keydown", {key, code: key, keyCode: key === "Enter" ? 13 : 27, isComposing: false});
    assert.deepEqual([log, real.defaultPrevented], [[call, "keydown"], key === "Enter"]);
  }
}

// What is overtaken is aborted, and never shown or reported.
assert.deepEqual(
  await attach().type("slow", "a", "a", "a", "a", "a"), ["ask slow", "ask a", "abort slow", "show a"]);
assert.deepEqual(
  await attach({policy: "live,responses=cancel"}).type("slow", "a"), ["ask slow", "abort slow", "ask a", "show a"]);
assert.deepEqual(await attach({policy: undefined}).type("slow", "a"), ["ask slow", "ask a", "abort slow", "show a"]);
assert.deepEqual(await attach().type("slow", ""), ["ask slow", "abort slow", "show "]);

assert.deepEqual(await attach().type("bad", "odd", "a"), [
  "ask bad", "error bad: down", "ask odd", "error odd: imesim: search must give an array of rows", "ask a", "show a"]);

// Detaching stops a search under way, a timer, and an edit that has not been read yet.
{
  const {field, log, attached, type} = attach({policy: "debounce:900"});
  await type("slow");
  field.type("a");
  await advance(1001);
  field.type("b");
  attached.detach();
  attached.refresh();
  field.send("keydown", {key: "Enter"});
  await type("c");
  await advance(Infinity);
  assert.deepEqual(log, ["ask slow", "abort slow"]);
}

// A text that is there already is searched, and refresh forgets its answer.
{
  const {log, attached} = attach({policy: "ime-aware"}, Object.assign(new Field(), {value: "a"}));
  await advance(1000);
  attached.refresh();
  await advance(2000);
  assert.deepEqual(log, ["ask a", "show a", "ask a", "show a"]);
}

// A controlled field's value is written after refresh has returned: by Vue at once, and by React perhaps in a task.
for (const wait of [0, 10]) {
  const {field, log, attached} = attach();
  for (const text of ["a", ""]) {
    attached.refresh();
    await advance(performance.now() + wait);
    field.value = text;
    await advance(performance.now() + 1000);
    assert.equal(log.at(-1), `show ${text}`);
  }
}

// Rows are matched and narrowed only where the backend is known to return every match.
for (const [search, keyed, queries, last] of [
  [({keys, limit}) => keys && stations.slice(0, limit), undefined, 1, "show 新橋"],
  [({keys}) => keys && stations, undefined, 2, "show 新橋"],
  [({keys, limit}) => keys && stations.slice(0, limit).map(({name}) => ({name})), undefined, 2, "show 新宿,新橋"],
  [({limit}) => stations.slice(0, limit), undefined, 2, "show 新宿,新橋"],
  [() => stations, true, 1, "show 新橋"],
]) {
  let asked = 0;
  const counted = (request) => ++asked && search(request);
  const log = await attach({policy: "ime-aware", search: counted, keyed}).type(["", "しん"], ["", "しんば"]);
  assert.deepEqual([asked, log.at(-1)], [queries, last], String(search));
}

assert.throws(() => attachSearch(null, {}), /needs an input/);
assert.throws(() => attachSearch(new Field(), {search() {}}), /search and show/);
assert.throws(() => attach({policy: "debounce"}), /as in debounce:200/);
console.log("ok");
