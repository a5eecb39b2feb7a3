/* global untyped, describeRequest, nextEvent, parsedURL, realSleep, watchConstructor, wrapMethod */
/* exported routeSockets, routeEventSources, routeWorkerPorts */

/** Keeps a connection alive, and is neither a search nor an act. 2 and 3 are Socket.IO's. */
const heartbeat = /^[\s{}[\]"]*[23]?$|^.{0,40}(\bp[io]ng\b|heartbeat|keep.?alive)[ -~]{0,60}$/i;

/** @param {TimeHost} host */
function routeSockets(host) {
  watchConstructor("WebSocket", socket => {
    host.work.hold(nextEvent(socket, "open", "close"), socket.url.split("?")[0]);
    host.request(describeRequest("socket", "OPEN", socket.url, null), async () => null);
    hideCut(socket, host);
  });
  wrapMethod(WebSocket.prototype, "send", (proceed, socket, [message]) => {
    if (socket.readyState !== WebSocket.OPEN) return proceed();
    const details = describeRequest("socket", "SEND", socket.url, message);
    host.request({...details, isHeartbeat: heartbeat.test(details.body ?? "binary")}, async () => {
      proceed();
      await nextEvent(socket, "message", "close");
      return null;
    });
  });
}

/**
 * Sealing cuts a socket that still has a message on its way out. The page must go on using it, or its acts go unseen.
 * @param {WebSocket} socket @param {TimeHost} host
 */
function hideCut(socket, host) {
  let wasOpen = false;
  const seemsOpen = () => wasOpen && host.isSealed;
  socket.addEventListener("open", () => { wasOpen = true; });
  for (const type of ["error", "close"]) {
    socket.addEventListener(type, event => {
      if (seemsOpen()) event.stopImmediatePropagation();
      else wasOpen = false;
    });
  }
  wrapMethod(socket, "close", proceed => {
    wasOpen = false;
    return proceed();
  });
  Object.defineProperty(socket, "readyState",
    {get: () => seemsOpen() ? WebSocket.OPEN : Reflect.get(WebSocket.prototype, "readyState", socket)});
}

/**
 * Stands in for `EventSource`, which connects as it is made, so that a search by one can wait for its latency.
 * @param {PageDriver} driver
 */
function routeEventSources(driver) {
  const RealEventSource = EventSource;
  untyped.EventSource = class extends EventTarget {
    /** @param {string} url @param {EventSourceInit} [options] */
    constructor(url, options) {
      super();
      this.url = parsedURL(url)?.href ?? url;
      this.withCredentials = Boolean(options?.withCredentials);
      this.readyState = 0;
      this.types = new Set(["open", "message", "error"]);
      for (const type of this.types) {
        super.addEventListener(type, event => Reflect.get(this, "on" + type)?.call(this, event));
      }
      /** @type {EventSource?} */
      this.real = null;
      driver.requests.streams.add(this);
      this.cancel = driver.request(describeRequest("stream", "GET", url, null), async () => {
        this.real = new RealEventSource(url, options);
        for (const type of this.types) this.forward(type);
        return (await nextEvent(this.real, "open", "error")).type === "error" ? "did not open" : null;
      });
    }

    /** @param {string} type */
    forward(type) {
      this.real?.addEventListener(type, event => {
        this.readyState = this.real?.readyState ?? 0;
        const isMessage = event instanceof MessageEvent;
        if (isMessage) driver.requests.notePush();
        // An answer may come as several events.
        if (isMessage) driver.work.hold(realSleep(10));
        const {data, origin, lastEventId} = event;
        this.dispatchEvent(isMessage ? new MessageEvent(type, {data, origin, lastEventId}) : new Event(type));
      });
    }

    /** @param {Parameters<EventTarget["addEventListener"]>} args */
    addEventListener(...args) {
      if (!this.types.has(args[0])) this.forward(args[0]);
      this.types.add(args[0]);
      super.addEventListener(...args);
    }

    close() {
      this.readyState = 2;
      this.cancel();
      this.real?.close();
      driver.requests.streams.delete(this);
    }
  };
  for (const owner of [untyped.EventSource, untyped.EventSource.prototype]) {
    Object.assign(owner, {CONNECTING: 0, OPEN: 1, CLOSED: 2});
  }
}

/**
 * No script of ours runs in a shared or service worker, so what the page hands to one is logged as sent.
 * @param {PageDriver} driver
 */
function routeWorkerPorts(driver) {
  /** @param {unknown} port @param {string} address */
  const watch = (port, address) => wrapMethod(port, "postMessage", (proceed, _, [message]) => {
    const body = typeof message === "string" ? message : null;
    driver.request(describeRequest("worker", "MESSAGE", address, body), async () => null);
    return proceed();
  });
  watchConstructor("SharedWorker", (worker, [url]) => watch(worker.port, String(url)));
  watch(untyped.ServiceWorker?.prototype, "/service-worker");
  watch(BroadcastChannel.prototype, "/broadcast-channel");
}
