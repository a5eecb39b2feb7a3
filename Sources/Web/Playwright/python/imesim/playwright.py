"""Types real IME composition into a test's page, and audits that page. For Playwright's sync API."""

from __future__ import annotations

import inspect
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import PROGRAM

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page

Order = Literal["linux", "firefox", "windows", "macos", "safari"]


class IMEError(Exception):
    """The helper could not do its work. A fault in the page is no error."""


class Fault(dict[str, Any]):
    """A member of the report's faults, which a failed assertion prints as one sentence."""

    def __repr__(self) -> str:
        source = self["source"]
        place = f" at {source['file']}:{source['line']}" if source else ""
        orders = f" ({', '.join(self['orders'])})" if self["orders"] else ""
        return (
            f"<{self['kind']} in {self['input']}: after {self['keys']}, {self['seen']}{orders}{place}. {self['fix']}>"
        )


def type_with_ime(locator: Locator, script: str, order: Order = "linux", catalog: str | Path | None = None) -> None:
    """Types a script such as "kanji{Space}{Enter}". Words of the catalog, a file, are offered as candidates."""
    page = locator.page
    _require_chromium(page, "type_with_ime")
    events = _run(["events", *_flags("order", order), *_flags("catalog", catalog), "--", script])
    start = locator.evaluate(events["start"])
    session = page.context.new_cdp_session(page)
    try:
        for step in (step for key in events["keys"] for step in key):
            if "script" in step:
                locator.evaluate(step["script"], start)
            else:
                session.send(step["method"], step["params"])
    finally:
        session.detach()


def audit_ime(page: Page, **options: object) -> dict[str, Any]:
    """Audits the page's address in a browser of its own, with this page's cookies, local storage and size.

    The options are those of `imesim audit`, as in input_language=["ja", "ko"] or steps=[{"press": "Control+k"}].
    Returns the report as `imesim audit --json` prints it.
    """
    _require_chromium(page, "audit_ime")
    if not page.url.startswith(("http:", "https:", "file:")):
        raise IMEError(f"audit_ime loads the page again, and cannot load {page.url}. Open it with page.goto().")
    size = page.viewport_size
    browser = page.context.browser.browser_type.executable_path if page.context.browser else ""
    with tempfile.TemporaryDirectory(prefix="imesim-") as folder:
        login = Path(folder, "login.json")
        page.context.storage_state(path=login)
        settings = {
            "storage_state": None if page.url.startswith("file:") else login,
            "viewport": size and f"{size['width']}x{size['height']}",
            **options,
        }
        flags = [flag for name, value in settings.items() for flag in _flags(name, value)]
        report = _run(["audit", "--json", *flags, "--", page.url], browser)
    report["faults"] = [Fault(fault) for fault in report["faults"]]
    return report


def _flags(name: str, value: object) -> list[str]:
    if isinstance(value, dict):
        return [flag for step, text in value.items() for flag in _flags(step, text)]
    if isinstance(value, (list, tuple)):
        return [flag for one in value for flag in _flags(name, one)]
    flag = "--" + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    return [f"{flag}={value}"]


def _require_chromium(page: Page, helper: str) -> None:
    if inspect.iscoroutinefunction(page.evaluate):
        raise IMEError(f"{helper} takes a page of Playwright's sync API, and this one is of the async API.")
    name = page.context.browser.browser_type.name if page.context.browser else "chromium"
    if name != "chromium":
        raise IMEError(
            f"{helper} can drive only Chromium, and this test runs in {name}. Skip it there: "
            "the key orders of Firefox and Safari are played in Chromium."
        )


def _run(arguments: list[str], browser: str = "") -> dict[str, Any]:
    """Runs imesim and returns the JSON that it prints.

    Status 1 is no error: it only says that the report has a fault. No timeout is set, since imesim has its own.
    The browser is Playwright's own, which imesim tries after those of the system.
    """
    path = os.pathsep.join(filter(None, [os.environ.get("PATH"), os.path.dirname(browser)]))
    environment = {**os.environ, "PATH": path}
    done = subprocess.run([PROGRAM, *arguments], capture_output=True, encoding="utf-8", env=environment, check=False)
    if done.returncode < 0:
        raise IMEError(f"imesim was ended by signal {-done.returncode}.")
    output: dict[str, Any] = json.loads(done.stdout or "{}")
    if done.returncode in (0, 1):
        return output
    causes = [field["error"] for field in output.get("fields", []) if field["error"]]
    raise IMEError("\n".join(causes or done.stderr.splitlines()[-1:]))
