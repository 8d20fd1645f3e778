"""`koop.position`: a full state at a chosen moment, or an error that names the cause."""

import random

import pytest
from attrs import evolve
from hypothesis import given, settings, strategies as st

from cardcomic import Match, SetupError, koop, render
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.koop import HexCard, Tally, position
from tests.codec.documents import survives_saving
from tests.koop import playouts, strategies
from tests.koop.hidden import secrets
from tests.koop.invariants import check_cards
from tests.koop.scenes import (
    BLANK,
    EAST,
    GIFTS,
    KEY_FIRST,
    ORIGIN,
    TIME,
    TOUCH,
    VIEWERS,
    WEST,
    WORDS,
    at,
    dial,
    game,
    play,
    public,
)

STARTER = koop.Pack.starter()
STRAIGHT, BENT, STAR = Tile("+..-..", 1), Tile("+-....", 1), Tile("+-+-+-", 3)
ROW = dict.fromkeys([ORIGIN, WEST, EAST], BLANK)
SNUG_BLAB = {"pages": ["s1-p01", "s1-p03"], "left": 0}


def test_with_nothing_set_it_is_a_new_game():
    assert position(seed=3) == koop.new_game(2, seed=3)
    options = {"players": ["Ana", "Bo"], "seed": 0, "shuffle": False}
    assert position(**options) == koop.new_game(**options)


def test_the_view_shows_every_field_as_it_was_given():
    fields = {"round": 3, "step": 2, "phase": "build", "left": 0, "keys": 1, "bags": 0}
    fields |= {"meatballs": 11, "dials": Tally(time=4), "build": {ORIGIN: STRAIGHT.rotated(3)}}
    state = position(
        hardship="The Haircut",
        needs=["s1-n05", STARTER.needs[0]],
        pages=["s1-p01", "blab"],
        hand=[BENT, HexCard(STAR, [TIME, TIME])],
        seed=1,
        **fields,
    )
    view = state.view(0)
    assert {name: getattr(view, name) for name in fields} == fields
    assert (view.hardship.id, view.need.id, view.name) == ("s1-h03", "s1-n05", "SNÜGBLÅB")
    assert (state.view(1).need, state.to_move) == (STARTER.needs[0], (1,))
    assert [card.tile for card in view.hand[:2]] == [BENT, STAR]
    assert (view.hand[1].back, state.view(1).hand[1].back) == ((TIME, TIME), None)


@pytest.mark.parametrize("phase", koop.Phase)
def test_every_phase_saves_samples_draws_and_plays_to_its_end(phase):
    for seed in range(3):
        dice = random.Random(seed)
        box = {"pack": playouts.random_pack(dice), "rules": playouts.random_rules(dice)}
        state = position(phase=phase, seed=seed, meatballs=7, **(box if seed else {}))
        from_needs = state.result.from_needs if state.result else 0
        assert (state.phase, public(state).meatballs) == (phase, 7 + from_needs)
        check_position(state, dice)


def check_position(state, dice):
    check_cards(state)
    survives_saving(state)
    view = state.view(dice.choice(VIEWERS))
    assert view.sample(1).view(view.player) == view
    assert "<svg" in render.svg(view)
    ended = playouts.played(state, dice, care=0.5)
    assert len(ended.events(0)) >= ended.action_count
    survives_saving(ended.state)


@pytest.mark.parametrize("phase", ["pages", "arrange", "hint", "build", "compromise"])
def test_no_hint_or_earlier_round_is_invented(phase):
    state = position(round=3, phase=phase, step=4 if phase in ("hint", "build") else None, seed=0)
    for view in map(state.view, VIEWERS):
        assert view.hints == view.compromises == ()
        assert [(it.round, it.hints) for it in view.verdicts] == [(3, ())] * (phase == "compromise")
        assert len(view.rejected_pages) == (view.kept_page is not None)
        assert not any(card.told for card in view.dealt if phase != "compromise")
    assert Match(state).events(0) == ()


def test_a_hint_given_after_a_start_in_mid_round_is_about_its_own_step():
    view = play(at(phase="hint", step=3), "count time").view(0)
    assert [card.ruled_out for card in view.dealt] == [()] * 6 + [(TIME,)] * 3


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"dials": {TIME: 1}}, ("needs", 1, (0, 1))),
        ({"needs": ["n3", None]}, ("needs", 1, (1,))),
        ({"needs": {1: "n3"}}, ("needs", 1, (0,))),
        ({"needs": ["n3", "n0"]}, ("pages", 1, (0, 1))),
        ({"round": 2, "pages": [None, "p5"]}, ("pages", 1, (0,))),
        ({"round": 2, "pages": ["p0", "p5"]}, ("arrange", 1, (1,))),
        ({"left": 1}, ("hint", 1, (0,))),
        ({"step": 2}, ("hint", 2, (0,))),
        ({"hand": [BLANK]}, ("build", 1, (0,))),
        ({"build": ROW}, ("build", 2, (1,))),
        ({"build": ROW, "hand": [None] * 3}, ("build", 1, (0,))),
    ],
)
def test_the_phase_the_step_and_the_mover_follow_from_the_rest(fields, expected):
    state = at(**fields)
    assert (state.phase, public(state).step, state.to_move) == expected
    check_cards(state)


def test_numbers_that_are_left_out_follow_from_the_table():
    box = game(hardship=[dial(TIME, 2)], pages={0: {"effects": [dial(GIFTS, 1)]}}).pack
    build = {ORIGIN: HexCard(BLANK, [WORDS]), WEST: HexCard(BLANK, [WORDS]), EAST: KEY}
    view = public(at(pack=box, phase="compromise", build=build))
    assert (view.dials, view.keys, view.meatballs) == (Tally(gifts=1, words=2, time=2), 1, 2)
    assert public(at(phase="satisfaction", build={ORIGIN: BLANK, EAST: KEY}, keys=2)).keys == 2


def test_k11_furniture_left_to_the_seed_begins_with_a_card():
    # These cards have only pegs, so a Key in the middle would take the fewest Keys.
    box = game(fronts=[Tile("+..+..", 2)] + [Tile("+.....", 1)] * 11).pack
    assert at(pack=box, phase="compromise", rules=KEY_FIRST).build[ORIGIN] == KEY
    assert at(pack=box, phase="compromise").build[ORIGIN] != KEY


def test_a_compromise_that_no_dial_can_pay():
    for seed in range(20):
        view = position(phase="compromise", dials={}, bags=0, seed=seed).view(0)
        assert (len(view.cannot_pay), view.compromises_owed, view.last_round.stands) == (5, 1, True)


@pytest.mark.parametrize("meatballs", [12, 0, -2])
def test_earlier_meatballs_count_in_the_result(meatballs):
    state = at(round=3, step=4, build=ROW, needs=["n0", "n3"], meatballs=meatballs)
    state = play(state, "end", "ready", "ready")
    assert (state.result.meatballs, state.result.builds) == (meatballs + 2 + 2, (True,))
    survives_saving(at(phase="over", meatballs=meatballs))


def test_pages_left_to_the_seed_make_room_for_the_build():
    build = {ORIGIN: KEY, Hex(-1, 1): STAR, Hex(-2, 1): KEY}
    for seed in range(10):
        assert set(build) <= set(public(position(build=build, rules=KEY_FIRST, seed=seed)).shape)


def test_a_hardship_left_to_the_seed_leaves_enough_keys():
    assert "s1-h06" in {public(position(seed=seed, keys=1)).hardship.id for seed in range(40)}
    assert "s1-h06" not in {public(position(seed=seed, keys=2)).hardship.id for seed in range(40)}


def test_a_build_may_be_listed_in_any_order():
    assert list(public(at(build={WEST: KEY, ORIGIN: BLANK})).build) == [ORIGIN, WEST]


def test_k4_a_printed_card_keeps_its_back():
    fixed = evolve(STARTER, pairing="fixed")
    hand = [BENT, HexCard(BENT, [TOUCH])]
    assert secrets(position(pack=fixed, hand=hand)).backs[:2] == ((WORDS,), (TOUCH,))


@settings(max_examples=settings().max_examples // 5)
@given(strategies.matches())
def test_a_moment_of_a_real_game_can_be_set_up_again(match):
    views = [match.state.view(seat) for seat in (0, 1)]
    view = views[views[0].hinter or 0]
    if view.phase == "over":
        return
    names = [
        "round",
        "step",
        "phase",
        "hardship",
        "left",
        "build",
        "dials",
        "keys",
        "bags",
        "meatballs",
    ]
    fields = {name: getattr(view, name) for name in names}
    state = position(
        pack=view.pack,
        rules=view.rules,
        needs=[each.need for each in views],
        pages=[each.kept_page for each in views],
        hand=view.hand,
        seed=0,
        **fields,
    )
    again = state.view(view.player)
    assert {name: getattr(again, name) for name in names} == fields
    if view.phase in ("build", "arrange"):
        assert state.legal_actions() == match.state.legal_actions()


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"phase": "needs", "round": 2}, "phase round"),
        ({"phase": "needs", "needs": ["s1-n01", "s1-n02"]}, "phase needs"),
        ({"phase": "pages", **SNUG_BLAB}, "phase pages"),
        ({"phase": "arrange", "left": 0}, "phase left"),
        ({"phase": "pages", "step": 2}, "phase step"),
        ({"phase": "pages", "build": {ORIGIN: KEY}}, "phase build"),
        ({"phase": "arrange", "hand": [BENT]}, "phase hand"),
        ({"phase": "hint", "hand": [None], "build": {ORIGIN: BENT}}, "phase hand"),
        ({"phase": "satisfaction", "hand": [BENT]}, "phase hand"),
        ({"phase": "satisfaction", "step": 2}, "phase step"),
        ({"phase": "over", "round": 2}, "phase round"),
        ({"phase": "compromise", "build": {ORIGIN: BENT}}, "phase build Key"),
        (
            {"phase": "compromise", "build": {ORIGIN: KEY}, "rules": KEY_FIRST},
            "phase build missing",
        ),
        ({"phase": "hint", "step": 1, "build": {ORIGIN: BENT}}, "build step"),
        ({"hand": [None, None], "build": {ORIGIN: BENT}}, "hand build"),
        ({"needs": ["s1-n01", "s1-n01"]}, "needs[0] needs[1]"),
        ({"pages": ["s1-p01", "SNÜG"]}, "pages[0] pages[1]"),
        ({"build": {ORIGIN: BENT, Hex(0, 1): KEY}, **SNUG_BLAB}, "build pages"),
        ({"build": {ORIGIN: BENT, EAST: BENT}, **SNUG_BLAB}, "(0, (1, guided"),
        ({"build": {EAST: BENT}}, "build Hex(0,"),
        ({"build": {ORIGIN: KEY, Hex(2, 0): KEY}}, "Hex(2, Hex(0,"),
        ({"build": {ORIGIN: KEY}, "keys": 2, "rules": KEY_FIRST}, "keys build pack"),
        ({"build": {ORIGIN: KEY}}, "build Key first_piece"),
        ({"build": {ORIGIN: STAR}, "hand": [STAR, STAR]}, "build hand[0] hand[1] pack"),
        ({"hand": [BLANK]}, "hand[0] pack"),
        ({"hand": [BENT.rotated(1)]}, "hand[0] pack +-...."),
        ({"hand": [KEY]}, "hand[0] Key"),
        ({"hand": [HexCard(BENT, [TIME, TOUCH])]}, "hand[0] back pack"),
        ({"hand": [BENT] * 4}, "hand 4 3"),
        ({"phase": "compromise", "keys": 2}, "keys compromise pack"),
        ({"phase": "compromise", "pack": koop.Pack.shipped("hard")}, "compromise hardship"),
        ({"hardship": "The Dog Ate a Key", "keys": 2}, "keys hardship"),
        ({"bags": 4}, "bags pack"),
        ({"hardship": "Rain"}, "hardship Rain pack"),
        ({"needs": [koop.Need("mine", {}), None]}, "needs[0] mine pack"),
        ({"needs": ["s1-n01"]}, "needs 2"),
        ({"pages": [STARTER.needs[0], None]}, "pages[0] Page"),
        ({"dials": {"time": -1}}, "dials[time] -1"),
        ({"dials": {"tea": 1}}, "dials tea"),
        ({"round": True}, "round True"),
        ({"phase": "lunch"}, "phase lunch"),
    ],
)
def test_an_error_names_both_sides(fields, named):
    with pytest.raises(SetupError) as caught:
        position(seed=0, **fields)
    assert [word for word in named.split() if word not in str(caught.value)] == []


JUNK = [None, True, -1, 0, 1, 2, 3, 4, 10**4000, 1.0, "", "p0", b"x", [], {}, [None, None], [[]]]
JUNK += [ORIGIN, BLANK, {0: 0}, {2: "n0"}, {None: "n0"}, {ORIGIN: None}, {(0, 0): BLANK}]
JUNK += [{Hex(10**4000, 0): KEY}, {TIME: None}, {TIME: "1"}, {TIME: 2}, ["n0", "n1"], ["p0", "p1"]]
JUNK += [ROW, {**ROW, EAST: KEY}, [BLANK, None], *koop.Phase]
FIELDS = [
    "round",
    "step",
    "phase",
    "hardship",
    "needs",
    "pages",
    "left",
    "build",
    "hand",
    "dials",
    "keys",
    "bags",
    "meatballs",
]


def test_junk_in_any_field_is_refused_or_makes_a_sound_state():
    for name in FIELDS:
        for value in JUNK:
            try:
                state = at(**{name: value})
            except SetupError as error:
                assert name in str(error)
            else:
                check_cards(state)


@settings(max_examples=settings().max_examples // 2)
@given(st.randoms(use_true_random=False).map(lambda dice: random.Random(dice.random())))
def test_any_mix_of_fields_is_refused_or_makes_a_state_that_lasts(dice):
    choices = {
        "round": [1, 2, 3],
        "step": [1, 2, 4],
        "phase": list(koop.Phase),
        "needs": [["n0", None], ["n1", "n0"]],
        "pages": [[None, "p3"], ["p0", "p11"]],
        "left": [0, 1],
        "build": [{ORIGIN: KEY}, ROW, {**ROW, EAST: KEY}, {**ROW, Hex(0, 1): KEY}],
        "hand": [[BLANK], [None, HexCard(BLANK, [TIME]), None]],
        "keys": [0, 2],
        "meatballs": [-3, 20],
    }
    fields = {name: dice.choice(choices[name]) for name in dice.sample(list(choices), 4)}
    try:
        state = at(rules=playouts.random_rules(dice), **fields)
    except SetupError:
        return
    check_position(state, dice)


def test_numpy_integers_will_do():
    n = pytest.importorskip("numpy").int64
    plain = {"round": 2, "step": 3, "left": 1, "keys": 1, "bags": 2, "meatballs": 5}
    state = position(n(2), seed=1, dials={TIME: n(3)}, **{k: n(v) for k, v in plain.items()})
    assert repr(state.view(0)) == repr(position(seed=1, dials={TIME: 3}, **plain).view(0))
