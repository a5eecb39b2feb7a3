// A field and a clock for attachSearch in Node. At one instant, edits come first, then timers, then answers.
let now = 0, lastID = 0, tasks = [];

function schedule(run, wait, rank) {
  tasks.push({id: ++lastID, due: now + Math.max(0, wait), rank, run});
  return lastID;
}

globalThis.setTimeout = (run, wait = 0) => schedule(run, wait, 0);
globalThis.clearTimeout = (id) => { tasks = tasks.filter((task) => task.id !== id); };
performance.now = () => now;

export const latency = (wait) => new Promise((done) => schedule(done, wait, 1));

/** Runs all that is due before `time`. */
export async function advance(time) {
  while (tasks.sort((a, b) => a.due - b.due || a.rank - b.rank || a.id - b.id)[0]?.due < time) {
    now = tasks[0].due;
    tasks.shift().run();
    await new Promise(setImmediate);
  }
  now = time;
}

export function resetClock() {
  now = 0;
  tasks = [];
}

export class Field extends EventTarget {
  value = "";
  marked = "";

  send(type, properties = {}) {
    const event = Object.assign(new Event(type, {cancelable: true}), properties);
    this.dispatchEvent(event);
    return event;
  }

  /** Sends the events of one key, as that browser does. */
  type(before, marked = "", after = "", browser = "chromium") {
    const text = before + marked + after, wasComposing = this.marked !== "";
    const put = (value, isComposing) => {
      this.value = value;
      this.selectionEnd = value.length - after.length;
      this.send("input", {isComposing});
    };
    if (wasComposing && !marked && browser === "webkit") put(this.value.replace(this.marked, ""), true);
    else if (marked || wasComposing) this.send("compositionupdate", {data: marked || this.marked});
    put(text, marked !== "" || wasComposing);
    if (wasComposing && !marked) {
      this.send("compositionend");
      if (browser === "firefox") put(text, false);
    }
    this.marked = marked;
  }
}
