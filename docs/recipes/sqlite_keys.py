"""Search keys in SQLite. Every suffix of every key is indexed, so "contains" is a range scan, at any length."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

SCHEMA = """
    create table items (id integer primary key, name text not null, reading text not null);
    create table suffixes (
        inside integer not null, suffix text not null, item integer not null references items,
        primary key (inside, suffix, item)
    ) without rowid;
"""

FIND = """
    select id, name, reading from items where id in (
        select distinct item from json_each(:keys)
        cross join suffixes on inside = :inside and suffix between value and value || :ending
        order by item limit :limit
    ) order by id
"""

# A text's keys are never longer.
LONGEST_KEY = 16
# Whole keys, then starts, then the rest. No character sorts after U+10FFFF.
PLACES = ((0, ""), (0, "\U0010ffff"), (1, "\U0010ffff"))


def load(database: sqlite3.Connection, rows: Iterable[dict[str, Any]]) -> None:
    """`rows` are the lines of `imesim keys --json`. Among equal matches, earlier rows come first."""
    database.executescript(SCHEMA)
    with database:
        for item, row in enumerate(rows):
            database.execute("insert into items values (?, ?, ?)", (item, row["name"], row["reading"]))
            suffixes = {
                (at > 0, key[at : at + LONGEST_KEY], item) for key in row["keys"] for at in range(len(key) or 1)
            }
            database.executemany("insert into suffixes values (?, ?, ?)", suffixes)


def search(database: sqlite3.Connection, keys: list[str], limit: int) -> list[dict[str, str]]:
    """Fewer than `limit` rows means that there are no more."""
    found: dict[int, dict[str, str]] = {}
    for inside, ending in PLACES:
        if len(found) < limit:
            bound = {"keys": json.dumps(keys), "inside": inside, "ending": ending, "limit": limit}
            for item, name, reading in database.execute(FIND, bound):
                found.setdefault(item, {"name": name, "reading": reading})
    return list(found.values())[:limit]
