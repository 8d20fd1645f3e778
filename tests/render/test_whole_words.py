"""No picture cuts a message short, in any language that is shipped."""

import re
from functools import cache

import pytest
from attrs import evolve

from cardcomic import couple, koop, render
from cardcomic._words import english, phrasebook
from cardcomic.hexgrid import KEY, Hex, Tile
from tests.render import scenes

NAMES = ["Ana", "Bo", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
TIME = koop.Language.TIME


def comic_views():
    for players in 3, 5, 8:
        rules = couple.Rules(redraw="always", points_to_win=1 + players // 2, max_rounds=2)
        rules = evolve(rules, judging="vote", write_ins=2, hand_size=8) if players == 8 else rules
        state = couple.new_game(NAMES[:players], seed=1, rules=rules)
        if players > 3:
            state = state.apply(couple.Away(1)).apply(couple.Away(2)).apply(couple.Back(2))
        yield from seen(scenes.played(state))
    yield couple.position(NAMES, seed=1, scores=[2] * 8, round=17).apply(couple.Leave(3)).view(1)
    yield from seen(scenes.partners())
    yield from scenes.views(scenes.voted("Mine."))
    yield scenes.missed("{}{}.png")


def furniture_views():
    yield from seen(scenes.careful_build())
    yield from seen(scenes.careless_build())
    yield scenes.only_a_key()
    hexes = [evolve(card, back=[TIME]) for card in koop.Pack.starter().hexes]
    pack = evolve(koop.Pack.starter(), hexes=hexes, hardships=[koop.Hardship("h", "Rain")])
    yield (
        koop.position(seed=1, pack=pack, phase="hint", left=0)
        .apply(koop.CountHint(1, TIME))
        .view(0)
    )
    yield koop.position(
        NAMES[:2], seed=1, phase="build", rules=koop.Rules(connections="exact")
    ).view(0)
    picked = scenes.two_compromises(0).apply(koop.Compromise(0, koop.Language.TOUCH))
    yield from map(picked.view, (0, 1))
    yield picked.apply(koop.Compromise(1, picked.view(1).cannot_pay[0])).view(0)
    starter, loss = koop.Pack.starter(), koop.Effect(koop.EffectKind.DIAL, -5, TIME)
    gain = evolve(starter.pages[0], effects=[evolve(loss, amount=5)])
    pages = [gain, *[evolve(page, effects=[loss]) for page in starter.pages[1:]]]
    yield koop.position(NAMES[:2], seed=1, pack=evolve(starter, pages=pages), phase="pages").view(0)


def seen(match):
    """One view of each kind: by phase, seat, and what it knows or may do."""
    kinds = {}
    for view in scenes.views(match):
        known = {(bool(c.back), c.told, bool(c.bears)) for c in view.hand if hasattr(c, "told")}
        moves = view.legal_actions()
        warned = tuple(str(caution) for move in moves[-1:] for caution in view.cautions(move)[:1])
        if view.player in (0, 1):
            kinds[
                view.phase, frozenset(map(type, moves)), frozenset(known), warned, view.player
            ] = view
    return kinds.values()


@cache
def subjects():
    views = [*comic_views(), *furniture_views()]
    found = [(view, {}) for view in views] + [(views[0].sample(0).view(None), {})]
    for view in views:
        if view.phase == "build" and view.legal_actions():
            found += [(view, {"selected": selected}) for selected in (1, "key")]
            found.append((view, {"selected": 0, "rotation": 1}))
        if view.phase == "redraw":
            found += [(view, {"discards": [0]}), (view.last_round, {"names": view.names})]
    right = evolve(scenes.partners().state.view(0).last_round, scored=True)
    builds = {Hex(0, 0): KEY}, {Hex(0, 0): Tile("+.....", 1)}
    return [*found, (right, {"names": NAMES}), *[(build, {}) for build in builds]]


def cut_off(document):
    return re.findall(">([^<>]*…)</text>", document)


@pytest.mark.parametrize("locale", render.LOCALES)
def test_no_message_is_cut_off(locale, said):
    for subject, options in subjects():
        # Only the seats of a wide picture can be narrower than on a phone.
        for narrow in {True, not isinstance(subject, couple.View)}:
            drawn = render.svg(subject, narrow=narrow, locale=locale, **options)
            assert not cut_off(drawn)
    for pack in scenes.comic_pack("Hi."), koop.Pack.starter():
        assert not cut_off(render.sheet(pack, locale=locale))
    # So that a new message cannot escape this test.
    drawn_keys = [key for key in english.messages() if re.match(r"svg\.|couple\.status\.", key)]
    assert {re.sub(r"\.(one|other)$", "", key) for key in drawn_keys} <= set(said)


def test_the_check_sees_a_message_that_is_too_long(monkeypatch):
    monkeypatch.setitem(phrasebook("de").catalogue.said, "svg.told", "beiden längst bekannt")
    view = scenes.mover(
        scenes.careful_build(), "build", lambda v: any(c and c.told for c in v.hand)
    )
    assert cut_off(render.svg(evolve(view, names=("Zoe", "Yan")), narrow=True, locale="de"))
