"""The Planner's hints: what it sends, what it reads, and the tables in the manual."""

from itertools import count
from pathlib import Path

import pytest
from attrs import evolve

from cardcomic import koop
from cardcomic.bots import Planner
from cardcomic.bots._planner.box import box_of
from cardcomic.bots._planner.needs import wants, words
from cardcomic.koop import Language
from tests.bots.playing import first_view, turns
from tests.koop import scenes

STARTER = koop.Pack.starter()
MANUAL = Path(__file__).parents[2] / "docs" / "planner.md"


def documented():
    """By Need: its symbols, its two counts and its three points, as the manual prints them."""
    lines = MANUAL.read_text(encoding="utf-8").splitlines()
    start = lines.index("| Starter Need | Counts | Points |") + 2
    rows = [line.strip("| ").split(" | ") for line in lines[start : lines.index("", start)]]
    return {
        need.id: [symbols.split(", "), counts.split(", "), points.split("-")]
        for need, (symbols, counts, points) in zip(STARTER.needs, rows, strict=True)
    }


def holding(need, *effects):
    """A game in which seat 0 has kept this Need."""
    pack = evolve(STARTER, hardships=[koop.Hardship("h", "H", effects=effects)])
    games = (koop.new_game(2, seed=seed, pack=pack) for seed in count())
    return next(g for g in games if need in g.view(0).choices).apply(koop.KeepNeed(0, need.id))


def belief(view, needed, conventions=True):
    return wants(view, box_of(view.pack), conventions).theirs[needed]


class Person(Planner):
    """Gives these hints first, whatever the hand."""

    def __init__(self, *tokens):
        super().__init__(conventions=False)
        self.tokens = list(tokens)

    def choose(self, view):
        if view.phase == "hint" and self.tokens:
            return view.parse(self.tokens.pop(0))
        return super().choose(view)


def after(person, state):
    return first_view(state, [person, Planner()], lambda v: v.seat == 1 and not person.tokens)


def test_the_manual_lists_every_need_with_a_word_of_its_own():
    table = documented()
    for need in STARTER.needs:
        symbols, counts, _ = table[need.id]
        numbered = {symbol if " " in symbol else f"2 {symbol}" for symbol in symbols}
        assert numbered == {f"{n} {x}" for x, n in need.symbols.items() if n}
        assert all(need.symbols[Language(x)] for x in counts)
    for column in 1, 2:
        assert len({tuple(row[column]) for row in table.values()}) == len(table)


@pytest.mark.parametrize("banned", ["flip", "count"])
def test_the_manuals_table_is_the_planners(banned):
    table = words(box_of(STARTER), banned == "count")
    for need in STARTER.needs:
        assert [*map(str, table[need.symbols])] == documented()[need.id][1 + (banned == "count")]


@pytest.mark.parametrize("need", STARTER.needs[::7], ids=lambda need: need.id)
@pytest.mark.parametrize("banned", ["flip", "count"])
def test_it_spells_its_need_as_the_manual_says(need, banned):
    _, counts, points = documented()[need.id]
    word = [f"point {x}" for x in points] if banned == "count" else [f"count {x}" for x in counts]
    said = []
    for _, move, _ in turns(holding(need, scenes.ban(banned)), [Planner(), Planner()]):
        if move.player == 0 and move.token.startswith(word[0][:5]):
            said.append(move.token)
            if len(said) == len(word):
                break
    assert said == word


@pytest.mark.parametrize("need", STARTER.needs[::7], ids=lambda need: need.id)
@pytest.mark.parametrize("verb", ["count", "point"])
def test_it_reads_a_person_who_follows_the_manual(need, verb):
    word = documented()[need.id][1 if verb == "count" else 2]
    state = holding(need, *[scenes.ban("count")] * (verb == "point"))
    view = after(Person(*[f"{verb} {letter}" for letter in word]), state)
    assert belief(view, need.symbols) > 0.8
    assert belief(view, need.symbols, conventions=False) < 0.2


def test_points_between_the_counts_and_counts_after_them_spell_nothing():
    need = STARTER.needs[0]
    plain = after(Person("count touch", "count gifts"), holding(need))
    padded = after(Person("count touch", "point 1", "count gifts", "count time"), holding(need))
    assert belief(padded, need.symbols) == belief(plain, need.symbols)


def test_flips_make_it_doubt_that_its_partner_spells():
    need = STARTER.needs[0]
    flipper = Person("count touch", "flip 0,0", "count gifts", "flip 0,0")
    assert belief(after(flipper, holding(need)), need.symbols) < 0.7


def test_between_planners_the_need_is_mostly_known_by_the_last_round():
    beliefs = []
    for seed in range(4):
        steps = turns(koop.new_game(2, seed=seed), [Planner()] * 2)
        state = next(state for view, _, state in steps if view.round == 3)
        beliefs += [belief(state.view(seat), state.view(1 - seat).needed) for seat in (0, 1)]
    assert sum(beliefs) / len(beliefs) > 0.85


def last_cell(hint):
    """Seat 1 must fill the last cell from three like fronts. Only slot 2 bears what it needs."""
    touch, gifts, words, _, _ = Language
    backs = [(words,)] * 9 + [(words,), (words,), (touch,)]
    state = scenes.game(backs=backs, needs=[{gifts: 1}, {gifts: 2}, {touch: 3}, {touch: 4}])
    state = scenes.building(state, "place 0 0,0 0", "place 1 -1,0 0", "end")
    state = scenes.building(scenes.building(state, "end"), "end")
    return scenes.play(state, hint).view(1)


def test_it_lays_the_card_that_a_hint_shows_to_be_wanted():
    assert Planner().choose(last_cell("point 2")).slot == 2
    assert Planner(hints=False).choose(last_cell("point 2")).slot != 2


@pytest.mark.parametrize("seed", range(1))
def test_without_hints_its_building_does_not_depend_on_them(seed):
    for view, move, _ in turns(koop.new_game(2, seed=seed), [Planner()] * 2):
        if view.phase == "hint":
            before = view.sample(1)
            hints = [m for m in view.legal_actions() if not isinstance(m, koop.PlaceKey)]
            views = [before.apply(hint).view(1 - move.player) for hint in hints]
            assert len({Planner(hints=False).choose(view) for view in views}) == 1
