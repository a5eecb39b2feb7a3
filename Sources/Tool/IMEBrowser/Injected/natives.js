/* global scheduler */
/* exported untyped, realTimeout, realClearTimeout, realNow, realSleep, realIdle, realFrame, realFetch, callStack,
   parsedURL, wrapMethod, watchConstructor */

/** The global object, for replacing what its types call read-only, and reaching what they do not know. */
const untyped = /** @type {any} */ (globalThis);

const realTimeout = setTimeout.bind(globalThis);
const realClearTimeout = clearTimeout.bind(globalThis);
const realNow = performance.now.bind(performance);
const realFetch = fetch.bind(globalThis);
const realPostTask = scheduler.postTask.bind(scheduler);
const realAnimationFrame = globalThis.requestAnimationFrame?.bind(globalThis);

/** @param {number} milliseconds @returns {Promise<void>} */
const realSleep = milliseconds => new Promise(resolve => realTimeout(resolve, milliseconds));

/** Resolves once the tasks that are already queued have run. */
const realIdle = () => realPostTask(() => {}, {priority: "background"});

/** Resolves after the next frame is laid out. A hidden frame never has one. */
const realFrame = () => Promise.race([new Promise(realAnimationFrame), realSleep(250)]).then(realIdle);

const callStack = () => new Error().stack ?? "";

/** @param {unknown} url */
function parsedURL(url) {
  try {
    return new URL(String(url), globalThis.document?.baseURI ?? location.href);
  } catch {
    return null;
  }
}

/** @param {string} name @param {(made: any, args: any[]) => void} onMade */
function watchConstructor(name, onMade) {
  if (!untyped[name]) return;
  untyped[name] = new Proxy(untyped[name], {
    construct(Real, args, target) {
      const made = Reflect.construct(Real, args, target);
      onMade(made, args);
      return made;
    },
  });
}

/**
 * Puts `around` in the place of a method, if there is one.
 * @param {any} owner
 * @param {string} name
 * @param {(proceed: (...others: any[]) => any, self: any, args: any[]) => any} around
 *   `proceed` calls the method, with the original arguments unless it is given others.
 */
function wrapMethod(owner, name, around) {
  if (typeof owner?.[name] !== "function") return;
  owner[name] = new Proxy(owner[name], {
    apply: (method, self, args) =>
      around((...others) => Reflect.apply(method, self, others.length ? others : args), self, args),
  });
}
