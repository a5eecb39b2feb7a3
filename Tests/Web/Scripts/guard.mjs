// Plays orders of key events to the plain script and to attachSearch, and sees which of them a page's handlers hear.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {runInNewContext} from "node:vm";
import {attachSearch} from "./imesim.js";
import {Field} from "./stage.mjs";

const script = readFileSync("guard.js", "utf8");
assert(Buffer.byteLength(script) < 1000, `guard.js has ${Buffer.byteLength(script)} bytes`);

const down = (key, code, keyCode, isComposing = false) => ({type: "keydown", key, code, keyCode, isComposing});
const up = (...properties) => ({...down(...properties), type: "keyup"});
const heard = (event) => ({...event, isHeard: true});
const ordinary = (...key) => [heard(down(...key)), heard(up(...key))];

/** The events of a key that the IME takes. */
const ORDERS = {
  linux: (_, code) => [down("Process", code, 229, true)],
  firefox: (key, code, keyCode) => [down("Process", code, 229, true), up(key, code, keyCode)],
  windows: (key, code, keyCode) => [down("Process", code, 229, true), up("Process", code, 229), up(key, code, keyCode)],
  macos: (key, code, keyCode) => [down(key, code, 229, true), up(key, code, keyCode)],
  safari: (key, code, keyCode) => [down(key, code, 229), up(key, code, keyCode)],
  webkitgtk: (key, code, keyCode) => [heard(down("Unidentified", "Unidentified", 229, true)), up(key, code, keyCode)],
};
const COMMANDS = [
  ["Enter", "Enter", 13], ["Enter", "NumpadEnter", 13], ["Escape", "Escape", 27], ["Tab", "Tab", 9], [" ", "Space", 32],
  ["Backspace", "Backspace", 8], ["ArrowDown", "ArrowDown", 40], ["ArrowLeft", "ArrowLeft", 37], ["F7", "F7", 118],
];
const CHARACTERS = [["a", "KeyA", 65], ["F", "KeyF", 70], ["2", "Digit2", 50], ["-", "Minus", 189]];

function* sequences() {
  for (const taken of Object.values(ORDERS)) {
    for (const key of COMMANDS) {
      yield [...ordinary(...key), ...taken(...key), ...taken(...key), ...ordinary(...key)];
      // Korean: the IME takes the keydown, commits, and passes the key on.
      yield [taken(...key)[0], ...ordinary(...key)];
      // The next key goes down before this one is up.
      const [first, ...rest] = taken(...key);
      if (first.code === key[1]) yield [first, heard(down("Shift", "ShiftLeft", 16)), ...rest];
      yield [heard(down(...key)), ...taken("a", "KeyA", 65).map(heard), heard(up(...key, true))];
    }
    for (const key of CHARACTERS) yield taken(...key).map(heard);
  }
  // A Tab that was pressed in another frame.
  yield [...ORDERS.macos("Tab", "Tab", 9), heard(up("Tab", "Tab", 9))];
}

const installers = {
  script(window) {
    const globals = {window};
    runInNewContext(script + script, globals);
    assert.deepEqual(Object.keys(globals), ["window"]);
  },
  attachSearch: (field) => attachSearch(field, {search: () => [], show() {}}),
};

for (const [name, install] of Object.entries(installers)) {
  for (const events of sequences()) {
    const field = new Field();
    install(field);
    for (const {type, isHeard = false, ...properties} of events) {
      let wasHeard = false;
      field.addEventListener(type, () => { wasHeard = true; }, {capture: true, once: true});
      const {defaultPrevented} = field.send(type, properties);
      const place = `${name}: ${type} ${JSON.stringify(properties)} in ${JSON.stringify(events)}`;
      assert.equal(wasHeard, isHeard, place);
      assert(!(isHeard && defaultPrevented), place);
    }
  }
}
console.log("ok");
