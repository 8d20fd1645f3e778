"""Labels for buttons, and tokens that `view.parse` reads back."""

import random

import pytest
from attrs import evolve
from hypothesis import example, given, strategies as st

from cardcomic import IllegalAction, koop
from cardcomic._words import ENGLISH
from cardcomic.hexgrid import Hex
from cardcomic.koop import Effect, EffectKind
from cardcomic.koop._internal import effect_words
from tests.koop import playouts
from tests.koop.scenes import (
    GIFTS,
    ROW_WITH_A_KEY,
    SERVICE,
    TIME,
    TOUCH,
    WORDS,
    building,
    dial,
    game,
    inspected,
    keys,
    until,
)

OWING = inspected(game(), *ROW_WITH_A_KEY)
BUILDING = building(game(), "place 0 0,0 0")
# An action, its token, and words that its label must have.
WORDS_FOR = [
    (koop.ChooseLeft(1, 0), "left 0", "P0"),
    (koop.ChooseLeft(1, 1), "left 1", "P2"),
    (koop.PointHint(1, 2), "point 2", "2"),
    (koop.CountHint(1, WORDS), "count words", "Affirmation"),
    (koop.FlipHint(1, Hex(-1, 2)), "flip -1,2", "-1,2"),
    (koop.Place(1, 2, Hex(10, -3), 5), "place 2 10,-3 5", "2 10,-3 5"),
    (koop.PlaceKey(1, Hex(0, -1)), "key 0,-1", "0,-1"),
    (koop.EndStep(1), "end", ""),
    (koop.Compromise(1, TOUCH), "compromise touch", "Touch"),
    (koop.Compromise(1, TIME), "compromise time", "Time"),
    (koop.TakeBag(1, SERVICE), "bag service", "Service"),
    (koop.Ready(1), "ready", ""),
    (koop.Stop(1), "stop", ""),
    (koop.Rename(1, "Cy  Jr."), "rename Cy  Jr.", "Jr."),
    # A card that is not on offer keeps its face to itself.
    (koop.KeepNeed(1, "n0"), "need n0", "n0"),
    (koop.KeepPage(1, "p4"), "page p4", "p4"),
]


def unread(view, token):
    with pytest.raises(IllegalAction) as caught:
        view.parse(token)
    return caught.value.code, caught.value.details["forms"]


@pytest.mark.parametrize(("action", "token", "label"), WORDS_FOR)
def test_the_words_for_each_action(action, token, label):
    view = OWING.view(1)
    assert action.token == token
    assert all(word in view.label(action) for word in label.split())
    assert repr(view.parse(token)) == repr(action)


def test_a_needs_label_says_what_it_asks_for_after_the_hardship():
    double = Effect(EffectKind.MULTIPLY_NEED, 2, TIME)
    view = game(hardship=[double], needs=[{}, {GIFTS: 2, TIME: 3}, {}, {}]).view(0)
    label = view.label(koop.KeepNeed(0, "n1"))
    assert ("2 Gifts" in label, "6 Quality Time" in label) == (True, True)


def test_a_pages_label_names_its_worth_and_its_effects():
    sofa = {"name": "SÖFA", "meatballs": 4, "effects": [dial(TIME, -2), keys(1)]}
    label = until(game(pages={1: sofa}), "pages").view(0).label(koop.KeepPage(0, "p1"))
    assert all(part in label for part in ["SÖFA", "4", "-2 Quality Time", "+1 Key"])


def test_a_label_cannot_steer_a_terminal():
    view = until(game(pages={0: {"name": "\x1b[2J\u202e\nX"}}), "pages").view(0)
    for action in koop.KeepPage(0, "p0"), koop.Rename(0, "\x1b[31m"):
        assert view.label(action).isprintable()


def test_every_kind_of_effect_has_words_of_its_own():
    effects = {playouts.random_effect(random.Random(n), list(EffectKind), -1) for n in range(300)}
    assert {effect.kind for effect in effects} == set(EffectKind)
    assert len({effect_words(effect, ENGLISH) for effect in effects}) == len(effects)


def test_a_label_for_a_page_that_is_not_shown_names_its_owner():
    assert "Bo" in game().view(0).label(koop.ChooseLeft(0, 1))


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


def test_an_id_that_looks_like_a_place_names_its_own_card():
    pack = game().pack
    pack = evolve(pack, needs=[evolve(pack.needs[0], id="2."), *pack.needs[1:]])
    view = koop.new_game(2, pack=pack, shuffle=False).view(0)
    assert [view.parse(typed).card for typed in ("need 2.", "need 2")] == ["2.", "n1"]


def test_case_and_spaces_are_forgiven():
    assert OWING.view(0).parse("  BAG\tTime\n") == koop.TakeBag(0, TIME)
    assert game().view(0).parse("Need N0") == koop.KeepNeed(0, "n0")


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
        ("key .5,2", "key Q,R"),
        ("rename ", "rename NAME"),
        ("place 0 0,0", "place SLOT Q,R ROTATION"),
        ("place 0 0,0 +1", "place SLOT Q,R ROTATION"),
        ("end now", "end"),
        ("bag tea", "bag touch|gifts|words|service|time"),
    ],
)
def test_a_known_verb_used_wrongly_is_shown_its_form(token, usage):
    assert unread(OWING.view(0), token) == ("bad_token", usage)


@pytest.mark.parametrize(
    ("typed", "token"),
    [
        ("place 0 (1, 0) 3", "place 0 1,0 3"),
        ("`Place 0 [-1, 0] 3`.", "place 0 -1,0 3"),
        ("place(0, Hex(1, -1), 3)", "place 0 1,-1 3"),
        ("[key (\N{MINUS SIGN}1, 0)]", "key -1,0"),
        ("flip 1, 0.", "flip 1,0"),
        ("**point `2`**", "point 2"),
        ("count Quality Time.", "count time"),
        ("bag [gifts]", "bag gifts"),
        ("End .", "end"),
        ("need [2]", "need n1"),
        ("need 3", "need 3"),
        ('"need n0".', "need n0"),
    ],
)
def test_a_move_may_be_typed_as_people_and_models_do(typed, token):
    assert game().view(0).parse(typed).token == token


def test_an_unknown_verb_is_shown_the_forms_of_the_seats_own_moves():
    assert unread(OWING.view(0), "dance") == ("bad_token", "compromise LANGUAGE, bag LANGUAGE")
    assert "stop" in unread(BUILDING.view(1), "dance")[1]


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
        if isinstance(action, koop.Rename):
            return
        assert (BUILDING.why_not(action) is None) == allowed
