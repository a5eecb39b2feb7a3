"""The programs that imesim is measured beside."""

import os
import pwd
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from reactivex import operators
from reactivex.testing import ReactiveTest, TestScheduler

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
