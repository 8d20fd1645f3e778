"""What each seat sees happen: the exact events, in order."""

from typing import get_args

import pytest

from cardcomic import IllegalAction, Match, koop
from cardcomic.hexgrid import Shape, Tile
from cardcomic.koop import DialChanged, Hint, HintKind, SupplyChanged
from tests.koop import playouts
from tests.koop.scenes import (
    BACKS,
    BLANK,
    EAST,
    GIFTS,
    ORIGIN,
    ROW,
    ROW_WITH_A_KEY,
    TIME,
    TOUCH,
    VIEWERS,
    WEST,
    WORDS,
    action,
    bags,
    building,
    dial,
    game,
    inspected,
    keys,
    play,
    public,
    until,
)

NEEDS, PAGES = game().pack.needs, game().pack.pages
OWING = inspected(game(), *ROW_WITH_A_KEY)


@pytest.fixture(params=VIEWERS)
def viewer(request):
    return request.param


def seen(state, move, viewer):
    return list(state.events(action(state, move), viewer))


def last_step(*moves):
    """Step 4 after its hint, with these moves made in step 1."""
    return building(building(building(building(game(), *moves, "end"), "end"), "end"))


def test_the_opening(viewer):
    state = game(hardship=[dial(TIME, 2), keys(-1)])
    assert list(state.opening_events(viewer)) == [
        koop.HardshipRevealed(state.pack.hardships[0]),
        DialChanged(TIME, 2, 2),
        SupplyChanged(1, 3),
        koop.NeedsDealt(0, NEEDS[:2] if viewer == 0 else ()),
        koop.NeedsDealt(1, NEEDS[2:] if viewer == 1 else ()),
    ]
    assert until(state, "pages").opening_events(viewer) == ()


def test_keeping_needs(viewer):
    assert seen(game(), "1: need n3", viewer) == [
        koop.NeedKept(1, NEEDS[3] if viewer == 1 else None)
    ]
    assert seen(play(game(), "1: need n3"), "need n0", viewer) == [
        koop.NeedKept(0, NEEDS[0] if viewer == 0 else None),
        koop.RoundStarted(1),
        koop.PagesDealt(0, PAGES[0:2] if viewer == 0 else ()),
        koop.PagesDealt(1, PAGES[2:4] if viewer == 1 else ()),
    ]


def test_keeping_pages(viewer):
    state = until(game(pages={1: {"effects": [dial(WORDS, 2), dial(TOUCH, 1), bags(-1)]}}), "pages")
    pages = state.pack.pages
    assert seen(state, "page p1", viewer) == [koop.PageKept(0, pages[1] if viewer == 0 else None)]
    assert seen(play(state, "page p1"), "page p2", viewer) == [
        koop.PageKept(1, pages[2] if viewer == 1 else None),
        koop.PagesRevealed((pages[1], pages[2])),
        DialChanged(TOUCH, 1, 1),
        DialChanged(WORDS, 2, 2),
        SupplyChanged(2, 2),
    ]


def test_arranging(viewer):
    assert seen(until(game(), "arrange"), "left 1", viewer) == [
        koop.Arranged(0, 1, "P2P0", Shape([WEST, ORIGIN, EAST])),
        koop.Dealt(1, 1, (BLANK,) * 3, BACKS[:3] if viewer == 0 else ()),
    ]


@pytest.mark.parametrize(
    ("move", "hint"),
    [
        ("point 1", Hint(2, 0, HintKind.POINT, 4, BACKS[4], slot=1)),
        ("count time", Hint(2, 0, HintKind.COUNT, language=TIME, count=2)),
        ("flip -1,0", Hint(2, 0, HintKind.FLIP, 1, BACKS[1], cell=WEST)),
    ],
)
def test_hinting(move, hint, viewer):
    assert seen(building(game(), *ROW, "end"), move, viewer) == [koop.Hinted(hint)]


def test_placing(viewer):
    state = building(game(fronts=[BLANK, Tile("+-....", 1)], first_piece="any"))
    placed = koop.Placed(0, 1, ORIGIN, 5, Tile("-....+", 1))
    assert seen(state, "place 1 0,0 5", viewer) == [placed]
    assert seen(state, "key 0,0", viewer) == [koop.KeyPlaced(0, ORIGIN), SupplyChanged(1, 3)]


def test_ending_a_step(viewer):
    fronts = tuple([Tile("......", n) for n in range(6)])
    assert seen(building(game(fronts=fronts), "place 1 0,0 0"), "end", viewer) == [
        koop.StepEnded(0, 1, (0, 2)),
        koop.Dealt(1, 2, fronts[3:], BACKS[3:6] if viewer == 0 else ()),
    ]


def test_furniture_that_stands(viewer):
    state = last_step(*ROW)
    assert seen(state, "end", viewer) == [
        koop.StepEnded(1, 4, (0, 1, 2)),
        koop.Inspected(public(play(state, "end")).last_round),
        DialChanged(TOUCH, 2, 2),
        DialChanged(GIFTS, 1, 1),
        DialChanged(WORDS, 1, 1),
    ]


def test_furniture_that_falls_apart_returns_its_key(viewer):
    state = last_step("place 0 0,0 0", "key 1,0")
    assert seen(state, "end", viewer) == [
        koop.StepEnded(1, 4, (0, 1, 2)),
        koop.Inspected(public(play(state, "end")).last_round),
        SupplyChanged(2, 3),
    ]


def test_a_compromise(viewer):
    assert seen(OWING, "1: compromise touch", viewer) == [
        koop.CompromisePicked(1, TOUCH if viewer == 1 else None)
    ]
    assert seen(play(OWING, "1: compromise touch"), "compromise gifts", viewer) == [
        koop.CompromisePicked(0, GIFTS if viewer == 0 else None),
        koop.Compromised((GIFTS, TOUCH)),
        DialChanged(TOUCH, -1, 0),
        DialChanged(GIFTS, -1, 0),
    ]


def test_an_argument(viewer):
    state = play(OWING, "compromise touch")
    assert seen(state, "compromise time", viewer) == [
        koop.CompromisePicked(1, TIME if viewer == 1 else None),
        koop.Compromised((TOUCH, TIME)),
        koop.GameEnded(play(state, "compromise time").result),
    ]


def test_a_bag(viewer):
    assert seen(OWING, "1: bag touch", viewer) == [
        koop.BagTaken(1, TOUCH),
        DialChanged(TOUCH, 1, 2),
        SupplyChanged(1, 2),
    ]


def test_the_next_round(viewer):
    state = inspected(game())
    assert seen(state, "1: ready", viewer) == [koop.Readied(1)]
    assert seen(play(state, "1: ready"), "ready", viewer) == [
        koop.Readied(0),
        koop.RoundStarted(2),
        koop.PagesDealt(0, PAGES[4:6] if viewer == 0 else ()),
        koop.PagesDealt(1, PAGES[6:8] if viewer == 1 else ()),
    ]


def test_the_heart_to_heart(viewer):
    state = play(inspected(inspected(inspected(game(), *ROW))), "ready")
    assert seen(state, "ready", viewer) == [
        koop.Readied(1),
        DialChanged(TOUCH, -2, 0),
        DialChanged(WORDS, -1, 0),
        koop.GameEnded(play(state, "ready").result),
    ]


def test_a_stop(viewer):
    assert seen(OWING, "1: stop", viewer) == [
        koop.Stopped(1),
        koop.GameEnded(play(OWING, "1: stop").result),
    ]


def test_an_illegal_action_has_no_events():
    with pytest.raises(IllegalAction):
        game().events(koop.Ready(0), 0)


def test_a_match_strings_the_events_together(viewer):
    first, second = koop.KeepNeed(0, "n0"), koop.KeepNeed(1, "n2")
    match = Match(game()).apply(first).apply(second)
    last = game().apply(first).events(second, viewer)
    assert match.events(viewer, since=1) == last
    assert (
        match.events(viewer) == game().opening_events(viewer) + game().events(first, viewer) + last
    )


def test_events_alone_keep_a_frontend_up_to_date(viewer):
    kinds = set()
    for match in playouts.corpus():
        dials, supply, build = dict.fromkeys(koop.Language, 0), None, {}
        for event in match.events(viewer):
            kinds.add(type(event))
            match event:
                case DialChanged(language, change, value):
                    dials[language] += change
                    assert dials[language] == value
                case SupplyChanged(keys, bags):
                    supply = keys, bags
                case koop.RoundStarted():
                    build = {}
                case koop.Placed(cell=cell) | koop.KeyPlaced(cell=cell):
                    build[cell] = getattr(event, "tile", None)
        view = match.state.view(viewer)
        assert (view.dials, (view.keys, view.bags)) == (dials, supply)
        assert {cell: None if t.is_key else t for cell, t in view.build.items()} == build
    assert kinds == set(get_args(koop.Event)) - {koop.Renamed}


@pytest.mark.parametrize("viewer", VIEWERS)
def test_everyone_sees_a_new_name_and_nothing_else_happens(viewer):
    assert game().events(koop.Rename(1, "Cy"), viewer) == (koop.Renamed(1, "Cy", "Bo"),)
