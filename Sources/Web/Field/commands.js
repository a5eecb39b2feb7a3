/**
 * Tells the Enter that confirms a conversion, and the Escape that cancels one, from those that are meant for the page.
 * @param {HTMLElement} input
 * @param {AbortSignal} signal Ends the watch.
 * @param {(key: string, event: KeyboardEvent) => void} pressed Called for a key that is meant for the page.
 */
export function watchCommands(input, signal, pressed) {
  let belongsToIME = false;
  /** @type {(event: KeyboardEvent) => boolean} */
  const isCommand = ({key, code}) => /^(Enter|NumpadEnter|Escape)$/.test(key === "Process" ? code : key);

  input.addEventListener("keydown", (event) => {
    // Safari ends the composition before the keydown, so there only the key code tells.
    belongsToIME = event.isComposing || event.keyCode === 229;
    if (!isCommand(event)) return;
    if (!belongsToIME) return pressed(event.key, event);
    // A dialog or a form around the field must not act on it either.
    event.stopPropagation();
    if (!event.isComposing) event.preventDefault();
  }, {signal});
  input.addEventListener("keyup", (event) => {
    if (belongsToIME && isCommand(event)) event.stopPropagation();
  }, {signal});
}
