"""What guessed readings find, and what they cost. It needs MeCab."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from inputs import Inputs
from measure import IMESIM, Result, measure

SALTS = ("", "塩酸塩", "硫酸塩", "酢酸エステル", "水和物")
FORMS = ("錠", "口腔内崩壊錠", "配合顆粒", "点滴静注用", "点眼液", "軟膏", "徐放カプセル", "注射液")
MAKERS = ("青葉製薬", "東和光", "緑川", "北辰化学", "中央薬品工業")


def drug_like_names(inputs: Inputs, count: int) -> list[str]:
    """Made up, in the shape of a drug list: a long katakana word, a salt, a form, a dose and a maker."""
    chance = random.Random(1)
    stems = [name for name, _ in inputs.rows if re.fullmatch("[ァ-ー]{7,12}", name)]
    return [
        f"{stem}{chance.choice(SALTS)}{chance.choice(FORMS)}{chance.randint(1, 500)}mg（{chance.choice(MAKERS)}）"
        for stem in chance.sample(stems, count)
    ]


def keys_a_row(catalog: Path) -> str:
    rows = measure(IMESIM, "keys", "--catalog", catalog, "--json", repeats=1).output.splitlines()
    keys = [key for row in rows for key in json.loads(row)["keys"]]
    return f"{len(keys) / len(rows):.1f} keys of {sum(map(len, keys)) / len(rows):.0f} characters in all"


def recall(catalog: Path, readings: Path, names: list[str]) -> str:
    run = measure(IMESIM, "search", "--catalog", catalog, "--queries", readings, "--json", "--limit", "0", repeats=1)
    answers = [[row["name"] for row in json.loads(line)["rows"]] for line in run.output.splitlines()]
    found = sum(name in answer[:10] for name, answer in zip(names, answers, strict=True))
    strays = sum(row != name for name, answer in zip(names, answers, strict=True) for row in answer)
    return f"{found / len(names):.1%} in the first ten, {strays / len(names):.1f} other rows, {keys_a_row(catalog)}"


def guessing(inputs: Inputs) -> Iterator[Result]:
    rows = random.Random(1).sample([row for row in inputs.rows if re.fullmatch("[一-鿿]{3,}", row[0])], 2000)
    names = [name for name, _ in rows]
    readings = inputs.lines("true-readings.txt", (reading for _, reading in rows))
    bare = inputs.lines("bare.csv", ["name", *names])
    known = inputs.lines("known.csv", ["name,reading", *map(",".join, rows)])
    peer = "true readings: " + recall(known, readings, names)
    yield Result("Guess 2,000 proper names", recall(bare, readings, names), peer)

    drugs = inputs.lines("drugs.csv", ["name", *drug_like_names(inputs, 12_000)])
    run = measure(IMESIM, "search", "--catalog", drugs, "あ")
    plain = measure(IMESIM, "search", "--catalog", drugs, "--no-mecab", "あ")
    ours, peer = f"{run.seconds:.2f} s, {keys_a_row(drugs)}", f"--no-mecab {plain.seconds:.2f} s"
    yield Result("Guess and index 12,000 long names", ours, peer, peak_mib=run.peak_mib)
