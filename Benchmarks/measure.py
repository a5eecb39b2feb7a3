"""Times whole processes, and holds what was measured."""

import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

IMESIM = str(Path(__file__).resolve().parent.parent / ".build/release/imesim")
HARNESS = str(Path(__file__).resolve().parent.parent / ".build/debug/harness-benchmark")
MEMORY_LIMIT_MIB = 1024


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
    target: str = ""
    peak_mib: float | None = None
    holds: bool = True


def against(work: str, ours: str, peer: str, ratio: float, least: int, goal: int, run: Measurement) -> Result:
    shown = f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"
    holds = ratio >= least and run.peak_mib < MEMORY_LIMIT_MIB
    return Result(work, ours, peer, shown, f"{least:,}× (goal {goal:,}×)", run.peak_mib, holds)


def measure(*command: str | Path, repeats: int = 3, stdin: bytes = b"") -> Measurement:
    """The median run. GNU time reports the peak, since a child forked from Python starts with Python's."""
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
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
