/* global untyped, wrapMethod */
/* exported replaceTimers, seedRandom */

/**
 * Puts every way to tell the time or to wait on the host's clock.
 * @param {TimeHost} host
 */
function replaceTimers(host) {
  replaceTimeSources(host);
  /** @type {Map<number, Cancel>} */
  const active = new Map();
  let lastID = 0;
  let nesting = {depth: 0, time: 0};

  /** @param {() => void} run @param {unknown} wanted @param {boolean} repeats */
  function start(run, wanted, repeats, id = ++lastID) {
    const depth = nesting.time === host.elapsed() ? nesting.depth + 1 : 1;
    // HTML's clamp on nested timers, which also keeps a loop of setTimeout(0) from stopping the clock.
    const delay = Math.max(Number(wanted) | 0, depth > 6 ? 4 : 0);
    active.set(id, host.schedule(() => {
      nesting = {depth, time: host.elapsed()};
      if (repeats) start(run, wanted, true, id);
      else active.delete(id);
      run();
    }, delay));
    return id;
  }

  /** @param {boolean} repeats @returns {(handler: TimerHandler, delay: unknown, ...args: unknown[]) => number} */
  const starter = repeats => (handler, delay, ...args) => start(
    () => typeof handler === "function" ? handler.apply(globalThis, args) : untyped.eval(handler), delay, repeats);
  untyped.setTimeout = starter(false);
  untyped.setInterval = starter(true);
  untyped.requestAnimationFrame = (/** @type {FrameRequestCallback} */ draw) =>
    start(() => draw(host.elapsed()), 16 - Math.floor(host.elapsed()) % 16, false);
  if (untyped.requestIdleCallback) {
    untyped.requestIdleCallback = (/** @type {IdleRequestCallback} */ run) => start(() => {
      let remaining = 50;
      run({didTimeout: false, timeRemaining: () => Math.max(0, remaining -= 0.01)});
    }, 1, false);
  }
  for (const name of ["clearTimeout", "clearInterval", "cancelAnimationFrame", "cancelIdleCallback"]) {
    untyped[name] = (/** @type {unknown} */ id) => {
      active.get(Number(id))?.();
      active.delete(Number(id));
    };
  }

  wrapMethod(untyped.Scheduler.prototype, "postTask", (proceed, _, [task, options]) => {
    if (!(options?.delay > 0) || options.signal?.aborted) return host.work.hold(proceed());
    return new Promise((resolve, reject) => {
      const cancel = host.schedule(() => resolve(host.work.hold(proceed(task, {...options, delay: 0}))), options.delay);
      options.signal?.addEventListener("abort", () => {
        cancel();
        reject(options.signal.reason);
      });
    });
  });
  untyped.AbortSignal.timeout = (/** @type {number} */ delay) => {
    const controller = new untyped.AbortController();
    host.schedule(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), delay);
    return controller.signal;
  };
}

/** @param {TimeHost} host */
function replaceTimeSources(host) {
  let instant = 0;
  let reads = 0;
  let latest = 0;
  // A loop that waits for the time to change would never end, so time creeps once it has been read that often.
  const read = () => {
    if (instant !== host.elapsed()) reads = 0;
    instant = host.elapsed();
    latest = ++reads > 50000 ? latest + 0.01 : Math.max(latest, instant);
    return latest;
  };
  const epoch = Math.floor(Date.now() / 1000) * 1000;
  Date.now = () => Math.floor(epoch + read());
  untyped.Date = new Proxy(Date, {
    construct: (RealDate, args, target) => Reflect.construct(RealDate, args.length ? args : [Date.now()], target),
    apply: () => new Date().toString(),
  });
  performance.now = read;
  /** @type {WeakMap<Event, number>} */
  const stamps = new WeakMap();
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      if (!stamps.has(this)) stamps.set(this, read());
      return stamps.get(this);
    },
  });
}

/** The same numbers on every visit, so that a page which jitters its delays still repeats. */
function seedRandom() {
  let state = 2463534242;
  Math.random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
