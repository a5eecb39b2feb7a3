"""Throwaway database servers, for the benchmarks and for the tests of the recipes."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

# Debian keeps PostgreSQL's server programs off the path.
POSTGRES = shutil.which("postgres") or max(map(str, Path("/usr/lib/postgresql").glob("*/bin/postgres")), default=None)
MEILISEARCH = shutil.which("meilisearch")


@contextmanager
def running(command: list[str], is_ready: Callable[[], object], **options: Any) -> Iterator[None]:
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **options) as server,
    ):
        try:
            deadline = time.monotonic() + 60
            while not is_ready():
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise SystemExit(f"{command[0]} did not start: {log.read()}")
                time.sleep(0.1)
            yield
        finally:
            server.send_signal(signal.SIGQUIT if command[0] == POSTGRES else signal.SIGKILL)


@contextmanager
def postgresql() -> Iterator[psycopg.Connection[Any]]:
    """With its default settings, but for fsync, on a socket in its own folder."""
    assert POSTGRES
    with tempfile.TemporaryDirectory() as folder:
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None  # PostgreSQL refuses root.
        if account:
            os.chown(folder, account.pw_uid, account.pw_gid)
        options: dict[str, Any] = {"cwd": folder, "user": account.pw_uid if account else None}
        initdb = [
            str(Path(POSTGRES).with_name("initdb")),
            "-N",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "-U",
            "imesim",
            "data",
        ]
        subprocess.run(initdb, check=True, capture_output=True, timeout=120, **options)
        command = [POSTGRES, "-F", "-D", "data", "-k", folder, "-h", ""]
        state = Path(folder, "data/postmaster.pid")
        with (
            running(command, lambda: state.exists() and "ready" in state.read_text(), **options),
            psycopg.connect(host=folder, user="imesim", dbname="postgres", autocommit=True) as connection,
        ):
            yield connection


@contextmanager
def meilisearch() -> Iterator[str]:
    """The address of an index that is still to be made."""
    assert MEILISEARCH
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def is_listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [MEILISEARCH, "--no-analytics", "--log-level", "ERROR", "--http-addr", f"127.0.0.1:{port}"]
    with tempfile.TemporaryDirectory() as folder, running(command, is_listening, cwd=folder):
        yield f"http://127.0.0.1:{port}/indexes/items"
