"""Prints VariantKanji.swift. Needs Debian's unicode-data and skkdic-extra. New pairs need a new SearchKeys.version."""

import bz2
import re
import textwrap
import unicodedata
from collections import defaultdict
from pathlib import Path

# Model-labelled corrections. Forms common in names that the rules below miss, each before its standard form:
ADDED = "𠮷吉 𡈽土 桒桑 曻昇 濵浜 豫予 缺欠 絲糸 罐缶 濱浜 假仮 圍囲 鐵鉄 鐡鉄 銕鉄 輕軽 豐豊 殼殻 瓣弁 塲場 濶闊 諌諫"
# And kanji that pass the rules, though they are words of their own:
APART = "諫灌礙蛔蚘蛕疱皰靤抒熏燻萃逕弯彎哥礻犭亻冫刂衤飠阝爫㣺"

Fields = dict[str, dict[str, str]]
Links = dict[str, list[str]]


def read_unihan() -> Fields:
    fields: Fields = defaultdict(dict)
    for part in ("Variants", "OtherMappings", "Readings"):
        with bz2.open(f"/usr/share/unicode/Unihan_{part}.txt.bz2", "rt", encoding="utf-8") as lines:
            for code, field, value in (line.rstrip().split("\t") for line in lines if line.startswith("U+")):
                fields[field][chr(int(code[2:], 16))] = value
    return fields


def read_itaiji() -> Links:
    """Without the candidates whose notes doubt them."""
    links: Links = defaultdict(list)
    for line in Path("/usr/share/skk/SKK-JISYO.itaiji").read_text("euc_jp").splitlines():
        if entry := re.fullmatch(r"([一-鿿]) /(.*)/", line):
            links[entry[1]] = [item[0] for item in entry[2].split("/") if not re.search("[?？]", item)]
    return links


def characters(value: str) -> list[str]:
    return [chr(int(code, 16)) for code in re.findall(r"U\+(\w+)", value)]


def encodes(kanji: str, encoding: str) -> bytes:
    return kanji.encode(encoding, "ignore")


def standard_forms(unihan: Fields, itaiji: Links) -> dict[str, str]:
    listed = unihan["kJinmeiyoKanji"] | unihan["kJoyoKanji"]
    official = {kanji: characters(value)[0] for kanji, value in listed.items() if characters(value)}

    def commonness(kanji: str) -> int:
        """0 for Jōyō, 1 for Jinmeiyō, 2 for the rest of JIS level 1, 3 for level 2, 4 beyond."""
        if kanji in listed and kanji not in official:
            return 0 if kanji in unihan["kJoyoKanji"] else 1
        lead = encodes(kanji, "shift_jis")
        return 4 if not lead else 2 if lead < b"\x98\x9f" else 3

    def is_variant(kanji: str, standard: str, in_unihan: bool) -> bool:
        in_itaiji = standard in itaiji[kanji] or kanji in itaiji[standard]
        sounds = [set(unihan["kMandarin"].get(each, "").split()) for each in (kanji, standard)]
        if commonness(kanji) <= 2:  # A word in its own right, unless both lists say otherwise.
            return in_itaiji and in_unihan
        if sounds[0] and not sounds[0] & sounds[1]:  # Both lists hold synonyms too, but those seldom sound alike.
            return False
        if commonness(kanji) == 3:
            return in_itaiji
        return in_unihan and bool(encodes(kanji, "cp932") or encodes(kanji, "shift_jisx0213"))

    forms = official | {pair[0]: pair[1] for pair in ADDED.split()}
    for kanji in sorted({*itaiji, *unihan["kSemanticVariant"], *unihan["kZVariant"]} - {*forms, *APART}):
        linked = characters(unihan["kSemanticVariant"].get(kanji, "") + " " + unihan["kZVariant"].get(kanji, ""))
        linked.sort(key=lambda other: other != "崎")  # 﨑 is listed under 埼 first.
        found = [
            other
            for other in (*linked, *itaiji[kanji])
            if commonness(other) < commonness(kanji) and is_variant(kanji, other, other in linked)
        ]
        if found:
            forms[kanji] = min(found, key=lambda other: commonness(official.get(other) or other))
    for kanji in forms:
        while forms[kanji] in forms:
            forms[kanji] = forms[forms[kanji]]
    return {kanji: form for kanji, form in forms.items() if unicodedata.is_normalized("NFKC", kanji + form)}


def main() -> None:
    groups: Links = defaultdict(list)
    for kanji, standard in sorted(standard_forms(read_unihan(), read_itaiji()).items()):
        groups[standard].append(kanji)
    words = " ".join(standard + "".join(groups[standard]) for standard in sorted(groups))
    print(
        "// Written by write_variant_kanji.py, from the Unihan database (© Unicode, Inc.; see docs/licences.md)\n"
        "// and SKK-JISYO.itaiji (public domain; by 斉藤寿成, 大野裕 and the SKK Development Team).\n\n"
        "/// Each word is a standard kanji and then its old and variant forms.\n"
        'package let variantKanji = """'
    )
    print(textwrap.fill(words, 72, initial_indent="    ", subsequent_indent="    ") + '\n    """')


if __name__ == "__main__":
    main()
