"""Search keys in PostgreSQL, with psycopg 3. A B-tree of suffixes serves one or two characters; pg_trgm would not."""

from collections.abc import Iterable
from typing import Any

import psycopg

# The "C" collation sorts by code point, which makes "starts with" a range.
SCHEMA = """
    create table items (id integer primary key, name text not null, reading text not null, keys text[] not null);
    create table suffixes (inside boolean not null, suffix text collate "C" not null, item integer not null);
"""

# A text's keys are at most 16 characters long.
INDEX = """
    insert into suffixes
    select distinct at > 1, substr(key, at, 16), id
    from items, unnest(keys) as key, generate_series(1, greatest(length(key), 1)) as at;
    create index on suffixes (inside, suffix, item);
"""

FIND = """
    select id, name, reading from items where id = any(array(
        select distinct item from unnest(%(keys)s::text[]) as key, lateral (
            select distinct item from suffixes
            where inside = %(inside)s and suffix between key and key || %(ending)s
            order by item limit %(limit)s
        ) as some_items
        order by item limit %(limit)s
    )) order by id
"""

# Whole keys, then starts, then the rest. No character sorts after U+10FFFF.
PLACES = ((False, ""), (False, "\U0010ffff"), (True, "\U0010ffff"))


def load(database: psycopg.Connection[Any], rows: Iterable[dict[str, Any]]) -> None:
    """`rows` are the lines of `imesim keys --json`. Among equal matches, earlier rows come first. Needs autocommit."""
    with database.transaction():
        database.execute(SCHEMA)
        with database.cursor().copy("copy items from stdin") as copy:
            for item, row in enumerate(rows):
                copy.write_row((item, row["name"], row["reading"], row["keys"]))
        database.execute(INDEX)
    # Until then, each entry in the index costs a look at the table.
    database.execute("vacuum analyze items, suffixes")


def search(database: psycopg.Connection[Any], keys: list[str], limit: int) -> list[dict[str, str]]:
    """Fewer than `limit` rows means that there are no more."""
    # The planner cannot see how narrow the ranges are, and would spend longer compiling the query than running it.
    database.execute("set jit = off")
    found: dict[int, dict[str, str]] = {}
    for inside, ending in PLACES:
        if len(found) < limit:
            bound = {"keys": keys, "inside": inside, "ending": ending, "limit": limit}
            for item, name, reading in database.execute(FIND, bound):
                found.setdefault(item, {"name": name, "reading": reading})
    return list(found.values())[:limit]
