"""Setup, house rules as values, and the starter pack's deal."""

import json
from collections import Counter
from functools import partial

import attrs
import pytest
from attrs import evolve

from cardcomic import SetupError, couple, dumps, koop, render
from cardcomic.koop import Tally
from tests.koop.hidden import secrets
from tests.koop.scenes import BACKS, game, ids, play, public, until, where

STARTER = koop.Pack.starter()


def offers(state):
    return state.view(0).choices + state.view(1).choices


def test_the_table_after_setup():
    state = koop.new_game(["Ana", "Bo"], seed=1, shuffle=False)
    view = public(state)
    assert where(state) == ("needs", (0, 1), 0)
    assert (view.dials, view.keys, view.bags) == (Tally(), 2, 3)
    assert (view.round, view.step, view.verdicts, view.result) == (1, 1, (), None)
    assert (view.baggage, view.bags_taken, view.compromises_owed) == (((), ()), (0, 0), 0)
    assert (view.banned_hint, view.compromise_cost, view.baggage_worth) == (None, 1, -1)
    assert state.names == view.names == ("Ana", "Bo")
    assert state.pack is view.pack is STARTER
    assert repr(state) == "<koop.State round 1, step 1, needs, turn 0, to_move=(0, 1)>"


def test_a_count_gives_names():
    assert koop.new_game(2).names == ("Player 1", "Player 2")


def test_the_default_rules():
    assert koop.new_game(2).rules == koop.Rules(
        placement="guided",
        connections="at_least",
        keys_outside=False,
        bags_per_round=1,
        below_zero="lose",
    )


def test_the_phases_and_languages_by_name():
    assert " ".join(koop.Phase) == "needs pages arrange hint build compromise satisfaction over"
    assert " ".join(koop.Ending) == "heart_to_heart argument abandoned"
    assert {language.name: language.full_name for language in koop.Language} == {
        "TOUCH": "Physical Touch",
        "GIFTS": "Gifts",
        "WORDS": "Words of Affirmation",
        "SERVICE": "Acts of Service",
        "TIME": "Quality Time",
    }


def test_without_shuffling_cards_come_in_pack_order_every_round():
    state = koop.new_game(2, shuffle=False)
    assert public(state).hardship == STARTER.hardships[0]
    assert offers(state) == STARTER.needs[:4]
    for start in 0, 4, 8:
        state = until(state, "pages")
        assert offers(state) == STARTER.pages[start : start + 4]
        state = until(state, "satisfaction")
        both = zip(state.view(0).dealt, state.view(1).dealt, strict=True)
        dealt = [koop.HexCard(one.tile, one.back or other.back) for one, other in both]
        assert tuple(dealt) == STARTER.hexes[:12]


def test_every_deck_is_shuffled():
    deals = [secrets(until(koop.new_game(2, seed=seed), "hint")) for seed in range(80)]
    assert len({public(koop.new_game(2, seed=seed)).hardship for seed in range(80)}) == 10
    assert {need for deal in deals for need in deal.needs} == set(STARTER.needs)
    assert {page for deal in deals for page in deal.pages[:2]} == set(STARTER.pages)
    assert len({deal.fronts for deal in deals}) == len({deal.backs for deal in deals}) == 80


def test_the_hexes_are_reshuffled_every_round():
    state, deals = koop.new_game(2, seed=3), []
    for _ in range(3):
        state = until(until(state, "pages"), "hint")
        deals.append(secrets(state))
    assert len({deal.fronts for deal in deals}) == len({deal.backs for deal in deals}) == 3


@pytest.mark.parametrize(("pairing", "as_printed"), [("fixed", True), ("shuffled", False)])
def test_k4_only_fixed_pairing_keeps_backs_on_their_fronts(pairing, as_printed):
    state = koop.new_game(2, seed=5, pack=evolve(STARTER, pairing=pairing))
    for _ in range(3):
        state = until(until(state, "pages"), "hint")
        dealt = Counter(map(koop.HexCard, secrets(state).fronts, secrets(state).backs))
        assert (dealt <= Counter(STARTER.hexes)) is as_printed


def test_k4_not_even_identity_tells_two_equal_backs_apart():
    backs = [list(BACKS[0]) for _ in range(12)]
    first, second, third = until(game(backs=backs), "hint").view(1).hand
    assert first.back is second.back is third.back


def test_a_seed_deals_the_same_game_in_every_release():
    # Recorded from the first release: a change here breaks every seed that anyone has kept.
    state = koop.new_game(2, seed=7)
    assert public(state).hardship.id == "s1-h05"
    assert ids(offers(state)) == ["s1-n06", "s1-n04", "s1-n03", "s1-n12"]
    state = until(state, "pages")
    assert ids(offers(state)) == ["s1-p03", "s1-p02", "s1-p15", "s1-p06"]
    hand = play(until(state, "arrange"), "left 0").view(1).hand
    assert [(card.tile.borders, *card.back) for card in hand] == [
        ("+..-..", "time"),
        ("+.-...", "gifts"),
        ("++-...", "gifts"),
    ]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"players": 1}, "2 players 1"),
        ({"players": 3}, "2 players 3"),
        ({"players": ["A", "B", "C"]}, "2 players 3"),
        ({"players": []}, "2 players 0"),
        ({"players": "AB"}, "players 'AB'"),
        ({"players": 2.0}, "players 2.0"),
        ({"players": True}, "players True"),
        ({"players": ["A", "A"]}, "'A'"),
        ({"players": ["A", " "]}, "1 name"),
        ({"players": [1, "B"]}, "0 name"),
        ({"seed": 1.5}, "seed 1.5"),
        ({"seed": True}, "seed True"),
        ({"shuffle": 0}, "shuffle 0"),
        ({"pack": "starter"}, "koop.Pack 'starter'"),
        ({"pack": couple.Pack()}, "koop.Pack couple.Pack"),
        ({"rules": {}}, "koop.Rules dict"),
        ({"rules": couple.Rules()}, "koop.Rules couple.Rules"),
        ({"pack": koop.Pack()}, "12 hexes pages 4 needs hardship"),
    ],
)
def test_a_bad_argument_is_named(arguments, named):
    with pytest.raises(SetupError) as caught:
        koop.new_game(**({"players": 2} | arguments))
    assert all(word in str(caught.value) for word in named.split())


@pytest.mark.parametrize(
    ("kind", "least"), [("hexes", 12), ("pages", 12), ("needs", 4), ("hardships", 1)]
)
def test_the_smallest_pack(kind, least):
    cards = getattr(STARTER, kind)
    state = koop.new_game(2, seed=0, pack=evolve(STARTER, **{kind: cards[:least]}))
    assert until(state, "over").result.ending == "heart_to_heart"
    with pytest.raises(SetupError, match=rf"{least} {kind[:-1]}.*{least - 1}"):
        koop.new_game(2, pack=evolve(STARTER, **{kind: cards[: least - 1]}))


@pytest.mark.parametrize(
    ("rule", "value", "allowed"),
    [
        ("placement", "loose", "'guided'"),
        ("placement", None, "'free'"),
        ("connections", "at least", "'at_least'"),
        ("keys_outside", 1, "True"),
        ("bags_per_round", -1, "0"),
        ("bags_per_round", True, "0"),
        ("bags_per_round", "1", "0"),
        ("below_zero", "clamp", "'forbid'"),
    ],
)
def test_bad_house_rules(rule, value, allowed):
    with pytest.raises(SetupError) as caught:
        koop.Rules(**{rule: value})
    assert all(word in str(caught.value) for word in (rule, allowed, repr(value)))


def test_a_subclass_of_the_rules_is_refused():
    class Mine(koop.Rules):
        pass

    for start in partial(koop.new_game, 2), koop.position, koop.Scoresheet:
        with pytest.raises(SetupError) as caught:
            start(rules=Mine())
        assert caught.value.details["argument"] == "rules"


@pytest.mark.parametrize(
    "start",
    [
        lambda: koop.new_game(2, pack=koop.Pack()),
        lambda: koop.Pack.shipped("easy"),
        lambda: koop.Scoresheet("Rain"),
        lambda: koop.rematch(None),
        lambda: koop.position(phase="needs", round=2),
    ],
)
def test_a_set_up_error_can_be_translated(start):
    with pytest.raises(SetupError) as caught:
        start()
    assert render.describe(caught.value, locale="de") != str(caught.value)


def test_the_fields_of_a_state_are_the_keys_of_its_save():
    state = koop.position(phase="build", seed=1)
    assert list(json.loads(dumps(state))["state"]) == list(attrs.fields_dict(koop.State))
    later = attrs.evolve(state, turn=9, build=dict(state.build))
    assert (later.turn, later.legal_actions()) == (9, state.legal_actions())
    assert attrs.evolve(later, turn=0) == state
