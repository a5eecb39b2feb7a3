/* global PageDriver, guardWindow, installInWorker, linkWorkers, replaceTimers, routeRequests, routeScripts, seedRandom,
   trackRealWork, watchStorage, wrapMethod */
/* exported install */

/**
 * Runs in every frame and worker, before the page's own scripts.
 * @param {DriverSettings} settings
 */
function install(settings) {
  seedRandom();
  if (!globalThis.document) return installInWorker(settings);
  const driver = window.frameElement?.ownerDocument.defaultView?.__imesim ?? new PageDriver(settings);
  Object.defineProperty(window, "__imesim", {value: driver, configurable: true});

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
  linkWorkers(driver);
  if (settings.isVirtual) {
    replaceTimers(driver);
    driver.rendering.watch(window);
  }
}
