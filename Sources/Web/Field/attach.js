import {readRules} from "../Policy/rules.js";
import {watchCommands} from "./commands.js";
import {SearchDriver} from "./driver.js";
import {watchEdits} from "./edits.js";

/** @type {typeof import("../imesim.js").attachSearch} */
export const attachSearch = (input, options) => {
  if (typeof input?.value !== "string") throw new TypeError("imesim: attachSearch needs an input or a textarea");
  if (typeof options?.search !== "function" || typeof options.show !== "function") {
    throw new TypeError("imesim: attachSearch needs the functions search and show");
  }
  const rules = readRules(options.policy ?? "ime-live"), attachment = new AbortController();
  const edits = watchEdits(input, attachment.signal, (field, time) => driver.edited(field, time));
  let driver = new SearchDriver(rules, options, edits.flush);
  watchCommands(input, attachment.signal, (key, event) => {
    const action = key === "Escape" ? options.escape : options.submit;
    if (!action) return;
    if (key !== "Escape") event.preventDefault();
    action(input.value, event);
  });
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
