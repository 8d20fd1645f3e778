import re
from typing import get_args

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop, render
from cardcomic._words import ENGLISH
from cardcomic._words.english import narration
from cardcomic.hexgrid import Fault, FaultKind, Hex
from tests.render import scenes

NAMES = ["Ana", "Bo", "Cy"]
CARD, OTHER = couple.Card("a", "Soup."), couple.Card("b", image="art/sad-cat.png")
COMIC = couple.Comic(1, 0, CARD, CARD, (CARD, OTHER), CARD, 1, None, True)
TIME, GIFTS = koop.Language.TIME, koop.Language.GIFTS
NEED = koop.Need("n", {TIME: 2, GIFTS: 1}, "Oh.")
WON = couple.Result(couple.Ending.WON, (1,), (0, 3, 1), 0, 4, None, (0, 1, 0))
RATED = koop.Result(koop.Ending.HEART_TO_HEART, 20, 2, -1, (), (NEED, NEED), (True, False), True)
OTHER_EFFECTS = (
    koop.Effect(koop.EffectKind.ADD_NEED, 1, TIME),
    koop.Effect(koop.EffectKind.BAGS, 1),
    koop.Effect(koop.EffectKind.BAN_HINT, hint=koop.HintKind.FLIP),
)

# Each event's message, and what must be in its sentence.
SAID = {
    couple.Dealt(0, 1, ()): ("couple.dealt", "Ana", "1"),
    couple.Dealt(0, 2, (CARD, OTHER)): ("couple.dealt.seen", "Ana", "Soup.", "sad cat"),
    couple.Submitted(2, None): ("couple.submitted", "Cy"),
    couple.Voted(2, None): ("couple.voted", "Cy"),
    couple.Voted(2, CARD): ("couple.voted.seen", "Cy", "Soup."),
    couple.Picked(evolve(COMIC, voted=True)): ("couple.picked.voted", "Bo", "Soup."),
    couple.Picked(COMIC): ("couple.picked", "Ana", "Bo", "Soup."),
    couple.Picked(evolve(COMIC, true_card=CARD)): ("couple.picked.right", "Ana", "Bo", "Soup."),
    couple.Picked(evolve(COMIC, true_card=OTHER, scored=False)): (
        ("couple.picked.wrong", "Ana", "Soup.", "Bo", "sad cat")
    ),
    couple.StreakBroken(0): ("couple.streak_broken.none",),
    couple.StreakBroken(2): ("couple.streak_broken", "2"),
    couple.Discarded(1, 0, ()): ("couple.discarded.none", "Bo"),
    couple.Joined(3, "Dee"): ("couple.joined", "Dee"),
    couple.Left(1): ("couple.left", "Bo"),
    couple.WentAway(1): ("couple.went_away", "Bo"),
    couple.CameBack(1): ("couple.came_back", "Bo"),
    couple.Renamed(1, "Bo", "Dee"): ("renamed", "Dee", "Bo"),
    couple.Stopped(1): ("couple.stopped", "Bo"),
    couple.Skipped(1): ("couple.skipped", "Bo"),
    couple.RoundVoided(2): ("couple.round_voided", "2"),
    couple.GameEnded(WON): ("couple.winner", "Bo", "3"),
    couple.GameEnded(evolve(WON, winners=(0, 1, 2), scores=(1, 1, 1))): (
        ("couple.winners", "Ana", "Bo", "Cy", "1")
    ),
    couple.GameEnded(evolve(WON, winners=())): ("couple.no_winner",),
    koop.NeedKept(0, NEED): ("koop.need_kept.seen", "Ana", "1 Gifts", "2 Quality Time"),
    koop.Hinted(koop.Hint(1, 1, koop.HintKind.COUNT, language=TIME, count=0)): (
        ("koop.hinted.count", "Bo", "0", "Quality Time")
    ),
    koop.Hinted(koop.Hint(1, 1, koop.HintKind.POINT, 0, (GIFTS, GIFTS, TIME), slot=0)): (
        ("koop.hinted.point", "Bo", "0", "2 Gifts", "Quality Time")
    ),
    koop.Hinted(koop.Hint(2, 0, koop.HintKind.FLIP, 0, (TIME,), cell=Hex(0, 0))): (
        ("koop.hinted.flip", "Ana", "0,0", "Quality Time")
    ),
    koop.DialChanged(TIME, -2, 1): ("koop.dial_changed.down", "Quality Time", " 2", "1"),
    koop.SupplyChanged(1, 0): ("koop.supply_changed", "1 Key", "0 Bags"),
    koop.Renamed(0, "Ana", "Dee"): ("renamed", "Dee", "Ana"),
    koop.Stopped(0): ("koop.stopped", "Ana"),
    koop.GameEnded(RATED): ("koop.contested", "Ana", "Bo", "Oh.", "21", "Built to Last"),
}


@pytest.mark.parametrize(("event", "expected"), SAID.items())
def test_an_event_has_its_message_and_its_values_in_order(event, expected, said):
    key, *values = expected
    assert re.search(".*".join(map(re.escape, values)), render.narrate(event, NAMES))
    assert key in said


def every_event():
    yield from SAID
    for match in (
        scenes.contest(),
        scenes.partners(),
        scenes.careful_build(),
        scenes.careless_build(),
    ):
        for player in 0, None:
            yield from match.events(player)
    yield from map(couple.Reshuffled, ["questions", "responses", "compromises"])
    yield couple.Discarded(0, 1, ())
    yield couple.Discarded(0, 1, (CARD,))
    yield from (couple.GameEnded(evolve(WON, ending=ending)) for ending in couple.Ending)
    yield from (couple.GameEnded(evolve(WON, rating=rating)) for rating in couple.Rating)
    yield from (koop.GameEnded(evolve(RATED, ending=ending)) for ending in koop.Ending)
    yield from (koop.GameEnded(evolve(RATED, from_pages=n)) for n in range(30))
    yield koop.GameEnded(evolve(RATED, needs=(NEED, evolve(NEED, line=""))))
    yield koop.NeedKept(0, koop.Need("n", {}))
    yield from couple.new_game(2, seed=1).events(couple.Stop(0), None)
    yield koop.SupplyChanged(2, 1)
    yield from map(koop.HardshipRevealed, koop.Pack.starter().hardships)
    yield koop.HardshipRevealed(koop.Hardship("h", "Oh.", effects=OTHER_EFFECTS))
    verdict = scenes.careful_build().state.view(None).last_round
    for has in 0, 1, 2:
        fault = Fault(FaultKind.CONNECTIONS, Hex(9, 9), needs=1, has=has)
        yield koop.Inspected(evolve(verdict, faults=(fault,)))


def test_every_kind_of_event_is_narrated():
    events = list(every_event())
    assert set(map(type, events)) == {*get_args(couple.Event), *get_args(koop.Event)}
    assert all(render.narrate(event, NAMES) for event in events)


def test_effects_are_named_where_the_card_has_no_text():
    effects = (koop.Effect(koop.EffectKind.DIAL, 2, TIME),)
    page = koop.Page("p", "PÅGE", [Hex(-1, 0)], 1, effects)
    hardship = koop.HardshipRevealed(koop.Hardship("h", "Rain", effects=effects))
    for event in hardship, koop.PageKept(0, page), koop.PagesRevealed((page, page)):
        assert "+2 Quality Time" in render.narrate(event, NAMES)


def test_no_message_of_the_narration_is_spare(said):
    for event in every_event():
        render.narrate(event, NAMES)
    render.narrate(couple.Scored(0, 1), NAMES[:2])
    assert {re.sub(r"\.(one|other)$", "", key) for key in narration.WORDS} <= set(said)


def test_names_stay_text():
    words = render.narrate(couple.Scored(0, 1), ["{points} <b>\x1b[0m\n"])
    assert r"{points} <b>\x1b[0m " in words


@pytest.mark.parametrize(
    ("event", "names", "named"),
    [
        (couple.Left(3), NAMES, "seat 3"),
        (couple.Left(0), "Ana", "names"),
        (couple.Leave(0), NAMES, "Leave"),
    ],
)
def test_mistakes_are_named(event, names, named):
    with pytest.raises(CardcomicError, match=named):
        render.narrate(event, names)


@pytest.mark.parametrize("argument", ["sentences", "plural"])
def test_a_catalogue_is_the_only_way_to_reword(argument):
    assert not hasattr(render, "SENTENCES")
    with pytest.raises(TypeError, match=argument):
        render.narrate(couple.Left(0), NAMES, **{argument: {}})


def test_nobody_is_said_to_win_without_a_point(said):
    state = couple.new_game(3)
    words = render.narrate(state.events(couple.Stop(0), None)[-1], state.names)
    assert "couple.no_winner" in said
    assert not any(name in words for name in state.names)


def test_partners_share_their_streak():
    assert "Ana" in render.narrate(couple.Scored(0, 2), NAMES)
    shared = render.narrate(couple.Scored(0, 2), NAMES[:2])
    assert shared == ENGLISH.say("couple.scored.shared", streak=2)


def test_partners_who_stop_have_not_ended_early(said):
    state = couple.new_game(2, seed=1)
    ended = render.narrate(state.events(couple.Stop(0), None)[-1], state.names)
    assert "couple.ending.finished" in said
    assert render.prompt(state.apply(couple.Stop(0)).view(0)) == ended


def test_a_value_that_words_itself_is_narrated_and_described():
    class Notice:
        def _said(self, book):
            return book.say("couple.left", player="\x1bBo")

    for locale in render.LOCALES:
        expected = render.narrate(couple.Left(0), ["\x1bBo"], locale=locale)
        assert render.narrate(Notice(), NAMES, locale=locale) == expected
        assert render.describe(Notice(), locale=locale) == expected
