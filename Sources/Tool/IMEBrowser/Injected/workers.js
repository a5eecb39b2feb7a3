/* global untyped, RealWork, replaceTimers, routeRequests, trackRealWork, watchConstructor, wrapMethod */
/* exported linkWorkers, installInWorker */

/** The window's side: it keeps each worker's timers and requests, and waits while one is busy. */
function linkWorkers(/** @type {TimeHost} */ host) {
  watchConstructor("Worker", worker => linkWorker(worker, host));
}

/** @param {Worker} worker @param {TimeHost} host */
function linkWorker(worker, host) {
  const post = worker.postMessage.bind(worker);
  /** @param {WorkerNote} note */
  const tell = note => post({__imesim: {...note, time: host.elapsed()}});
  /** @type {Map<unknown, Cancel>} */
  const cancels = new Map();
  /**
   * By a request's number, or the awaited note's type.
   * @type {Map<unknown, (failure: string | null) => void>}
   */
  const waiting = new Map();
  /** @param {unknown} key @returns {Promise<string | null>} */
  const reply = key => new Promise(resolve => waiting.set(key, resolve));
  let isLinked = false;

  const ping = () => {
    tell({type: "ping"});
    return reply("pong");
  };
  const unlink = () => {
    isLinked = false;
    host.work.checks.delete(ping);
    for (const cancel of cancels.values()) cancel();
    for (const resolve of waiting.values()) resolve(null);
  };
  host.work.hold(reply("hello"), "starting a worker");
  worker.addEventListener("error", event => event instanceof ErrorEvent || unlink());
  wrapMethod(worker, "terminate", proceed => {
    unlink();
    return proceed();
  });
  wrapMethod(worker, "postMessage", proceed => {
    if (isLinked) tell({type: "time"});
    host.work.activity++;
    return proceed();
  });
  worker.addEventListener("message", event => {
    /** @type {WorkerNote | undefined} */
    const note = event.data?.__imesim;
    if (note?.type !== "pong") host.work.activity++;
    if (!note) return;
    event.stopImmediatePropagation();
    const {type, id} = note;
    const run = () => {
      cancels.delete(id);
      tell({type: "run", id});
    };
    if (type === "hello") {
      isLinked = true;
      host.work.checks.add(ping);
    } else if (type === "bye") {
      unlink();
    } else if (type === "cancel") {
      cancels.get(id)?.();
      cancels.delete(id);
    } else if (type === "schedule") {
      cancels.set(id, host.schedule(run, note.time ?? 0));
    } else if (note.details) {
      cancels.set(id, host.request(note.details, () => {
        run();
        return reply(id);
      }));
    }
    const key = type === "answered" ? id : type;
    waiting.get(key)?.(note.failure ?? null);
    waiting.delete(key);
  }, true);
}

/**
 * The worker's side.
 * @param {DriverSettings} settings
 */
function installInWorker(settings) {
  const post = untyped.postMessage.bind(globalThis);
  /** @param {WorkerNote} note */
  const tell = note => post({__imesim: note});
  /** @type {Map<unknown, () => unknown>} */
  const jobs = new Map();
  let time = 0;
  let lastID = 0;

  /** @param {WorkerNote} note @param {(id: number) => unknown} job @returns {Cancel} */
  function defer(note, job) {
    const id = ++lastID;
    jobs.set(id, () => job(id));
    tell({...note, id});
    return () => jobs.delete(id) && tell({type: "cancel", id});
  }
  /** @type {TimeHost} */
  const host = {
    work: new RealWork(settings),
    elapsed: () => time,
    schedule: (run, delay) => defer({type: "schedule", time: delay}, run),
    request: (details, send) =>
      defer({type: "request", details}, async id => tell({type: "answered", id, failure: await send()})),
  };
  addEventListener("message", event => {
    /** @type {WorkerNote | undefined} */
    const note = event.data?.__imesim;
    if (!note) return;
    event.stopImmediatePropagation();
    time = note.time ?? time;
    if (note.type === "ping") host.work.settle().then(() => tell({type: "pong"}));
    const job = jobs.get(note.id);
    jobs.delete(note.id);
    job?.();
  }, true);
  wrapMethod(globalThis, "close", proceed => {
    tell({type: "bye"});
    return proceed();
  });
  trackRealWork(host.work);
  routeRequests(host);
  if (settings.isVirtual) replaceTimers(host);
  tell({type: "hello"});
}
