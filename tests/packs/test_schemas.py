import re
import tomllib

import pytest
from attrs import evolve
from jsonschema import Draft202012Validator

from cardcomic import PackError, couple, koop, packs
from cardcomic.koop._internal import EFFECTS

GAMES = {"couple": couple, "koop": koop}
HEX = {"borders": "+-....", "connections": 1, "back": ["time"]}
PAGE = {"name": "A", "cells": [[-1, 0]], "meatballs": 1}


def is_valid(game, data):
    return Draft202012Validator(packs.json_schema(game)).is_valid(data)


def loads(game, data):
    try:
        GAMES[game].Pack.from_data(data)
    except PackError:
        return False
    return True


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_pack_and_the_template_fit(game):
    Draft202012Validator.check_schema(packs.json_schema(game))
    assert is_valid(game, GAMES[game].Pack.starter().to_data())
    assert is_valid(game, tomllib.loads(packs.template(game)))


BAD_CARDS = [
    *["", " ", 7, {}, {"text": " "}, {"text": "a" * 2001}, {"text": "a", "colour": "red"}],
    *[{"text": "a", "count": count} for count in (-1, 1001, 1.5, "2")],
    *[{"text": "a", "tags": tags} for tags in ("food", [""], ["a"] * 65)],
    *[{"image": path} for path in ("", "/a", "../a", "a/../b", "a//b", "a\\b", "C:a", "a/")],
]
BAD = [
    *[("couple", {"questions": [card]}) for card in BAD_CARDS],
    *[("couple", data) for data in ({"format": 2}, {"game": "koop"}, {"answers": []}, {"id": 1})],
    *[("koop", data) for data in ({"pairing": "loose"}, {"baggage": 100}, {"hexes": {}})],
    *[
        ("koop", {"hexes": [HEX | change]})
        for change in (
            *[{"borders": borders} for borders in ("+-...", "******", "+-....\n")],
            *[{"back": back} for back in ([], ["money"], ["time"] * 7)],
            {"connections": 7},
        )
    ],
    *[
        ("koop", {"pages": [PAGE | change]})
        for change in (
            *[{"cells": cells} for cells in ([[0, 0]], [[-1, 0]] * 2, [[-1]], [[-100, 0]])],
            {"meatballs": 6},
            {"name": ""},
        )
    ],
    *[("koop", {"needs": [{"symbols": it}]}) for it in ({"money": 1}, {"time": -1}, ["time"])],
    ("koop", {"needs": [{"line": "Hm."}]}),
]


@pytest.mark.parametrize(("game", "data"), BAD, ids=lambda value: ascii(value)[:70])
def test_the_schema_and_the_loader_both_refuse(game, data):
    assert not is_valid(game, data)
    assert not loads(game, data)


@pytest.mark.parametrize("kind", [kind.value for kind in koop.EffectKind])
def test_they_agree_on_every_effect(kind):
    fields = [{"amount": amount} for amount in (-100, -1, 1, 99, 100)]
    fields += [{"language": "time"} | amount for amount in fields]
    fields += [{}, {"hint": "flip"}, {"hint": "wink"}, {"hint": "flip", "amount": 1}]
    packs_with_effect = [
        {deck: [card | {"effects": [{"kind": kind} | more]}]}
        for more in fields
        for deck, card in (("pages", PAGE), ("hardships", {"name": "A"}))
    ]
    verdicts = [loads("koop", data) for data in packs_with_effect]
    assert verdicts == [is_valid("koop", data) for data in packs_with_effect]
    assert any(verdicts)


def test_the_template_shows_every_effect_as_it_can_be_pasted():
    samples = re.findall(r"^# +(\{ kind.*)", packs.template("koop"), re.MULTILINE)
    effects = [tomllib.loads(f"effect = {sample}")["effect"] for sample in samples]
    assert {effect["kind"] for effect in effects} == set(koop.EffectKind)
    assert all(loads("koop", {"hardships": [{"name": "A", "effects": [it]}]}) for it in effects)


def test_a_changed_row_of_the_table_of_effects_reaches_the_schema_and_the_template(monkeypatch):
    kind, data = koop.EffectKind.BAGGAGE, {"kind": "baggage", "amount": 1}
    assert not is_valid("koop", {"pages": [PAGE | {"effects": [data]}]})
    rule = evolve(EFFECTS[kind], meaning="Brand new.", on_page=(1, 1))
    monkeypatch.setitem(EFFECTS, kind, rule)
    assert is_valid("koop", {"pages": [PAGE | {"effects": [data]}]})
    assert "Brand new." in packs.template("koop")


@pytest.mark.parametrize("function", [packs.json_schema, packs.template])
def test_an_unknown_game(function):
    with pytest.raises(PackError, match="must be 'couple' or 'koop'"):
        function("../chess")
