/* global isShown */
/* exported isTypable, textInField, selectInField, likelyFields, activeElementOf */

/** @param {Element} element @returns {element is TextField} */
function isTypable(element) {
  const field = /** @type {TextField} */ (element);
  const isControl = field.localName === "textarea" ||
    (field.localName === "input" && ["text", "search", "url"].includes(field.type ?? ""));
  return (isControl ? field.matches(":read-write") : field.isContentEditable) &&
    field.checkVisibility({visibilityProperty: true});
}

/** @param {TextField} field */
function textInField(field) {
  // Editors keep a last line break, no-break spaces and zero-width marks that the typist never typed.
  return field.isContentEditable ?
    field.innerText.replace(/\n+$/, "").replace(/\u00a0/g, " ").replace(/[\u200b\ufeff]/g, "") : field.value ?? "";
}

/** @param {Element} element */
const activeElementOf = element => /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement;

/**
 * Offsets are in UTF-16 units.
 * @param {TextField} field
 * @param {number} start
 * @param {number} end
 */
function selectInField(field, start, end) {
  if (activeElementOf(field) !== field) field.focus();
  if (!field.isContentEditable) return field.setSelectionRange?.(start, end);
  /** @param {number} offset @returns {[Node, number]} */
  const place = offset => {
    const walker = field.ownerDocument.createTreeWalker(field, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const length = node.nodeValue?.length ?? 0;
      if (offset <= length) return [node, offset];
      offset -= length;
    }
    return [field, field.childNodes.length];
  };
  field.ownerDocument.getSelection()?.setBaseAndExtent(...place(start), ...place(end));
}

/**
 * The fields that can be typed into, the one most like a search box first.
 * @param {ElementFinder} elements
 */
function likelyFields(elements) {
  /** @param {TextField} field */
  function score(field) {
    const words = ["id", "name", "class", "placeholder", "aria-label", "title"].map(name => field.getAttribute(name));
    const signs = [
      [4, field.matches("[type=search], [role=searchbox], [enterkeyhint=search]")],
      [3, words.some(word => /search|query|keyword|filter|^[qs]$|検索|けんさく|さがす|探す|キーワード|絞/i.test(word ?? ""))],
      [2, field.matches("[role=combobox], [aria-autocomplete]")],
      [2, field.closest("search, [role=search]")],
      [3, field.closest("dialog, [role=dialog]")],
      [3, activeElementOf(field) === field],
      [4, isShown(field)],
      [-3, words.some(word => /mail|メール/i.test(word ?? ""))],
    ];
    return signs.reduce((sum, [points, holds]) => sum + (holds ? Number(points) : 0), 0);
  }
  return elements.all("input, textarea, [contenteditable]").filter(isTypable)
    .filter(field => !field.form?.querySelector("[type=password]"))
    .map(field => ({field, score: score(field)})).sort((a, b) => b.score - a.score).map(({field}) => field);
}
