import {readField} from "../Policy/reading.js";

/**
 * Reports one edit for each key. Browsers spread a commit over two to five events, each in its own order, and WebKit
 * takes the text out for an instant. So the field is read once the events have all been sent.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {AbortSignal} signal Ends the watch.
 * @param {(field: import("../Policy/reading.js").Reading, time: number) => void} edited
 */
export function watchEdits(input, signal, edited) {
  let marked = "";
  /** @type {{time: number, id: number} | null} */
  let pending = null;

  function flush() {
    if (!pending || signal.aborted) return;
    const {time, id} = pending;
    const {value} = input;
    clearTimeout(id);
    pending = null;
    // The caret is in the marked text or at its end. If that text is gone, the page has written over it.
    const start = marked ? value.lastIndexOf(marked, input.selectionEnd ?? Infinity) : -1;
    const end = start + marked.length;
    edited(start < 0 ? readField(value, "", "") : readField(value.slice(0, start), marked, value.slice(end)), time);
  }

  function schedule() {
    pending ??= {time: performance.now(), id: setTimeout(flush)};
  }

  input.addEventListener("compositionupdate", (event) => {
    marked = /** @type {CompositionEvent} */ (event).data;
  }, {signal});
  input.addEventListener("compositionend", () => {
    marked = "";
    schedule();
  }, {signal});
  input.addEventListener("input", (event) => {
    // Chromium sends no compositionend once the page has written to the field.
    if (/** @type {InputEvent} */ (event).isComposing === false) marked = "";
    schedule();
  }, {signal});
  input.form?.addEventListener("reset", schedule, {signal});
  return {schedule, flush};
}
