"""What the KÖ-ØP picture tells a player who does not know the rules."""

from functools import cache

import pytest
from attrs import evolve

from cardcomic import koop, render
from cardcomic._words import ENGLISH, phrasebook
from cardcomic.render import _koop_words as wording
from cardcomic.render._svg import icons
from tests.render import scenes
from tests.render.scenes import hooks, lettering, parsed, two_compromises

TICK = parsed(icons.tick(0, 0, 1))[1].get("d")


def controls(svg, hook):
    return {node.get(f"data-{hook}"): node for node in parsed(svg).iterfind(f".//*[@data-{hook}]")}


def dooms(view, move):
    return any(caution.code == "dooms_build" for caution in view.cautions(move))


def is_ticked(node):
    return any(part.get("d") == TICK for part in node.iter("path"))


def is_dashed(node):
    return any(part.get("stroke-dasharray") for part in node.iter())


@cache
def builders():
    views = scenes.views(scenes.careful_build())
    return [view for view in views if view.phase == "build" and view.legal_actions()][::3]


def places(view, slot, rotation=None):
    moves = [m for m in view.legal_actions() if isinstance(m, koop.Place) and m.slot == slot]
    return [move for move in moves if rotation in (None, move.rotation)]


def test_a_doomed_cell_or_turn_differs_in_shape_and_in_its_hook():
    seen = set()
    for view in builders():
        for slot, rotation in {(m.slot, m.rotation) for n in range(3) for m in places(view, n)}:
            drawn = render.svg(view, narrow=True, selected=slot, rotation=rotation)
            cells, moves = controls(drawn, "token"), places(view, slot, rotation)
            marks = [("cell", cells[move.token], dooms(view, move)) for move in moves]
            turn = controls(drawn, "rotation")[str(rotation)]
            marks.append(("turn", turn, all(doomed for _, _, doomed in marks)))
            for kind, node, doomed in marks:
                assert ("dooms_build" in node.get("data-caution", "")) == doomed
                assert (is_ticked(node), is_dashed(node)) == (not doomed, doomed)
                seen.add((kind, doomed))
    assert len(seen) == 4


@pytest.mark.parametrize("match", [scenes.careful_build, scenes.careless_build, scenes.partners])
def test_every_hook_has_its_moves_cautions(match):
    cautioned = 0
    for view in [view for view in scenes.views(match()) if view.legal_actions()][::2]:
        for token, node in controls(
            render.svg(view, selected="key", discards=[1]), "token"
        ).items():
            cautions = view.cautions(view.parse(token))
            assert set(node.get("data-caution", "").split()) == {one.code for one in cautions}
            assert all(str(one) in node.find("title").text for one in cautions)
            cautioned += bool(cautions)
    assert cautioned


def test_the_sound_rotation_is_the_first_with_a_cell_that_dooms_nothing():
    skipped = 0
    for view in builders():
        for slot in range(3):
            fitting = sorted(places(view, slot), key=lambda move: move.rotation)
            best = [move for move in fitting if not dooms(view, move)] or fitting
            if best:
                drawn = render.svg(view, selected=slot, rotation="sound")
                assert drawn == render.svg(view, selected=slot, rotation=best[0].rotation)
                skipped += best[0].rotation != fitting[0].rotation
    assert skipped


def test_ending_a_step_is_a_danger_only_while_the_furniture_can_still_stand():
    seen, lost = set(), ENGLISH.say("svg.lesson.lost")
    for view in [*builders(), *scenes.views(scenes.careless_build())]:
        if view.phase == "build" and view.legal_actions():
            already = tuple(
                c.details["already"]
                for c in view.cautions(view.parse("end"))
                if c.code == "dooms_build"
            )
            drawn = render.svg(view)
            assert is_dashed(controls(drawn, "token")["end"]) == (already == (False,))
            assert (lost in lettering(drawn)) == (already == (True,))
            seen.add(already)
    assert seen >= {(True,), (False,)}


def test_a_need_gets_no_tick_however_high_the_dials():
    view = koop.position(seed=1, phase="pages", dials=dict.fromkeys(koop.Language, 20)).view(0)
    assert view.dials.covers(view.needed)
    drawn = render.svg(view)
    assert not is_ticked(parsed(drawn))
    assert ENGLISH.say("svg.dials.need") in lettering(drawn)


@pytest.mark.parametrize("connections", ["at_least", "exact"])
def test_the_picture_says_what_x2_a_key_and_a_need_mean(connections):
    view = koop.position(seed=1, phase="build", rules=koop.Rules(connections=connections)).view(0)
    words = lettering(render.svg(view, narrow=True))
    for topic in connections, "key", "need":
        assert ENGLISH.say(f"svg.lesson.{topic}", meatballs=ENGLISH.count("meatballs", 2)) in words


def test_a_step_without_a_hint_does_not_show_another_steps():
    view = scenes.mover(scenes.careful_build(), "hint", lambda v: v.step == 2)
    words = lettering(render.svg(view.sample(0).view(view.builder)))
    assert ENGLISH.say("svg.no_hint") in words
    assert wording.hint(phrasebook(None, view.names), view.hints[0]) not in words


def test_a_second_compromise_looks_like_a_second_one():
    first = two_compromises(3)
    second = first.apply(koop.Compromise(0, koop.Language.TIME)).apply(
        koop.Compromise(1, koop.Language.TIME)
    )
    assert "1/2" in lettering(render.svg(first.view(0)))
    assert "2/2" in lettering(render.svg(second.view(0)))


@pytest.mark.parametrize("ending", ["argument", "abandoned"])
def test_the_last_picture_promises_nothing_after_an_argument_or_a_stop(ending):
    state = two_compromises(0)
    verdict = state.view(None).last_round
    earned = wording.verdict(ENGLISH, verdict)
    assert earned in lettering(render.svg(state.view(0)))
    if ending == "argument":
        dial = state.view(0).cannot_pay[0]
        state = state.apply(koop.Compromise(0, dial)).apply(koop.Compromise(1, dial))
    else:
        state = state.apply(koop.Stop(0))
    drawn = render.svg(state.view(0))
    words = lettering(drawn)
    assert not [line for line in words if ENGLISH.count("meatballs", verdict.meatballs) in line]
    assert not [line for line in words if "Compromise" in line]
    assert not hooks(drawn, "token")
    assert words.count(ENGLISH.say("svg.dial.overdrawn")) == (ending == "argument")
    if ending == "argument":
        assert any(dial.full_name in line and "0" in line for line in words)


def test_the_last_compromise_is_told_until_the_round_ends():
    state, picks = two_compromises(3), (koop.Language.TIME, koop.Language.GIFTS)
    for picked in picks, picks[::-1]:
        state = state.apply(koop.Compromise(0, picked[0])).apply(koop.Compromise(1, picked[1]))
        outcome = render.narrate(koop.Compromised(picked), state.names)
        assert lettering(render.svg(state.view(0), narrow=True)).count(outcome) == 1
        assert outcome in render.text(state.view(0), style="plain")
    assert state.phase == "satisfaction"
    state = state.apply(koop.Ready(0)).apply(koop.Ready(1))
    assert outcome not in lettering(render.svg(state.view(0)))


def test_the_key_is_pointed_at_only_when_nothing_else_can_save_the_furniture():
    task, pointer = ENGLISH.say("koop.task.build.key"), parsed(icons.point(0, 0, 1))[1].get("d")
    for view in scenes.only_a_key(), *builders():
        safe = {type(move) for move in view.legal_actions() if not scenes.is_grave(view, move)}
        drawn = render.svg(view, narrow=True)
        key = controls(drawn, "slot").get("key", parsed("<g/>"))
        pointed = any(part.get("d") == pointer for part in key.iter())
        told = task in lettering(drawn), task in render.prompt(view)
        assert {pointed, *told} == {safe == {koop.PlaceKey}}


@pytest.mark.parametrize(("locale", "word"), [("en", "Or "), ("de", "Oder ")])
def test_no_lesson_continues_a_hint_that_is_banned(locale, word):
    ban = koop.Effect(koop.EffectKind.BAN_HINT, hint=koop.HintKind.COUNT)
    pack = evolve(koop.Pack.starter(), hardships=[koop.Hardship("h", "Rain", effects=[ban])])
    view = koop.position(seed=1, pack=pack, phase="hint", left=0).view(1)
    words = lettering(render.svg(view, locale=locale))
    assert phrasebook(locale).say("svg.lesson.hint") in words
    assert not [line for line in words if line.startswith(word)]


@pytest.mark.parametrize("first_piece", ["card", "any"])
def test_a_key_is_offered_on_an_empty_table_only_where_it_may_begin(first_piece):
    rules = koop.Rules(first_piece=first_piece)
    view = koop.position(seed=1, phase="build", left=0, rules=rules, keys=2).view(0)
    assert ("key" in hooks(render.svg(view), "slot")) == (first_piece == "any")
    assert ENGLISH.say(f"koop.rules.first_piece.{first_piece}") in render.rules(view)
