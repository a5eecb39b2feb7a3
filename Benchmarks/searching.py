"""The matcher beside the fastest ways to get the same rows from SQLite, and the JavaScript one beside lunr."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import sqlite_keys

from inputs import Inputs
from measure import Measurement, Result, measure
from racing import Race, race, race_command

T = TypeVar("T")


def seconds_each(work: Callable[[T], object], items: Sequence[T]) -> float:
    """Over the fastest of three passes."""

    def one_pass() -> float:
        start = time.perf_counter()
        for item in items:
            work(item)
        return time.perf_counter() - start

    return min(one_pass() for _ in range(3)) / len(items)


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:,.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def plain_table(inputs: Inputs) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:")
    database.execute("create table plain (name, reading)")
    database.executemany("insert into plain values (?, ?)", inputs.rows)
    return database


def first_ten(inputs: Inputs, *lists: list[str]) -> Iterator[tuple[float, Race]]:
    """For each list, seconds a text on one core, as the peers have. It is repeated until loading is small beside it."""
    command = ("search", "--catalog", inputs.catalog(len(inputs.rows)), "--no-mecab")
    loading = race_command(*command, "あ", rounds=3, threads=1)
    for texts in lists:
        repeated = texts * (200_000 // len(texts))
        queries = inputs.lines("queries.txt", repeated)
        run = race_command(*command, "--queries", queries, "--json", rounds=3, threads=1, overhead=loading)
        yield run.ours.seconds / len(repeated), run


def search(inputs: Inputs) -> Iterator[Result]:
    texts, database = inputs.half_typed(10_000), plain_table(inputs)
    database.executescript(
        """create virtual table grams using fts5(name, reading, tokenize = 'trigram', content = 'plain');
        insert into grams(grams) values ('rebuild'); insert into grams(grams) values ('optimize');"""
    )
    sqlite_keys.load(database, inputs.keyed_rows())

    def fts5(text: str) -> list[tuple[str]]:
        phrase = '"' + text.replace('"', '""') + '"'
        return database.execute("select name from grams where grams match ? limit 10", (phrase,)).fetchall()

    answerable = [text for text in texts if fts5(text)]
    (some, some_run), (every, every_run) = first_ten(inputs, answerable, texts)
    work = f"First ten of {len(inputs.rows):,} rows"

    peer = seconds_each(fts5, answerable)
    share = f"the {len(answerable) / len(texts):.0%} of texts that FTS5 answers"
    yield some_run.result(f"{work}, {share}", duration(some), f"SQLite FTS5 {duration(peer)}", peer / some)

    peer = seconds_each(lambda keys: sqlite_keys.search(database, keys, 10), inputs.keys_of(texts))
    yield every_run.result(f"{work}, every text", duration(every), f"SQLite with keys {duration(peer)}", peer / every)


def browser(inputs: Inputs) -> Iterator[Result]:
    rows = [inputs.rows[index * len(inputs.rows) // 10_000] for index in range(10_000)]
    data = inputs.folder / "browser.json"
    data.write_text(json.dumps({"rows": rows, "texts": inputs.half_typed(3000, among=10_000)}))
    script = Path(__file__).with_name("browser.mjs")

    def search_in_node(program: str) -> Measurement:
        measure(program, "ship", "--out", inputs.folder / "web", repeats=1)
        run = measure("node", script, inputs.folder / "web/imesim.js", data, repeats=1)
        # The process holds the peers' indexes too, so its memory says nothing of ours.
        return replace(run, seconds=json.loads(run.output)[0]["mean"], peak_mib=0)

    def shown(figures: dict[str, float]) -> str:
        spread = f"{duration(figures['mean'])}, p99 {duration(figures['p99'])}"
        return f"{spread}, built in {duration(figures['build'])}, answers {figures['answered']:.0%}"

    run = race(search_in_node, rounds=2)
    ours, *peers = json.loads(run.ours.output)
    for peer in peers:
        work = "`createIndex`: first ten of 10,000 rows"
        yield run.result(work, shown(ours), f"{peer['name']} {shown(peer)}", peer["mean"] / ours["mean"])
