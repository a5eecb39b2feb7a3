import {readRules} from "../Policy/rules.js";
import {SearchDriver} from "./driver.js";
import {watchEdits} from "./edits.js";
import {guardKeys} from "./guard.js";

/** Vue writes a controlled field's value before the next task, but React may take a task of its own. In ms. */
const LATE_WRITE = 50;

/** @type {typeof import("../imesim.js").attachSearch} */
export const attachSearch = (input, options) => {
  if (typeof input?.value !== "string") throw new TypeError("imesim: attachSearch needs an input or a textarea");
  if (typeof options?.search !== "function" || typeof options.show !== "function") {
    throw new TypeError("imesim: attachSearch needs the functions search and show");
  }
  const rules = readRules(options.policy ?? "ime-live");
  const attachment = new AbortController();
  let wasLoading = false;
  let lateRead = 0;

  const edits = watchEdits(input, attachment.signal, (field, time) => driver.edited(field, time));
  const newDriver = () => new SearchDriver(rules, options, {catchUp: edits.flush, reportLoading});
  let driver = newDriver();

  function reportLoading() {
    if (attachment.signal.aborted || wasLoading === driver.isLoading) return;
    wasLoading = driver.isLoading;
    options.loading?.(wasLoading);
  }

  watchCommands(input, options, attachment.signal);
  // The browser may have restored a text, or the user may have typed before this script ran.
  driver.isStale = Boolean(options.emptyRows);
  if (input.value || driver.isStale) edits.schedule();
  return {
    refresh() {
      if (attachment.signal.aborted) return;
      driver.stop();
      driver = newDriver();
      driver.isStale = input.value !== "";
      edits.schedule();
      clearTimeout(lateRead);
      lateRead = setTimeout(() => input.value !== driver.field.text && edits.schedule(), LATE_WRITE);
      if (!driver.isStale) driver.showEmptyRows();
    },
    detach() {
      attachment.abort();
      clearTimeout(lateRead);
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
