/* global untyped, activeElementOf, boxOf, centreOf, frameworkOf, isInLogin, isShown, likelyFields, realSleep,
   selectorFor, textInField */
/* exported PageVisit */

/** Gets a page ready for the typing, and clears up after it. */
class PageVisit {
  /** @param {PageDriver} driver */
  constructor(driver) {
    this.driver = driver;
    this.isReusable = true;
    /** @type {{x: number, y: number, width: number, height: number}?} The part of the page that a picture shows. */
    this.picture = null;
  }

  /** A slow image must not keep the typist waiting. */
  async loaded() {
    for (let waited = 0; document.readyState !== "complete" && waited < 3000;) {
      await Promise.race([realSleep(50), new Promise(resolve => addEventListener("load", resolve, {once: true}))]);
      if (document.readyState !== "loading") waited += 50;
    }
    const [entry] = untyped.performance.getEntriesByType("navigation");
    if (entry?.redirectCount) this.isReusable = false;
    return entry?.responseStatus ?? 0;
  }

  /** @param {string} selector */
  placeToClick(selector) {
    this.driver.elements.addDeclaredRoots();
    const target = this.driver.elements.all(selector).find(isShown);
    return target ? centreOf(target) : null;
  }

  /** Returns the field's selector, if there is a field yet. */
  findField() {
    this.driver.elements.addDeclaredRoots();
    const [likeliest] = this.driver.settings.input === null ? likelyFields(this.driver.elements) : [];
    // A page that only asks for a login is not the page that was meant.
    if (likeliest && !isInLogin(likeliest)) {
      this.driver.settings.input = selectorFor(likeliest, this.driver.elements);
    }
    this.driver.field()?.focus();
    return this.driver.field() && this.driver.settings.input;
  }

  /** What to try when a selector matches nothing. */
  suggestions() {
    const {elements} = this.driver;
    const buttons = elements.all("button, [role=button], [role=combobox], label, summary, a").filter(isShown);
    /** @param {Element[]} some */
    const selectors = some => some.slice(0, 5).map(element => selectorFor(element, elements));
    const searching = buttons.filter(button => /search|combobox|検索|さがす|探す/i.test(button.outerHTML));
    return {
      fields: selectors(likelyFields(elements).filter(field => !isInLogin(field))),
      buttons: selectors(searching.length ? searching : buttons.filter(button => button.localName !== "a")),
      asksToLogIn: this.driver.elements.all("[type=password]").some(isShown),
    };
  }

  /** Every id, class and other value that a field's selector could be made of. */
  names() {
    this.driver.elements.addDeclaredRoots();
    const attributes = ["id", "name", "data-testid", "role", "type", "aria-label", "placeholder"];
    const values = this.driver.elements.all("*").flatMap(element =>
      [...element.classList, ...attributes.map(name => element.getAttribute(name))]);
    return [...new Set(values.filter(Boolean))];
  }

  /**
   * The fields to audit: those that the selectors match, or else all that are shown.
   * @param {string[]} selectors @param {string[]} lastingNames
   */
  fields(selectors, lastingNames) {
    const {elements} = this.driver;
    elements.addDeclaredRoots();
    const lasting = new Set(lastingNames);
    const all = likelyFields(elements);
    /** @param {TextField} field @param {string?} matched @param {boolean} isOnlyMatch */
    const entry = (field, matched, isOnlyMatch) => ({
      selector: isOnlyMatch ? matched : selectorFor(field, elements, name => lasting.has(name)),
      framework: frameworkOf(field),
      matched,
    });
    if (!selectors.length) {
      const shown = all.filter(field => field === this.driver.field() || isShown(field));
      return shown.map(field => entry(field, null, false));
    }
    return selectors.flatMap(selector => {
      const matches = elements.all(selector);
      const fields = all.filter(field =>
        matches.some(match => match.contains(field) || match.shadowRoot?.contains(field)));
      return fields.map(field => entry(field, selector, fields.length === 1));
    });
  }

  /** Focuses the field and selects its text. Returns whether there is any. */
  selectAll() {
    const field = this.driver.field();
    if (field && activeElementOf(field) !== field) field.focus();
    if (!field || !textInField(field)) return false;
    field.ownerDocument.execCommand("selectAll");
    return true;
  }

  hasFocus() {
    const field = this.driver.field();
    return field !== null && activeElementOf(field) === field;
  }

  /** Notes where the field and its rows are, with room around them, while they are still there. */
  frameField() {
    const field = this.driver.field();
    if (!field || !isShown(field) || (window !== top && !frameElement)) return this.picture;
    const boxes = [field, ...this.driver.rowElements().slice(0, 5)].map(boxOf);
    const x = Math.max(0, Math.min(...boxes.map(box => box.left)) - 40);
    const y = Math.max(0, boxes[0].top - 100);
    const right = Math.max(x + 480, ...boxes.map(box => box.right + 40));
    const bottom = Math.max(...boxes.map(box => box.bottom)) + 140;
    const width = Math.min(right, innerWidth) - x;
    const height = Math.min(bottom, innerHeight) - y;
    if (width > 0 && height > 0) this.picture = {x: x + scrollX, y: y + scrollY, width, height};
    return this.picture;
  }

  /**
   * Takes secrets out of all that a picture of the page could show as text.
   * @param {string[]} secrets
   */
  hide(secrets) {
    /** @param {string} text */
    const hidden = text => secrets.reduce((rest, secret) => rest.replaceAll(secret, "…"), text);
    for (const root of secrets.length ? this.driver.roots : []) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) node.nodeValue = hidden(node.nodeValue ?? "");
      for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("input, textarea"))) {
        if (hidden(control.value) !== control.value) control.value = hidden(control.value);
        control.placeholder = hidden(control.placeholder);
      }
    }
  }

  /** Empties what storage it can, and says whether that leaves the tab as good as new. */
  retire() {
    this.driver.requests.isSealed = true;
    try {
      localStorage.clear();
      sessionStorage.clear();
      history.replaceState(null, "");
      untyped.name = "";
    } catch {
      this.isReusable = false;
    }
    return {isReusable: this.isReusable && window.length === 0, endless: [...this.driver.work.endless]};
  }
}
