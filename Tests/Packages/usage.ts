// Holds the helpers' types to Playwright's own.
import {auditIME, typeWithIME} from "imesim-cli/playwright";
import type {Page} from "playwright-core";

export async function use(page: Page): Promise<string[]> {
  await typeWithIME(page.locator("#q"), "kanji{Space}{Enter}", {order: "safari"});
  return (await auditIME(page, {inputLanguage: ["ko"]})).faults.map(fault => fault.kind);
}
