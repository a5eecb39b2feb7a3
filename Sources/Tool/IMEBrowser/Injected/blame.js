/* global __imesim */
/* exported Blame */

/** Notes where the page's code stands when it does what a fault turns on. */
class Blame {
  constructor() {
    /** @type {Record<string, string[]>} Stacks by role, the likeliest first. */
    this.stacks = {writesText: [], readsKey: [], checksComposition: []};
    /** React calls handlers from its own listener, so their text is all that leads to them. */
    this.handlers = {writesText: "onChange", readsKey: "onKeyDown onKeyUp", checksComposition: "onCompositionStart"};
    this.isComposing = false;
    Object.assign(Error, {stackTraceLimit: 50});
    addEventListener("compositionstart", () => this.isComposing = true, true);
    addEventListener("compositionend", () => this.isComposing = false, true);
    this.watchWrites();
    this.watchKeys();
    this.watchComposition();
  }

  report() {
    const field = __imesim.field() ?? {};
    const props = Object.entries(field).find(([name]) => name.startsWith("__reactProps"))?.[1] ?? {};
    return Object.entries(this.handlers).map(([role, names]) => ({
      role, stacks: this.stacks[role].slice(0, 20),
      handler: names.split(" ").map(name => props[name]).find(Boolean)?.toString() ?? null,
    }));
  }

  watchWrites() {
    /** @type {[object, string][]} */
    const setters = [
      [HTMLInputElement.prototype, "value"], [HTMLTextAreaElement.prototype, "value"], [Node.prototype, "textContent"],
      [Element.prototype, "innerHTML"], [HTMLElement.prototype, "innerText"],
    ];
    for (const [owner, name] of setters) {
      Blame.spy(owner, name, "set", (target, value) => {
        const isWrite = this.isComposing && target === __imesim.field() && target[name] !== value;
        if (isWrite) this.stacks.writesText.push(Blame.stack());
      });
    }
  }

  /** Several listeners may ask which key it is. The one to blame is the one after which the page has changed. */
  watchKeys() {
    /** @type {string?} */
    let running = null;
    const observer = new MutationObserver(() => running && this.stacks.readsKey.unshift(running));
    /** @type {[object, string][]} */
    const getters = [
      [KeyboardEvent.prototype, "key"], [KeyboardEvent.prototype, "code"], [KeyboardEvent.prototype, "keyCode"],
      [UIEvent.prototype, "which"],
    ];
    for (const [owner, name] of getters) {
      Blame.spy(owner, name, "get", (_, value) => {
        if (!["Enter", "Escape", 13, 27].includes(value) || running) return;
        running = Blame.stack();
        this.stacks.readsKey.push(running);
        for (const root of __imesim.roots) observer.observe(root, {subtree: true, childList: true, attributes: true});
        // Microtasks run as each listener returns, and the observer's comes between these two.
        queueMicrotask(() => queueMicrotask(() => running = null));
      });
    }
  }

  watchComposition() {
    const stacks = this.stacks.checksComposition;
    Blame.spy(InputEvent.prototype, "isComposing", "get", (_, value) => value && stacks.unshift(Blame.stack()));
    EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
      apply(add, target, args) {
        if (args[0] === "compositionstart" && target instanceof HTMLElement) stacks.push(Blame.stack());
        return Reflect.apply(add, target, args);
      },
    });
  }

  static stack() { return String(new Error().stack); }

  /**
   * @param {object} owner @param {string} name @param {"get" | "set"} access
   * @param {(target: any, value: any) => unknown} note
   */
  static spy(owner, name, access, note) {
    const real = Object.getOwnPropertyDescriptor(owner, name)?.[access];
    if (!real) return;
    Object.defineProperty(owner, name, {
      [access]: new Proxy(real, {
        apply(accessor, target, args) {
          if (access === "set") note(target, args[0]);
          const value = Reflect.apply(accessor, target, args);
          if (access === "get") note(target, value);
          return value;
        },
      }),
    });
  }
}
