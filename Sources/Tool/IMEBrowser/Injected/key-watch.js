/* global activeElementOf, isShown, textOf */
/* exported KeyWatch */

/** @typedef {{place: string, text: string, marks: string}} ShownLine */

/** Sees what a typist would see change after a key. */
class KeyWatch {
  /** @param {PageDriver} driver @param {number} end */
  constructor(driver, end) {
    this.driver = driver;
    this.end = end;
    this.before = this.shownLines();
    this.fieldBefore = this.fieldState();
  }

  /**
   * Chromium itself empties a search field at any key named Escape. That is no act of the page's, so it is stopped
   * in a way that the page cannot see.
   * @param {KeyboardEvent} event @param {TextField?} field
   */
  static keepSearchText(event, field) {
    if (event.key !== "Escape" || event.defaultPrevented || field?.type !== "search") return;
    event.preventDefault();
    let isPrevented = false;
    Object.defineProperties(event, {
      defaultPrevented: {get: () => isPrevented},
      preventDefault: {value: () => { isPrevented = true; }},
    });
  }

  /** Logs each line that has come or gone, each that is marked differently, and what has become of the field. */
  finish() {
    const now = this.shownLines();
    /** @param {ShownLine} line */
    const textKey = ({place, text}) => `${place}\n${text}`;
    const gone = KeyWatch.beyond(this.before, now, textKey);
    const come = KeyWatch.beyond(now, this.before, textKey);
    const isNew = new Set(come.map(textKey));
    const remarked = KeyWatch.beyond(now, this.before, line => textKey(line) + line.marks)
      .filter(line => !isNew.has(textKey(line)));
    for (const {place, text} of gone) this.driver.noteAct("changed-page", place, "-" + text);
    for (const {place, text} of come) this.driver.noteAct("changed-page", place, "+" + text);
    for (const {place, text, marks} of remarked) this.driver.noteAct("moved-selection", place, text + marks);
    const {isDrawn, isInView, hasFocus} = this.fieldState();
    // Some editors type into a field that is never in view.
    if (!isDrawn || (this.fieldBefore.isInView && !isInView)) this.driver.noteAct("closed-field", "");
    else if (this.fieldBefore.hasFocus && !hasFocus) this.driver.noteAct("left-field", "");
  }

  /**
   * Up to 200 lines that `others` has fewer of.
   * @param {ShownLine[]} lines @param {ShownLine[]} others @param {(line: ShownLine) => string} keyOf
   */
  static beyond(lines, others, keyOf) {
    const counts = new Map();
    for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return lines.filter(line => {
      const left = counts.get(keyOf(line)) ?? 0;
      counts.set(keyOf(line), left - 1);
      return left <= 0;
    }).slice(0, 200);
  }

  fieldState() {
    const field = this.driver.field();
    return {
      isDrawn: field !== null && KeyWatch.isDrawn(field),
      isInView: field !== null && isShown(field),
      hasFocus: field !== null && activeElementOf(field) === field,
    };
  }

  /** @param {Element} element */
  static isDrawn(element) { return element.checkVisibility({visibilityProperty: true, opacityProperty: true}); }

  /** Text that is there only for screen readers is left out. @returns {ShownLine[]} */
  shownLines() {
    const field = this.driver.field();
    const active = field?.getAttribute("aria-activedescendant");
    const option = active ? /** @type {Document} */ (field?.getRootNode()).getElementById(active) : null;
    const lines = [{place: "the list", text: "", marks: option ? textOf(option) : ""}];
    for (const root of this.driver.roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const parent = node.parentElement ?? /** @type {ShadowRoot} */ (root).host;
        const text = node.nodeValue?.trim().slice(0, 100);
        if (!parent || !text || !KeyWatch.isDrawn(parent) || field?.contains(parent)) continue;
        const region = parent.closest("[aria-live], [role=status], [role=log]");
        if (region && region.getBoundingClientRect().width <= 1) continue;
        lines.push({place: KeyWatch.placeOf(parent), text, marks: KeyWatch.marksOf(parent, field)});
      }
      for (const control of root.querySelectorAll("input:not([type=password]), textarea, select")) {
        if (control === field || !KeyWatch.isDrawn(control)) continue;
        const {value, checked} = /** @type {HTMLInputElement} */ (control);
        lines.push({place: KeyWatch.placeOf(control), text: `${value.slice(0, 100)} ${checked}`, marks: ""});
      }
    }
    return lines;
  }

  /**
   * How the list items around a text are styled, which is how a page shows the selected one.
   * @param {Element} element @param {Element?} field
   */
  static marksOf(element, field) {
    let marks = "";
    /** @type {Element?} */
    let item = element;
    for (let depth = 0; depth < 5 && item && !item.contains(field); depth++, item = item.parentElement) {
      const hasTwin = [item.previousElementSibling, item.nextElementSibling].some(
        sibling => sibling?.localName === item?.localName);
      if (!hasTwin && !item.matches("li, tr, [role=option]") && !item.parentElement?.matches("li")) continue;
      for (const {name, value} of item.attributes) {
        if (/^(class|style|aria-(selected|current|checked)|data-.*)$/.test(name) && value) marks += ` ${name}=${value}`;
      }
    }
    return marks;
  }

  /**
   * Coarse on purpose: all the slides of a carousel are one place, whichever is up.
   * @param {Element} element
   */
  static placeOf(element) {
    for (let outer = /** @type {Element?} */ (element); outer; outer = outer.parentElement) {
      const hasOwnName = /^[a-z][a-z_-]*$/i.test(outer.getAttribute("id") ?? "");
      if (hasOwnName) return "#" + outer.getAttribute("id");
      if (outer.parentElement?.localName === "body") return `${outer.localName} ${element.localName}`;
    }
    return element.localName;
  }
}
