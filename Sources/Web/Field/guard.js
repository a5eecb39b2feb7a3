// This module is also the whole of the plain script guard.js, so it imports nothing and must stay under 1 KB.

/** The keys that pages act on. Characters are not among them, since some pages search at a letter's keyup. */
const COMMAND_KEY = /^((Numpad)?Enter|Escape|Tab|Space|Backspace|Delete|Home|End|(Arrow|Page)\w+|F\d+)$/;

/**
 * Keeps the keydown and keyup of a key that the IME took from every listener after these.
 * @param {GlobalEventHandlers} target
 * @param {EventTarget} [field] Guards only the keys that are pressed in it.
 * @param {AbortSignal} [signal] Ends the guard.
 */
export const guardKeys = (target, field, signal) => {
  /** @type {Map<string, boolean>} For each key that is down, whether the IME took it. */
  const taken = new Map();
  // WebKitGTK does not say which key the IME took until that key comes up.
  let unnamed = false;
  /** @param {KeyboardEvent} event */
  const guard = (event) => {
    const {key, code, isComposing} = event;
    // Safari ends the composition before the keydown, so there only the key code tells.
    let isIMEs = event.keyCode === 229;
    if (event.type === "keydown") {
      isIMEs ||= isComposing;
      // A Korean IME passes its Enter on as a second, ordinary keydown, which then owns the keyup.
      taken.set(code, isIMEs);
      unnamed = isIMEs && key === "Unidentified";
    } else if (!isIMEs) {
      // On Windows a keyup of 229 comes first, and leaves the key down for this one.
      isIMEs = taken.get(code) ?? (isComposing || unnamed);
      taken.delete(code);
    }
    if (!isIMEs || !(COMMAND_KEY.test(code) || COMMAND_KEY.test(key))) return;
    if (field && !event.composedPath().includes(field)) return;
    event.stopImmediatePropagation();
    // The browser, too, may take Safari's late keydown for an ordinary one.
    if (!isComposing && /Enter|Escape/.test(key)) event.preventDefault();
  };
  const options = {capture: true, signal};
  target.addEventListener("keydown", guard, options);
  target.addEventListener("keyup", guard, options);
};
