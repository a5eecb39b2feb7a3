/**
 * A policy's text, read. The names and the defaults are those of IMEPolicy.
 * @typedef {object} Rules
 * @property {string} kind
 * @property {number} delay
 * @property {number} maxWait
 * @property {number} minLength
 * @property {number | null} page
 * @property {string} on
 * @property {string} responses
 * @property {boolean} leading
 * @property {boolean} trailing
 * @property {boolean} distinct
 * @property {boolean} cache
 * @property {boolean} flushOnCommit
 * @property {boolean} outsideComposition
 * @property {boolean} skipPending
 * @property {boolean} eager
 * @property {boolean} narrow
 * @property {boolean} abort
 */

const LODASH_KINDS = ["lodash-debounce", "lodash-throttle"];
const TIMER_KINDS = ["delayed-read", "debounce", "throttle", ...LODASH_KINDS];
const PLAIN_KINDS = ["commit-only", "live", "early-read", ...TIMER_KINDS];
export const NARROWING_KINDS = ["ime-aware", "ime-live"];

/** @typedef {(value: string | undefined) => unknown} Reader Gives undefined for a value that it refuses. */

/** @type {Reader} */
const readSwitch = (value = "true") =>
  ["true", "yes"].includes(value) || (["false", "no"].includes(value) ? false : undefined);

/** @type {Reader} */
const readWait = (value = "") => {
  const wait = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?(ms)?$/i.test(value) ? parseFloat(value) : NaN;
  return wait >= 0 && wait <= 3600000 ? wait : undefined;
};

/** @type {(least: number, most: number) => Reader} */
const readCount = (least, most) => (value = "") =>
  /^[+-]?\d+$/.test(value) && +value >= least && +value <= most ? +value : undefined;

/** @type {(...choices: string[]) => Reader} */
const readChoice = (...choices) => (value) => choices.find((choice) => choice === value);

/** @type {[name: string, kinds: string[], read: Reader][]} */
const POLICY_OPTIONS = [
  ["distinct", PLAIN_KINDS, readSwitch],
  ["cache", PLAIN_KINDS, readSwitch],
  ["outside-composition", PLAIN_KINDS, readSwitch],
  ["skip-pending", PLAIN_KINDS, readSwitch],
  ["min-length", PLAIN_KINDS, readCount(0, 1000)],
  ["responses", PLAIN_KINDS, readChoice("newest", "cancel", "any")],
  ["flush-on-commit", TIMER_KINDS, readSwitch],
  ["on", TIMER_KINDS, readChoice("edit", "change", "commit")],
  ["max-wait", ["debounce", "throttle", "lodash-debounce"], readWait],
  ["leading", ["debounce", "throttle", ...LODASH_KINDS], readSwitch],
  ["trailing", LODASH_KINDS, readSwitch],
  ["eager", ["ime-aware"], readSwitch],
  ["narrow", NARROWING_KINDS, readSwitch],
  ["abort", NARROWING_KINDS, readSwitch],
  ["page", NARROWING_KINDS, readCount(1, 10000)],
];

/**
 * Reads a policy as the command line does: `debounce:200,max-wait=400,distinct`.
 * @param {string} text
 * @returns {Rules}
 */
export function readRules(text) {
  /** @type {(cause: string) => never} */
  const refuse = (cause) => {
    throw new RangeError(`imesim: in the policy "${text}", ${cause}`);
  };
  const [[kind, wait], ...options] = text.split(",").map((part, index) =>
    part.split(index ? /=(.*)/s : /:(.*)/s, 2)
      .map((word) => word.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "")));
  const narrows = NARROWING_KINDS.includes(kind);
  if (!narrows && !PLAIN_KINDS.includes(kind)) {
    refuse(`"${kind}" is none of ${[...PLAIN_KINDS, ...NARROWING_KINDS].join(", ")}`);
  }
  const hasDelay = narrows || TIMER_KINDS.includes(kind);
  if (!hasDelay && wait !== undefined) refuse(`${kind} takes no delay`);
  const delay = hasDelay ? readWait(wait ?? (narrows ? "600" : "")) : 0;
  if (typeof delay !== "number") refuse(`${kind} needs milliseconds, as in ${kind}:200`);
  /** @type {Rules} */
  const rules = {
    kind, delay, maxWait: Infinity, minLength: 0, page: narrows ? 100 : null, on: "edit", responses: "newest",
    leading: kind === "lodash-throttle", trailing: true, distinct: false, cache: false, flushOnCommit: false,
    outsideComposition: false, skipPending: false, eager: false, narrow: narrows, abort: kind === "ime-live",
  };
  for (const [name, value] of options) {
    const [, , read] = POLICY_OPTIONS.find(([known, kinds]) => known === name && kinds.includes(kind))
      ?? refuse(`"${name}" is not an option of ${kind}`);
    const property = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    Object.assign(rules, {[property]: read(value) ?? refuse(`${name} cannot be "${value ?? ""}"`)});
  }
  return rules;
}
