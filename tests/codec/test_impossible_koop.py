"""Where a KÖ-ØP document is refused, what loads although no game led to it, and the limits.

The table is the stacked one of `tests.koop.scenes`. Seat 0 is on the left, and builds first.
"""

from random import Random

import pytest

from cardcomic import dumps, koop
from cardcomic.hexgrid import Hex, Tile
from cardcomic.koop._cards.cards import MAX_SYMBOLS
from cardcomic.koop._cards.effects import MAX_AMOUNT
from tests.codec.documents import (
    Copy,
    body,
    one_more,
    refused,
    rows,
    shorter,
    survives_saving,
    tampered,
)
from tests.codec.mutants import check, mutant
from tests.koop.playouts import random_position
from tests.koop.scenes import (
    BACKS,
    GIFTS,
    ROW,
    ROW_WITH_A_KEY,
    ROW_WITH_TWO_KEYS,
    TIME,
    TOUCH,
    bags,
    ban,
    building,
    cost,
    dial,
    finished,
    game,
    inspected,
    keys,
    play,
    until,
)

STOP = koop.Stop(0)
KEY = {"borders": "******", "connections": 0}
WHITE = {"borders": "......", "connections": 0}
PLUS = {"borders": "+.....", "connections": 0}
TOO_MANY = ["time"] * (MAX_SYMBOLS + 1)


def first_move(state):
    return state.apply(state.legal_actions()[0])


def with_effects(*effects, **options):
    """A game in which seat 0's first page has these effects."""
    return game(pages={0: {"effects": effects}}, **options)


def full_row():
    """A row of thirteen cells: every card of the round and a Key."""
    page = {"cells": [Hex(-q, 0) for q in range(1, 7)]}
    state, cells = (
        game(pages={0: page, 2: page}, first_piece="any"),
        iter([*range(7), *range(-1, -7, -1)]),
    )
    state = building(state, f"key {next(cells)},0")
    for _ in range(4):
        state = building(state, *[f"place {slot} {next(cells)},0 0" for slot in range(3)], "end")
    return play(state, "compromise touch", "compromise touch")


BUILT = building(game(), *ROW)
OWING = inspected(game(), *ROW_WITH_A_KEY)
STOOD = inspected(game(), *ROW)
CAREFUL = inspected(game(below_zero="forbid"), *ROW_WITH_A_KEY)
SCENES = {
    "fresh": game(),
    "one need": first_move(game()),
    "pages": until(game(), "pages"),
    "one page": first_move(until(game(), "pages")),
    "arranging": until(game(), "arrange"),
    "dealt": until(game(), "hint"),
    "fixed": until(game(fronts=[Tile("+.....", 0)], pack={"pairing": "fixed"}), "hint"),
    "no flips": building(game(hardship=[ban("flip")])),
    "built": BUILT,
    "two steps": building(building(game(), ROW[0], "end"), "place 0 1,0 0"),
    "flipped": play(BUILT, "end", "flip 0,0", "end", "flip 1,0"),
    "owing": OWING,
    "picked": play(OWING, "compromise touch"),
    "careful": play(CAREFUL, "compromise touch"),
    "careful, a bag": play(CAREFUL, "compromise touch", "bag time"),
    "paid": play(OWING, "compromise touch", "compromise touch"),
    "stood": STOOD,
    "a bag": play(STOOD, "bag time"),
    "round 2": until(play(OWING, "compromise touch", "compromise touch", "bag time"), "pages"),
    "flipped before": until(play(BUILT, "end", "flip 1,0"), "pages"),
    "full": full_row(),
    "ended": finished(game(), ROW),
    "stopped": game().apply(STOP),
    "stopped at pages": until(with_effects(dial(TIME, 1), dial(TIME, -1)), "arrange").apply(STOP),
    "stopped building": BUILT.apply(STOP),
    "stopped owing": OWING.apply(STOP),
    "stopped paid": play(OWING, "compromise touch", "compromise touch", STOP),
    "stopped late": until(inspected(until(STOOD, "pages")), "hint").apply(STOP),
}


@rows(
    {
        "fresh": [
            ({"names[1]": " "}, "names[1]"),
            ({"names": ["A B", "A  B"]}, "names"),
            ({"bags_taken": [0]}, "bags_taken"),
            ({"phase": "over"}, "result"),
            ({"pages": ["p0", "p2"]}, "pages"),
            ({"step": 2}, "step"),
            ({"needs": ["n0", "n2"]}, "phase"),
            ({"to_move": [1]}, "to_move"),
        ],
        "one page": [({"pages[0]": "p4"}, "pages[0]")],
        "arranging": [({"hints": body(BUILT)["hints"]}, "hints[0].step")],
        "dealt": [
            ({"dealt[1].tile": KEY}, "dealt[1].tile"),
            ({"dealt[11].back": ["gifts", "time"]}, "dealt[11].back"),
        ],
        "fixed": [({"dealt[0].tile": WHITE, "dealt[1].tile": PLUS}, "dealt[1]")],
        "no flips": [({"hints[0].kind": "flip"}, "hints[0]")],
        "built": [
            ({"dealt[3].cell": [2, 0]}, "dealt[3].cell"),
            ({"hints[0].card": 3}, "hints[0]"),
            ({"build[2].tile": PLUS}, "dealt[2].cell"),
            ({"build[2].cell": [0, 1]}, "dealt[2].cell"),
            ({"hints[0].back": TOO_MANY}, "hints[0].back"),
            ({"verdicts": body(STOOD)["verdicts"]}, "verdicts[0]"),
        ],
        "flipped": [
            (
                {"hints[1].card": 3, "hints[1].back": ["time", "time"], "hints[1].cell": None},
                "hints[1]",
            )
        ],
        "owing": [
            ({"compromises_owed": 0}, "phase"),
            ({"picks": ["touch", "touch"]}, "picks"),
        ],
        "paid": [({"compromises[0]": shorter}, "compromises[0]")],
        "stood": [
            ({"verdicts[0].round": 2}, "verdicts[0].pages[0]"),
            ({"verdicts[0].left": 2}, "verdicts[0].left"),
            ({"verdicts[0].pages": shorter}, "verdicts[0].pages"),
            ({"verdicts[0].pages": lambda pages: pages * 2}, "verdicts[0].pages"),
            ({"verdicts[0].build": shorter}, "verdicts[0].faults"),
            ({"verdicts[0].backs[1].cell": [0, 1]}, "verdicts[0].backs"),
            (
                {"verdicts[0].backs[1].back": [], "verdicts[0].symbols.gifts": 0},
                "verdicts[0].backs[1].back",
            ),
            ({"verdicts[0].hints": shorter}, "verdicts[0]"),
            ({"verdicts[0].hints[3].card": 12}, "verdicts[0].hints[3]"),
            ({"verdicts[0].hints[3].back": ["time"]}, "verdicts[0]"),
            ({"dealt[1].back": ["time"]}, "verdicts[0]"),
            ({"bags_taken[0]": 1}, "bags_taken[0]"),
        ],
        "round 2": [
            ({"compromises_owed": 1}, "compromises_owed"),
            ({"page_offers[0][0][0]": "p8", "page_offers[2][0][0]": "p0"}, "verdicts[0].pages[0]"),
        ],
        "flipped before": [({"verdicts[0].hints[1].cell": [0, 1]}, "verdicts[0].hints[1]")],
        "full": [({"verdicts[0].build[0].tile": WHITE}, "verdicts[0].backs")],
    }
)
def test_a_state(scene, changes, message):
    assert refused(SCENES[scene], changes).startswith(f"{message}: ")


@rows(
    {
        "fresh": [
            ({"round": 0}, "round"),
            ({"step": 5}, "step"),
            ({"baggage_worth": -MAX_AMOUNT - 1}, "baggage_worth"),
            ({"compromise_cost": 2}, "compromise_cost"),
            ({"left": 0}, "pages"),
            ({"dealt": body(BUILT.view(0))["dealt"]}, "dealt"),
            ({"choices": shorter}, "choices"),
            ({"hardship.id": "n0"}, "hardship"),
            ({"hardship.name": "Forged"}, "hardship"),
            ({"choices[0].line": "Forged"}, "need"),
            ({"choices[1]": Copy("choices[0]")}, "need"),
            ({"pick": "time"}, "pick"),
        ],
        "pages": [({"kept_page": Copy("choices[0]")}, "kept_page")],
        "one page": [({"kept_page": None}, "kept_page")],
        "arranging": [
            ({"pages": shorter}, "pages"),
            ({"kept_page": Copy("pages[1]")}, "kept_page"),
            ({"rejected_pages": []}, "rejected_pages"),
        ],
        "dealt": [
            ({"dealt": shorter}, "dealt"),
            ({"dealt[1].tile": PLUS, "hand[1].tile": PLUS}, "dealt[1].tile"),
        ],
        "built": [
            ({"dealt[1].back": TOO_MANY}, "dealt[1].back"),
            ({"pick": "time"}, "pick"),
            ({"hints[0].slot": 1}, "hints[0]"),
        ],
        "owing": [({"pick": "touch"}, "to_move")],
        "picked": [({"pick": None}, "to_move")],
        "ended": [
            ({"need": Copy("rejected_need")}, "need"),
            ({"result.needs": shorter}, "result.needs"),
        ],
    }
)
def test_the_view_of_seat_0(scene, changes, message):
    state = SCENES[scene]
    assert refused(state.view(0), changes, packs=[state.pack]).startswith(f"{message}: ")


@pytest.mark.parametrize(
    ("scene", "changes"),
    [
        ("fresh", {"round": 2}),
        ("pages", {"round": 2}),
        ("built", {"build": lambda pieces: pieces[::-1]}),
        ("stopped late", {"result.ending": "heart_to_heart"}),
        ("ended", {"result.builds": []}),
        ("stopped", {"result.ending": "heart_to_heart", "result.needs_met[0]": True}),
        ("stopped", {"result.builds": [True] * 5}),
        ("dealt", {"step": 3}),
        ("built", {"hints[0].player": 0}),
        ("two steps", {"dealt[0].cell": [1, 0], "dealt[3].cell": [0, 0]}),
        ("flipped", {"hints[2].card": 0, "hints[2].cell": [0, 0], "hints[2].back": ["touch"]}),
        ("owing", {"compromises_owed": 2}),
        (
            "owing",
            {
                "pack.hardships[0].effects": [
                    {"kind": "keys", "amount": -2, "language": None, "hint": None}
                ]
            },
        ),
        ("careful", {"picks[0]": "time"}),
        ("paid", {"compromises[0][1]": "time"}),
        ("stood", {"baggage[0]": ["time"]}),
        ("a bag", {"baggage[0]": ["time"] * 2, "bags_taken[0]": 2}),
        ("round 2", {"bags_taken[0]": 1}),
        ("round 2", {"baggage[0]": ["time"] * 2}),
        ("flipped before", {"verdicts[0].hints[1].back": ["time"]}),
        ("ended", {"dials.time": one_more}),
        ("stopped at pages", {"result.ending": "argument"}),
        ("stopped building", {"result.ending": "argument"}),
        ("stopped owing", {"result.ending": "argument"}),
        ("stopped paid", {"result.ending": "heart_to_heart"}),
        ("paid", {"turn": 500, "keys": 9, "dials.time": 40}),
    ],
)
def test_history_is_not_replayed_but_what_loads_plays_to_its_end(scene, changes):
    assert check(tampered(SCENES[scene], changes), Random(0))


@rows(
    {
        "paid": [
            ({"turn": 2**53 - 1}, "turn"),
            ({"keys": 2**53 - 1}, "keys"),
            ({"dials.time": 2**53 - 1}, "dials.time"),
            ({"head_start": -(2**53) + 1}, "head_start"),
        ]
    }
)
def test_a_number_that_could_outgrow_json(scene, changes, message):
    assert refused(SCENES[scene], changes).startswith(f"{message}: ")


def test_near_misses_of_positions_are_refused_or_can_be_played():
    loaded = 0
    for seed in range(150):
        dice = Random(seed)
        state = random_position(dice, seed=seed % 10)
        value = dice.choice([state, state.view(dice.randrange(2))])
        loaded += check(mutant(dumps(value), dice), dice)
    assert loaded > 5


def test_a_count_that_no_deal_of_the_pack_agrees_with():
    all_time = play(until(game(backs=[(TIME,)] * 12), "hint"), "count time")
    other = game(backs=[(TIME,)] * 2 + [(TOUCH,)] * 10)
    changes = {"pack": body(other.view(0))["pack"]}
    message = refused(all_time.view(0), changes, packs=[other.pack])
    assert message.startswith("hints: ")


def test_a_view_is_checked_against_a_deal_even_without_its_pack():
    assert refused(BUILT.view(0), {"legal_actions": []}).startswith("legal_actions: ")


@pytest.mark.parametrize("scene", SCENES)
def test_the_scenes_load_unedited(scene):
    survives_saving(SCENES[scene])


def shown(state):
    return first_move(first_move(until(state, "pages")))


@pytest.mark.parametrize(
    ("state", "ending"),
    [
        (game(pack={"baggage": MAX_AMOUNT}), None),
        (building(game(backs=[(TIME,) * MAX_SYMBOLS, *BACKS])), None),
        (shown(with_effects(bags(-5), keys(-5))), None),
        (shown(with_effects(dial(TIME, 1), dial(GIFTS, -1))), "argument"),
        (shown(with_effects(keys(0), dial(TOUCH, -1))), "argument"),
        (play(OWING, "compromise time", "compromise touch"), "argument"),
        (play(inspected(game(), *ROW_WITH_TWO_KEYS), *["compromise time"] * 2), "argument"),
        # Any dial could be picked while none could pay; then the other's Bag made one that can.
        (
            play(
                inspected(game(below_zero="forbid", hardship=[cost(2)]), *ROW_WITH_A_KEY),
                "compromise time",
                "bag touch",
            ),
            None,
        ),
    ],
)
def test_a_game_at_a_limit_loads(state, ending):
    assert (state.result and state.result.ending) == ending
    survives_saving(state)
