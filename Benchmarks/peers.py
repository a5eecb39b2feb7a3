"""The programs that imesim is measured beside."""

import http.client
import json
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reactivex import operators
from reactivex.testing import ReactiveTest, TestScheduler

from measure import measure

Edits = list[tuple[float, str]]


def reactivex_edits_a_second(traces: list[Edits], delays: list[int]) -> float:
    """Only the debounce is timed: no reading, searching or metrics."""
    start = time.perf_counter()
    for delay in delays:
        for edits in traces:
            scheduler = TestScheduler()
            sent: list[str] = []
            source = scheduler.create_hot_observable([ReactiveTest.on_next(int(at) + 1, text) for at, text in edits])
            source.pipe(operators.debounce(delay, scheduler)).subscribe(sent.append)
            scheduler.advance_to(edits[-1][0] + delay + 2)
            if sent[-1] != edits[-1][1]:
                raise SystemExit("reactivex did not send the last text")
    return len(delays) * sum(map(len, traces)) / (time.perf_counter() - start)


def sqlite_load_script(catalog: Path) -> bytes:
    return f""".import --csv "{catalog}" rows
        create virtual table grams using fts5(name, reading, tokenize = 'trigram', content = 'rows');
        insert into grams(grams) values ('rebuild');""".encode()


def sqlite_seconds_a_query(catalog: Path, texts: list[str]) -> float:
    """An `instr` scan in memory, ordered exact, prefix, substring. It does not expand pending letters."""
    queries = "".join(
        f"""select name from rows where instr(name, {text}) or instr(reading, {text})
            order by case when name = {text} or reading = {text} then 0
            when instr(name, {text}) = 1 or instr(reading, {text}) = 1 then 1 else 2 end, rowid limit 10;\n"""
        for text in ("'" + text.replace("'", "''") + "'" for text in texts)
    )
    load = f'.import --csv "{catalog}" rows\n'
    loading = measure("sqlite3", stdin=load.encode()).seconds
    return (measure("sqlite3", stdin=(load + queries).encode(), repeats=1).seconds - loading) / len(texts)


def mozc_keys_a_second(words: list[str]) -> float:
    """Key by key through the helper's pipe, on a throwaway profile. Its replies are read but not parsed."""
    with tempfile.TemporaryDirectory() as home:
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None  # Mozc refuses root.
        Path(home, ".config").mkdir()
        if account:
            for path in (home, f"{home}/.config"):
                os.chown(path, account.pw_uid, account.pw_gid)
        with subprocess.Popen(
            ["mozc_emacs_helper"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env={"HOME": home, "PATH": "/usr/bin:/bin"},
            user=account.pw_uid if account else None,
            start_new_session=True,
        ) as helper:
            assert helper.stdin and helper.stdout
            requests, replies = helper.stdin, open(helper.stdout.fileno(), "rb", closefd=False)  # noqa: SIM115

            def ask(command: str) -> None:
                requests.write(f"(0 {command})\n".encode())
                if b"(output" not in replies.readline():
                    raise SystemExit(f"Mozc did not answer {command}")

            try:
                replies.readline()
                ask("CreateSession")
                ask("SendKey 1 escape")
                keys = [key for word in words for key in (*map(ord, word), "enter")]
                start = time.perf_counter()
                for key in keys:
                    ask(f"SendKey 1 {key}")
                return len(keys) / (time.perf_counter() - start)
            finally:
                os.killpg(helper.pid, signal.SIGKILL)


@contextmanager
def meilisearch() -> Iterator[http.client.HTTPConnection]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["meilisearch", "--no-analytics", "--http-addr", f"127.0.0.1:{port}"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            for _ in range(100):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield http.client.HTTPConnection("127.0.0.1", port)
        finally:
            server.kill()


def meilisearch_seconds_a_query(rows: list[tuple[str, str]], texts: list[str]) -> float | None:
    """Over HTTP on loopback, with its default settings. None if it is not installed."""
    if not shutil.which("meilisearch"):
        return None
    with meilisearch() as connection:

        def call(path: str, body: object = None) -> Any:
            data = None if body is None else json.dumps(body, ensure_ascii=False).encode()
            connection.request("POST" if data else "GET", path, data, {"Content-Type": "application/json"})
            return json.load(connection.getresponse())

        documents = [{"id": index, "name": name, "reading": reading} for index, (name, reading) in enumerate(rows)]
        task = call("/indexes/names/documents", documents)["taskUid"]
        while (status := call(f"/tasks/{task}")["status"]) in ("enqueued", "processing"):
            time.sleep(0.5)
        if status != "succeeded":
            raise SystemExit(f"Meilisearch's indexing {status}")
        start = time.perf_counter()
        for text in texts:
            call("/indexes/names/search", {"q": text, "limit": 10})
        return (time.perf_counter() - start) / len(texts)
