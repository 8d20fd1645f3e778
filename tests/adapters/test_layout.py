"""Saved policies depend on the layout, so it is pinned. A failure here means a broken promise."""

import hashlib
import re
from pathlib import Path
from random import Random

import pytest

pytest.importorskip("numpy")

import numpy as np

from cardcomic import couple, koop
from cardcomic.adapters.encoding import CoupleEncoding, KoopEncoding
from cardcomic.hexgrid import ORIGIN, Hex, Tile
from tests.adapters.drivers import encoding_for, read, viewers
from tests.couple import tables
from tests.koop import scenes
from tests.koop.scenes import GIFTS, TIME, TOUCH


def outline(blocks):
    """Names and shapes, once it is checked that the blocks lie end to end in this order."""
    flat = np.concatenate([at.ravel() for at in blocks.values()])
    assert flat.tolist() == list(range(len(flat)))
    return " ".join(f"{name}{list(at.shape)}".replace(" ", "") for name, at in blocks.items())


def test_the_layout_of_koop():
    encoding = KoopEncoding()
    assert (encoding.action_count, encoding.observation_size) == (366, 1553)
    assert outline(encoding.actions) == (
        "need[2] page[2] left[2] point[3] count[5] end[] compromise[5] bag[5] ready[] "
        "flip[17] key[17] place[3,17,6]"
    )
    assert outline(encoding.fields) == (
        "seat[2] phase[8] round[3] step[4] to_move[2] left[2] builder[2] hardship[10] "
        "banned_hint[3] compromise_cost[] baggage_worth[] dials[5] keys[] bags[] baggage[2,5] "
        "bags_taken[2] compromises_owed[] pick[5] compromises[2,5] builds[3,2] from_pages[] "
        "needs[4,5] pages[4,9] page_cells[4,2,17] shape[17] build[17,32] hand[3,32] "
        "discards[4,3,32] hints[3,4,20]"
    )
    assert " ".join(f"{cell.q},{cell.r}" for cell in encoding.cells) == (
        "-3,1 -2,0 -2,1 -2,2 -1,-1 -1,0 -1,1 0,-1 0,0 0,1 1,-1 1,0 1,1 2,-2 2,-1 2,0 3,-1"
    )


@pytest.mark.parametrize(
    ("rules", "cells", "starts", "reach"),
    [
        ({"keys_outside": True}, 63, KoopEncoding().cells, 2),  # two Keys in a row
        ({"placement": "free"}, 547, [ORIGIN], 13),  # twelve cards and two Keys
    ],
)
def test_house_rules_add_cells_after_those_of_the_pages(rules, cells, starts, reach):
    encoding = KoopEncoding(rules=koop.Rules(**rules))
    square = [Hex(q, r) for q in range(-15, 16) for r in range(-15, 16)]
    assert set(encoding.cells) == {c for c in square if min(map(c.distance, starts)) <= reach}
    assert (len(encoding.cells), encoding.cells[:17]) == (cells, KoopEncoding().cells)
    assert list(encoding.cells[17:]) == sorted(encoding.cells[17:])
    assert encoding.action_count == 26 + 20 * cells
    assert encoding.observation_size == 992 + 33 * cells


@pytest.mark.parametrize(("seats", "shown", "redraw"), [(2, 3, " redraw[32]"), (5, 4, "")])
def test_the_layout_of_couple(seats, shown, redraw):
    encoding = CoupleEncoding(seats)
    assert outline(encoding.actions) == f"respond[3] submit[5] pick[{shown}]{redraw}"
    assert outline(encoding.fields) == (
        "seat[N] phase[5] present[N] judge[N] to_move[N] submitted[N] hand_sizes[N] scores[N] "
        "best_streak[] rounds[] deck_sizes[3] question[] offer[3] response[] hand[5] played[] "
        "shown[S] last_comic[3] last_shown[S] last_true_card[] last_judge[N] last_author[N]"
    ).replace("N", str(seats)).replace("S", str(shown))


def test_competitors_who_redraw_get_those_actions_after_the_others():
    usual, always = CoupleEncoding(5), CoupleEncoding(5, rules=couple.Rules(redraw="always"))
    assert outline(always.actions) == outline(usual.actions) + " redraw[32]"
    assert outline(always.fields) == outline(usual.fields)


def test_a_hand_size_sizes_its_own_blocks_and_voting_adds_a_last_field():
    usual, small = CoupleEncoding(2), CoupleEncoding(2, rules=couple.Rules(hand_size=3))
    assert outline(small.actions) == "respond[3] submit[3] pick[3] redraw[8]"
    assert outline(small.fields) == outline(usual.fields).replace("hand[5]", "hand[3]")
    usual, voting = CoupleEncoding(4), CoupleEncoding(4, rules=couple.Rules(judging="vote"))
    assert outline(voting.actions) == outline(usual.actions)
    assert outline(voting.fields) == outline(usual.fields) + " vote[]"


def test_a_vote_read_by_hand():
    state = tables.to_pick(tables.game(4, judging="vote")).apply(couple.Pick(1, "c10"))
    encoding, view = encoding_for(state), state.view(2)
    seen = read(encoding, state.view(1))
    assert (seen["vote"], seen["played"], seen["to_move"]) == (11, 6, [0, 1, 1, 1])
    open_slots = encoding.mask(view)[encoding.actions["pick"]].tolist()
    assert open_slots == [card.id != "c10" for card in view.shown]


def test_a_seat_that_is_away_is_not_present_but_keeps_its_hand():
    state = tables.game(4).apply(couple.Away(2))
    seen = read(encoding_for(state), state.view(0))
    assert (seen["present"], seen["hand_sizes"]) == ([1, 1, 0, 1], [5] * 4)


def test_the_manual_lists_every_block_in_order():
    page = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text(encoding="utf-8")
    lists = re.findall(r"^(?:Actions|Fields): (.*?)\n\n", page, re.M | re.S)
    listed = [re.findall(r"`(\w+)", names) for names in lists]
    encodings = (
        KoopEncoding(),
        CoupleEncoding(3, rules=couple.Rules(redraw="always", judging="vote")),
    )
    blocks = [list(blocks) for each in encodings for blocks in (each.actions, each.fields)]
    assert listed == blocks


def test_indices_in_words():
    words = KoopEncoding().describe
    assert list(map(words, [0, 3, 4, 5, 13, 14, 25, 26, 51, 60, 195, 365])) == [
        *["need 0", "page 1", "left own", "left partner", "count time", "end", "ready"],
        *["flip -3,1", "key 0,0", "place 0 -3,1 0", "place 1 -1,0 3", "place 2 3,-1 5"],
    ]
    words = CoupleEncoding(2).describe
    assert list(map(words, [2, 3, 10, 11, 12, 31])) == [
        *["respond 2", "submit 0", "pick 2", "redraw", "redraw 0", "redraw 2 4"]
    ]


@pytest.mark.parametrize(
    ("game", "players", "rules", "expected"),
    [
        (koop, 2, {"first_piece": "any"}, "fb66c4b5e1748002"),
        (koop, 2, {"first_piece": "any", "placement": "free"}, "7905aeb67d6766e2"),
        (couple, 2, {"max_rounds": 12}, "706eb1e3db9c38f1"),
        (couple, 4, {}, "1cbfee5231e1e5f8"),
    ],
)
def test_every_number_of_seeded_games(game, players, rules, expected):
    state = game.new_game(players, seed=1, rules=game.Rules(**rules))
    encoding, dice, digest = encoding_for(state), Random(1), hashlib.sha256()
    while True:
        for view in map(state.view, viewers(state)):
            digest.update(encoding.observe(view).astype("<f4").tobytes())
            digest.update(encoding.mask(view).tobytes())
        if state.is_over:
            break
        view = state.view(state.to_move[0])
        legal = encoding.mask(view).nonzero()[0]
        state = state.apply(encoding.decode(view, legal[int(dice.random() * len(legal))]))
    assert digest.hexdigest()[:16] == expected


def test_a_couple_observation_read_by_hand():
    state = tables.to_submit(tables.won_by(tables.game(3), 2)).apply(couple.Submit(2, "c12"))
    assert read(encoding_for(state), state.view(2)) == {
        "seat": [0, 0, 1],
        "phase": [0, 1, 0, 0, 0],
        # From here on, the seats are 2, 0, 1.
        "present": [1, 1, 1],
        "judge": [0, 0, 1],
        "to_move": [0, 1, 0],
        "submitted": [1, 0, 0],
        "hand_sizes": [4, 5, 5],
        "scores": [1, 0, 0],
        "best_streak": 0,
        "rounds": 1,
        "deck_sizes": [18, 54, 53],
        # The card q1 is the pack's second Question.
        "question": 2,
        "offer": [0, 0, 0],
        "response": 4,
        "hand": [12, 14, 15, 17, 0],
        "played": 13,
        "shown": [0, 0],
        "last_comic": [1, 1, 11],
        "last_shown": [int(card.id[1:]) + 1 for card in state.view(2).last_round.shown],
        "last_true_card": 0,
        "last_judge": [0, 1, 0],
        "last_author": [1, 0, 0],
    }
    assert read(encoding_for(state), state.view(1))["offer"] == [4, 5, 6]


def test_a_streak_read_by_hand():
    state = tables.guessed(tables.game(2), "yyny")
    seen = read(encoding_for(state), state.view(0))
    assert (seen["scores"], seen["best_streak"], seen["rounds"]) == ([1, 1], 2, 4)
    assert seen["last_true_card"] == seen["last_comic"][2] > 0


NO_PIECE = [0] * 32


def test_assembly_read_by_hand():
    state = scenes.until(scenes.game(fronts=[Tile("+-....", 1)]), "hint")
    state = scenes.play(state, "point 0", "place 0 0,0 2", "key 1,0", "end", "count gifts")
    seen = read(encoding_for(state), state.view(1))
    assert (seen["seat"], seen["round"], seen["step"]) == ([0, 1], [1, 0, 0], [0, 1, 0, 0])
    assert seen["phase"] == [0, 0, 0, 0, 1, 0, 0, 0]
    assert (seen["to_move"], seen["left"], seen["builder"]) == ([1, 0], [0, 1], [1, 0])
    assert (seen["keys"], seen["bags"], seen["shape"]) == (1, 3, [1, 1, 1])
    pegs, sockets, touch = [0, 0, 1, 0, 0, 0], [0, 0, 0, 1, 0, 0], [1, 0, 0, 0, 0]
    card = [1, 0, *pegs, *sockets, 1, 1, *touch, 1, *touch, 0, 1, 1, 1, 1]
    assert seen["build"] == [NO_PIECE, card, [0, 1] + [0] * 30]
    # Seat 1 holds step 2's cards, and has been told only that none bears Gifts.
    blank = [1, 0] + [0] * 13
    assert seen["hand"] == [[*blank, 2, *[0] * 11, 0, 1, 0, 0, 0]] * 3
    # It saw the backs of step 1 as the hinter.
    assert seen["discards"][0] == [
        NO_PIECE,
        [*blank, 1, 0, 1, 0, 0, 0, *[0] * 11],
        [*blank, 1, 1, 0, 1, 0, 0, *[0] * 11],
    ]
    assert seen["hints"][0][:3] == [
        [1, 0, 1, 0, 0, *[0] * 5, 0, 1, 1, 0, 0, *touch],
        [0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, *[0] * 9],
        [0] * 20,
    ]


def test_choices_and_scoring_read_by_hand():
    doubled = koop.Effect(koop.EffectKind.MULTIPLY_NEED, 2, GIFTS)
    state = scenes.game(
        hardship=[doubled, scenes.ban("flip"), scenes.cost(1)],
        pages={0: {"meatballs": 4, "effects": [scenes.dial(TIME, 2), scenes.bags(-1)]}},
    )
    encoding, nothing = encoding_for(state), [0] * 5
    needs = [[2, 0, 0, 0, 0], [0, 4, 0, 0, 1]]
    assert read(encoding, state.view(0))["needs"] == [*needs, nothing, nothing]
    state = scenes.until(state, "pages")
    seen = read(encoding, state.view(0))
    first, plain = [4, 1, 0, 0, 0, 0, 2, 0, -1], [1, 1] + [0] * 7
    assert seen["needs"] == [nothing, nothing, *needs]
    assert seen["pages"] == [first, plain, [0] * 9, [0] * 9]
    assert seen["page_cells"][0] == [[1, 0, 0], [0, 0, 1]]

    state = scenes.inspected(state, *scenes.ROW_WITH_TWO_KEYS)
    state = scenes.play(state, "bag gifts", "compromise time", "compromise touch", "1: bag touch")
    seen = read(encoding, scenes.play(state, f"1: compromise {TOUCH}").view(1))
    assert seen["pages"][2:] == [plain, first]
    assert (seen["hardship"], seen["banned_hint"]) == ([1], [0, 0, 1])
    assert (seen["compromise_cost"], seen["baggage_worth"], seen["bags"]) == (1, -1, 0)
    assert seen["dials"] == [1, 1, 1, 0, 1]
    assert seen["baggage"] == [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0]]
    assert seen["compromises"] == [[1, 0, 0, 0, 0], [0, 0, 0, 0, 1]]
    assert (seen["bags_taken"], seen["compromises_owed"]) == ([1, 1], 1)
    assert seen["pick"] == [1, 0, 0, 0, 0]
    assert (seen["builds"], seen["from_pages"]) == ([[1, 0], [0, 0], [0, 0]], 5)
