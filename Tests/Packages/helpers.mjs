// The JavaScript helpers, as installed from the npm package, against real Playwright.
import assert from "node:assert/strict";
import {after, test} from "node:test";
import {auditIME, typeWithIME} from "imesim-cli/playwright";
import {chromium} from "playwright-core";

const browser = await chromium.launch(
  {executablePath: "/usr/bin/chromium-headless-shell", args: ["--disable-background-networking"]});
after(() => browser.close());

async function loggedIn() {
  const page = await browser.newPage();
  await page.goto(process.env.SITE + "/chat.html");
  await page.evaluate("localStorage.user = 'a'");
  return page;
}

test("the confirming Enter sends only in Safari's order", async () => {
  const page = await loggedIn();
  await typeWithIME(page.locator("#q"), "kaki{Enter}{ArrowLeft}a{Enter}", {order: "windows"});
  assert.equal(await page.locator("#q").inputValue(), "かあき");
  await typeWithIME(page.locator("#q"), "ku{Enter}", {order: "safari"});
  assert.deepEqual(await page.locator("li").allInnerTexts(), ["かあくき"]);
});

test("the audit has the login, and a runner prints only what tells", async () => {
  const {faults} = await auditIME(await loggedIn(), {only: ["enter-submits"], inputLanguage: ["ja", "ko"]});
  assert.deepEqual(faults.map(({kind, orders}) => [kind, orders]), [["enter-submits", ["safari"]]]);
  assert.ok(faults[0].fixes.react && !Object.keys(faults[0]).includes("fixes"));
});

test("what cannot be done is said", async () => {
  const page = await browser.newPage();
  await assert.rejects(auditIME(page), /cannot load about:blank/);
  browser.browserType().name = () => "firefox";
  await assert.rejects(typeWithIME(page.locator("body"), "a"), /only Chromium/);
});
