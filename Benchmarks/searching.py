"""The matcher beside the fastest ways to get the same rows from SQLite, and the JavaScript one beside lunr."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import sqlite_keys

from inputs import Inputs
from measure import IMESIM, Measurement, Result, against, measure

T = TypeVar("T")

SCAN = """
    select name, reading from plain where instr(name, :text) or instr(reading, :text)
    order by case when :text in (name, reading) then 0 when 1 in (instr(name, :text), instr(reading, :text)) then 1
    else 2 end, rowid limit :limit
"""


def seconds_each(work: Callable[[T], object], items: Sequence[T]) -> float:
    start = time.perf_counter()
    for item in items:
        work(item)
    return (time.perf_counter() - start) / len(items)


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:,.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def plain_table(inputs: Inputs) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:")
    database.execute("create table plain (name, reading)")
    database.executemany("insert into plain values (?, ?)", inputs.rows)
    return database


def first_ten(inputs: Inputs, texts: list[str]) -> tuple[float, Measurement]:
    """Seconds a text on one core, as the peers have. The texts are repeated until loading is small beside them."""
    command = ("env", "IMESIM_THREADS=1", IMESIM, "search", "--catalog", inputs.catalog(len(inputs.rows)), "--no-mecab")
    repeated = texts * (100_000 // len(texts))
    run = measure(*command, "--queries", inputs.lines("queries.txt", repeated), "--json")
    return (run.seconds - measure(*command, "あ").seconds) / len(repeated), run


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
    every, some = first_ten(inputs, texts), first_ten(inputs, answerable)
    keyed = seconds_each(lambda keys: sqlite_keys.search(database, keys, 10), inputs.keys_of(texts))
    scan = seconds_each(lambda text: database.execute(SCAN, {"text": text, "limit": 10}).fetchall(), texts[:40])
    work = f"First ten of {len(inputs.rows):,} rows"
    comparisons = [
        (
            f"{work}, the {len(answerable) / len(texts):.0%} of texts that FTS5 answers",
            some,
            "SQLite FTS5",
            seconds_each(fts5, answerable),
        ),
        (f"{work}, every text", every, "SQLite with keys", keyed),
    ]
    for title, (ours, run), name, peer in sorted(comparisons, key=lambda each: each[3] / each[1][0]):
        yield against(title, duration(ours), f"{name} {duration(peer)}", peer / ours, 1, 10, run)
    ours = every[0]
    shown = (duration(ours), f"SQLite scan {duration(scan)}", f"{scan / ours:,.0f}×")
    yield Result(f"{work}, every text", *shown, "100×", holds=scan / ours >= 100)


def browser(inputs: Inputs) -> Iterator[Result]:
    rows = [inputs.rows[index * len(inputs.rows) // 10_000] for index in range(10_000)]
    data = inputs.folder / "browser.json"
    data.write_text(json.dumps({"rows": rows, "texts": inputs.half_typed(3000, among=10_000)}))
    measure(IMESIM, "ship", "--out", inputs.folder / "web", repeats=1)
    script = Path(__file__).with_name("browser.mjs")
    ours, *peers = json.loads(measure("node", script, inputs.folder / "web/imesim.js", data, repeats=1).output)

    def shown(figures: dict[str, float]) -> str:
        times = f"{duration(figures['mean'])}, p99 {duration(figures['p99'])}, built in {duration(figures['build'])}"
        return f"{times}, answers {figures['answered']:.0%}"

    for peer in peers:
        figures = (shown(ours), f"{peer['name']} {shown(peer)}", f"{peer['mean'] / ours['mean']:.1f}×")
        yield Result("`createIndex`: first ten of 10,000 rows", *figures, "p99 under 2 ms", holds=ours["p99"] < 2e-3)
