"""Serves the current folder and two searches of its keys.jsonl on loopback, and prints its address."""

import json
import re
import sqlite3
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import parse_qsl, urlsplit

BY_NAME = r"select name, reading from stations where name like '%' || :pattern || '%' escape '\' limit 10"

# Whole keys first, then starts, then the rest.
BY_KEYS = r"""
    select name, reading from stations, station_keys, json_each(:patterns) as asked
    where station = stations.rowid and station_keys.key like '%' || asked.value || '%' escape '\'
    group by station
    order by max(station_keys.key like asked.value escape '\') desc,
        max(station_keys.key like asked.value || '%' escape '\') desc, station
    limit :limit
"""

database, lock = sqlite3.connect(":memory:", check_same_thread=False), Lock()


def load(path: Path) -> None:
    database.executescript("create table stations (name, reading); create table station_keys (station, key);")
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        station = database.execute("insert into stations values (:name, :reading)", row).lastrowid
        database.executemany("insert into station_keys values (?, ?)", [(station, key) for key in row["keys"]])


def literal(text: str) -> str:
    """So that a typed % or _ is no wildcard."""
    return re.sub(r"[\\%_]", r"\\\g<0>", text)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        url = urlsplit(self.path)
        asked = dict(parse_qsl(url.query))
        if url.path == "/like":
            self.answer(BY_NAME, {"pattern": literal(asked.get("q", ""))})
        elif url.path == "/keyed":
            patterns = [literal(key) for key in asked.get("keys", "").split(" ")]
            self.answer(BY_KEYS, {"patterns": json.dumps(patterns), "limit": int(asked.get("limit", 10))})
        else:
            super().do_GET()

    def answer(self, query: str, values: dict[str, Any]) -> None:
        with lock:
            rows = [{"name": name, "reading": reading} for name, reading in database.execute(query, values)]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(rows).encode())


if __name__ == "__main__":
    load(Path("keys.jsonl"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
