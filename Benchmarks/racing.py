"""Runs the same work with this build and with the last release, in turns.

This comparison tells of a fall, since another program's speed beside ours differs from one machine to the next.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from measure import BUILD, IMESIM, Measurement, Result, fastest, measure, times

# Benchmarks/run builds it.
RELEASED = str(BUILD / "released/imesim")
# Two builds of one commit can differ by a tenth or more on a shared machine.
MOST_SLOWDOWN = 1.3
MOST_SWELLING = 1.5


@dataclass(frozen=True)
class Race:
    ours: Measurement
    released: Measurement

    @property
    def has_fallen(self) -> bool:
        is_slower = self.ours.seconds > self.released.seconds * MOST_SLOWDOWN
        return is_slower or self.ours.peak_mib > self.released.peak_mib * MOST_SWELLING

    def without(self, overhead: "Race") -> "Race":
        return Race(
            replace(self.ours, seconds=self.ours.seconds - overhead.ours.seconds),
            replace(self.released, seconds=self.released.seconds - overhead.released.seconds),
        )

    def result(self, work: str, ours: str, peer: str = "", ratio: float | None = None) -> Result:
        speedup = self.released.seconds / self.ours.seconds
        return Result(work, ours, peer, times(ratio) if ratio else "", self.ours.peak_mib, speedup, self.has_fallen)


def race(run: Callable[[str], Measurement], rounds: int, overhead: Race | None = None) -> Race:
    """`run` is given each program's path. What looks like a fall gets more rounds, in case it was noise."""
    best = Race(run(IMESIM), run(RELEASED))
    for finished in range(1, rounds * 3 + 1):
        outcome = best.without(overhead) if overhead else best
        if finished == rounds * 3 or (finished >= rounds and not outcome.has_fallen):
            break
        best = Race(fastest([best.ours, run(IMESIM)]), fastest([best.released, run(RELEASED)]))
    return outcome


def race_command(
    *arguments: str | Path, rounds: int = 5, threads: int | None = None, overhead: Race | None = None
) -> Race:
    setting = ("env", f"IMESIM_THREADS={threads}") if threads else ()
    return race(lambda program: measure(*setting, program, *arguments, repeats=1), rounds, overhead)
