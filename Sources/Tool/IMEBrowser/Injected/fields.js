/* global isShown */
/* exported isTypable, textInField, likelyFields, activeElementOf, frameworkOf, isInLogin */

/** @param {Element} element @returns {element is TextField} */
function isTypable(element) {
  const field = /** @type {TextField} */ (element);
  const isControl = field.localName === "textarea" ||
    (field.localName === "input" && ["text", "search", "url", "email", "tel"].includes(field.type ?? ""));
  const isEditor = field.isContentEditable && !field.parentElement?.isContentEditable;
  return (isControl ? field.matches(":read-write") : isEditor) && field.checkVisibility({visibilityProperty: true});
}

/** @param {TextField} field */
function textInField(field) {
  // Some editors put their placeholder inside the field.
  const placeholder = field.querySelector("[class*=placeholder][contenteditable=false], [data-slate-placeholder]");
  if (placeholder && placeholder.textContent?.trim() === field.innerText.trim()) return "";
  // Editors keep a last line break, no-break spaces and zero-width marks that the typist never typed.
  return field.isContentEditable ?
    field.innerText.replace(/\n+$/, "").replace(/\u00a0/g, " ").replace(/[\u200b\ufeff]/g, "") : field.value ?? "";
}

/** @param {Element} element */
const activeElementOf = element => /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement;

/** @param {TextField} field */
const isInLogin = field => Boolean(field.form?.querySelector("[type=password]"));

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
      [-3, field.matches("[type=email], [type=tel]") || words.some(word => /mail|メール/i.test(word ?? ""))],
      [-9, isInLogin(field)],
    ];
    return signs.reduce((sum, [points, holds]) => sum + (holds ? Number(points) : 0), 0);
  }
  return elements.all("input, textarea, [contenteditable]").filter(isTypable)
    .map(field => ({field, score: score(field)})).sort((a, b) => b.score - a.score).map(({field}) => field);
}

/**
 * Each framework leaves properties of its own on the elements that it draws.
 * @param {Element} field
 */
function frameworkOf(field) {
  for (let element = /** @type {Element?} */ (field); element; element = element.parentElement) {
    if (Object.keys(element).some(name => name.startsWith("__react"))) return "react";
    if ("__vue_app__" in element) return "vue3";
    if ("__vue__" in element) return "vue";
  }
  return "javascript";
}
