import pickle

import pytest
from attrs import evolve

from cardcomic import PackError, SetupError, dumps, koop, loads
from cardcomic.hexgrid import Hex
from cardcomic.koop import Pack, _internal as koop_internal
from tests.koop import playouts

STARTER = Pack.starter()
HEX = {"borders": "+-....", "connections": 1, "back": ["time"]}
PAGE = {"name": "A", "cells": [[-1, 0], [0, -1]], "meatballs": 1}


def problems(**data):
    with pytest.raises(PackError) as caught:
        Pack.from_data(data)
    return caught.value.problems


def test_the_starter_pack_has_the_printed_counts():
    decks = STARTER.hexes, STARTER.pages, STARTER.needs, STARTER.hardships
    assert [len(deck) for deck in decks] == [20, 15, 15, 10]
    assert sum(len(card.back) for card in STARTER.hexes) == 25
    assert {sum(need.symbols.values()) for need in STARTER.needs} == {6}


def test_a_pack_survives_plain_data_and_pickling():
    more = Pack.from_data({"pages": [PAGE | {"right_cells": [[1, 0]]}], "baggage": -3})
    pack = evolve(STARTER + more, pairing="fixed")
    assert Pack.from_data(pack.to_data()) == pack == pickle.loads(pickle.dumps(pack))


def test_a_right_page_is_turned_unless_it_lists_its_own_cells():
    turned, own = Pack.from_data({"pages": [PAGE, PAGE | {"right_cells": [[1, -1]]}]}).pages
    assert turned.on_right == (Hex(1, 0), Hex(0, 1))
    assert own.on_right == (Hex(1, -1),)


def test_derived_ids_do_not_depend_on_order():
    pages = [PAGE, PAGE | {"name": "B"}]
    needs = [{"symbols": {"time": 1}}, {"symbols": {"time": 2}}]
    one = Pack.from_data({"pages": pages, "needs": needs})
    other = Pack.from_data({"pages": pages[::-1], "needs": needs[::-1]})
    assert (one.pages, one.needs) == (other.pages[::-1], other.needs[::-1])


def test_an_expansion_takes_the_terms_of_its_base():
    base = evolve(STARTER, pairing="fixed", baggage=-2)
    more = Pack.from_data({"pages": [PAGE]})
    for pack in base + more, more + base:
        assert (pack.pairing, pack.baggage, len(pack.pages)) == ("fixed", -2, 16)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (Pack(pages=[evolve(STARTER.pages[0], meatballs=5)]), "s1-p01"),
        (Pack(baggage=-3), "baggage: one pack says"),
    ],
)
def test_packs_that_disagree_do_not_add(other, words):
    with pytest.raises(PackError, match=words):
        evolve(STARTER, baggage=-2) + other


def test_every_problem_comes_at_once_under_its_key():
    found = problems(
        hexes=[HEX, HEX | {"borders": "++", "back": ["money"]}],
        pages=[PAGE | {"cells": [[-1, 0], [1, 0]], "meatballs": 6}],
        needs=[{"symbols": {"time": -1}}],
        hardships=[{"name": "A", "effects": [{"kind": "dial", "amount": 1}]}],
        pairing="loose",
    )
    assert [problem.split(": ")[0] for problem in found] == [
        "hexes[1].borders",
        "hexes[1].back",
        "pages[0].cells[1]",
        "pages[0].meatballs",
        "needs[0].symbols.time",
        "hardships[0].effects[0].language",
        "pairing",
    ]


def test_a_hardship_leaves_a_hint_that_can_always_be_given():
    effects = [{"kind": "ban_hint", "hint": hint} for hint in ("point", "count")]
    assert "at most one kind" in problems(hardships=[{"name": "A", "effects": effects}])[0]


def test_a_hardship_multiplies_a_language_only_once():
    effects = [{"kind": "multiply_need", "language": "time", "amount": 2}] * 2
    assert "only once" in problems(hardships=[{"name": "A", "effects": effects}])[0]


def test_a_hardship_changes_a_need_in_the_order_of_its_effects():
    effects = [
        {"kind": "add_need", "language": "time", "amount": 1},
        {"kind": "multiply_need", "language": "time", "amount": 2},
        {"kind": "add_need", "language": "gifts", "amount": -5},
    ]
    needs = [{"symbols": {"time": 2, "gifts": 1}}]
    pack = Pack.from_data({"needs": needs, "hardships": [{"name": "A", "effects": effects}]})
    needed = pack.hardships[0].needed(pack.needs[0])
    assert (needed.time, needed.gifts) == (6, 0)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ({"hexes": [HEX | {"connections": 7}]}, "hexes[0].connections: must be"),
        ({"hexes": [HEX | {"connections": -1}]}, "hexes[0].connections: must be"),
        ({"hexes": [HEX | {"count": -1}]}, "hexes[0].count: must be"),
        ({"pages": [PAGE | {"cells": [[-1, 0, 0]]}]}, "pages[0].cells[0]: must be a pair"),
        ({"pages": [PAGE | {"cells": ["ab"]}]}, "pages[0].cells[0]: must be a pair"),
        ({"pages": [PAGE | {"effects": [{"kind": "keys"}]}]}, "pages[0].effects[0].amount: is m"),
        ({"pages": [{"cells": [[-1, 0]], "meatballs": 1}]}, "pages[0].name: is missing"),
    ],
)
def test_a_fault_in_plain_data_is_named(data, problem):
    assert problems(**data)[0].startswith(problem)


def test_plain_data_at_its_limits():
    hexes = [HEX | {"connections": 0}, HEX | {"connections": 6}, HEX | {"count": 0}]
    assert [card.front.connections for card in Pack.from_data({"hexes": hexes}).hexes] == [0, 6]


def test_a_repeated_id_is_reported_along_with_other_problems():
    found = problems(pages=[PAGE | {"id": "a"}] * 2, hexes=[HEX | {"count": -1}])
    assert [problem.split(": ")[0] for problem in found] == ["hexes[0].count", "pages[1].id"]


def test_a_card_that_both_packs_have_is_kept_once():
    extra = koop.Need("extra", {"time": 1})
    both = STARTER + koop.Pack(needs=[STARTER.needs[3], extra])
    assert both.needs == (*STARTER.needs, extra)
    assert evolve(STARTER + STARTER, id=STARTER.id, name=STARTER.name) == STARTER
    assert len((STARTER + koop.Pack(STARTER.hexes)).hexes) == 2 * len(STARTER.hexes)


def test_a_true_clash_of_ids_shows_both_cards():
    with pytest.raises(PackError) as caught:
        STARTER + koop.Pack(pages=[evolve(STARTER.pages[0], name="ØTHER")])
    assert all(name in str(caught.value) for name in ("SNÜG", "ØTHER"))


@pytest.mark.parametrize("name", ["starter", "hard", "hints"])
def test_a_shipped_pack_is_saved_by_its_id_and_found_again(name):
    pack = koop.Pack.shipped(name)
    state = koop.new_game(2, pack=pack)
    assert pack.pages[0].name not in dumps(state)
    assert loads(dumps(state)).pack is loads(dumps(state.view(0))).pack is pack


@pytest.mark.parametrize("name", ["easy", "../starter", None, []])
def test_a_pack_that_is_not_shipped(name):
    with pytest.raises(SetupError, match="hints"):
        koop.Pack.shipped(name)


def test_no_game_passes_the_most_that_its_pack_allows():
    for match in map(playouts.finished, range(16)):
        for state, _ in playouts.steps(match):
            view = state.view(0)
            for most in koop_internal.most(view.pack), koop_internal.most(view.pack, view.hardship):
                assert view.keys <= most.keys
                assert view.bags + sum(map(len, view.baggage)) <= most.bags
                assert max(view.dials.values()) <= most.dial
                assert most.meatballs[0] <= view.meatballs <= most.meatballs[1]
