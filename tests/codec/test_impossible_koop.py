"""Each refusal of a KÖ-ØP document that no game could lead to, and games at the limits.

The table is the stacked one of `tests.koop.scenes`. Seat 0 is on the left, and builds first.
"""

import pytest

from cardcomic import koop
from cardcomic.hexgrid import Hex, Tile
from cardcomic.koop._cards.cards import MAX_SYMBOLS
from cardcomic.koop._cards.effects import MAX_AMOUNT
from tests.codec.documents import Copy, body, one_more, refused, rows, shorter, survives_saving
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
    state, cells = game(pages={0: page, 2: page}), iter([*range(7), *range(-1, -7, -1)])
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
NOT_DUE = {"result.ending": "argument"}, "result.ending: nothing took a dial below 0"
TOO_SOON = {"result.ending": "heart_to_heart"}, "result.ending: the Heart to Heart comes after"
UNTRUE = "is not a true hint"


@rows(
    {
        "fresh": [
            ({"names[1]": " "}, "names[1]: A name is text"),
            ({"names": ["A B", "A  B"]}, "names: the partners have the same name"),
            ({"bags_taken": [0]}, "bags_taken: must have an entry for each of the 2 seats"),
            ({"phase": "over"}, "result: a game has a result when it is over"),
            ({"round": 2}, "phase: Needs are kept before anything else"),
            ({"pages": ["p0", "p2"]}, "phase: Needs are kept before anything else"),
            ({"step": 2}, "step: is 1 until Assembly begins"),
            ({"needs": ["n0", "n2"]}, "needs: the phase ends when both have chosen"),
            ({"to_move": [1]}, "to_move: the game is waiting for [0, 1]"),
        ],
        "one page": [({"pages[0]": "p4"}, "pages[0]: was not on offer")],
        "pages": [({"round": 2}, "verdicts: there is one for each round")],
        "arranging": [({"hints": body(BUILT)["hints"]}, "hints[0].card: this card's step has not")],
        "dealt": [
            ({"step": 3}, "hints: there are 0 at step 3, but each step has one"),
            ({"dealt[1].tile": KEY}, "dealt[1].tile: a Key is never dealt"),
            ({"dealt[11].back": ["gifts", "time"]}, "dealt[11].back: the pack has no such card"),
        ],
        "fixed": [
            (
                {"dealt[0].tile": WHITE, "dealt[1].tile": PLUS},
                "dealt[1]: the pack has no such card left",
            )
        ],
        "no flips": [({"hints[0].kind": "flip"}, "hints[0].kind: the Hardship forbids it")],
        "built": [
            ({"dealt[3].cell": [2, 0]}, "dealt[3].cell: this card's step has not come"),
            ({"hints[0].card": 3}, "hints[0].card: this card's step has not come"),
            ({"build[2].tile": PLUS}, "dealt[2].cell: this card does not lie there"),
            ({"build[2].cell": [0, 1]}, "build[2]: guided placement refuses this piece (outside)"),
            ({"hints[0].player": 0}, "hints[0]: must be the hint of step 1, given by its hinter"),
            ({"hints[0].back": TOO_MANY}, "hints[0].back: a back has 1 to"),
            ({"verdicts": body(STOOD)["verdicts"]}, "verdicts: there is one for each round"),
        ],
        "two steps": [
            (
                {"dealt[0].cell": [1, 0], "dealt[3].cell": [0, 0]},
                "build: must be in the order of placing",
            )
        ],
        "flipped": [
            (
                {"hints[2]": Copy("hints[1]"), "hints[2].step": 3, "hints[2].player": 1},
                "hints[2]: this card was flipped already",
            ),
            (
                {"hints[1].card": 3, "hints[1].back": ["time", "time"], "hints[1].cell": None},
                f"hints[1]: {UNTRUE}",
            ),
        ],
        "owing": [
            ({"compromises_owed": 2}, "compromises_owed: is more than this round's Keys"),
            ({"compromises_owed": 0}, "compromises: there is one for each Key"),
            (
                {
                    "pack.hardships[0].effects": [
                        {"kind": "keys", "amount": -2, "language": None, "hint": None}
                    ]
                },
                "verdicts[0].build: has more Keys than were left",
            ),
            ({"picks": ["touch", "touch"]}, "picks: the phase ends when both have chosen"),
        ],
        "careful": [({"picks[0]": "time"}, "picks[0]: this dial cannot pay, and another can")],
        "paid": [
            ({"compromises[0]": shorter}, "compromises[0]: must have a pick for each seat"),
            ({"compromises[0][1]": "time"}, "dials: the game so far takes a dial below 0"),
        ],
        "stood": [
            ({"verdicts[0].round": 2}, "verdicts[0].round: must be 1"),
            ({"verdicts[0].left": 2}, "verdicts[0].left: must be seat 0 or 1"),
            ({"verdicts[0].pages": shorter}, "verdicts[0].pages: must have 2 entries"),
            (
                {"verdicts[0].pages": lambda pages: pages * 2},
                "verdicts[0].pages: must have 2 entries",
            ),
            ({"verdicts[0].build": shorter}, "verdicts[0].faults: are not what an inspection"),
            (
                {"verdicts[0].backs[1].cell": [0, 1]},
                "verdicts[0].backs: every card is turned over if the furniture stands",
            ),
            (
                {"verdicts[0].backs[1].back": [], "verdicts[0].symbols.gifts": 0},
                "verdicts[0].backs[1].back: a back has 1 to",
            ),
            ({"verdicts[0].hints": shorter}, "verdicts[0].hints: there are 3, but each of the 4"),
            ({"verdicts[0].hints[3].card": 12}, f"verdicts[0].hints[3]: {UNTRUE}"),
            ({"verdicts[0].hints[3].back": ["time"]}, "verdicts[0]: is not about the furniture"),
            ({"dealt[1].back": ["time"]}, "verdicts[0].backs: are not those of the cards"),
            ({"bags_taken[0]": 1}, "bags_taken[0]: this seat cannot have taken so many"),
            ({"baggage[0]": ["time"]}, "baggage[0]: this seat cannot have taken so many Bags"),
        ],
        "a bag": [
            ({"baggage[0]": ["time"] * 2, "bags_taken[0]": 2}, "bags_taken[0]: this seat cannot")
        ],
        "round 2": [
            ({"compromises_owed": 1}, "compromises_owed: is more than this round's Keys"),
            ({"bags_taken[0]": 1}, "bags_taken[0]: this seat cannot have taken so many"),
            ({"baggage[0]": ["time"] * 2}, "baggage[0]: this seat cannot have taken so many"),
            (
                {"page_offers[0][0][0]": "p8", "page_offers[2][0][0]": "p0"},
                "verdicts[0].pages[0]: was not on offer",
            ),
        ],
        "flipped before": [
            ({"verdicts[0].hints[1].cell": [0, 1]}, f"verdicts[0].hints[1]: {UNTRUE}"),
            ({"verdicts[0].hints[1].back": ["time"]}, f"verdicts[0].hints[1]: {UNTRUE}"),
        ],
        "full": [({"verdicts[0].build[0].tile": WHITE}, "verdicts[0].build: has more cards than")],
        "ended": [({"dials.time": one_more}, "dials: are not what the Heart to Heart leaves")],
        "stopped at pages": [NOT_DUE],
        "stopped building": [NOT_DUE],
        "stopped owing": [NOT_DUE],
        "stopped paid": [TOO_SOON],
        "stopped late": [TOO_SOON],
    }
)
def test_a_state(scene, changes, message):
    assert refused(SCENES[scene], changes).startswith(message)


@rows(
    {
        "fresh": [
            ({"round": 0}, "round: must be 1 to 3"),
            ({"step": 5}, "step: must be 1 to 4"),
            ({"baggage_worth": -MAX_AMOUNT - 1}, "baggage_worth: must be from"),
            ({"compromise_cost": 2}, "compromise_cost: is not what the Hardship says"),
            ({"left": 0}, "pages: both are shown together"),
            ({"dealt": body(BUILT.view(0))["dealt"]}, "dealt: must be empty until Assembly"),
            ({"choices": shorter}, "choices: are the two cards that this seat is choosing from"),
            ({"hardship.id": "n0"}, "hardship.id: is also the id of another card"),
            ({"hardship.name": "Forged"}, "hardship: is not as the pack has it"),
            ({"pick": "time"}, "pick: a seat has one only between"),
        ],
        "pages": [({"kept_page": Copy("choices[0]")}, "kept_page: a seat has one once it has")],
        "one page": [({"kept_page": None}, "kept_page: a seat has one once it has chosen")],
        "arranging": [
            ({"pages": shorter}, "pages: both are shown together"),
            ({"kept_page": Copy("pages[1]")}, "kept_page: is not the page that this seat showed"),
            ({"rejected_pages": []}, "rejected_pages: this seat has turned down 1"),
        ],
        "dealt": [
            ({"dealt": shorter}, "dealt: each step deals 3 cards"),
            (
                {"dealt[1].tile": PLUS, "hand[1].tile": PLUS},
                "dealt[1].tile: the pack has no such card left",
            ),
        ],
        "built": [
            ({"dealt[1].back": TOO_MANY}, "dealt[1].back: a back has 1 to"),
            ({"pick": "time"}, "pick: a seat has one only between"),
            ({"hints[0].slot": 1}, f"hints[0]: {UNTRUE}"),
        ],
        "owing": [({"pick": "touch"}, "pick: a seat has one only between")],
        "picked": [({"pick": None}, "pick: is not what this seat would see")],
        "careful": [({"pick": "time"}, "pick: this dial cannot pay, and another can")],
        "ended": [
            ({"need": Copy("rejected_need")}, "need: is not the one in the result"),
            ({"result.contested": True}, "result: does not follow from the game"),
            ({"result.needs": shorter}, "result.needs: must have 2 entries"),
        ],
    }
)
def test_the_view_of_seat_0(scene, changes, message):
    state = SCENES[scene]
    assert refused(state.view(0), changes, packs=[state.pack]).startswith(message)


def test_a_count_that_no_deal_of_the_pack_agrees_with():
    all_time = play(until(game(backs=[(TIME,)] * 12), "hint"), "count time")
    other = game(backs=[(TIME,)] * 2 + [(TOUCH,)] * 10)
    changes = {"pack": body(other.view(0))["pack"]}
    message = refused(all_time.view(0), changes, packs=[other.pack])
    assert message.startswith("hints: No deal of this pack agrees")


def test_a_view_is_checked_against_a_deal_even_without_its_pack():
    assert refused(BUILT.view(0), {"legal_actions": []}).startswith("legal_actions: is not what")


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
