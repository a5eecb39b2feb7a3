"""Search keys in Meilisearch, as filters. Its text search would split keys into words, and match only their starts.

Filters cannot be bound, so every value is written in hexadecimal: no text can then be syntax, and none is normalised.
"""

import json
import time
import urllib.request
from collections.abc import Iterable
from itertools import islice
from typing import Any


def call(index: str, path: str, body: object = None, method: str | None = None) -> Any:
    """`index` is an address such as http://127.0.0.1:7700/indexes/items. Add your Authorization header here."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(index + path, data, {"Content-Type": "application/json"}, method=method)
    with urllib.request.urlopen(request, timeout=60) as reply:
        return json.load(reply)


def finish(index: str, tasks: list[Any]) -> None:
    for task in tasks:
        while (state := call(index.split("/indexes/")[0], f"/tasks/{task['taskUid']}"))["finishedAt"] is None:
            time.sleep(0.2)
        if state["error"]:
            raise RuntimeError(state["error"]["message"])


def term(place: str, text: str) -> str:
    return place + text.encode("utf-16-be").hex()


def pairs(key: str) -> list[str]:
    return [term("in", key[at : at + 2]) for at in range(max(len(key) - 1, 1))]


def load(index: str, rows: Iterable[dict[str, Any]]) -> None:
    """`rows` are the lines of `imesim keys --json`. Among equal matches, earlier rows come first."""

    def document(item: int, row: dict[str, Any]) -> dict[str, Any]:
        terms = {term("is", key) for key in row["keys"] if len(key) <= 16}
        terms.update(term("start", key[:length]) for key in row["keys"] for length in (0, 1, 2))
        terms.update(part for key in row["keys"] for part in (*pairs(key), *(term("in", one) for one in (*key, ""))))
        return {"id": item, "name": row["name"], "reading": row["reading"], "terms": sorted(terms)}

    tasks = [call(index, "/settings", {"filterableAttributes": ["terms"], "searchableAttributes": ["id"]}, "PATCH")]
    documents = (document(item, row) for item, row in enumerate(rows))
    while batch := list(islice(documents, 50_000)):
        tasks.append(call(index, "/documents?primaryKey=id", batch))
    finish(index, tasks)


def search(index: str, keys: list[str], limit: int) -> list[dict[str, str]]:
    """Fewer than `limit` rows means that there are no more. Above 1,000, raise the index's maxTotalHits.

    A row that has each pair of a key's characters counts as having the key. The client drops the few that do not.
    """
    places = (
        [[term("is", key)] for key in keys],
        [[term("start", key[:2]), *pairs(key)] for key in keys],
        [pairs(key) for key in keys],
    )
    found: dict[int, dict[str, str]] = {}
    for choices in places:
        if keys and len(found) < limit:
            anyone = " OR ".join("(" + " AND ".join(f"terms = {one}" for one in terms) + ")" for terms in choices)
            query = {"filter": anyone, "limit": limit, "attributesToRetrieve": ["id", "name", "reading"]}
            for hit in call(index, "/search", query)["hits"]:
                found.setdefault(hit["id"], {"name": hit["name"], "reading": hit["reading"]})
    return list(found.values())[:limit]
