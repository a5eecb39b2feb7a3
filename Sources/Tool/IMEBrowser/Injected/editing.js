/* exported fieldFunctions */

/** What a typist does to a field that no input event can. It uses nothing else, so that it can be sent alone. */
const fieldFunctions = {
  /**
   * Offsets are in UTF-16 units.
   * @param {TextField} field @param {number} start @param {number} end
   */
  select(field, start, end) {
    if (/** @type {Document} */ (field.getRootNode()).activeElement !== field) field.focus();
    if (field.type === "email") {
      // An email field has no selection that a script can set.
      if (start < end) field.select?.();
      return;
    }
    if (!field.isContentEditable) return field.setSelectionRange?.(start, end);
    /** @param {number} offset @returns {[Node, number]} */
    const place = offset => {
      const walker = field.ownerDocument.createTreeWalker(field, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (!node.parentElement?.isContentEditable) continue;
        const length = node.nodeValue?.length ?? 0;
        if (offset <= length) return [node, offset];
        offset -= length;
      }
      return [field, end === 0 ? 0 : field.childNodes.length];
    };
    field.ownerDocument.getSelection()?.setBaseAndExtent(...place(start), ...place(end));
  },

  /**
   * Gives the field the focus, with the caret at the end if it had none. Returns the caret's offset.
   * @param {TextField} field
   */
  focus(field) {
    const length = (field.isContentEditable ? field.textContent : field.value)?.length ?? 0;
    if (/** @type {Document} */ (field.getRootNode()).activeElement !== field) this.select(field, length, length);
    return field.selectionStart ?? length;
  },

  /** @param {TextField} field */
  deleteSelection(field) { field.ownerDocument.execCommand("delete"); },

  /** @param {TextField} field */
  blur(field) { field.blur(); },

  /**
   * Firefox sends this after compositionend.
   * @param {TextField} field
   */
  repeatInput(field) {
    field.dispatchEvent(new InputEvent("input", {bubbles: true, composed: true, inputType: "insertCompositionText"}));
  },
};
