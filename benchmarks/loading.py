"""Whether loading is linear: the time per card at 30,000 cards over that at 3,000, by format.

python benchmarks/loading.py
"""

import csv
import json
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from cardcomic import packs

SMALL, LARGE = 3_000, 30_000
KINDS = ("questions", "responses", "compromises")


def cards(size):
    return {
        kind: [f'Card {n} of the {kind}, with a café and a "quote".' for n in range(size // 3)]
        for kind in KINDS
    }


def write_csv(folder, decks):
    with open(folder / "cards.csv", "w", encoding="utf-8", newline="") as file:
        rows = [(kind, text) for kind, texts in decks.items() for text in texts]
        csv.writer(file).writerows([("kind", "text"), *rows])
    return folder / "cards.csv"


def write_lines(folder, decks):
    for kind, texts in decks.items():
        (folder / f"{kind}.txt").write_text("\n".join(texts), encoding="utf-8")
    return folder


def write_json(folder, decks):
    (folder / "cards.json").write_text(json.dumps(decks), encoding="utf-8")
    return folder / "cards.json"


def write_toml(folder, decks):
    packs.save(packs.load(write_json(folder, decks)), folder / "cards.toml")
    return folder / "cards.toml"


def write_xlsx(folder, decks):
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for kind, texts in decks.items():
        sheet = book.create_sheet(kind)
        for text in texts:
            sheet.append([text])
    book.save(folder / "cards.xlsx")
    return folder / "cards.xlsx"


WRITERS = {"csv": write_csv, "lines": write_lines, "json": write_json, "toml": write_toml}
if find_spec("openpyxl"):
    WRITERS["xlsx"] = write_xlsx


def seconds_per_card(write, size, repeats):
    """The mean CPU time to load one card of a file that `write` makes."""
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder), cards(size))
        start = time.process_time()
        for _ in range(repeats):
            pack = packs.load_couple(path)
        seconds = time.process_time() - start
    assert sum(len(getattr(pack, kind)) for kind in KINDS) == size
    return seconds / (size * repeats)


def timings():
    for name, write in WRITERS.items():
        seconds_per_card(write, 30, 1)  # Imports are no part of the cost of a card.
        turns = [
            (seconds_per_card(write, SMALL, 10), seconds_per_card(write, LARGE, 1))
            for _ in range(5)
        ]
        yield name, *map(median, zip(*turns, strict=True))


def measure():
    """For each format, the time per card at 30,000 cards over that at 3,000. Linear is 1."""
    return {name: large / small for name, small, large in timings()}


if __name__ == "__main__":
    print(f"{'format':8}{'µs/card at 3,000':>18}{'at 30,000':>12}{'ratio':>8}")
    for name, small, large in timings():
        print(f"{name:8}{small * 1e6:18.1f}{large * 1e6:12.1f}{large / small:8.2f}")
