"""Times the audit against one load of the page, and as the fields and the pages grow."""

import json
from collections.abc import Iterator

from inputs import Inputs
from measure import IMESIM, Measurement, Result, fastest, growth, measure
from pages import browser_path, measure_tree, site

PLAIN = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
# Both sides are mostly Chromium's work, so this ratio holds from one machine to the next.
MOST_LOADS = 30


def audited(fields: int, *arguments: str) -> Measurement:
    run = measure_tree(IMESIM, "audit", "--json", *arguments)
    if sum("key-acts" in field["passed"] for field in json.loads(run.output)["fields"]) != fields:
        raise SystemExit("the audit did not try every field, so its time means nothing")
    return run


def audit(inputs: Inputs) -> Iterator[Result]:
    catalog = inputs.catalog(8000)
    with site(catalog) as url:
        flags = ("--no-sandbox", "--disable-background-networking", "--dump-dom")
        load = measure(browser_path(), *flags, url, repeats=5).seconds
        run = fastest([audited(1, url, "--catalog", str(catalog)) for _ in range(3)])
    loads = run.seconds / load
    peer = f"starting Chromium and loading the page {load:.2f} s"
    figures = (f"{run.seconds:.1f} s", peer, f"{loads:.0f}× as long")
    yield Result("Audit a search box", *figures, run.peak_mib, has_fallen=loads > MOST_LOADS)

    def plain_page(name: str, fields: int) -> str:
        return str(inputs.lines(f"{name}.html", [PLAIN, *(f'<input name="f{number}">' for number in range(fields))]))

    yield growth("Audit: ten fields against one", audited(1, plain_page("one", 1)), audited(10, plain_page("ten", 10)))
    pages = [plain_page(f"page{number}", 1) for number in range(30)]
    yield growth("Audit: 30 pages against 3", audited(3, *pages[:3]), audited(30, *pages))
