"""Each card checks itself, on both sides of every limit."""

from functools import partial

import pytest

from cardcomic import PackError
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.koop import (
    Effect,
    EffectKind,
    Hardship,
    HexCard,
    HintKind,
    Language,
    Need,
    Pack,
    Page,
)

TIME, FRONT = Language.TIME, Tile("+-....", 1)
ONE_KEY = Effect(EffectKind.KEYS, 1)
ROW = [Hex(-q, 0) for q in range(1, 14)]

page = partial(Page, id="p", name="A", cells=ROW[:1], meatballs=1)
hardship = partial(Hardship, id="h", name="A")
need = partial(Need, id="n", symbols={TIME: 1})
keys = partial(Effect, kind=EffectKind.KEYS)
ban = partial(Effect, kind=EffectKind.BAN_HINT, hint=HintKind.FLIP)
hex_card = partial(HexCard, front=FRONT, back=[TIME])


def dial(amount):
    return Effect(EffectKind.DIAL, amount, TIME)


@pytest.mark.parametrize(
    ("make", "field", "good", "bad", "problem"),
    [
        (keys, "kind", EffectKind.BAGS, "bags", "kind: must be an EffectKind .* the string 'bags'"),
        (keys, "kind", EffectKind.BAGS, "luck", r"kind: .*\), not 'luck'"),
        (keys, "language", None, TIME, "language: is not used by a keys effect"),
        (keys, "hint", None, HintKind.FLIP, "hint: is not used by a keys effect"),
        (keys, "amount", 99, 100, "amount: "),
        (keys, "amount", -99, -100, "amount: "),
        (partial(Effect, EffectKind.COMPROMISE_COST), "amount", 0, -1, "amount: "),
        (ban, "hint", HintKind.COUNT, None, "hint: must be a HintKind"),
        (ban, "amount", 0, 1, "amount: is not used"),
        (ban, "amount", 0, False, "amount: is not used"),
        (hex_card, "front", FRONT, KEY, "front: must be a Tile"),
        (hex_card, "front", FRONT, "+-....", "front: must be a Tile"),
        (hex_card, "back", [TIME], [], "back: must be a list of 1 to 6"),
        (hex_card, "back", [TIME] * 6, [TIME] * 7, "back: must be a list of 1 to 6"),
        (page, "id", "q", " ", "id: "),
        (page, "name", "B", "", "name: "),
        (page, "meatballs", 0, -1, "meatballs: "),
        (page, "meatballs", 5, 6, "meatballs: "),
        (page, "effects", [ONE_KEY] * 12, [ONE_KEY] * 13, "effects: "),
        (page, "effects", [dial(-1)], [ban()], r"effects\[0\].kind: a page can have only"),
        (page, "cells", ROW[:12], ROW, "cells: "),
        (page, "cells", ROW[:1], [(-1, 0)], r"cells\[0\]: "),
        (page, "cells", [Hex(-99, 0)], [Hex(-100, 0)], r"cells\[0\]: q and r must be whole"),
        (page, "cells", ROW[:1], [Hex(-1, 0.5)], r"cells\[0\]: q and r must be whole"),
        (page, "cells", ROW[:1], [Hex(0, 0)], r"cells\[0\]: .* the shared grey hex"),
        (page, "cells", ROW[:2], ROW[:1] * 2, r"cells\[1\]: .* listed twice"),
        (page, "cells", [Hex(-1, 1)], [Hex(-1, 2)], r"cells\[0\]: .* not left of the seam"),
        (page, "right_cells", [Hex(1, 0)], [Hex(0, 0)], r"right_cells\[0\]: "),
        (need, "id", "m", "", "id: "),
        (need, "line", "", 7, "line: "),
        (need, "symbols", {TIME: 99}, {TIME: 100}, "symbols.time: "),
        (need, "symbols", {TIME: 0}, {TIME: -1}, "symbols.time: "),
        (need, "symbols", {"time": 1}, ["time"], "symbols: must be a table"),
        (hardship, "id", "g", "", "id: "),
        (hardship, "name", "B", "", "name: "),
        (hardship, "effects", [dial(0)], [dial(-1)], r"effects\[0\].amount: "),
        (Pack, "baggage", -99, -100, "baggage: "),
        (Pack, "baggage", 99, 100, "baggage: "),
    ],
)
def test_a_field_and_its_limit(make, field, good, bad, problem):
    make(**{field: good})
    with pytest.raises(PackError, match="^" + problem):
        make(**{field: bad})


def test_a_page_with_its_own_right_cells_may_cross_the_seam():
    assert page(cells=[Hex(1, 0)], right_cells=[Hex(-1, 0)]).on_right == (Hex(-1, 0),)
