"""Measures the release binary beside its peers, and prints a Markdown table. Exits 1 if a target is missed."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import peers
import recipes
from audits import audit
from guessing import guessing
from inputs import ENAMDICT, Inputs
from measure import HARNESS, IMESIM, MEMORY_LIMIT_MIB, Measurement, Result, against, measure
from pages import page
from searching import browser, search


def run_sweep(inputs: Inputs, traces: int, repeats: int = 3) -> Measurement:
    files = ("--corpus", inputs.corpus(traces), "--catalog", inputs.catalog(8000))
    return measure(IMESIM, "sweep", *files, "--policy", "debounce:0..1000/10", "--json", repeats=repeats)


def run_load(inputs: Inputs, rows: int) -> Measurement:
    return measure(IMESIM, "search", "--catalog", inputs.catalog(rows), "--no-mecab", "あ", repeats=5)


def sweep(inputs: Inputs) -> Iterator[Result]:
    # In a synthetic trace every key is an edit, apart from the arrow that ends a toggle.
    traces = [
        [(event["t"], event["before"] + event["marked"]) for event in json.loads(line)["events"]]
        for line in inputs.corpus(10_000).read_bytes().splitlines()
    ]
    run = run_sweep(inputs, 10_000)
    ours = len(json.loads(run.output)["runs"]) * sum(map(len, traces)) / run.seconds
    peer = peers.reactivex_edits_a_second(traces[:400], list(range(0, 1001, 100)))
    work = "Sweep: 101 delays, 10,000 traces, 8,000 rows"
    yield against(work, f"{ours:,.0f} edits/s", f"reactivex {peer:,.0f} edits/s", ours / peer, 400, 1000, run)


def load(inputs: Inputs) -> Iterator[Result]:
    count = len(inputs.rows)
    run, peer = run_load(inputs, count), measure("sqlite3", stdin=peers.sqlite_load_script(inputs.catalog(count)))
    work, ratio = f"Load and index {count:,} rows", peer.seconds / run.seconds
    yield against(work, f"{run.seconds:.2f} s", f"SQLite FTS5 {peer.seconds:.2f} s", ratio, 1, 4, run)


def compose(inputs: Inputs) -> Iterator[Result]:
    words = inputs.words()
    scripts = inputs.lines("scripts.txt", (word + "{Enter}" for word in words))
    run = measure(IMESIM, "compose", "--scripts", scripts, "--json")
    ours, peer = run.output.count(b'"key"') / run.seconds, peers.mozc_keys_a_second(words[:500])
    work = f"Compose {len(words):,} words"
    # Mozc also predicts at every key and pays for a pipe, so its figure is context and no peer's.
    yield Result(work, f"{ours:,.0f} keys/s", f"Mozc {peer:,.0f} keys/s", "", "for context", run.peak_mib)


def harness(inputs: Inputs) -> Iterator[Result]:
    corpus = inputs.corpus(1000)
    traces = [json.loads(line)["events"] for line in corpus.read_bytes().splitlines()]
    typing = sum(events[-1]["t"] - events[0]["t"] for events in traces) / 1000
    run = measure(HARNESS, corpus)
    if int(run.output) < 0.9 * len(traces):
        raise SystemExit(f"the harness's model reached only {int(run.output)} targets, so its time means nothing")
    work, least = "Type 1,000 traces into a view model, debug build", round(typing / 5)
    ratio = typing / run.seconds
    ours, peer, target = f"{run.seconds:.2f} s", f"the typing {typing:,.0f} s", f"{least:,}× (5 s)"
    yield Result(work, ours, peer, f"{ratio:,.0f}×", target, run.peak_mib, ratio >= least)


def start(_: Inputs) -> Iterator[Result]:
    run = measure(IMESIM, "bench", repeats=9)
    yield Result("Bare `bench`", f"{run.seconds:.2f} s", "", "", "0.33 s", run.peak_mib, run.seconds <= 1 / 3)


def scaling(inputs: Inputs) -> Iterator[Result]:
    rows = len(inputs.rows)
    for work, small, large in (
        ("Sweep: 100,000 traces against 10,000", run_sweep(inputs, 10_000), run_sweep(inputs, 100_000)),
        (f"Load: {rows:,} rows against a tenth", run_load(inputs, rows // 10), run_load(inputs, rows)),
    ):
        time, memory = large.seconds / small.seconds, large.peak_mib / small.peak_mib
        holds = max(time, memory) <= 12 and large.peak_mib < MEMORY_LIMIT_MIB
        ratio = f"{time:.1f}× time, {memory:.1f}× memory"
        yield Result(work, f"{large.seconds:.2f} s", "", ratio, "at most 12×", large.peak_mib, holds)


BENCHMARKS: dict[str, Callable[[Inputs], Iterator[Result]]] = {
    benchmark.__name__: benchmark
    for benchmark in (sweep, search, browser, load, compose, page, audit, harness, start, scaling)
}
# Each takes minutes and has no target, so they run only when named.
RECIPES = {recipe.__name__: recipe for recipe in (recipes.sqlite, recipes.postgresql, recipes.meilisearch)}


def main(names: list[str]) -> int:
    known = BENCHMARKS | RECIPES | {"guessing": guessing}
    if unknown := [name for name in names if name not in known]:
        raise SystemExit(f"no benchmark {unknown[0]}; choose from {', '.join(known)}")
    if not ENAMDICT.exists() or not all(map(shutil.which, ("sqlite3", "mozc_emacs_helper", "/usr/bin/time", "node"))):
        raise SystemExit("first: apt-get install enamdict sqlite3 emacs-mozc-bin mozc-server time nodejs libjs-lunr")
    print("| Work | imesim | Peer | Ratio | Target | Peak memory |\n|---|---|---|---|---|---|", flush=True)
    all_hold = True
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(Path(folder))
        for result in (result for name in names or BENCHMARKS for result in known[name](inputs)):
            memory = f"{result.peak_mib:,.0f} MiB" if result.peak_mib else ""
            target = result.target + ("" if result.holds else ": MISSED")
            print(
                f"| {' | '.join((result.work, result.ours, result.peer, result.ratio, target, memory))} |", flush=True
            )
            all_hold &= result.holds
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
