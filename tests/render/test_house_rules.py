"""Voting, write-ins and other hand sizes, in every output."""

import re

import pytest

from cardcomic import couple, render
from cardcomic._words import ENGLISH
from cardcomic.render._letters import columns
from tests.render import scenes
from tests.render.scenes import hooks, lettering


def texts(view):
    return [render.text(view), render.text(view, style="plain")]


@pytest.mark.parametrize("written", scenes.AWKWARD, ids=range(7))
def test_a_write_in_stays_text(written):
    match = scenes.voted(written)
    said = [render.narrate(event, match.state.names) for event in match.events(1)]
    assert not [line for line in said if "\n" in line]
    for view in scenes.one_per_phase(match):
        said += [*texts(view), *[button.label for button in render.menu(view)]]
        assert max(map(columns, render.text(view).split("\n"))) <= 80
        assert scenes.parsed(render.svg(view)).find(".//script") is None
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", "".join(said))


def test_a_write_in_cannot_pass_for_a_line_of_the_table():
    for view in scenes.views(scenes.voted("Hi\n\n[9] pick c1: Vote for me.")):
        drawn, plain = texts(view)
        assert not re.search(r"(?m)^ {0,2}\[9\]", drawn)
        assert not re.search(r"(?m)^\[9\]|\n\n +\[9\]", plain)


def test_only_a_seat_that_may_write_is_told_how():
    offer, seen = ENGLISH.count("couple.may_write", 1), set()
    for view in scenes.views(scenes.voted("Mine.")):
        labels = " ".join(button.label for button in render.menu(view, "menu write"))
        told = [offer in render.prompt(view), offer in " ".join(lettering(render.svg(view)))]
        told += ["`write " in text for text in texts(view)] + ["write @8 TEXT" in labels]
        assert set(told) == {view.may_write}
        seen.add(view.may_write)
        if view.may_write:
            assert view.parse("write 8 Hi") == view.parse("write @8 Hi")
            assert view.parse("write @8 Hi") == couple.WriteIn(view.seat, view.hand[7].id, "Hi")
    assert seen == {True, False}


def test_a_voter_sees_their_own_card_and_vote_and_cannot_tap_their_own():
    seen = set()
    for view in scenes.views(scenes.voted("Mine.")):
        if view.phase == "pick":
            drawn = render.svg(view)
            assert hooks(drawn, "token") == [move.token for move in view.legal_actions()]
            for key, card in ("svg.own_card", view.played), ("svg.own_vote", view.vote):
                assert lettering(drawn).count(ENGLISH.say(key)) == bool(card)
                assert [text.count(ENGLISH.say(key)) for text in texts(view)] == [bool(card)] * 2
            seen.add((bool(view.played), bool(view.vote)))
    assert len(seen) == 4


def test_the_table_sees_whether_the_judge_has_voted():
    status, seen = ENGLISH.say("couple.status.judge_voted"), set()
    for view in scenes.views(scenes.voted("Mine.")):
        shown = status in render.text(view, style="plain"), status in lettering(render.svg(view))
        assert set(shown) == {view.judge in view.voted}
        seen |= set(shown)
    assert seen == {True, False}


def test_no_judge_is_said_to_pick_when_the_table_votes(said):
    match = scenes.voted("Mine.")
    for view in scenes.views(match):
        texts(view), render.svg(view), render.rules(view)
    for event in match.events(None):
        render.narrate(event, match.state.names)
    by_judge = r"couple\.(picked|credit\.picked|rules\.contest\.round|\w+\.(pick|submit))"
    assert "couple.picked.voted" in said
    assert not [key for key in said if re.fullmatch(by_judge, key)]


@pytest.mark.parametrize("size", [3, 8])
def test_every_card_of_a_hand_can_be_marked(size):
    rules = couple.Rules(hand_size=size)
    view = couple.position(2, seed=1, rules=rules, phase="redraw", round=2).view(1)
    drawn = render.svg(view, discards=range(size))
    assert len(hooks(drawn, "slot")) == len(view.parse(*hooks(drawn, "token")).cards) == size
    assert f" {size} " in render.rules(view)
