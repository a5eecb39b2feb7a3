"""Recall and query time of each backend in docs/recipes, before and after it is given search keys."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import meilisearch_keys
import postgresql_keys
import sqlite_keys

import servers
from inputs import Inputs
from measure import IMESIM, Result, measure
from searching import duration, plain_table

TEXTS = 200
# What `ime-aware` asks a backend for.
PAGE = 100
SCAN = """
    select name, reading from plain where instr(name, :text) or instr(reading, :text)
    order by case when :text in (name, reading) then 0 when 1 in (instr(name, :text), instr(reading, :text)) then 1
    else 2 end, rowid limit :limit
"""

Rows = Iterable[tuple[str, str]]


def trial(inputs: Inputs, search: Callable[[str, list[str]], Rows]) -> tuple[float, str]:
    """Mean seconds, and the figures in words. Recall is the share of the ime matcher's first ten rows in the page."""
    texts = inputs.half_typed(TEXTS)
    files = ("--catalog", inputs.catalog(len(inputs.rows)), "--queries", inputs.lines("some.txt", texts))
    answers = measure(IMESIM, "search", *files, "--no-mecab", "--json", repeats=1).output.splitlines()
    times, shares = [], []
    for text, keys, answer in zip(texts, inputs.keys_of(texts), answers, strict=True):
        start = time.perf_counter()
        found = set(search(text, keys))
        times.append(time.perf_counter() - start)
        if wanted := {(row["name"], row["reading"]) for row in json.loads(answer)["rows"]}:
            shares.append(len(wanted & found) / len(wanted))
    mean, median = sum(times) / len(times), sorted(times)[len(times) // 2]
    return mean, f"recall {sum(shares) / len(shares):.0%}, {duration(mean)} (median {duration(median)})"


def compare(inputs: Inputs, name: str, before: tuple[float, str], recipe: Any, database: object) -> Result:
    start = time.perf_counter()
    recipe.load(database, inputs.keyed_rows())
    work = f"{name} with keys: {len(inputs.rows):,} rows, loaded in {time.perf_counter() - start:.0f} s"
    after = trial(
        inputs, lambda _, keys: [(row["name"], row["reading"]) for row in recipe.search(database, keys, PAGE)]
    )
    return Result(work, after[1], f"Without: {before[1]}", f"{before[0] / after[0]:.1f}×")


def sqlite(inputs: Inputs) -> Iterator[Result]:
    database = plain_table(inputs)
    before = trial(inputs, lambda text, _: database.execute(SCAN, {"text": text, "limit": PAGE}))
    yield compare(inputs, "SQLite", before, sqlite_keys, database)


def postgresql(inputs: Inputs) -> Iterator[Result]:
    if not servers.POSTGRES:
        yield Result("PostgreSQL with keys", "PostgreSQL is not installed")
        return
    find = """select name, reading from plain where name like '%%' || %(text)s || '%%'
        or reading like '%%' || %(text)s || '%%' order by %(text)s in (name, reading) desc,
        starts_with(name, %(text)s) or starts_with(reading, %(text)s) desc, id limit %(limit)s"""
    with servers.postgresql() as database:
        database.execute("create extension pg_trgm; create table plain (id serial, name text, reading text)")
        with database.cursor().copy("copy plain (name, reading) from stdin") as copy:
            for row in inputs.rows:
                copy.write_row(row)
        database.execute("create index on plain using gin (name gin_trgm_ops, reading gin_trgm_ops); analyze plain")
        before = trial(inputs, lambda text, _: database.execute(find, {"text": text, "limit": PAGE}, prepare=False))
        yield compare(inputs, "PostgreSQL", before, postgresql_keys, database)


def meilisearch(inputs: Inputs) -> Iterator[Result]:
    if not servers.MEILISEARCH:
        yield Result("Meilisearch with keys", "Meilisearch is not installed")
        return
    with servers.meilisearch() as index:

        def plain_search(text: str, _: list[str]) -> Rows:
            hits = meilisearch_keys.call(index, "/search", {"q": text, "limit": PAGE})["hits"]
            return [(hit["name"], hit["reading"]) for hit in hits]

        documents = [{"id": item, "name": name, "reading": reading} for item, (name, reading) in enumerate(inputs.rows)]
        meilisearch_keys.finish(index, [meilisearch_keys.call(index, "/documents", documents)])
        before = trial(inputs, plain_search)
    with servers.meilisearch() as index:
        yield compare(inputs, "Meilisearch", before, meilisearch_keys, index)
