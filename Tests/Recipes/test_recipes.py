"""Runs docs/recipes against real servers, with the debug binary. Start it with Tests/Recipes/run."""

import csv
import json
import os
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from functools import cache
from pathlib import Path

import meilisearch_keys
import postgresql_keys
import sqlite_keys

import servers

ROOT = Path(__file__).resolve().parents[2]
IN_CI = "CI" in os.environ
ODD_NAMES = [
    "100%_果汁",
    "O'Neil\\",
    'a"b) OR (c',
    "𠮷野家",
    "髙島屋",
    "・",
    "あいうえおかきくけこさしすせそたちつてと",
]
ODD_TEXTS = ["%", "_", "'", "\\", '"b) OR', "吉野", "高しま", "　", "", "tokyo", "東京えｋ", "えき　しん", *ODD_NAMES]


def imesim(*arguments):
    done = subprocess.run([ROOT / ".build/debug/imesim", *arguments], capture_output=True, check=True, timeout=120)
    return [json.loads(line) for line in done.stdout.splitlines()]


@cache
def samples():
    """The rows with their keys; and for each text, its keys and the names that the ime matcher finds."""
    with (ROOT / "Corpora/default/catalog.csv").open(encoding="utf-8") as file:
        rows = [{"name": row["name"], "reading": row["reading"]} for row in csv.DictReader(file)]
    traces = imesim("synth", "--count", "12")
    texts = {event["before"] + event["marked"] for trace in traces for event in trace["events"]}
    with tempfile.TemporaryDirectory() as folder:
        catalog, queries = Path(folder, "rows.json"), Path(folder, "texts.txt")
        catalog.write_text(json.dumps(rows + [{"name": name, "reading": ""} for name in ODD_NAMES]))
        queries.write_text("".join(text + "\n" for text in ODD_TEXTS + sorted(texts)), "utf-8")
        options = ("--catalog", catalog, "--no-mecab", "--json")
        found = imesim("search", *options, "--queries", queries, "--limit", "0")
        asked = imesim("keys", "--queries", queries, "--json")
        names = [{row["name"] for row in answer["rows"]} for answer in found]
        return imesim("keys", *options), list(zip(asked, names, strict=True))


def by_the_rule(rows, keys):
    """Whole keys, then starts, then the rest, looking at every row."""
    tests = (str.__eq__, str.startswith, str.__contains__)
    places = [[row for row in rows if any(test(own, key) for own in row["keys"] for key in keys)] for test in tests]
    return list(dict.fromkeys(row["name"] for place in places for row in place))


class Recipes(unittest.TestCase):
    def check(self, recipe, database, is_exact=True):
        rows, searches = samples()
        recipe.load(database, rows)
        for asked, matches in searches:
            with self.subTest(asked["query"]):
                names = [row["name"] for row in recipe.search(database, asked["keys"], 1000)]
                expected = by_the_rule(rows, asked["keys"])
                self.assertLessEqual(matches, set(names))
                self.assertLessEqual(len(set(names)), len(expected) + (0 if is_exact else 3))
                if len(asked["query"]) <= (15 if is_exact else 1):
                    self.assertEqual(list(dict.fromkeys(names)), expected)
                self.assertEqual([row["name"] for row in recipe.search(database, asked["keys"], 3)], names[:3])
        self.assertGreater(sum(bool(matches) for _, matches in searches), 80)

    def test_sqlite(self):
        with closing(sqlite3.connect(":memory:")) as database:
            self.check(sqlite_keys, database)
            bound = {"keys": '["か"]', "inside": 1, "ending": "", "limit": 1}
            plan = str(database.execute("explain query plan " + sqlite_keys.FIND, bound).fetchall())
            self.assertIn("SEARCH suffixes USING PRIMARY KEY (inside=? AND suffix>? AND suffix<?)", plan)

    @unittest.skipUnless(IN_CI or servers.POSTGRES, "needs PostgreSQL")
    def test_postgresql(self):
        with servers.postgresql() as database:
            self.check(postgresql_keys, database)
            bound = {"keys": ["か"], "inside": True, "ending": "", "limit": 1}
            plan = str(database.execute("explain " + postgresql_keys.FIND, bound).fetchall())
            self.assertRegex(plan, r"Index Cond: .*suffix >=")

    @unittest.skipUnless(IN_CI or servers.MEILISEARCH, "needs Meilisearch")
    def test_meilisearch(self):
        with servers.meilisearch() as index:
            self.check(meilisearch_keys, index, is_exact=False)
