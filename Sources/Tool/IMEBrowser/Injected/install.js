/* global PageDriver, guardWindow, installInWorker, linkWorkers, passForSafari, replaceTimers, routeEventSources,
   routeRequests, routeScripts, routeWorkerPorts, seedRandom, trackRealWork, watchStorage, wrapMethod */
/* exported install */

/**
 * Runs in every frame and worker, before the page's own scripts.
 * @param {DriverSettings} settings
 */
function install(settings) {
  seedRandom(settings.seed);
  if (!globalThis.document) return installInWorker(settings);
  const driver = window.frameElement?.ownerDocument.defaultView?.__imesim ?? new PageDriver(settings);
  Object.defineProperty(window, "__imesim", {value: driver, configurable: true});

  if (settings.isSafari) passForSafari();
  for (const {name, value} of settings.localStorage[origin] ?? []) {
    // The page may have changed it, and then moved on to this document.
    if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
  }
  driver.elements.add(document);
  wrapMethod(Element.prototype, "attachShadow", proceed => {
    const root = proceed();
    driver.elements.add(root);
    return root;
  });
  for (const type of ["keydown", "compositionupdate", "beforeinput", "input", "focusin", "focusout"]) {
    addEventListener(type, event => driver.noteInput(event), true);
  }
  guardWindow(driver);
  watchStorage(() => driver.visit.isReusable = false);
  trackRealWork(driver.work);
  routeRequests(driver);
  routeScripts(driver, details => driver.isStarted && driver.requests.carriedText(details) !== undefined);
  routeEventSources(driver);
  routeWorkerPorts(driver);
  linkWorkers(driver);
  if (settings.isVirtual) {
    replaceTimers(driver, settings.epoch);
    driver.rendering.watch(window);
  }
}
