// Logs the typing in one text field as an imesim trace. It listens to that field alone, and sends nothing anywhere.
//
//   const logger = imesimLogger(document.querySelector("#search"));
//   const trace = logger.take({ id: "search-1", target: "東京駅" }); // JSON.stringify(trace) is a line of a corpus
//   logger.stop();
function imesimLogger(field) {
  "use strict";
  if (field.type === "password") throw new Error("imesim does not log password fields");
  const isPlain = typeof field.value === "string" && "selectionStart" in field;
  if (!isPlain && !field.isContentEditable) throw new Error("imesim logs an input, a textarea or a contenteditable element");
  const types = ["keydown", "keyup", "compositionstart", "compositionupdate", "compositionend", "input"];
  let log = [];

  function contents() {
    if (isPlain) return { value: field.value, selectionStart: field.selectionStart, selectionEnd: field.selectionEnd };
    // Browsers keep a trailing space visible as a no-break one.
    const value = field.textContent.replace(/\u00a0/g, " ");
    const selection = field.getRootNode().getSelection?.() ?? field.ownerDocument.getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
    if (!range || !field.contains(range.commonAncestorContainer)) return { value };
    const before = field.ownerDocument.createRange();
    before.selectNodeContents(field);
    before.setEnd(range.startContainer, range.startOffset);
    const selectionStart = before.toString().length;
    return { value, selectionStart, selectionEnd: selectionStart + range.toString().length };
  }

  function note(event) {
    log.push({
      t: Math.round(event.timeStamp * 10) / 10,
      type: event.type,
      data: event.data,
      inputType: event.inputType,
      isComposing: event.isComposing,
      ...contents(),
      isTrusted: event.isTrusted,
    });
  }

  for (const type of types) field.addEventListener(type, note);
  return {
    // What was typed since the last call, or null if nothing was.
    take(details) {
      // Chromium marks the end of a real composition as untrusted, so only input events are asked.
      const scripted = navigator.webdriver || log.some((event) => event.type === "input" && !event.isTrusted);
      const events = imesimLogger.edits(log);
      log = [];
      const id = Date.now().toString(36) + "-" + Math.random().toString(36).slice(2, 8);
      return events.length ? { version: 1, id, origin: scripted ? "script" : "person", ...details, events } : null;
    },
    stop() {
      for (const type of types) field.removeEventListener(type, note);
    },
  };
}

// The edits in a log of DOM events, by the same rules as `imesim import`.
imesimLogger.edits = function (log) {
  "use strict";
  const sameKeyWindow = 30;
  const next = (index) => (log[index + 1] && log[index + 1].t - log[index].t <= sameKeyWindow ? log[index + 1] : {});
  const isFollowedByPlainInput = (index) => next(index).type === "input" && !next(index).isComposing;
  const endsComposition = (index) =>
    log[index].inputType === "insertFromComposition" ||
    (next(index).type === "compositionend" && !isFollowedByPlainInput(index + 1));
  const caret = (event, side) => event[side] ?? event.value.length;
  const edits = [];
  let around = null;
  let announced = null;
  let wasComposing = false;

  function markedRange(event) {
    const start = Math.min(around ? around.before : caret(event, "selectionStart"), event.value.length);
    if (event.inputType === "deleteCompositionText") return [start, start];
    const marked = event.data ?? announced;
    let found = marked ? event.value.lastIndexOf(marked, start) : -1;
    if (marked && found < 0) found = event.value.indexOf(marked);
    if (found >= 0) return [found, found + marked.length];
    return [start, Math.max(start, event.value.length - (around ? around.after : 0))];
  }

  function add(event, isComposing) {
    const [start, end] = isComposing ? markedRange(event) : [caret(event, "selectionEnd"), caret(event, "selectionEnd")];
    const t = Math.max(event.t, edits.length ? edits[edits.length - 1].t : 0);
    const edit = { t, before: event.value.slice(0, start), marked: event.value.slice(start, end) };
    if (end < event.value.length) edit.after = event.value.slice(end);
    if (isComposing && start === end) edit.composing = true;
    if (isComposing) around = { before: start, after: event.value.length - end };
    wasComposing = isComposing;
    edits.push(edit);
  }

  log.forEach((event, index) => {
    if (event.type === "compositionstart") {
      around = { before: caret(event, "selectionStart"), after: event.value.length - caret(event, "selectionEnd") };
      announced = null;
    } else if (event.type === "compositionupdate") {
      announced = event.data;
    } else if (event.type === "compositionend") {
      around = null;
      if (wasComposing && !isFollowedByPlainInput(index)) add(event, false);
    } else if (event.type === "input") {
      add(event, (event.isComposing ?? around !== null) && !endsComposition(index));
    }
  });
  return edits;
};
