"""Times whole processes, and holds what was measured."""

import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / ".build"
IMESIM = str(BUILD / "release/imesim")
HARNESS = str(BUILD / "debug/harness-benchmark")
# For ten times the input. It leaves room for noise and for a logarithm, and none for a square.
MOST_GROWTH = 15


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mib: float
    output: bytes


@dataclass(frozen=True)
class Result:
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    peak_mib: float | None = None
    # How many times as fast as the last release, where that can do the same work.
    speedup: float | None = None
    has_fallen: bool = False


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"


def growth(work: str, small: Measurement, large: Measurement) -> Result:
    """`large` had ten times the input of `small`."""
    slowdown = large.seconds / small.seconds
    swelling = large.peak_mib / small.peak_mib
    ratio = f"{slowdown:.1f}× time, {swelling:.1f}× memory"
    has_fallen = max(slowdown, swelling) > MOST_GROWTH
    return Result(work, f"{large.seconds:.1f} s", "", ratio, large.peak_mib, has_fallen=has_fallen)


def fastest(runs: list[Measurement]) -> Measurement:
    """Other work on the machine only ever adds time, so the fastest run is the truest."""
    return min(runs, key=lambda run: run.seconds)


def measure(*command: str | Path, repeats: int = 3, stdin: bytes = b"") -> Measurement:
    """The fastest run. GNU time reports the peak, since a child forked from Python starts with Python's."""
    runs: list[Measurement] = []
    for _ in range(repeats):
        with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *command]
            done = subprocess.run(timed, input=stdin, stdout=output, stderr=subprocess.PIPE, check=False)
            seconds = time.perf_counter() - start
            if done.returncode:
                raise SystemExit(f"{command[0]} failed: {done.stderr.decode(errors='replace')}")
            output.seek(0)
            runs.append(Measurement(seconds, int(peak.read()) / 1024, output.read()))
    return fastest(runs)
