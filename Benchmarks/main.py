"""Measures the release binary beside its peers, and prints a Markdown table. Exits 1 if something has got slower."""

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
from measure import HARNESS, IMESIM, Result, growth, measure, times
from pages import page
from racing import race_command
from searching import browser, search

# A tenth of its usual speed. It falls this far only if the harness has begun to wait in real time.
LEAST_HARNESS_SPEED = 300


def sweeping(inputs: Inputs, traces: int) -> tuple[str | Path, ...]:
    files = ("--corpus", inputs.corpus(traces), "--catalog", inputs.catalog(8000))
    return ("sweep", *files, "--policy", "debounce:0..1000/10", "--json")


def loading(inputs: Inputs, rows: int) -> tuple[str | Path, ...]:
    return ("search", "--catalog", inputs.catalog(rows), "--no-mecab", "あ")


def sweep(inputs: Inputs) -> Iterator[Result]:
    # In a synthetic trace every key is an edit, apart from the arrow that ends a toggle.
    traces = [
        [(event["t"], event["before"] + event["marked"]) for event in json.loads(line)["events"]]
        for line in inputs.corpus(10_000).read_bytes().splitlines()
    ]
    run = race_command(*sweeping(inputs, 10_000), rounds=9)
    ours = len(json.loads(run.ours.output)["runs"]) * sum(map(len, traces)) / run.ours.seconds
    peer = max(peers.reactivex_edits_a_second(traces[:400], list(range(0, 1001, 100))) for _ in range(3))
    work = "Sweep: 101 delays, 10,000 traces, 8,000 rows"
    yield run.result(work, f"{ours:,.0f} edits/s", f"reactivex {peer:,.0f} edits/s", ours / peer)


def load(inputs: Inputs) -> Iterator[Result]:
    count = len(inputs.rows)
    run = race_command(*loading(inputs, count))
    peer = measure("sqlite3", stdin=peers.sqlite_load_script(inputs.catalog(count))).seconds
    ours = run.ours.seconds
    yield run.result(f"Load and index {count:,} rows", f"{ours:.2f} s", f"SQLite FTS5 {peer:.2f} s", peer / ours)


def compose(inputs: Inputs) -> Iterator[Result]:
    words = inputs.words()
    scripts = inputs.lines("scripts.txt", (word + "{Enter}" for word in words))
    run = race_command("compose", "--scripts", scripts, "--json")
    ours = run.ours.output.count(b'"key"') / run.ours.seconds
    # Mozc also predicts at every key and pays for a pipe, so its figure is context and gets no ratio.
    peer = peers.mozc_keys_a_second(words[:500])
    yield run.result(f"Compose {len(words):,} words", f"{ours:,.0f} keys/s", f"Mozc {peer:,.0f} keys/s")


def harness(inputs: Inputs) -> Iterator[Result]:
    corpus = inputs.corpus(1000)
    traces = [json.loads(line)["events"] for line in corpus.read_bytes().splitlines()]
    typing = sum(events[-1]["t"] - events[0]["t"] for events in traces) / 1000
    run = measure(HARNESS, corpus)
    if int(run.output) < 0.9 * len(traces):
        raise SystemExit(f"the harness's model reached only {int(run.output)} targets, so its time means nothing")
    work = "Type 1,000 traces into a view model, debug build"
    speed = typing / run.seconds
    figures = (f"{run.seconds:.2f} s", f"the typing {typing:,.0f} s", times(speed))
    yield Result(work, *figures, run.peak_mib, has_fallen=speed < LEAST_HARNESS_SPEED)


def start(_: Inputs) -> Iterator[Result]:
    run = race_command("bench", rounds=15)
    yield run.result("Bare `bench`", f"{run.ours.seconds:.2f} s")


def scaling(inputs: Inputs) -> Iterator[Result]:
    rows = len(inputs.rows)
    for work, small, large in (
        ("Sweep: 100,000 traces against 10,000", sweeping(inputs, 10_000), sweeping(inputs, 100_000)),
        (f"Load: {rows:,} rows against a tenth", loading(inputs, rows // 10), loading(inputs, rows)),
    ):
        yield growth(work, measure(IMESIM, *small), measure(IMESIM, *large))


BENCHMARKS: dict[str, Callable[[Inputs], Iterator[Result]]] = {
    benchmark.__name__: benchmark
    for benchmark in (sweep, search, browser, load, compose, page, audit, harness, start, scaling)
}
# Each takes minutes, so they run only when named.
RECIPES = {recipe.__name__: recipe for recipe in (recipes.sqlite, recipes.postgresql, recipes.meilisearch)}


def main(names: list[str]) -> int:
    known = BENCHMARKS | RECIPES | {"guessing": guessing}
    if unknown := [name for name in names if name not in known]:
        raise SystemExit(f"no benchmark {unknown[0]}; choose from {', '.join(known)}")
    if not ENAMDICT.exists() or not all(map(shutil.which, ("sqlite3", "mozc_emacs_helper", "/usr/bin/time", "node"))):
        raise SystemExit("first: apt-get install enamdict sqlite3 emacs-mozc-bin mozc-server time nodejs libjs-lunr")
    print("| Work | imesim | Peer | Ratio | Against the last release | Peak memory |\n|---|---|---|---|---|---|")
    fallen: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(Path(folder))
        for result in (result for name in names or BENCHMARKS for result in known[name](inputs)):
            speedup = f"{result.speedup:.2f}×" if result.speedup else ""
            memory = f"{result.peak_mib:,.0f} MiB" if result.peak_mib else ""
            cells = (result.work, result.ours, result.peer, result.ratio, speedup, memory)
            print(f"| {' | '.join(cells)} |", flush=True)
            if result.has_fallen:
                fallen.append(result.work)
    for work in dict.fromkeys(fallen):
        print(f"Too slow, or too much memory: {work}", file=sys.stderr)
    return 1 if fallen else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
