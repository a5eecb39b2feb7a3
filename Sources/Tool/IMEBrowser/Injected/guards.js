/* global navigation, untyped, watchConstructor, wrapMethod */
/* exported guardWindow, watchStorage */

/** Once the typing has begun, nothing may leave the page. What tries to is stopped and logged. */
function guardWindow(/** @type {PageDriver} */ driver) {
  for (const [name, answer] of Object.entries({alert: undefined, confirm: false, prompt: null, print: undefined})) {
    wrapMethod(window, name, () => {
      driver.noteAct("opened-dialog", "");
      return answer;
    });
  }
  wrapMethod(window, "open", (_, __, [url]) => {
    driver.noteAct("navigated", String(url ?? ""));
    return null;
  });
  for (const name of ["back", "forward", "go"]) {
    wrapMethod(History.prototype, name, () => driver.noteAct("changed-history", name));
  }
  wrapMethod(HTMLFormElement.prototype, "submit", (proceed, form) =>
    driver.isStarted ? driver.noteAct("submitted", form.getAttribute("action") ?? "") : proceed());

  navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    const {sameDocument, url} = event.destination;
    const holdsField = window === top || driver.field()?.ownerDocument === document;
    if (!driver.isStarted || !(holdsField || event.formData)) return;
    driver.noteAct(sameDocument ? "changed-history" : "navigated", url);
    if (!sameDocument) event.preventDefault();
  });
  /**
   * A target in another window is beyond the navigate event.
   * @param {Element} element
   */
  const opensElsewhere = element => driver.isStarted && !["", "_self"].includes(element.getAttribute("target") ?? "");
  addEventListener("click", event => {
    const link = event.composedPath().find(target => target instanceof HTMLAnchorElement);
    if (!(link instanceof HTMLAnchorElement && opensElsewhere(link))) return;
    driver.noteAct("navigated", link.href);
    event.preventDefault();
  }, true);
  /** @param {Event} event */
  const guardSubmit = event => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    driver.noteAct("submitted", form.getAttribute("action") ?? "");
    if (opensElsewhere(form)) event.preventDefault();
  };
  addEventListener("submit", guardSubmit, true);
  wrapMethod(Element.prototype, "attachShadow", proceed => {
    const root = proceed();
    root.addEventListener("submit", guardSubmit, true);
    return root;
  });

  // A page that is being thrown away must not store or send anything on its way out.
  for (const type of ["beforeunload", "pagehide", "visibilitychange", "unload"]) {
    addEventListener(type, event => driver.isStarted && event.stopImmediatePropagation(), true);
  }
}

/**
 * Calls `onUse` when the page turns to storage that is not cheap to empty.
 * @param {() => void} onUse
 */
function watchStorage(onUse) {
  const uses = {
    IDBFactory: "open", CacheStorage: "open", ServiceWorkerContainer: "register", StorageManager: "getDirectory",
    StorageBucketManager: "open",
  };
  for (const [owner, name] of Object.entries(uses)) {
    wrapMethod(untyped[owner]?.prototype, name, proceed => {
      onUse();
      return proceed();
    });
  }
  for (const name of ["Worker", "SharedWorker"]) watchConstructor(name, onUse);
}
