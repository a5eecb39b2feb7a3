import {readRules} from "../Policy/rules.js";
import {SearchDriver} from "./driver.js";
import {watchEdits} from "./edits.js";
import {guardKeys} from "./guard.js";

/** @type {typeof import("../imesim.js").attachSearch} */
export const attachSearch = (input, options) => {
  if (typeof input?.value !== "string") throw new TypeError("imesim: attachSearch needs an input or a textarea");
  if (typeof options?.search !== "function" || typeof options.show !== "function") {
    throw new TypeError("imesim: attachSearch needs the functions search and show");
  }
  const rules = readRules(options.policy ?? "ime-live"), attachment = new AbortController();
  const edits = watchEdits(input, attachment.signal, (field, time) => driver.edited(field, time));
  let driver = new SearchDriver(rules, options, edits.flush);
  watchCommands(input, options, attachment.signal);
  // The browser may have restored a text, or the user may have typed before this script ran.
  if (input.value) edits.schedule();
  return {
    refresh() {
      if (attachment.signal.aborted) return;
      driver.stop();
      driver = new SearchDriver(rules, options, edits.flush);
      if (input.value) edits.schedule();
      else options.show([], "");
    },
    detach() {
      attachment.abort();
      driver.stop();
    },
  };
};

/**
 * Calls `submit` and `escape` for the keys that are meant for the page, and keeps the IME's own from everyone.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {import("../imesim.js").SearchOptions<any>} options
 * @param {AbortSignal} signal Ends the watch.
 */
function watchCommands(input, options, signal) {
  // The window hears a key before a dialog that listens in the capture phase, but cannot see into a closed shadow root.
  for (const target of [input.ownerDocument?.defaultView, input]) {
    if (target) guardKeys(target, input, signal);
  }
  /** @type {HTMLElement} */ (input).addEventListener("keydown", (event) => {
    if (event.key === "Escape") options.escape?.(input.value, event);
    if (event.key !== "Enter" || !options.submit) return;
    event.preventDefault();
    options.submit(input.value, event);
  }, {signal});
}
