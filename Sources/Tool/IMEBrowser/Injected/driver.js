/* global Blame, ElementFinder, KeyWatch, PageVisit, RealWork, Rendering, RequestLog, RowFinder, SwiftCalls,
   VirtualClock, WallClock, callStack, fieldFunctions, isShown, isTypable, originalPlaces, realIdle, textInField,
   textOf */
/* exported PageDriver */

/** What Swift talks to. One serves a window and all the frames in it that have its origin. */
class PageDriver {
  /** @param {DriverSettings} settings */
  constructor(settings) {
    this.settings = settings;
    this.work = new RealWork(settings);
    this.elements = new ElementFinder(() => this.noteChange());
    /** @type {{now(): number, origin: number, lag: number} & Pick<VirtualClock, "restart" | "schedule" | "advance">} */
    this.clock = settings.isVirtual ? new VirtualClock(() => this.settle()) : new WallClock(() => this.beat());
    this.requests = new RequestLog(this);
    this.rendering = new Rendering(this);
    this.visit = new PageVisit(this);
    this.rowFinder = new RowFinder(this);
    if (settings.isVirtual) this.work.checks.add(() => this.rendering.catchUp());
    this.isStarted = false;
    this.hasChanged = true;
    this.isPasting = false;
    /** @type {TextField?} */
    this.lastField = null;
    /** @type {string[]} */
    this.initialRows = [];
    /** @type {{shown: Stamp, rows: string[]}[]} */
    this.screens = [];
    /** @type {{done: Stamp, kind: string, detail: string, content: string, stack: string}[]} */
    this.acts = [];
    /**
     * When each key reached the page.
     * @type {Stamp[]}
     */
    this.keys = [];
    this.stampCount = 0;
    this.blame = settings.watchesCode ? new Blame(this) : null;
    /** @type {KeyWatch?} */
    this.keyWatch = null;
    /** @type {Map<string, Blob> | undefined} */
    this.keptReplies = settings.willSeal ? new Map() : undefined;
    this.originalPlaces = originalPlaces;
    this.isKeyDue = false;
    this.calls = new SwiftCalls(this.work);
    this.work.checks.add(async () => {
      if ((!this.isStarted || settings.importsLate) && await this.calls.awaitCode()) this.work.activity++;
    });
  }

  now() { return this.clock.now(); }

  /** @returns {Stamp} */
  stamp() { return {time: this.now(), order: ++this.stampCount}; }

  elapsed() { return this.clock.origin + this.clock.now(); }

  /** @param {() => void} run @param {number} delay */
  schedule(run, delay) { return this.clock.schedule(run, delay); }

  /** @param {RequestDetails} details @param {Send} send @param {Send} [replay] */
  request(details, send, replay) { return this.requests.add(details, send, replay); }

  get roots() { return this.elements.roots; }
  get isSealed() { return this.requests.isSealed; }

  /** A page may make its field anew, and the selector may name what wraps it. @returns {TextField?} */
  field() {
    if (this.lastField?.isConnected || this.settings.input === null) return this.lastField;
    const matches = this.elements.all(this.settings.input);
    const inner = () => matches.flatMap(match =>
      [...(match.shadowRoot ?? match).querySelectorAll("input, textarea, [contenteditable]")]);
    return this.lastField = matches.find(isTypable) ?? inner().find(isTypable) ?? null;
  }

  fieldText() {
    const field = this.field();
    return field && textInField(field);
  }

  rowElements() {
    const shown = [];
    for (const row of this.settings.rows === null ? [] : this.elements.all(this.settings.rows)) {
      if (isShown(row) && shown.push(row) >= this.settings.rowLimit) break;
    }
    return shown;
  }

  rowNames() {
    const {rowName} = this.settings;
    return this.rowElements().flatMap(row => {
      const name = rowName === null ? row : row.querySelector(rowName) ?? row.shadowRoot?.querySelector(rowName);
      return name ? [textOf(name)] : [];
    });
  }

  noteChange() {
    if (!this.settings.isVirtual) realIdle().then(() => this.look());
    this.hasChanged = this.rendering.isStale = true;
  }

  /** @param {string} kind @param {string} detail */
  noteAct(kind, detail, content = "") {
    if (this.isStarted) this.acts.push({done: this.stamp(), kind, detail, content, stack: content ? "" : callStack()});
  }

  /** @param {Event} event */
  noteInput(event) {
    if (!this.isStarted) return;
    if (this.keyWatch && event instanceof KeyboardEvent && event.type === "keydown") {
      KeyWatch.keepSearchText(event, this.field());
    }
    if (this.isKeyDue) this.keys[this.keys.length - 1] = this.stamp();
    this.isKeyDue = false;
    if (event.type === "keydown") this.requests.followsEnter = /** @type {KeyboardEvent} */ (event).code === "Enter";
    // A page may save its field when it loses the focus.
    if (event.type === "focusout") this.requests.followsEnter = true;
    if (event.type === "input") this.requests.noteText(this.fieldText());
    if (this.isPasting && event.type.endsWith("input")) {
      Object.defineProperty(event, "inputType", {value: "insertFromPaste"});
      this.isPasting = event.type !== "input";
    }
    this.noteChange();
  }

  /** On the wall clock, an animation may show a row without any change to the document. */
  beat() {
    this.look();
    if (this.roots.some(root => root.getAnimations().length)) this.hasChanged = true;
  }

  look() {
    if (!this.isStarted || !this.hasChanged) return;
    this.hasChanged = false;
    const rows = this.rowNames();
    const last = this.screens.at(-1)?.rows ?? this.initialRows;
    if (rows.length !== last.length || rows.some((row, index) => row !== last[index])) {
      this.screens.push({shown: this.stamp(), rows});
    }
  }

  async settle() {
    await (this.settings.isVirtual ? this.work.settle() : realIdle());
    this.look();
  }

  /**
   * Lets time pass before the typing.
   * @param {number} duration
   */
  async idle(duration) {
    await this.clock.advance(this.now() + duration);
    await this.work.settle();
  }

  start() {
    this.clock.restart();
    this.clock.lag = 0;
    this.initialRows = this.rowNames();
    this.isStarted = true;
  }

  /**
   * Returns the field's text.
   * @param {number} time
   */
  async advance(time) {
    if (this.keyWatch && this.keyWatch.end <= time) {
      await this.clock.advance(this.keyWatch.end);
      this.look();
      this.keyWatch.finish();
      this.keyWatch = null;
    }
    await this.clock.advance(time);
    return this.fieldText();
  }

  /**
   * Advances to a key's time. The key itself comes through DevTools.
   * @param {number} time
   * @param {number?} watch For how long to look for changes. From then on, no request leaves.
   */
  async awaitKey(time, watch) {
    const text = await this.advance(time);
    if (watch) {
      this.requests.isSealed = true;
      this.keyWatch = new KeyWatch(this, time + watch);
    }
    if (this.blame) {
      this.blame.acts = [];
      this.visit.frameField();
    }
    this.keys.push(this.stamp());
    this.isKeyDue = true;
    return text;
  }

  /** Runs until every search is answered and nothing has happened for `quiet`, or for `longest` if that never comes. */
  async finish(/** @type {number} */ quiet, /** @type {number} */ longest) {
    const start = this.now();
    for (;;) {
      await this.settle();
      const searches = this.requests.entries.filter(entry => entry.carriesText || this.requests.awaited.has(entry));
      const last = Math.max(
        start, this.screens.at(-1)?.shown.time ?? 0, ...searches.map(entry => (entry.answered ?? entry.sent).time));
      const owed = [...this.requests.awaited].filter(entry => entry.sent.time < start + longest)
        .map(entry => Math.max(entry.dueAt + 1, this.now() + 20));
      const end = Math.max(Math.min(last + quiet, start + longest), ...owed);
      if (this.now() >= end - 1) return this.fieldText();
      await this.clock.advance(end);
    }
  }

  /** @param {keyof typeof fieldFunctions} name @param {[number, number]} numbers */
  callOnField(name, numbers) {
    const field = this.field();
    if (field) fieldFunctions[name](field, ...numbers);
  }

  /**
   * Returns false if the page takes the paste over.
   * @param {string} text
   */
  announcePaste(text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true, composed: true});
    return this.isPasting = this.field()?.dispatchEvent(event) ?? false;
  }

  log() {
    const {initialRows, screens, acts, keys, requests, settings} = this;
    return {requests: requests.entries, initialRows, screens, acts, keys, namesSearches: settings.requests !== null};
  }
}
