/* global __imesim */
/* exported KeyWatch */

/** Sees what a typist would see change after a key. */
class KeyWatch {
  constructor() {
    this.before = KeyWatch.shownTexts();
    this.hadFocus = KeyWatch.fieldState().hasFocus;
    addEventListener("keydown", KeyWatch.keepSearchText, true);
  }

  /**
   * Chromium itself empties a search field at any key named Escape. That is no act of the page's, so it is stopped
   * in a way that the page cannot see.
   * @param {KeyboardEvent} event
   */
  static keepSearchText(event) {
    if (event.key !== "Escape" || event.defaultPrevented || __imesim.field()?.type !== "search") return;
    event.preventDefault();
    let isPrevented = false;
    Object.defineProperties(event, {
      defaultPrevented: {get: () => isPrevented},
      preventDefault: {value: () => { isPrevented = true; }},
    });
  }

  /** The places whose visible text has changed since the watch began. */
  changedPlaces() {
    const {before} = this;
    const now = KeyWatch.shownTexts();
    return [...new Set([...before.keys(), ...now.keys()])].filter(place => before.get(place) !== now.get(place));
  }

  fieldChange() {
    const {isShown, hasFocus} = KeyWatch.fieldState();
    return !isShown ? "closed-field" : this.hadFocus && !hasFocus ? "left-field" : null;
  }

  static fieldState() {
    const field = __imesim.field();
    return {
      isShown: field !== null && KeyWatch.isShown(field),
      hasFocus: field !== null && /** @type {Document} */ (field.getRootNode()).activeElement === field,
    };
  }

  /** @param {Element} element */
  static isShown(element) { return element.checkVisibility({visibilityProperty: true, opacityProperty: true}); }

  /** Text that is there only for screen readers is left out. @returns {Map<string, string>} */
  static shownTexts() {
    const texts = new Map();
    for (const root of __imesim.roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const parent = node.parentElement;
        const text = node.nodeValue?.trim();
        if (!parent || !text || !KeyWatch.isShown(parent) || __imesim.field()?.contains(parent)) continue;
        const region = parent.closest("[aria-live], [role=status], [role=log]");
        if (region && region.getBoundingClientRect().width <= 1) continue;
        const place = KeyWatch.placeOf(parent);
        texts.set(place, (texts.get(place) ?? "") + text);
      }
    }
    return texts;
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
