"""What one would write with Playwright: types a corpus into a page, and prints the texts that each trace sent.

Usage: playwright_script.py URL CORPUS BROWSER wall|fake
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

LOG_REQUESTS = """
window.sent = [];
const realFetch = fetch;
window.fetch = url => (sent.push(new URL(url, location).searchParams.get("q")), realFetch(url));
"""
TAIL_MS = 400


def replay(browser: Browser, url: str, events: list[dict[str, Any]], is_fake: bool) -> Any:
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(LOG_REQUESTS)
        if is_fake:
            page.clock.install(time=0)
            page.clock.pause_at(1000)
        page.goto(url)
        page.focus("#q")
        session, start = context.new_cdp_session(page), time.perf_counter()
        now, before = 0, ""
        for event in [*events, {"t": events[-1]["t"] + TAIL_MS}]:
            due = round(event["t"] - events[0]["t"])
            if is_fake:
                page.clock.run_for(due - now)
            else:
                time.sleep(max(0, start + due / 1000 - time.perf_counter()))
            now = due
            if "marked" not in event:
                break
            committed, before, marked = event["before"][len(before) :], event["before"], event["marked"]
            session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "windowsVirtualKeyCode": 229})
            if committed:
                session.send("Input.insertText", {"text": committed})
            if marked or not committed:
                caret = {"selectionStart": len(marked), "selectionEnd": len(marked)}
                session.send("Input.imeSetComposition", {"text": marked, **caret})
            session.send("Input.dispatchKeyEvent", {"type": "keyUp"})
        return page.evaluate("sent")


def main(url: str, corpus: str, executable: str, clock: str) -> None:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=executable) as browser:
        for line in Path(corpus).read_text("utf-8").splitlines():
            print(json.dumps(replay(browser, url, json.loads(line)["events"], clock == "fake")))


if __name__ == "__main__":
    main(*sys.argv[1:])
