from functools import cache
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings, strategies as st

from cardcomic import CardcomicError, couple, koop, render
from cardcomic.hexgrid import Hex
from tests.render import scenes

IDS = {
    "short": lambda kind, n: f"{kind}{n}",
    "numbers": lambda kind, n: str(1000 * "qrc".find(kind) + n + 1000),
    "places": lambda kind, n: str(n) if kind == "c" else f"{kind}{n}",
    "long numbers": lambda kind, n: f"{ord(kind)}{n:014}",
    "long": lambda kind, n: f"{kind}-{'ä日 ' * 12}{n}",
    "like places": lambda kind, n: f"@{n}" if kind == "c" else f"{kind}{n}",
}
TEXTS = [*scenes.AWKWARD, "Alike.", "Alike until the very end. " * 9 + "{n}", "🥑" * 90, "1. {n}"]


def walked(view, locale=None):
    """Every menu by its path, each checked against the limits of chats."""
    menus, paths = {}, [""]
    while paths:
        if (path := paths.pop()) not in menus:
            menus[path] = buttons = render.menu(view, path, locale=locale)
            paths += [button.token for button in buttons if not button.is_move]
            assert len({button.label for button in buttons}) == len(buttons) <= 25
            assert len({button.token for button in buttons}) == len(buttons)
            for button in buttons:
                assert 0 < len(button.label.encode("utf-16-le")) // 2 <= 80
                assert not set(button.label) & set("\n\r\x1b\u202e")
                assert 0 < len(button.token.encode()) <= 47
                assert button.is_move != button.token.startswith("menu")
    return menus


def check(view, locale=None):
    moves = [b for buttons in walked(view, locale).values() for b in buttons if b.is_move]
    assert {view.parse(button.token) for button in moves} == set(view.legal_actions())
    for button in moves:
        grave = any(caution.grave for caution in view.cautions(view.parse(button.token)))
        assert button.label.startswith("⚠") == grave


def last_views(state, steps, seed):
    dice = Random(seed)
    for _ in range(steps):
        moves = state.legal_actions()
        keep_building = [move for move in moves if move.token != "end"] or moves
        if (after := state.apply(dice.choice(keep_building))).to_move:
            state = after
    return [state.view(state.to_move[0]), state.view(None)]


def comic_pack(ids, text):
    return couple.Pack(
        *[
            [couple.Card(IDS[ids](kind, n), text.replace("{n}", str(n))) for n in range(1, 91)]
            for kind in "qrc"
        ]
    )


COUPLE_RULES = st.builds(
    couple.Rules,
    points_to_win=st.integers(1, 3),
    max_rounds=st.sampled_from([None, 1, 2]),
    judging=st.sampled_from(["judge", "vote"]),
    write_ins=st.integers(0, 2),
    hand_size=st.integers(3, 8),
    next_judge=st.sampled_from(["left", "winner"]),
    redraw=st.sampled_from(["cooperative", "always"]),
    copies=st.sampled_from(["alike", "distinct"]),
)
KOOP_RULES = st.builds(
    koop.Rules,
    placement=st.sampled_from(["guided", "free"]),
    connections=st.sampled_from(["at_least", "exact"]),
    first_piece=st.sampled_from(["card", "any"]),
    keys_outside=st.booleans(),
    bags_per_round=st.integers(0, 3),
    below_zero=st.sampled_from(["lose", "forbid"]),
)
LOCALES = st.sampled_from(render.LOCALES)
SEEDS = st.integers(0, 999)


@settings(max_examples=30)
@given(
    st.sampled_from([2, 3, 8]),
    COUPLE_RULES,
    st.sampled_from(list(IDS)),
    st.sampled_from(TEXTS),
    st.integers(0, 20),
    SEEDS,
    LOCALES,
)
def test_couple_menus_reach_exactly_the_legal_moves(players, rules, ids, text, steps, seed, locale):
    state = couple.new_game(players, seed=seed, pack=comic_pack(ids, text), rules=rules)
    for view in last_views(state, steps, seed):
        check(view, locale)


@settings(max_examples=30)
@given(KOOP_RULES, st.sampled_from(TEXTS), st.integers(0, 60), SEEDS, LOCALES)
def test_koop_menus_reach_exactly_the_legal_moves(rules, text, steps, seed, locale):
    pack = scenes.furniture_pack(text[:70])
    pack = evolve(pack, pages=[evolve(p, id=IDS["long"]("p", n)) for n, p in enumerate(pack.pages)])
    state = koop.new_game([f"{n} {'W' * 70}" for n in range(2)], seed=seed, pack=pack, rules=rules)
    for view in last_views(state, steps, seed):
        check(view, locale)


@pytest.mark.parametrize("ids", IDS)
def test_a_whole_hand_can_be_discarded_whatever_its_ids(ids):
    rules = couple.Rules(hand_size=8 if "numbers" in ids else 4)
    state = couple.position(
        2, seed=1, pack=comic_pack(ids, "Alike."), rules=rules, phase="redraw", round=2
    )
    assert len(state.view(1).hand) == rules.hand_size
    check(state.view(1))


def test_every_phase_has_a_menu():
    for match in scenes.careful_build(), scenes.contest(), scenes.partners():
        for view in scenes.one_per_phase(match):
            check(view)


def test_cells_too_many_for_one_menu_are_paged():
    state = koop.position(seed=1, phase="build", left=0, rules=koop.Rules(placement="free"))
    while len((view := state.view(state.to_move[0])).build) < 11 or view.phase == "hint":
        end = Hex(len(view.build), 0)
        in_line = [m for m in view.legal_actions() if isinstance(m, koop.Place) and m.cell == end]
        state = state.apply(in_line[0] if in_line else view.default_action())
    assert len({move.cell for move in view.legal_actions() if isinstance(move, koop.Place)}) >= 25
    check(view)


def test_placing_goes_by_card_then_cell_then_turn():
    view = scenes.mover(scenes.careful_build(), "build", lambda v: v.step == 2)
    card = render.menu(view)[0]
    *cells, back = render.menu(view, card.token)
    *turns, back_to_cells = render.menu(view, cells[0].token)
    places = [view.parse(turn.token) for turn in turns]
    ((slot, cell),) = {(place.slot, place.cell) for place in places}
    assert f"X{view.hand[slot].tile.connections}" in card.label
    assert f"{cell.q},{cell.r}" in cells[0].label
    assert back_to_cells.token == card.token
    assert render.menu(view, back.token) == render.menu(view)


def test_a_way_to_moves_is_marked_only_if_all_of_them_are_grave():
    seen = set()
    for view in list(scenes.views(scenes.careful_build()))[:90]:
        menus = walked(view)
        for button in [b for buttons in menus.values() for b in buttons if "," in b.token]:
            if not button.is_move:
                all_grave = all(b.label.startswith("⚠") for b in menus[button.token] if b.is_move)
                assert button.label.startswith("⚠") == all_grave
                seen.add(all_grave)
    assert seen == {True, False}


def test_a_redraw_toggles_cards_and_confirms():
    view = scenes.mover(scenes.partners(), "redraw")
    first = render.menu(view)
    marked = render.menu(view, render.menu(view, first[1].token)[3].token)
    assert [a.label != b.label for a, b in zip(first, marked, strict=True)] == [0, 1, 0, 1, 0, 1]
    assert set(view.parse(marked[-1].token).cards) == {view.hand[1].id, view.hand[3].id}
    assert view.parse(render.menu(view, marked[1].token)[-1].token).cards == (view.hand[3].id,)


@given(st.text() | st.sampled_from(["menu place 9", "menu redraw 0", "menu key 9 +1", "\ud800"]))
@settings(max_examples=25)
def test_a_path_that_leads_nowhere_gives_the_first_menu(path):
    for view in views_with_submenus():
        assert render.menu(view, path) == render.menu(view) != ()


@cache
def views_with_submenus():
    return scenes.mover(scenes.careful_build(), "build"), scenes.mover(scenes.partners(), "redraw")


def test_what_is_no_view_or_path_is_refused():
    with pytest.raises(CardcomicError, match="path"):
        render.menu(views_with_submenus()[0], None)
    with pytest.raises(CardcomicError, match="State"):
        render.menu(koop.new_game(2))
