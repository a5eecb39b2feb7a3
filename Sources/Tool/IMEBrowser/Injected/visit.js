/* global untyped, activeElementOf, centreOf, isShown, likelyFields, realSleep, selectInField, selectorFor,
   textInField */
/* exported PageVisit */

/** Gets a page ready for the typing, and clears up after it. */
class PageVisit {
  /** @param {PageDriver} driver */
  constructor(driver) {
    this.driver = driver;
    this.isReusable = true;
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
    if (likeliest) this.driver.settings.input = selectorFor(likeliest, this.driver.elements);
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
      fields: selectors(likelyFields(this.driver.elements)),
      buttons: selectors(searching.length ? searching : buttons.filter(button => button.localName !== "a")),
      asksToLogIn: this.driver.elements.all("[type=password]").some(isShown),
    };
  }

  /** Empties the field. Returns false if it has gone, or cannot take the focus. */
  prepareField() {
    const field = this.driver.field();
    if (field) selectInField(field, 0, textInField(field).length);
    if (field && textInField(field)) field.ownerDocument.execCommand("delete");
    return field !== null && activeElementOf(field) === field;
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
