"""Scores a game of KÖ-ØP that is played with real cards, from lines typed at the table.

    python examples/scoresheet.py                   scores the game written below
    python examples/scoresheet.py evening.json      reads your lines, and saves after each one

Run the second again to carry on. To look cards up in your own box, add `--pack box.toml`.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from cardcomic import dumps, koop, loads, packs, render
from cardcomic.hexgrid import KEY, Hex, Tile

NAMES = ["The left partner", "The right partner"]
HELP = """\
hardship NAME                   before anything else
pages LEFT RIGHT                begin a round
card Q,R BORDERS X SYMBOL...    a card as it lies, from the east anticlockwise: + - or .
key Q,R
inspect                         once every piece is typed
compromise DIAL DIAL
bag DIAL
needs LEFT OTHER                the ids of the Needs, the last round's left partner's first"""

GAME = """\
hardship The Dog Ate a Key
pages snug blab
card 0,0 -+-+-+ 3 time time
card -1,0 -+...- 2 touch
card 0,-1 .-..-+ 2 words
card 1,0 +-.+.. 2 gifts
key 2,0
inspect
compromise words touch
pages trink mopp
card 0,0 +-+-+- 3 time time
inspect
bag gifts
pages lounj plonk
inspect
needs s1-n01 s1-n03
"""


class Table:
    """The sheet, and the pieces typed so far this round."""

    def __init__(self, sheet: koop.Scoresheet) -> None:
        self.sheet = sheet
        self.build: dict[Hex, Tile] = {}
        self.backs: dict[Hex, list[str]] = {}

    def enter(self, line: str) -> None:
        sheet = self.sheet
        match line.split():
            case ["hardship", *name] if not sheet.shape:
                sheet = koop.Scoresheet(" ".join(name), pack=sheet.pack)
            case ["pages", left, right]:
                sheet = sheet.show(left, right)
                self.build, self.backs = {}, {}
            case ["card", at, borders, number, *symbols]:
                self.build[cell(at)], self.backs[cell(at)] = Tile(borders, int(number)), symbols
            case ["key", at]:
                self.build[cell(at)], self.backs[cell(at)] = KEY, []
            case ["inspect"]:
                sheet = sheet.inspect(self.build, self.backs)
                print(render.narrate(koop.Inspected(sheet.verdicts[-1]), NAMES))
            case ["compromise", first, second]:
                sheet = sheet.compromise(first, second)
            case ["bag", dial]:
                sheet = sheet.take_bag(dial)
            case ["needs", left, other]:
                print(render.narrate(koop.GameEnded(sheet.result([left, other])), NAMES))
            case _:
                print(HELP)
        if sheet.dials != self.sheet.dials:
            print("Dials:", ", ".join(f"{dial} {count}" for dial, count in sheet.dials.items()))
        if sheet.argued and not self.sheet.argued:
            print("A dial would drop below 0, so the game is over. Enter the Needs.")
        self.sheet = sheet


def cell(text: str) -> Hex:
    q, _, r = text.partition(",")
    return Hex(int(q), int(r))


def score(table: Table, lines: Iterable[str], save: Path | None) -> None:
    for line in lines:
        try:
            table.enter(line)
        except ValueError as error:  # The library's refusals are ValueErrors too.
            print(f"{line.strip()}: {error}")
        if save:
            draft = save.with_name(save.name + ".new")
            draft.write_text(dumps(table.sheet), encoding="utf-8")
            draft.replace(save)


def main() -> None:
    parser = argparse.ArgumentParser(description="Keep the score of a real game of KÖ-ØP.")
    parser.add_argument("save", nargs="?", type=Path, help="the JSON file for the sheet")
    parser.add_argument("--pack", help="a pack file with your box's cards")
    options = parser.parse_args()
    save: Path | None = options.save
    if save and save.exists():
        sheet = loads(save.read_bytes(), expect=koop.Scoresheet)
    else:
        sheet = koop.Scoresheet(pack=packs.load_koop(options.pack) if options.pack else None)
    if save:
        print(HELP)
    score(Table(sheet), sys.stdin if save else GAME.splitlines(), save)


if __name__ == "__main__":
    main()
