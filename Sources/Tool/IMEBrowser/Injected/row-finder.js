/* global isShown, selectorFor, stableClasses, textOf */
/* exported RowFinder */

/**
 * @typedef {object} RowList Siblings of one kind, and what they showed at each look.
 * @property {Map<number, string[]>} texts
 * @property {number} shape How much they are built and laid out like a list.
 * @property {string?} name Selects the part of a row that was seen to hold a target.
 * @property {string[]} marks The classes in them when something was found.
 * @property {string[]} emptyMarks The classes in the single row left when nothing could be.
 */

/** Finds the rows by looking at the page between keys: they are the siblings whose texts follow the typing. */
class RowFinder {
  /** @param {PageDriver} driver */
  constructor(driver) {
    this.driver = driver;
    /**
     * By selector.
     * @type {Map<string, RowList>}
     */
    this.lists = new Map();
    /** Those that have held several rows at once. */
    this.parents = new WeakSet();
    /**
     * What the field held at each look; null before any typing.
     * @type {(string | null)[]}
     */
    this.typed = [];
  }

  /** @param {string?} typed @param {string[]} targets @param {boolean} isNonsense */
  look(typed, targets, isNonsense) {
    const {elements} = this.driver;
    const field = this.driver.field();
    for (const parent of [...elements.roots.filter(root => "host" in root), ...elements.all("body, body *, :host *")]) {
      if (!parent.firstElementChild || ("checkVisibility" in parent && !parent.textContent?.trim())) continue;
      /** @type {Map<string, Element[]>} */
      const kinds = new Map();
      for (const child of parent.children) {
        const kind = kinds.get(child.localName) ?? [];
        kinds.set(child.localName, kind);
        if (kind.length < 20 && !child.contains(field) && isShown(child) && textOf(child)) kind.push(child);
      }
      for (const rows of kinds.values()) if (rows.length) this.note(parent, rows, targets, isNonsense);
    }
    this.typed.push(typed);
  }

  /** @param {Element | Document | ShadowRoot} parent @param {Element[]} rows @param {string[]} targets */
  note(parent, rows, targets, isNonsense = false) {
    const [first, second] = rows;
    const isItem = first.matches("li, tr, article, [role=option], [role=row], [role=listitem], [role=menuitem]");
    const isNamed = /result|hit|suggest|item|row|option|card/i.test(`${first.getAttribute("class")}`);
    const isResultBox = "id" in parent && /result|hits|suggest|rows|list/i.test(`${parent.id} ${parent.className}`);
    if (second) this.parents.add(parent);
    if (!isItem && !isNamed && !isResultBox && !this.parents.has(parent)) return;
    if (first.matches("td, th, thead *, tfoot *, mark, b, em, strong, [class*=pagin] *")) return;

    const isOption = first.matches("[role=option]");
    const container = isOption ? first.closest("[role=listbox]") : null;
    const selector = container ? `${selectorFor(container, this.driver.elements)} [role=option]` :
      `${"id" in parent ? selectorFor(parent, this.driver.elements) : ":host"} > ${CSS.escape(first.localName)}`;
    const list = this.lists.get(selector) ?? {texts: new Map(), shape: 0, name: null, marks: [], emptyMarks: []};
    this.lists.set(selector, list);
    list.texts.set(this.typed.length, [...list.texts.get(this.typed.length) ?? [], ...rows.map(textOf)]);
    const isStacked = second && second.getBoundingClientRect().top >= first.getBoundingClientRect().bottom - 2;
    const depth = first.parentElement?.closest("li, tr, article") && !isOption ? 1 : 0;
    list.shape = Math.max(
      list.shape, (isItem ? 2 : isNamed || isResultBox ? 1 : 0) + (isOption ? 1 : 0) + (isStacked ? 0.5 : 0) - depth);

    const parts = rows.flatMap(row => [row, ...row.querySelectorAll("*")].slice(0, 50));
    const marks = parts.flatMap(part => [...part.classList]);
    if (isNonsense) list.emptyMarks = second ? [] : marks;
    else if (second) list.marks = [...new Set([...list.marks, ...marks])];
    // Bold type may only highlight the match, unless it begins every row and is not what was typed.
    const boldIsName = rows.every(row => row.firstChild === row.querySelector("b, strong")) &&
      !parts.some(part => textOf(part) === this.driver.fieldText());
    const highlights = boldIsName ? "mark, em" : "mark, b, em, strong";
    const named = parts.find(part => targets.includes(textOf(part)) && !part.matches(highlights));
    if (named && !rows.includes(named)) {
      list.name ??= CSS.escape(named.localName) + (named.localName === "td" ?
        `:nth-child(${[...named.parentElement?.children ?? []].indexOf(named) + 1})` :
        stableClasses(named).slice(0, 1).map(name => "." + CSS.escape(name)).join(""));
    }
  }

  /** The likeliest first. `isSure` says that several rows were seen to hold what was typed. */
  candidates() {
    return [...this.lists].flatMap(([selector, list]) => {
      const looks = this.typed.map((typed, index) => ({typed, texts: list.texts.get(index) ?? []}));
      const idle = looks.filter(look => look.typed === null).map(look => look.texts.join("\n"));
      const typing = looks.filter(look => look.typed !== null);
      const changed = typing.filter(look => look.texts.join("\n") !== idle[0]);
      // A clock or a carousel changes by itself.
      if (new Set(idle).size > 1 || !changed.length) return [];
      const seen = new Set(looks.flatMap(look => look.texts));
      const steady = [...seen].filter(text => looks.every(look => look.texts.includes(text)));
      const most = Math.max(...looks.map(look => look.texts.length));
      const varies = new Set(looks.map(look => look.texts.length).filter(Boolean)).size > 1;
      const matching = Math.max(...changed.map(({typed, texts}) =>
        texts.filter(text => typed && text.toLowerCase().includes(typed.toLowerCase())).length));
      if (steady.length * 2 >= most || (!varies && list.shape < 1 && matching < 2)) return [];
      // One line that always repeats the text is a heading.
      const echoes = typing.every(({typed, texts}) => texts[0]?.includes(typed ?? ""));
      if (most === 1 && (list.shape < 1 || echoes)) return [];
      const score = list.shape + (varies ? 2 : 0) + Math.min(matching, 3) + Math.min(most, 5) / 5;
      return [{rows: selector + withoutPlaceholder(list), rowName: list.name, score, isSure: most > 1 && matching > 0}];
    }).sort((a, b) => b.score - a.score);
  }
}

/**
 * Leaves out the row that says that nothing was found.
 * @param {RowList} list
 */
function withoutPlaceholder({marks, emptyMarks}) {
  const own = emptyMarks.filter(name => !marks.includes(name));
  const mark = own.find(name => /empty|no.?(result|match)|message|not.?found/i.test(name)) ?? (marks.length && own[0]);
  return mark ? `:not(.${CSS.escape(mark)}, :has(.${CSS.escape(mark)}))` : "";
}
