"""Labels for buttons, and tokens that `view.parse` reads back."""

import pytest
from attrs import evolve
from hypothesis import example, given, strategies as st

from cardcomic import IllegalAction, koop
from cardcomic.hexgrid import Hex
from cardcomic.koop import Effect, EffectKind
from tests.koop import playouts
from tests.koop.scenes import (
    GIFTS,
    ROW_WITH_A_KEY,
    SERVICE,
    TIME,
    TOUCH,
    WORDS,
    building,
    game,
    inspected,
    public,
    until,
)

OWING = inspected(game(), *ROW_WITH_A_KEY)
BUILDING = building(game(), "place 0 0,0 0")
WORDS_FOR = [
    (koop.ChooseLeft(1, 0), "left 0", "Put P0 on the left"),
    (koop.ChooseLeft(1, 1), "left 1", "Put P2 on the left"),
    (koop.PointHint(1, 2), "point 2", "Point at card 2"),
    (koop.CountHint(1, WORDS), "count words", "Count Words of Affirmation"),
    (koop.FlipHint(1, Hex(-1, 2)), "flip -1,2", "Flip the card on -1,2"),
    (koop.Place(1, 2, Hex(10, -3), 5), "place 2 10,-3 5", "Place card 2 on 10,-3, turned 5"),
    (koop.PlaceKey(1, Hex(0, -1)), "key 0,-1", "Place a Key on 0,-1"),
    (koop.EndStep(1), "end", "End the step"),
    (koop.Compromise(1, TOUCH), "compromise touch", "Give up Physical Touch"),
    (koop.Compromise(1, TIME), "compromise time", "Give up Quality Time (too low: ends the game)"),
    (koop.TakeBag(1, SERVICE), "bag service", "Take a Bag for Acts of Service"),
    (koop.Ready(1), "ready", "Ready"),
    (koop.Stop(1), "stop", "Stop the game"),
    # A card that is not on offer keeps its face to itself.
    (koop.KeepNeed(1, "n0"), "need n0", "Keep n0"),
    (koop.KeepPage(1, "p4"), "page p4", "Keep p4"),
]


def unread(view, token):
    with pytest.raises(IllegalAction) as caught:
        view.parse(token)
    return caught.value.code, str(caught.value)


@pytest.mark.parametrize(("action", "token", "label"), WORDS_FOR)
def test_the_words_for_each_action(action, token, label):
    view = OWING.view(1)
    assert (action.token, view.label(action)) == (token, label)
    assert repr(view.parse(token)) == repr(action)


def test_a_needs_label_says_what_it_asks_for_after_the_hardship():
    double = Effect(EffectKind.MULTIPLY_NEED, 2, TIME)
    view = game(hardship=[double], needs=[{}, {GIFTS: 2, TIME: 3}, {}, {}]).view(0)
    labels = [view.label(move) for move in view.legal_actions()]
    assert labels == ["Keep n0", "Keep 2 Gifts, 6 Quality Time"]
    assert view.label(koop.KeepNeed(0, "n2")) == "Keep n2"


def test_a_pages_label_says_what_it_is_worth():
    view = until(game(pages={1: {"name": "SÖFA", "meatballs": 4}}), "pages").view(0)
    labels = [view.label(move) for move in view.legal_actions()]
    assert labels == ["Keep P0 (1 Meatball)", "Keep SÖFA (4 Meatballs)"]


def test_a_label_for_a_page_that_is_not_shown():
    assert game().view(0).label(koop.ChooseLeft(0, 1)) == "Put seat 1's page on the left"


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (koop.KeepNeed(0, 5), "wrong_type"),
        (koop.ChooseLeft(0, 1.0), "wrong_type"),
        (koop.ChooseLeft(0, 2), "unknown_seat"),
        (koop.PointHint(0, 3), "bad_slot"),
        (koop.CountHint(0, "touch"), "wrong_type"),
        (koop.Place(0, 0, (0, 0), 0), "wrong_type"),
        (koop.Place(0, 0, Hex(0, 0), 6), "bad_rotation"),
    ],
)
def test_a_malformed_action_has_no_label(action, code):
    with pytest.raises(IllegalAction) as caught:
        OWING.view(0).label(action)
    assert caught.value.code == code


def test_what_is_no_action_has_no_label():
    with pytest.raises(IllegalAction, match=r"^KÖ-ØP has no such action: 'end'\.") as caught:
        OWING.view(0).label("end")
    assert caught.value.code == "not_an_action"


def test_a_token_is_the_move_of_whoever_parses_it():
    assert [OWING.view(seat).parse("ready") for seat in (0, 1)] == [koop.Ready(0), koop.Ready(1)]
    assert unread(public(OWING), "stop") == ("wrong_player", "A spectator has no moves.")


def test_case_and_spaces_are_forgiven_but_not_in_a_cards_id():
    assert OWING.view(0).parse("  BAG\tTime\n") == koop.TakeBag(0, TIME)
    assert game().view(0).parse("Need N0") == koop.KeepNeed(0, "N0")


@pytest.mark.parametrize(
    ("token", "usage"),
    [
        ("need", "need CARD"),
        ("page a b", "page CARD"),
        ("left Ana", "left SEAT"),
        ("point 1.0", "point SLOT"),
        ("point ١", "point SLOT"),
        ("flip 1", "flip Q,R"),
        ("key 1,2,3", "key Q,R"),
        ("key 1, 2", "key Q,R"),
        ("place 0 0,0", "place SLOT Q,R ROTATION"),
        ("place 0 0,0 +1", "place SLOT Q,R ROTATION"),
        ("end now", "end"),
        ("bag tea", "bag LANGUAGE, where LANGUAGE is one of touch, gifts, words, service, time"),
    ],
)
def test_a_known_verb_used_wrongly_is_shown_its_form(token, usage):
    assert unread(OWING.view(0), token) == (
        "bad_token",
        f"{token!r} is not a move. Write: {usage}.",
    )


@pytest.mark.parametrize("token", ["dance", "", "  ", None, 7])
def test_anything_else_is_shown_every_form(token):
    forms = (
        "need CARD, page CARD, left SEAT, point SLOT, count LANGUAGE, flip Q,R, "
        "place SLOT Q,R ROTATION, key Q,R, end, compromise LANGUAGE, bag LANGUAGE, ready, stop"
    )
    assert unread(OWING.view(0), token) == (
        "bad_token",
        f"{token!r} is not a move. Write: {forms}.",
    )


def test_a_token_has_at_most_99_characters():
    assert OWING.view(0).parse("ready".ljust(99)) == koop.Ready(0)
    assert unread(OWING.view(0), "ready".ljust(100))[0] == "bad_token"


IDS = st.text(st.characters(codec="utf-8"), min_size=1).filter(str.strip)


@given(st.lists(IDS, min_size=2, max_size=2, unique=True))
@example(["x" * 2000, "x" * 1999])
@example(["two words", "two  words"])
@example(["a", "A"])
def test_tokens_are_short_and_read_back_whatever_the_ids(names):
    starter = koop.Pack.starter()
    pack = evolve(starter, needs=[*(koop.Need(name, {}) for name in names), *starter.needs])
    view = koop.new_game(2, pack=pack, shuffle=False).view(0)
    for move in view.legal_actions():
        assert len(move.token) < 100
        assert move.token.isascii()
        assert view.parse(move.token) == move


def test_every_listed_move_of_whole_games_reads_back():
    for match in playouts.corpus()[:4]:
        for state, _ in playouts.steps(match)[::2]:
            for view in map(state.view, state.to_move):
                moves = view.legal_actions()
                assert tuple([view.parse(move.token) for move in moves]) == moves
                assert len({view.label(move) for move in moves}) == len(moves) or view.choices


PARTS = st.sampled_from(["0", "1", "-1", "9" * 40, "1,0", "-1,0", ",", "time", "n0", "\ud800", "#"])
VERBS = st.sampled_from([token.split()[0] for _, token, _ in WORDS_FOR])


@given(st.text() | st.builds(lambda verb, rest: " ".join([verb, *rest]), VERBS, st.lists(PARTS)))
@example("place 1 1,0 0")
def test_any_text_is_a_bad_token_or_an_action_that_the_rules_can_judge(token):
    try:
        action = BUILDING.view(0).parse(token)
    except IllegalAction as error:
        assert error.code == "bad_token"
    else:
        assert action.player == 0
        allowed = action in (*BUILDING.legal_actions(), koop.Stop(0))
        assert (BUILDING.why_not(action) is None) == allowed
