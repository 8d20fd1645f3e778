"""What a view works out for a frontend: the hand, what hints rule out, and faults so far."""

import pytest

from cardcomic import koop
from cardcomic.hexgrid import Tile
from cardcomic.koop import DealtCard, Tally
from tests.koop import playouts
from tests.koop.hidden import secrets
from tests.koop.scenes import (
    BLANK,
    EAST,
    GIFTS,
    ORIGIN,
    ROW,
    SERVICE,
    TIME,
    TOUCH,
    VIEWERS,
    WEST,
    WORDS,
    building,
    game,
    inspected,
    play,
    public,
    until,
)

FIRST_HINT = until(game(), "hint")


def clues(state, language, step=1):
    """For each card of a step: "+" if it must bear the language, "-" if it cannot, else "?"."""
    by_viewer = {
        "".join(
            "+" * (language in card.bears) + "-" * (language in card.ruled_out) or "?"
            for card in state.view(viewer).dealt
            if card.step == step
        )
        for viewer in VIEWERS
    }
    (shared,) = by_viewer
    return shared


@pytest.mark.parametrize("phase", ["needs", "pages", "arrange"])
def test_before_assembly_there_is_no_hand(phase):
    view = until(game(), phase).view(0)
    assert (view.hand, view.dealt, view.builder, view.hinter) == ((None,) * 3, (), None, None)
    assert (view.faults, view.hopeless, view.last_round) == ((), (), None)


def test_after_assembly_there_is_no_hand_but_every_card_is_remembered():
    view = inspected(game()).view(0)
    assert (view.hand, view.builder, view.hinter, view.step) == ((None,) * 3, None, None, 4)
    assert [(card.step, card.slot) for card in view.dealt] == [
        (step, slot) for step in (1, 2, 3, 4) for slot in (0, 1, 2)
    ]


def test_nothing_is_needed_without_a_need():
    assert game().view(0).needed == public(FIRST_HINT).needed == Tally()
    assert FIRST_HINT.view(0).needed == Tally(touch=2)


def test_the_hand_as_each_partner_holds_it():
    peg = Tile("+.....", 1)
    state = play(until(game(fronts=[peg]), "hint"), "point 2", "place 0 0,0 1")
    pointed = DealtCard(
        1, 2, BLANK, (TOUCH, WORDS), None, True, (TOUCH, WORDS), (GIFTS, SERVICE, TIME)
    )
    unseen = DealtCard(1, 1, BLANK, None, None, False, (), ())
    seen = DealtCard(1, 1, BLANK, (GIFTS,), None, False, (), ())
    assert state.view(0).hand == public(state).hand == (None, unseen, pointed)
    assert state.view(1).hand == (None, seen, pointed)
    assert state.view(0).dealt[0] == DealtCard(1, 0, peg, None, ORIGIN, False, (), ())


def test_a_double_bears_its_language_once():
    card = play(FIRST_HINT, "point 0", "end", "point 0").view(1).hand[0]
    assert (card.step, card.back, card.bears) == (2, (TIME, TIME), (TIME,))


def test_a_count_of_0_rules_the_language_out_of_that_step_alone():
    state = play(FIRST_HINT, "count time")
    assert [(card.bears, card.ruled_out) for card in state.view(0).hand] == [((), (TIME,))] * 3
    state = play(state, "end")
    assert (clues(state, TIME, step=1), clues(state, TIME, step=2)) == ("---", "???")


def test_a_count_of_3_marks_every_card_but_shows_no_back():
    state = play(FIRST_HINT, *["point 0", "end"] * 2, "count words")
    hand = state.view(0).hand
    assert [(card.back, card.bears, card.ruled_out) for card in hand] == [(None, (WORDS,), ())] * 3


@pytest.mark.parametrize(
    ("language", "flips", "expected"),
    [
        (TOUCH, [], "???"),
        (TOUCH, ["0,0"], "+??"),
        (TOUCH, ["-1,0"], "+-+"),
        (TOUCH, ["0,0", "1,0"], "+-+"),
        (GIFTS, [], "???"),
        (GIFTS, ["-1,0"], "-+-"),
        (GIFTS, ["0,0"], "-??"),
        (GIFTS, ["0,0", "1,0"], "-+-"),
    ],
)
def test_flips_sharpen_an_earlier_count(language, flips, expected):
    state = play(FIRST_HINT, f"count {language}", *ROW)
    for cell in flips:
        state = play(state, "end", f"flip {cell}")
    assert clues(state, language) == expected


def test_turning_the_build_over_says_something_of_the_discards():
    state = inspected(play(FIRST_HINT, "count words"), "place 2 0,0 0", "key 1,0", "key -1,0")
    assert [card.told for card in public(state).dealt[:3]] == [False, False, True]
    assert clues(state, WORDS) == "--+"


def test_clues_are_always_true_and_the_same_for_everyone():
    clued = 0
    for match in playouts.corpus()[:4]:
        for state, _ in playouts.steps(match):
            dealt = [state.view(viewer).dealt for viewer in VIEWERS]
            for back, *cards in zip(secrets(state).backs, *dealt, strict=False):
                ((bears, ruled_out, told),) = {(c.bears, c.ruled_out, c.told) for c in cards}
                assert set(bears) <= set(back) <= set(koop.Language) - set(ruled_out)
                assert cards[2].back == (back if told else None)
                clued += bool(ruled_out) and not told
    assert clued


def test_faults_so_far():
    state = building(game(fronts=[Tile("+.....", 1)]), "place 0 0,0 0")
    assert [(fault.kind, fault.cell) for fault in public(state).faults] == [
        ("missing", WEST),
        ("missing", EAST),
        ("connections", ORIGIN),
    ]
    assert public(play(state, "place 1 -1,0 0", "key 1,0")).faults == ()


def test_the_last_verdict_outlasts_its_round():
    first = inspected(game(), *ROW[:2])
    view = public(building(first))
    assert view.last_round == public(first).last_round
    assert (view.round, view.last_round.round, view.last_round.stands) == (2, 1, False)


@pytest.mark.parametrize(
    ("front", "moves", "lasting"),
    [
        (Tile("+.....", 1), ["place 0 0,0 0"], []),
        (Tile("+.....", 1), ["place 0 0,0 1"], [("connections", ORIGIN)]),
        (Tile("+.....", 0), ["place 0 0,0 0", "place 1 1,0 0"], [("clash", ORIGIN)]),
        (BLANK, ["place 0 0,0 0", "place 1 0,1 0"], [("outside", ORIGIN.neighbor(5))]),
    ],
)
def test_only_what_cannot_be_mended_is_a_lasting_fault(front, moves, lasting):
    view = building(game(fronts=[front], placement="free"), *moves).view(None)
    assert "missing" in [fault.kind for fault in view.faults]
    assert [(fault.kind, fault.cell) for fault in view.lasting_faults] == lasting


def test_once_the_game_is_over_the_meatballs_are_the_final_score():
    ends = [match.state for match in playouts.corpus()]
    assert any(state.result.from_needs for state in ends)
    assert [state.view(0).meatballs for state in ends] == [it.result.meatballs for it in ends]
