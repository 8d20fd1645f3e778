"""Expressing Needs, and who sees which backs: rulings K2, K3 and K9."""

import pytest

from cardcomic.koop import Hint, HintKind
from tests.koop.scenes import (
    BACKS,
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
    ban,
    building,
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

POINTS = ["point 0", "point 1", "point 2"]
COUNTS = ["count touch", "count gifts", "count words", "count service", "count time"]
FIRST_HINT = until(game(), "hint")


def known(state, viewer):
    """The numbers of the cards whose backs a viewer knows, which must be the true ones."""
    backs = {n: card.back for n, card in enumerate(state.view(viewer).dealt) if card.back}
    assert backs == {n: BACKS[n] for n in backs}
    return list(backs)


def test_the_first_hint_can_point_or_count():
    assert tokens(FIRST_HINT) == [*POINTS, *COUNTS]


def test_k3_the_hinter_sees_the_backs_and_the_builder_does_not():
    assert [known(FIRST_HINT, viewer) for viewer in VIEWERS] == [[], [0, 1, 2], []]
    assert [card.back for card in FIRST_HINT.view(0).hand] == [None, None, None]


def test_k3_the_hinter_remembers_for_the_round_and_waiting_stacks_show_nothing():
    state = play(FIRST_HINT, "count time", "end", "count time", "end")
    assert [known(state, viewer) for viewer in VIEWERS] == [[3, 4, 5], [0, 1, 2, 6, 7, 8], []]
    assert [len(state.view(viewer).dealt) for viewer in VIEWERS] == [9, 9, 9]
    assert until(state, "pages").view(1).dealt == ()


def test_k3_only_a_build_that_stands_is_turned_over():
    rest = ["end", "count time"] * 3 + ["end"]
    stands = play(FIRST_HINT, "count time", *ROW, *rest)
    falls = play(FIRST_HINT, "count time", *ROW[:2], *rest)
    assert (known(stands, None), known(stands, 0)) == ([0, 1, 2], [0, 1, 2, 3, 4, 5, 9, 10, 11])
    assert (known(falls, None), known(falls, 0)) == ([], [3, 4, 5, 9, 10, 11])
    assert public(falls).last_round.backs == ()


def test_k3_last_rounds_success_turns_nothing_over_in_this_one():
    state = play(until(inspected(game(), *ROW), "hint"), "count time", *ROW)
    assert known(state, 0) == []
    assert [card.told for card in public(state).dealt] == [False] * 3


def test_k2_a_point_reveals_the_whole_back_to_everyone():
    state = play(FIRST_HINT, "point 2")
    assert where(state) == ("build", (0,), 4)
    assert public(state).hints == (Hint(1, 1, HintKind.POINT, card=2, back=(TOUCH, WORDS), slot=2),)
    assert [known(state, viewer) for viewer in VIEWERS] == [[2], [0, 1, 2], [2]]


def test_rulebook_pointing_at_a_quality_time_card():
    state = play(FIRST_HINT, "point 0", "end", "point 2")
    assert state.view(1).hand[2].back == (TIME,)
    assert state.view(1).hints[1] == Hint(2, 0, HintKind.POINT, card=5, back=(TIME,), slot=2)


@pytest.mark.parametrize(
    ("step", "language", "count"),
    [(1, TOUCH, 2), (1, WORDS, 1), (1, SERVICE, 0), (2, TIME, 2), (3, WORDS, 3), (4, GIFTS, 1)],
)
def test_k2_k9_a_count_is_of_cards_not_symbols_and_may_be_0(step, language, count):
    state = play(FIRST_HINT, *["point 0", "end"] * (step - 1), f"count {language}")
    hint = Hint(step, step % 2, HintKind.COUNT, language=language, count=count)
    assert public(state).hints[step - 1 :] == (hint,)


def test_k9_a_flip_reveals_a_card_of_an_earlier_step():
    state = play(FIRST_HINT, "count time", *ROW, "end")
    assert tokens(state) == [*POINTS, *COUNTS, "flip 0,0", "flip -1,0", "flip 1,0"]
    state = play(state, "flip 1,0")
    assert public(state).hints[1] == Hint(2, 0, HintKind.FLIP, 2, (TOUCH, WORDS), cell=EAST)
    assert known(state, None) == [2]


def test_k9_either_partners_card_can_be_flipped_but_only_once():
    state = play(FIRST_HINT, "point 0", "place 0 0,0 0", "end")
    state = play(state, "flip 0,0", "place 1 -1,0 0", "key 1,0", "end")
    assert tokens(state, verb="flip") == ["flip -1,0"]
    assert refused(state, "flip 0,0").code == "already_flipped"
    assert refused(state, "flip 1,0").code == "no_card_to_flip"
    flipped = public(play(state, "flip -1,0")).hints
    assert [(hint.cell, hint.back) for hint in flipped[1:]] == [
        (ORIGIN, (TOUCH,)),
        (WEST, (SERVICE,)),
    ]


def test_k9_each_step_has_exactly_one_hint_before_any_card():
    assert refused(FIRST_HINT, "0: place 0 0,0 0").code == "wrong_phase"
    assert refused(FIRST_HINT, "0: end").code == "wrong_phase"
    assert refused(FIRST_HINT, "0: point 0").code == "not_your_turn"
    assert refused(play(FIRST_HINT, "point 0"), "1: point 1").code == "wrong_phase"


def test_a_verdict_keeps_the_rounds_hints_and_the_next_round_starts_with_none():
    state = inspected(game())
    assert [hint.card for hint in public(state).hints] == [0, 3, 6, 9]
    later = public(until(state, "pages"))
    assert (later.hints, later.last_round.hints) == ((), public(state).hints)


@pytest.mark.parametrize(
    ("kind", "banned", "left"),
    [
        ("point", "point 0", [*COUNTS, "flip 0,0"]),
        ("count", "count time", [*POINTS, "flip 0,0"]),
        ("flip", "flip 0,0", [*POINTS, *COUNTS]),
    ],
)
def test_k21_a_hardship_can_ban_one_kind_of_hint(kind, banned, left):
    state = building(game(hardship=[ban(kind), keys(-2)]), "place 0 0,0 0", "end")
    assert public(state).banned_hint is HintKind(kind)
    assert tokens(state) == left
    error = refused(state, banned)
    assert (error.code, error.details) == ("hint_banned", {"hint": kind})
