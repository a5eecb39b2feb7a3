"""Times the audit against one load of the page, and as the fields and the pages grow."""

import json
import statistics
from collections.abc import Iterator

from inputs import Inputs
from measure import IMESIM, Measurement, Result, measure
from pages import browser_path, measure_tree, site

PLAIN = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'


def audited(fields: int, *arguments: str) -> Measurement:
    run = measure_tree(IMESIM, "audit", "--json", *arguments)
    if sum("key-acts" in field["passed"] for field in json.loads(run.output)["fields"]) != fields:
        raise SystemExit("the audit did not try every field, so its time means nothing")
    return run


def growth(work: str, small: Measurement, large: Measurement) -> Result:
    time, memory = large.seconds / small.seconds, large.peak_mib / small.peak_mib
    ratio = f"{time:.1f}× time, {memory:.1f}× memory"
    return Result(work, f"{large.seconds:.1f} s", "", ratio, "at most 12×", large.peak_mib, max(time, memory) <= 12)


def audit(inputs: Inputs) -> Iterator[Result]:
    catalog = inputs.catalog(8000)
    with site(catalog) as url:
        flags = ("--no-sandbox", "--disable-background-networking", "--dump-dom")
        load = measure(browser_path(), *flags, url, repeats=5).seconds
        runs = [audited(1, url, "--catalog", str(catalog)) for _ in range(3)]
    seconds, peak = statistics.median(run.seconds for run in runs), max(run.peak_mib for run in runs)
    ratio = seconds / load
    peer = f"starting Chromium and loading the page {load:.2f} s"
    target = "at most 30× (goal 10×)"
    yield Result("Audit a search box", f"{seconds:.1f} s", peer, f"{ratio:.0f}× as long", target, peak, ratio <= 30)

    def plain_page(name: str, fields: int) -> str:
        return str(inputs.lines(f"{name}.html", [PLAIN, *(f'<input name="f{number}">' for number in range(fields))]))

    yield growth("Audit: ten fields against one", audited(1, plain_page("one", 1)), audited(10, plain_page("ten", 10)))
    pages = [plain_page(f"page{number}", 1) for number in range(30)]
    yield growth("Audit: 30 pages against 3", audited(3, *pages[:3]), audited(30, *pages))
