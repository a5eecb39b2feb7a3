// A combobox with a list of suggestions, after the ARIA Authoring Practices. The focus stays in the field.
import {attachSearch} from "imesim";
import {partsOf} from "./stations.js";

/**
 * @param {object} options
 * @param {HTMLInputElement} options.input Has the role combobox.
 * @param {HTMLElement} options.list Has the role listbox, and an id.
 * @param {HTMLElement} options.status Has the role status.
 * @param {import("imesim").SearchOptions<import("imesim").Row>["search"]} options.search
 * @param {(text: string) => void} options.choose Called with the chosen row's name, or else with the typed text.
 * @returns {{detach: () => void}} Call `detach` before the field is removed, or the window keeps it in memory.
 */
export function attachCombobox({input, list, status, search, choose}) {
  /** @type {import("imesim").Row[]} */
  let rows = [];
  let active = -1;
  /** After a choice or Escape, a late answer must not open the list again. */
  let isDismissed = false;

  function draw() {
    const isOpen = rows.length > 0 && !isDismissed;
    if (!isOpen) active = -1;
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", String(isOpen));
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", String(at === active)));
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[active].id);
  }

  function dismiss() {
    isDismissed = true;
    draw();
  }

  /** @param {string} text */
  function accept(text) {
    input.value = text;
    dismiss();
    attached.refresh();
    choose(text);
  }

  /** @type {(row: import("imesim").Row, at: number, text: string) => HTMLElement} */
  function newOption(row, at, text) {
    const option = Object.assign(document.createElement("li"), {id: `${list.id}-${at}`});
    option.setAttribute("role", "option");
    option.append(...partsOf(row, text).map((part) =>
      part.isMatch ? Object.assign(document.createElement("mark"), {textContent: part.text}) : part.text));
    option.addEventListener("click", () => accept(row.name));
    return option;
  }

  const attached = attachSearch(input, {
    search,
    show(found, text) {
      // An answer may come just after an arrow key, and the row that was reached stays active.
      const reached = rows[active]?.name;
      rows = found.slice(0, 10);
      active = rows.findIndex((row) => row.name === reached);
      list.replaceChildren(...rows.map((row, at) => newOption(row, at, text)));
      status.textContent = text && !isDismissed ? `候補は ${rows.length} 件です。` : "";
      draw();
    },
    loading: (isLoading) => list.setAttribute("aria-busy", String(isLoading)),
    error: () => { status.textContent = "検索できませんでした。"; },
    submit: (text) => accept(rows[active]?.name ?? text),
    escape() {
      if (!list.hidden) return dismiss();
      input.value = "";
      attached.refresh();
    },
  });

  const listeners = new AbortController();
  const {signal} = listeners;
  // The arrows that move among the IME's candidates never get here: attachSearch stops them.
  input.addEventListener("keydown", (event) => {
    if (!rows.length || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    isDismissed = false;
    active = event.key === "ArrowDown" ? (active + 1) % rows.length : (active > 0 ? active : rows.length) - 1;
    draw();
    list.children[active].scrollIntoView({block: "nearest"});
  }, {signal});
  input.addEventListener("input", () => {
    isDismissed = false;
    active = -1;
    draw();
  }, {signal});
  input.addEventListener("blur", dismiss, {signal});
  // A press on the list would take the focus, and close it before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault(), {signal});

  return {
    detach() {
      attached.detach();
      listeners.abort();
      dismiss();
    },
  };
}
