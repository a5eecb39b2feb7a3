/* global callStack, wrapMethod */
/* exported Blame */

/** Notes where the page's code stands when it writes to the field, and when it acts on a key. */
class Blame {
  /** @param {PageDriver} driver */
  constructor(driver) {
    this.driver = driver;
    /** @type {string[]} While text was marked. */
    this.writes = [];
    /** @type {string[]} During the latest key's own events. */
    this.acts = [];
    this.isComposing = false;
    Object.assign(Error, {stackTraceLimit: 50});
    addEventListener("compositionstart", () => this.isComposing = true, true);
    addEventListener("compositionend", () => this.isComposing = false, true);
    /** @type {[object, string][]} */
    const changers = [
      [HTMLInputElement.prototype, "value"], [HTMLTextAreaElement.prototype, "value"],
      [Node.prototype, "textContent nodeValue appendChild insertBefore removeChild replaceChild"],
      [Element.prototype, "innerHTML className append prepend after remove replaceChildren replaceWith setAttribute"],
      [HTMLElement.prototype, "innerText hidden blur focus click"], [DOMTokenList.prototype, "add remove toggle"],
      [HTMLDialogElement.prototype, "close"], [Event.prototype, "preventDefault"],
    ];
    for (const [owner, names] of changers) for (const name of names.split(" ")) this.watch(owner, name);
  }

  report() { return {writes: this.writes.slice(0, 20), acts: this.acts.slice(0, 20)}; }

  /** @param {object} owner @param {string} name */
  watch(owner, name) {
    const set = Object.getOwnPropertyDescriptor(owner, name)?.set;
    /** @param {any} target @param {unknown} value */
    const note = (target, value) => {
      if (window.event?.type.startsWith("key")) this.acts.push(callStack());
      const field = this.driver.lastField;
      const changesText = /value|text|html|child|remove|replace/i.test(name) && !(set && target[name] === value);
      if (!this.isComposing || !changesText || !field || !(target instanceof Node)) return;
      if (field.contains(target) || (name !== "appendChild" && target.contains(field))) this.writes.push(callStack());
    };
    if (!set) {
      return wrapMethod(owner, name, (proceed, target) => {
        note(target, undefined);
        return proceed();
      });
    }
    Object.defineProperty(owner, name, {
      set(value) {
        note(this, value);
        set.call(this, value);
      },
    });
  }
}
