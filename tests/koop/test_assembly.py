"""Playing Communication cards and Keys: rulings K10 to K14."""

import pytest

from cardcomic import koop
from cardcomic.hexgrid import KEY, Fault, FaultKind, Hex, Tile
from tests.koop.scenes import (
    BLANK,
    EAST,
    ORIGIN,
    ROW,
    ROW_WITH_TWO_KEYS,
    WEST,
    building,
    faults,
    game,
    inspected,
    keys,
    play,
    public,
    refused,
    tokens,
    until,
    where,
)

PEG_EAST, SOCKET_WEST = Tile("+.....", 1), Tile("...-..", 1)
RING = ["-1,0", "-1,1", "0,-1", "0,1", "1,-1", "1,0"]


def cells(state, verb):
    """The cells, as in tokens, where a verb is listed."""
    return list(dict.fromkeys(w for t in tokens(state, verb=verb) for w in t.split() if "," in w))


def test_k11_the_first_piece_goes_on_the_grey_hex():
    state = building(game())
    places = [f"place {slot} 0,0 {rotation}" for slot in range(3) for rotation in range(6)]
    assert tokens(state) == [*places, "end"]


@pytest.mark.parametrize("rules", [{}, {"placement": "free"}, {"keys_outside": True}])
@pytest.mark.parametrize("move", ["place 0 1,0 0", "key 1,0", "key 5,5"])
def test_k11_under_every_house_rule(rules, move):
    state = building(game(first_piece="any", **rules))
    assert cells(state, "place") == cells(state, "key") == ["0,0"]
    assert refused(state, move).code == "not_at_origin"


@pytest.mark.parametrize("rules", [{}, {"placement": "free"}, {"keys_outside": True}])
@pytest.mark.parametrize("phase", ["hint", "build"])
def test_k11_a_key_cannot_begin_the_furniture(rules, phase):
    state = until(game(**rules), phase)
    assert tokens(state, verb="key") == []
    assert refused(state, "key 0,0").code == refused(state, "key 1,0").code == "not_touching"
    # Nor in a later step or round, while the table is bare.
    assert tokens(building(state, "end"), verb="key") == []
    assert tokens(building(inspected(state, *ROW).apply(koop.Ready(0))), verb="key") == []
    assert "key 1,0" in tokens(building(state, ROW[0]))


@pytest.mark.parametrize("placement", ["guided", "free"])
def test_k11_later_pieces_touch_the_build(placement):
    long = game(pages={0: {"cells": [WEST, Hex(-2, 0)]}}, placement=placement)
    state = building(long, "place 0 0,0 0")
    assert refused(state, "place 1 -2,0 0").code == "not_touching"
    assert refused(state, "key -2,0").code == "not_touching"
    assert Hex(-2, 0) in public(play(state, "key -1,0", "place 1 -2,0 0")).build


def test_k10_a_card_is_turned_anticlockwise_and_its_slot_stays_empty():
    state = building(game(fronts=[BLANK, Tile("+-....", 1)]), "place 1 0,0 2")
    assert where(state) == ("build", (0,), 5)
    assert public(state).build == {ORIGIN: Tile("..+-..", 1)}
    assert [card and card.slot for card in public(state).hand] == [0, None, 2]
    assert tokens(state, verb="place 1") == []
    assert refused(state, "place 1 1,0 0").code == "slot_played"


def test_k10_each_step_plays_its_own_three_cards():
    fronts = [Tile("......", n // 3) for n in range(12)]
    state = building(game(fronts=fronts), "place 2 0,0 0", "end")
    state = building(building(state, "place 2 1,0 0", "end"), "end")
    state = building(state, "place 2 -1,0 0")
    assert list(public(state).build.items()) == [
        (ORIGIN, fronts[2]),
        (EAST, fronts[5]),
        (WEST, fronts[11]),
    ]


def test_k10_a_step_never_ends_by_itself():
    state = building(game(), *ROW)
    assert where(state) == ("build", (0,), 7)
    assert tokens(state) == ["end"]


def test_k10_all_four_steps_are_played_even_if_the_shape_is_full():
    state = building(game(), *ROW, "end")
    assert (where(state), public(state).step) == (("hint", (0,), 8), 2)
    assert tokens(play(state, "point 0")) == ["end"]


def test_k10_nothing_placed_moves_again():
    state = building(game(placement="free"), "place 0 0,0 0", "key 0,1")
    for move in "place 1 0,0 0", "key 0,0", "place 1 0,1 0", "key 0,1":
        assert refused(state, move).code == "cell_taken"


@pytest.mark.parametrize(("first", "second"), ["..", "+-", "-+"])
def test_rulebook_borders_that_fit(first, second):
    fronts = [Tile(f"{first}.....", 0), BLANK, Tile(f"...{second}..", 0)]
    assert faults(inspected(game(fronts=fronts), *ROW)) == []


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("+", "+", "peg_peg"),
        ("-", "-", "socket_socket"),
        ("+", ".", "white_peg"),
        ("-", ".", "white_socket"),
        (".", "+", "peg_white"),
        (".", "-", "socket_white"),
    ],
)
def test_rulebook_k12_borders_that_clash_are_refused_or_fall_apart(first, second, words):
    fronts = [Tile(f"{first}.....", 0), BLANK, Tile(f"...{second}..", 0)]
    error = refused(building(game(fronts=fronts), *ROW[:2]), ROW[2])
    assert error.code == "clash"
    assert error.details["clashes"] == [{"direction": "west", "borders": words}]
    assert all(word in str(error) for word in ["west", *words.split("_")])
    verdict = public(inspected(game(fronts=fronts, placement="free"), *ROW)).last_round
    assert verdict.faults == (Fault(FaultKind.CLASH, ORIGIN, 0),)


def test_a_clash_names_every_border_at_fault():
    fronts = [BLANK, BLANK, Tile("+-....", 0)]
    corner = game(fronts=fronts, pages={0: {"cells": [WEST, Hex(0, -1)]}})
    state = building(corner, "place 0 0,0 0", "place 1 0,-1 0")
    assert refused(state, "place 2 -1,0 0").details == {
        "cell": [-1, 0],
        "clashes": [
            {"direction": "east", "borders": "peg_white"},
            {"direction": "north-east", "borders": "socket_white"},
        ],
    }


def test_every_rotation_that_fits_is_listed_and_no_other():
    state = building(game(fronts=[PEG_EAST, Tile("-.-...", 1)]), "place 0 0,0 0")
    west = [f"place 1 -1,0 {rotation}" for rotation in (1, 2, 3, 5)]
    assert tokens(state, verb="place 1") == [*west, "place 1 1,0 1", "place 1 1,0 3"]


def test_k12_guided_keeps_pieces_inside_the_shape():
    state = building(game(), "place 0 0,0 0")
    assert cells(state, "place") == cells(state, "key") == ["-1,0", "1,0"]
    assert refused(state, "place 1 0,1 0").code == "outside_shape"
    assert refused(state, "key 0,1").code == "outside_shape"


def test_k12_free_lists_every_rotation_on_every_touching_cell():
    state = building(game(fronts=[PEG_EAST], placement="free"), "place 0 0,0 0")
    assert cells(state, "place") == cells(state, "key") == RING
    assert len(tokens(state, verb="place")) == 2 * 6 * 6


@pytest.mark.parametrize("extra", ["place 0 0,1 0", "key 0,1"])
def test_k12_free_accepts_a_piece_outside_and_the_build_fails(extra):
    state = inspected(building(game(placement="free"), *ROW, "end"), extra)
    assert faults(state) == [("outside", Hex(0, 1))]


@pytest.mark.parametrize("placement", ["guided", "free"])
def test_k12_a_card_that_cannot_reach_its_x_is_accepted_and_flagged(placement):
    state = building(game(fronts=[PEG_EAST], placement=placement))
    assert public(play(state, "place 0 0,0 0")).hopeless == ()
    assert public(play(state, "place 0 0,0 1")).hopeless == (ORIGIN,)


def test_rulebook_x2_needs_two_connections_but_only_at_the_end():
    fronts = [Tile("+..-..", 2), PEG_EAST, BLANK, SOCKET_WEST]
    state = building(game(fronts=fronts), "place 0 0,0 0", "place 1 -1,0 0", "end")
    assert faults(inspected(state, "place 0 1,0 0")) == []
    assert faults(inspected(state)) == [("missing", EAST), ("connections", ORIGIN)]


def test_rulebook_white_borders_make_no_connection():
    state = inspected(game(fronts=[Tile("......", 1)]), *ROW)
    assert faults(state) == [("connections", ORIGIN)]


def test_k13_a_border_that_faces_nothing_is_fine():
    assert faults(inspected(game(fronts=[Tile(".+-.+-", 0)]), *ROW)) == []


@pytest.mark.parametrize(
    ("connections", "x", "stands"),
    [
        ("at_least", 1, True),
        ("at_least", 2, True),
        ("at_least", 3, False),
        ("exact", 1, False),
        ("exact", 2, True),
        ("exact", 3, False),
    ],
)
def test_k13_two_connections_against_each_x(connections, x, stands):
    fronts = [Tile("+..-..", x), PEG_EAST, SOCKET_WEST]
    state = inspected(game(fronts=fronts, connections=connections), *ROW)
    assert faults(state) == ([] if stands else [("connections", ORIGIN)])


@pytest.mark.parametrize("connections", ["at_least", "exact"])
def test_rulebook_k14_a_key_connects_to_any_symbol_and_needs_nothing(connections):
    state = game(fronts=[BLANK, BLANK, Tile("+..-..", 2)], connections=connections)
    assert faults(inspected(state, *ROW_WITH_TWO_KEYS)) == []


def test_k14_one_key_connects_every_symbol_that_it_touches():
    state = game(fronts=[BLANK, PEG_EAST, SOCKET_WEST], first_piece="any")
    assert faults(inspected(state, "key 0,0", *ROW[1:])) == []


def test_k14_a_key_fits_white_and_another_key_but_gives_no_connection():
    moves = "key 0,0", "key 1,0", "place 0 -1,0 0"
    assert faults(inspected(game(first_piece="any"), *moves)) == []
    assert faults(inspected(game(fronts=[Tile("......", 1)], first_piece="any"), *moves)) == [
        ("connections", WEST)
    ]


def test_k14_the_hinter_may_place_a_key_and_still_owes_the_hint():
    state = until(game(first_piece="any"), "hint")
    assert refused(state, "0: key 0,0").code == "not_your_turn"
    state = play(state, "key 0,0")
    assert where(state) == ("hint", (1,), 4)
    assert (public(state).build, public(state).keys) == ({ORIGIN: KEY}, 1)
    assert tokens(state, verb="key") == ["key -1,0", "key 1,0"]
    assert tokens(state, verb="flip") == []
    assert refused(play(state, "point 0"), "1: key 1,0").code == "not_your_turn"


def test_k14_a_key_does_not_use_up_a_slot():
    state = building(game(first_piece="any"), "key 0,0")
    assert where(state) == ("build", (0,), 5)
    assert [card.slot for card in public(state).hand] == [0, 1, 2]


def test_k1_there_are_two_keys():
    state = building(game(first_piece="any"), "key 0,0", "key 1,0")
    assert (public(state).keys, tokens(state, verb="key")) == (0, [])
    assert refused(state, "key -1,0").code == "no_keys"
    assert tokens(play(state, "end"), verb="key") == []


def test_k14_keys_outside_lets_a_key_hang_as_a_spare_connector():
    state = building(game(fronts=[Tile(".....+", 1)], keys_outside=True), "place 0 0,0 0")
    assert (cells(state, "key"), cells(state, "place")) == (RING, ["-1,0", "1,0"])
    assert refused(state, "place 1 0,1 0").code == "outside_shape"
    assert faults(inspected(state, *ROW[1:])) == [("connections", ORIGIN)]
    spared = inspected(state, *ROW[1:], "key 0,1")
    assert (faults(spared), public(spared).compromises_owed) == ([], 1)


def test_k11_a_key_outside_counts_as_part_of_the_build():
    long = game(pages={0: {"cells": [WEST, Hex(-2, 1)]}}, keys_outside=True)
    state = building(long, "place 0 0,0 0", "key -1,1")
    assert cells(state, "place") == ["-2,1", "-1,0", "1,0"]


@pytest.mark.parametrize(
    ("front", "setup", "hopeless"),
    [
        (Tile("+..-..", 2), {}, False),
        (Tile("+..-..", 1), {}, False),
        (Tile("+..-..", 1), {"connections": "exact"}, True),
        (Tile("+..-..", 2), {"connections": "exact"}, False),
        (Tile(".++...", 2), {}, True),
        (Tile(".++...", 2), {"keys_outside": True}, False),
        (Tile(".++...", 2), {"keys_outside": True, "hardship": [keys(-1)]}, True),
    ],
)
def test_k12_what_is_hopeless_depends_on_the_house_rules(front, setup, hopeless):
    state = building(game(fronts=[front], **setup), "place 0 0,0 0")
    assert public(state).hopeless == ((ORIGIN,) if hopeless else ())
    assert public(inspected(state)).hopeless == ()
