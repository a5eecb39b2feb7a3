// CommonJS, so that tests can both require and import it.
const {execFile} = require("child_process");
const {mkdtemp, rm, writeFile} = require("fs/promises");
const {tmpdir} = require("os");
const {dirname, join} = require("path");

const PROGRAM = join(__dirname, "imesim", "bin", "imesim");

/** What a test runner prints of a fault. Its other members can still be read. */
const PRINTED =
  ["kind", "title", "url", "input", "orders", "keys", "expected", "seen", "source", "fix", "guard_clears"];

/** @type {import("./playwright").typeWithIME} */
async function typeWithIME(locator, script, options = {}) {
  const page = locator.page();
  requireChromium(page, "typeWithIME");
  const flags = Object.entries(options).filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${optionName(name)}=${value}`);
  const events = await run(["events", ...flags, "--", script]);
  /** @param {string} source @param {number} [start] */
  const onField = (source, start) => locator.evaluate(new Function("return " + source)(), start);
  const start = await onField(events.start);
  const session = await page.context().newCDPSession(page);
  try {
    for (const step of events.keys.flat()) {
      await (step.script ? onField(step.script, start) : session.send(step.method, step.params));
    }
  } finally {
    await session.detach();
  }
}

/** @type {import("./playwright").auditIME} */
async function auditIME(page, options = {}) {
  requireChromium(page, "auditIME");
  if (!/^(https?|file):/.test(page.url())) {
    throw new Error(`auditIME loads the page again, and cannot load ${page.url()}. Open it with page.goto().`);
  }
  const size = page.viewportSize();
  const browser = page.context().browser()?.browserType().executablePath();
  const folder = await mkdtemp(join(tmpdir(), "imesim-"));
  try {
    await writeFile(join(folder, "login.json"), JSON.stringify(await page.context().storageState()));
    /** @type {Record<string, unknown>} */
    const settings = {
      "storage-state": page.url().startsWith("file:") ? undefined : join(folder, "login.json"),
      viewport: size && `${size.width}x${size.height}`,
      ...Object.fromEntries(Object.entries(options).map(([name, value]) => [optionName(name), value])),
    };
    const flags = Object.entries(settings).flatMap(flagsFor);
    const report = await run(["audit", "--json", ...flags, "--", page.url()], browser);
    for (const fault of report.faults) {
      for (const name of Object.keys(fault)) Object.defineProperty(fault, name, {enumerable: PRINTED.includes(name)});
    }
    return report;
  } finally {
    await rm(folder, {recursive: true, force: true});
  }
}

/** @param {string} name */
const optionName = name => name.replace(/[A-Z]/g, letter => "-" + letter.toLowerCase());

/** @param {[string, unknown]} option @returns {string[]} */
function flagsFor([name, value]) {
  if (name === "steps" && Array.isArray(value)) return value.flatMap(step => Object.entries(step).flatMap(flagsFor));
  if (value === true) return ["--" + name];
  return value == null || value === false ? [] : [value].flat().map(one => `--${name}=${one}`);
}

/** @param {import("./playwright").Page} page @param {string} helper */
function requireChromium(page, helper) {
  const name = page.context().browser()?.browserType().name() ?? "chromium";
  if (name === "chromium") return;
  throw new Error(`${helper} can drive only Chromium, and this test runs in ${name}. Skip it there: ` +
    "the key orders of Firefox and Safari are played in Chromium.");
}

/**
 * Runs imesim and gives the JSON that it prints. Status 1 is no error: it only says that the report has a fault.
 * @param {string[]} args
 * @param {string} [browser] Playwright's own, which imesim tries after those of the system.
 * @returns {Promise<any>}
 */
async function run(args, browser) {
  const env = {...process.env, PATH: process.env.PATH + (browser ? ":" + dirname(browser) : "")};
  const {error, output, errors} = await new Promise(resolve => {
    execFile(PROGRAM, args, {env, maxBuffer: 1 << 28}, (error, output, errors) => resolve({error, output, errors}));
  });
  if (!error || error.code === 1) return JSON.parse(output);
  /** @type {{error: string?}[]} */
  const fields = output && !error.signal ? JSON.parse(output).fields : [];
  const causes = fields.map(field => field.error).filter(Boolean);
  throw new Error(causes.join("\n") || errors.trim().split("\n").pop() || error.message);
}

module.exports = {auditIME, typeWithIME};
