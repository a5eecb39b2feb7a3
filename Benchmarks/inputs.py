"""Seeded inputs, made from Debian's enamdict (EDRDG, CC BY-SA 3.0) in a scratch folder."""

import csv
import json
import random
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from measure import IMESIM, measure

ENAMDICT = Path("/usr/share/edict/enamdict")
TO_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F5)}


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.catalog = cache(self._catalog)
        self.corpus = cache(self._corpus)
        self.spelled = cache(self._spelled)

    @cached_property
    def rows(self) -> list[tuple[str, str]]:
        entries = (re.match(r"(\S+) (?:\[(\S+)\] )?/", line) for line in ENAMDICT.read_text("euc_jp").splitlines()[1:])
        return [(entry[1], (entry[2] or entry[1]).translate(TO_HIRAGANA)) for entry in entries if entry]

    def lines(self, name: str, lines: Iterable[str]) -> Path:
        path = self.folder / name
        path.write_text("".join(line + "\n" for line in lines), "utf-8")
        return path

    def _catalog(self, count: int) -> Path:
        """`count` rows, spread evenly over the dictionary."""
        path = self.folder / f"catalog-{count}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(("name", "reading"))
            writer.writerows(self.rows[index * len(self.rows) // count] for index in range(count))
        return path

    def _corpus(self, count: int) -> Path:
        """Field states of `count` searches in the 8,000-row catalog."""
        path = self.folder / f"corpus-{count}.jsonl"
        command = ("synth", "--catalog", str(self.catalog(8000)), "--count", str(count))
        path.write_bytes(measure(IMESIM, *command, repeats=1).output)
        return path

    def _spelled(self, rows: int) -> list[list[dict[str, str]]]:
        """The events of up to 60,000 names from a catalog of that size, typed without slips."""
        command = ("synth", "--catalog", str(self.catalog(rows)), "--count", str(min(rows, 60_000)), "--slip-rate", "0")
        return [json.loads(line)["events"] for line in measure(IMESIM, *command, repeats=1).output.splitlines()]

    def words(self) -> list[str]:
        """The letters of each name, without the keys that convert and commit."""
        spelled = self.spelled(len(self.rows))
        return ["".join(event["key"] for event in events if len(event["key"]) == 1) for events in spelled]

    def half_typed(self, count: int, among: int | None = None) -> list[str]:
        """One random state of each name: kana, pending letters, and committed kanji followed by kana."""
        chance, spelled = random.Random(1), self.spelled(among or len(self.rows))
        states = (chance.choice([event for event in events if len(event["key"]) == 1]) for events in spelled)
        return [state["before"] + state["marked"] for state in states][:count]

    def keyed_rows(self) -> Iterator[dict[str, Any]]:
        """Every row, with its search keys."""
        command = ("keys", "--catalog", self.catalog(len(self.rows)), "--no-mecab", "--json")
        return map(json.loads, measure(IMESIM, *command, repeats=1).output.splitlines())

    def keys_of(self, texts: list[str]) -> list[list[str]]:
        output = measure(IMESIM, "keys", "--queries", self.lines("keyed.txt", texts), "--json", repeats=1).output
        return [json.loads(line)["keys"] for line in output.splitlines()]
