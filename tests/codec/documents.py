"""Real values of every kind, and ways to tamper with their JSON."""

import copy
import json
import re
from functools import cache
from random import Random

import pytest

from cardcomic import FormatError, Match, couple, dumps, koop, loads
from tests.couple.strategies import played
from tests.koop import playouts

GONE = object()


def small_pack(compromises=24):
    sizes = {"q": 9, "r": 27, "c": compromises}
    decks = [
        [couple.Card(f"{kind}{n}", f"<i>{kind}</i> & 🥑 {n}") for n in range(size)]
        for kind, size in sizes.items()
    ]
    return couple.Pack(*decks, id="small")


@cache
def matches(game):
    """Finished matches that between them hold every action, event and phase of a game."""
    if game is koop:
        return [*playouts.corpus(), *evening(koop)]
    reuse = couple.Rules(when_empty="reshuffle", max_rounds=11)
    partners = played(couple.new_game(2, seed=1, pack=small_pack(17), rules=reuse), 99, 1)
    restless = played(couple.new_game(4, seed=2, pack=small_pack(40)), 200, 10, restlessness=0.3)
    contest = played(couple.new_game(3, seed=3, pack=small_pack(22)), 99, 3)
    stopped = played(couple.new_game(3, seed=4), 2, 4).apply(couple.Stop(0))
    return [partners, restless, contest, stopped, *evening(couple)]


def interrupted(state, seed, table_actions=None, most=200):
    """Random moves, and `{actions so far: table action}`. What still goes on is then stopped."""
    match, dice = Match(state), Random(seed)
    while not (state := match.state).is_over and match.action_count < most:
        move = dice.choice(state.legal_actions(dice.choice(state.to_move)))
        match = match.apply((table_actions or {}).get(match.action_count, move))
    stop = (couple if isinstance(state, couple.State) else koop).Stop
    return match if state.is_over else match.apply(stop(state.to_move[0]))


@cache
def evening(game):
    """Finished matches from positions and rematches, with breaks and new names."""
    if game is koop:
        start = koop.position(seed=1, round=2, step=3, dials={"time": 3}, meatballs=-1)
        late = koop.position(
            seed=2, round=3, phase="compromise", dials=dict.fromkeys(koop.Language, 2)
        )
        renamed = interrupted(koop.new_game(2, seed=3), 3, {4: koop.Rename(1, "<Bo>")}, most=12)
        return [playouts.played(start, Random(1)), interrupted(late, 2), renamed]
    rules = couple.Rules(next_judge="winner", redraw="always", points_to_win=2)
    breaks = {2: couple.Away(1), 9: couple.Rename(1, "<Bo>"), 14: couple.Back(1)}
    party = interrupted(couple.new_game(4, seed=5, pack=small_pack(40), rules=rules), 5, breaks)
    rematch = interrupted(couple.rematch(party.state, seed=6), 6, most=12)
    puzzle = couple.position(2, seed=7, streak=2, phase="pick", rules=couple.Rules(copies="alike"))
    voting = couple.Rules(judging="vote", write_ins=1, hand_size=3, points_to_win=1)
    writing = couple.position(3, seed=8, phase="submit", rules=voting)
    written = {0: couple.WriteIn(1, writing.view(1).hand[0].id, "<i>Mine</i> & 🥑")}
    return [party, rematch, interrupted(puzzle, 7, most=6), interrupted(writing, 8, written)]


@cache
def states(game):
    return list({past.state: None for match in matches(game) for past in match.replay()})


@cache
def landmarks(game):
    """Of each match, the last state of each phase with one seat to move, and with more."""
    found = {}
    for number, match in enumerate([*matches(game)[:4], *evening(game)]):
        for past in match.replay():
            found[number, past.state.phase, len(past.state.to_move) == 1] = past.state
    return list(found.values())


def viewers(state):
    return [None, *range(len(state.names))]


@cache
def one_of_each(game):
    """An action and an event of each class."""
    found = {}
    for match in matches(game):
        for value in (*match.actions, *match.events(0)):
            found[type(value)] = value
    return list(found.values())


def every_kind(game):
    match = matches(game)[0]
    end = match.state
    return [
        end,
        end.view(0),
        match.actions[0],
        match.events(0)[0],
        match.events(0),
        end.result,
        match,
    ]


@cache
def scoresheets():
    """A game of the engine's with Keys and Bags in it, as its sheet stood after each entry."""
    match = next(
        match
        for match in matches(koop)
        if (end := match.state.view(None)).result.ending == "heart_to_heart"
        and end.compromises
        and any(end.baggage)
        and any(verdict.stands for verdict in end.verdicts)
    )
    end = match.state.view(None)
    sheets = [koop.Scoresheet(end.hardship, rules=end.rules, pack=end.pack)]
    for entry, *values in entries(match):
        sheets.append(getattr(sheets[-1], entry)(*values))
    return sheets


def entries(match):
    """What a table would enter on a scoresheet: each method's name, and its arguments."""
    for event in match.events(None):
        match event:
            case koop.Inspected(verdict):
                yield "show", *verdict.pages[:: -1 if verdict.left else 1]
                yield "inspect", verdict.build, dict(verdict.backs)
            case koop.Compromised(picks):
                yield "compromise", *picks
            case koop.BagTaken(_, language):
                yield "take_bag", language


def steps(path):
    return [key or int(index) for key, index in re.findall(r"(\w+)|\[(\d+)\]", path)]


def at(data, path):
    for step in steps(path) if isinstance(path, str) else path:
        data = data[step]
    return data


def put(data, path, value):
    """Changes `data` in place. A function is given the old value; `GONE` deletes."""
    *outer, last = steps(path) if isinstance(path, str) else path
    parent = at(data, outer)
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else copy.deepcopy(value)


def tampered(value, changes):
    """A value's JSON after `{path: new value}`, where paths start inside the document's body."""
    data = json.loads(dumps(value))
    for path, new in changes.items():
        put(data, f"{data['kind']}.{path}", new)
    return json.dumps(data)


def body(value, **options):
    data = json.loads(dumps(value, **options))
    return data[data["kind"]]


def refusal(text, **options):
    with pytest.raises(FormatError) as caught:
        loads(text, **options)
    return caught.value


def refused(value, changes, **options):
    """The message, with its path starting inside the body. A `Copy` is read from that body."""
    real = body(value)
    changes = {
        path: at(real, new) if isinstance(new, Copy) else new for path, new in changes.items()
    }
    return str(refusal(tampered(value, changes), **options)).split(".", 2)[2]


class Copy(str):
    """The value at another path."""


def shorter(values):
    return values[:-1]


def one_more(number):
    return number + 1


def rows(table):
    """`{scene: [(changes, message), ...]}` as the parameters of a test."""
    cases = [
        pytest.param(scene, changes, message, id=f"{scene}: {message}")
        for scene, edits in table.items()
        for changes, message in edits
    ]
    return pytest.mark.parametrize(("scene", "changes", "message"), cases)


def survives_saving(state):
    """Asserts that a state and each view of it load as they were saved."""
    assert loads(dumps(state)) == state
    for view in map(state.view, viewers(state)):
        assert loads(dumps(view), packs=[state.pack]) == view


def nodes(data, path=()):
    """Every value inside parsed JSON, with its path."""
    if isinstance(data, dict | list):
        for step, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, step), inner
            yield from nodes(inner, (*path, step))


def first(game, test):
    return next(state for state in states(game) if test(state))


def short_match(game):
    return Match(matches(game)[0].initial).apply(matches(game)[0].actions[0])
