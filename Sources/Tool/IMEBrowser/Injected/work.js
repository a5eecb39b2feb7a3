/* global untyped, realTimeout, realClearTimeout, realIdle, wrapMethod */
/* exported RealWork, trackRealWork, nextEvent */

/** Work that takes real time, such as reading a reply. The virtual clock stands until it is done. */
class RealWork {
  /** @param {DriverSettings} settings */
  constructor(settings) {
    this.patience = settings.timeout / 3;
    this.endless = new Set(settings.endless);
    /** @type {Set<Promise<void>>} */
    this.pending = new Set();
    /**
     * Each may find more work.
     * @type {Set<() => unknown>}
     */
    this.checks = new Set();
    this.activity = 0;
    /** The latest work that may be slow, for an error to name. */
    this.latest = "";
  }

  /**
   * @template Value
   * @param {Promise<Value>} promise
   * @param {string} [label] Names work that may be slow. Other work is given up quietly, and soon.
   */
  hold(promise, label, patience = label ? this.patience : 250) {
    if (label && this.endless.has(label)) return promise;
    this.latest = label ?? this.latest;
    this.holdUntilDone(new Promise(resolve => {
      const timer = realTimeout(() => resolve(label && this.endless.add(label)), patience);
      const release = () => resolve(realClearTimeout(timer));
      promise.then(release, release);
    }));
    return promise;
  }

  /**
   * @template Value
   * @param {Promise<Value>} promise
   */
  holdUntilDone(promise) {
    const release = () => {
      this.pending.delete(held);
      this.activity++;
    };
    /** @type {Promise<void>} */
    const held = promise.then(release, release);
    this.pending.add(held);
    return promise;
  }

  /**
   * Waits for a reply that the server may rightly never send. Once one has not come, none like it is waited for.
   * @template Value
   * @param {Promise<Value>} promise @param {string} label
   */
  holdForAnyReply(promise, label) { return this.hold(promise, "unanswered " + label, 1000); }

  /** The rounds are bounded, since a page may pass messages to itself for ever. */
  async settle() {
    const label = "a loop of messages";
    for (let rounds = this.endless.has(label) ? 3 : 2000; rounds > 0; rounds--) {
      await Promise.all(this.pending);
      const before = this.activity;
      await realIdle();
      for (const check of this.checks) await check();
      if (!this.pending.size && this.activity === before) return;
    }
    this.endless.add(label);
  }
}

/** @param {EventTarget} target @param {string[]} types @returns {Promise<Event>} */
function nextEvent(target, ...types) {
  return new Promise(resolve => {
    const finished = new AbortController();
    for (const type of types) {
      target.addEventListener(type, event => {
        finished.abort();
        resolve(event);
      }, {signal: finished.signal});
    }
  });
}

/** @param {RealWork} work */
function trackRealWork(work) {
  /** @type {(owner: unknown, names: string, label: (self: any) => string | undefined) => void} */
  const holdResults = (owner, names, label) => {
    for (const name of names.split(" ")) wrapMethod(owner, name, (proceed, self) => work.hold(proceed(), label(self)));
  };
  holdResults(Response.prototype, "json text arrayBuffer blob bytes formData", reply => reply.url.split("?")[0]);
  holdResults(Request.prototype, "json text arrayBuffer", () => undefined);
  holdResults(Blob.prototype, "text arrayBuffer bytes", () => "reading a blob");
  holdResults(untyped.ReadableStreamDefaultReader.prototype, "read", () => undefined);
  holdResults(WebAssembly, "compile instantiate compileStreaming instantiateStreaming", () => "WebAssembly");
  holdResults(untyped.SubtleCrypto?.prototype, "digest sign verify encrypt decrypt importKey", () => "Web Crypto");
  holdResults(untyped.CacheStorage?.prototype, "open match has", () => "the Cache API");
  holdResults(untyped.Cache?.prototype, "match put", () => "the Cache API");
  holdResults(untyped.Scheduler.prototype, "yield", () => undefined);

  /** @type {(owner: unknown, name: string, ...ends: string[]) => void} */
  const holdDatabase = (owner, name, ...ends) => wrapMethod(owner, name, proceed => {
    const operation = proceed();
    work.hold(nextEvent(operation, ...ends), "IndexedDB");
    return operation;
  });
  holdDatabase(IDBFactory.prototype, "open", "success", "error", "blocked");
  holdDatabase(IDBDatabase.prototype, "transaction", "complete", "abort");

  // React schedules through ports, whose messages are in no order with other tasks.
  untyped.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      for (const [from, to] of [[this.port1, this.port2], [this.port2, this.port1]]) {
        /** @type {((value?: unknown) => void)[]} */
        const inFlight = [];
        to.addEventListener("message", () => {
          work.activity++;
          inFlight.shift()?.();
        });
        wrapMethod(from, "postMessage", proceed => {
          if (to.onmessage) work.hold(new Promise(resolve => inFlight.push(resolve)), "a message port");
          return proceed();
        });
      }
    }
  };
  addEventListener("message", () => work.activity++, true);
}
