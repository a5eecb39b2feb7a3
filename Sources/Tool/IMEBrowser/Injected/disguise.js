/* exported passForSafari */

/** Editors guard Safari's late keydown only where they see that they are in Safari. */
function passForSafari() {
  const version = "5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) " +
    "Version/18.0 Safari/605.1.15";
  const values = {vendor: "Apple Computer, Inc.", userAgent: "Mozilla/" + version, appVersion: version};
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(Navigator.prototype, name, {get: () => value});
  }
  Reflect.deleteProperty(Navigator.prototype, "userAgentData");
}
