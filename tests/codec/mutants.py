"""Near misses: real documents with a value or two changed, and what must hold if one loads."""

import json
from collections import defaultdict
from contextlib import suppress

from cardcomic import FormatError, IllegalAction, Match, couple, dumps, koop, loads, render
from tests.codec.documents import GONE, at, nodes, put, viewers

ODD = [None, True, False, 0, -1, 2.5, 2**53 - 1, "", "x", [], [[]], [0, 0], {}]
WORDS = [*couple.Phase, *koop.Phase, *couple.Ending, *koop.Ending, *koop.HintKind, *koop.Language]


def mutant(text, dice):
    data = json.loads(text)
    for _ in range(dice.choice([1, 1, 1, 2, 3])):
        _mutate(data, dice)
    return json.dumps(data)


def _mutate(data, dice):
    # Choosing a key's name first keeps long decks and packs from taking all the attention.
    by_name = defaultdict(list)
    for path, value in nodes(data):
        if len(path) > 1:
            keys = [step for step in path[1:] if isinstance(step, str)]
            by_name[tuple(keys[:1] if dice.random() < 0.5 else keys[:2])].append((path, value))
    kin = by_name[dice.choice(sorted(by_name))]
    path, value = dice.choice(kin[:1] if dice.random() < 0.3 else kin)
    everything = [node for some in by_name.values() for node in some]
    alike = [node for node in everything if type(node[1]) is type(value) or value is None]
    other_path, other = dice.choice(alike)
    roll = dice.random()
    if roll < 0.08:
        put(data, path, dice.choice([*ODD, GONE]))
    elif roll < 0.16:
        put(data, path, None)
    elif isinstance(value, bool):
        put(data, path, not value)
    elif isinstance(value, int):
        put(data, path, value + dice.choice([-1, -1, 1, 1, 2, 40]))
    elif value in WORDS:
        kind = next(type(word) for word in dice.sample(WORDS, len(WORDS)) if word == value)
        put(data, path, dice.choice(list(kind)))
    elif isinstance(value, list) and roll < 0.8:
        _rearrange(value, other, dice)
    elif isinstance(value, str) and roll < 0.7:
        put(data, other_path, value)
        put(data, path, other)
    else:
        put(data, path, at(data, other_path))


def _rearrange(values, others, dice):
    way = dice.randrange(5)
    if way == 0 and values:
        others.append(values.pop())
    elif way == 1 and others:
        values.append(json.loads(json.dumps(dice.choice(values or others))))
    elif way == 2:
        values.reverse()
    else:
        del values[dice.randrange(len(values) + 1) :]


def check(text, dice, packs=()):
    """Whether the text loads. If so, it must be as good as a real one."""
    try:
        value = loads(text, packs=packs)
    except FormatError as error:
        assert error.path.startswith("$")
        return False
    assert loads(dumps(value), packs=packs) == value
    hash(value)
    if isinstance(value, Match):
        value.events(0)
        value = value.state
    if isinstance(value, couple.State | koop.State):
        _check_state(value, dice)
    elif isinstance(value, couple.View | koop.View):
        _check_view(value)
    elif isinstance(value, koop.Scoresheet):
        _check_sheet(value, dice)
    return True


def _check_sheet(sheet, dice):
    """Whatever it waits for can be entered, until it gives a result."""
    pages, needs = koop.Pack.starter().pages, koop.Pack.starter().needs[:2]
    for _ in range(300):
        richest = max(koop.Language, key=sheet.dials.get)
        with suppress(IllegalAction):
            assert loads(dumps(result := sheet.result(needs))) == result
            return
        with suppress(IllegalAction):
            sheet = sheet.take_bag(richest)
        with suppress(IllegalAction):
            sheet = sheet.compromise(richest, richest)
        with suppress(IllegalAction):
            sheet = sheet.show(*dice.sample(pages, 2))
        with suppress(IllegalAction):
            sheet = sheet.inspect({}, {})
        assert loads(dumps(sheet)) == sheet
    raise AssertionError("The sheet cannot be finished.")


def _check_state(state, dice):
    view = state.view(dice.choice(viewers(state)))
    assert loads(dumps(view), packs=[state.pack]) == view
    _check_view(view)
    state.opening_events(0)
    # Partners without a limit can go on for ever.
    for step in range(120):
        if state.is_over:
            break
        action = dice.choice(state.legal_actions(dice.choice(state.to_move)))
        if step < 2:
            state.events(action, 0)
        state = state.apply(action)
    assert loads(dumps(state)) == state


def _check_view(view):
    for action in view.legal_actions():
        assert view.label(action)
        assert view.parse(action.token) == action
    assert view.default_action() in (view.legal_actions() or [None])
    assert render.prompt(view)
    assert render.text(view)
    assert render.svg(view)
    if view._pack is not None:
        state = view.sample(1)
        assert state.view(view.player) == view
        assert loads(dumps(state)) == state
