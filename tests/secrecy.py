"""Everything that a seat of either game can be handed, as values that compare byte for byte.

If two states differ only in what a seat cannot know, `outputs` is equal for the two.
"""

import pickle
from enum import Enum

import attrs

import cardcomic
from cardcomic import couple, koop, render
from cardcomic.hexgrid import Hex

_CELLS = [Hex(q, r) for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2]


def outputs(state, player):
    """A dict of all that `player`, a seat or `None`, can be handed of this state."""
    view = state.view(player)
    moves = state.legal_actions(player)
    return {
        "view": view,
        "hash": hash(view),
        "repr": repr(view),
        "fields": reachable(view),
        "pickle": pickle.dumps(view),
        "derived": _derived(view),
        "moves": moves,
        "view's moves": view.legal_actions(),
        "labels": [view.label(move) for move in moves],
        "tokens": [move.token for move in moves],
        "refusals": [_answer(state, view, action) for action in probes(state, player)],
        "sample": view.sample(0),
        "state's repr": repr(state),
        "match's repr": repr(cardcomic.Match(state)),
        "json": cardcomic.dumps(view),
        "opening": _told(state.opening_events(player), state.names),
        "default": view.default_action(),
        "cautions": [view.cautions(move) for move in moves],
        "buttons": [render.label(view, move, limit=20) for move in moves[:3]],
        "menu": render.menu(view),
        "prompt": render.prompt(view),
        "rules": render.rules(view),
        "text": render.text(view),
        "plain": render.text(view, style="plain"),
        "svg": render.svg(view),
    }


def event_outputs(state, action, player):
    """All that `player` can be handed of one action's events."""
    return _told(state.events(action, player), state.apply(action).names)


def differences(first, second):
    """The keys under which two `outputs` differ: far easier to read than their diff."""
    return [key for key in {**first, **second} if first.get(key) != second.get(key)]


def reachable(value):
    """Every field of a value, private ones included, as plain data. A pack is public: its hash."""
    if isinstance(value, couple.Pack | koop.Pack):
        return hash(value)
    if attrs.has(type(value)):
        fields = attrs.fields(type(value))
        return type(value).__name__, [reachable(getattr(value, field.name)) for field in fields]
    if type(value) is tuple:
        return [reachable(item) for item in value]
    if type(value) is frozenset:
        return sorted(map(repr, value))
    assert value is None or isinstance(value, str | bytes | int | float | Enum), type(value)
    return repr(value)


def probes(state, player):
    """Actions that this seat might try, legal or not. They depend on public facts alone."""
    if isinstance(state, couple.State):
        return _couple_probes(state, player)
    return [] if player is None else _koop_probes(state.pack, player)


def _couple_probes(state, seat):
    joins = [couple.Join("Newcomer"), couple.Join(state.names[0]), couple.Join("")]
    if seat is None:
        return joins
    pack = state.pack
    # Of a large pack, forty cards or so: they lie in every kind of place.
    responses, compromises = (
        [*[card.id for card in deck[:: len(deck) // 46 + 1]], "no such card"]
        for deck in (pack.responses, pack.compromises)
    )
    # Out of its phase an action is refused whatever its card, so a few cards are enough there.
    per_phase = {
        "response": [couple.ChooseResponse(seat, card) for card in responses],
        "submit": [couple.Submit(seat, card) for card in compromises],
        "pick": [couple.Pick(seat, card) for card in compromises],
        "redraw": [couple.Redraw(seat, [card]) for card in compromises]
        + [couple.Redraw(seat, [card, card]) for card in compromises],
    }
    tried = [*joins, couple.Stop(seat), couple.Leave(seat), couple.Redraw(seat)]
    writes = state.rules.write_ins and state.phase == "submit"
    tried += [couple.WriteIn(seat, card, "Mine") for card in compromises[: None if writes else 1]]
    tried += [couple.Skip(seat), couple.Away(seat), couple.Back(seat), *_renamings(couple, seat)]
    for phase, actions in per_phase.items():
        tried += actions if phase == state.phase else actions[:3]
    return tried


def _koop_probes(pack, seat):
    tried = [kind(seat) for kind in (koop.EndStep, koop.Ready, koop.Stop)]
    tried += _renamings(koop, seat)
    tried += [koop.KeepNeed(seat, card) for card in [*(need.id for need in pack.needs), "none"]]
    tried += [koop.KeepPage(seat, card) for card in [*(page.id for page in pack.pages), "none"]]
    tried += [kind(seat, n) for kind in (koop.ChooseLeft, koop.PointHint) for n in range(4)]
    for kind in koop.CountHint, koop.Compromise, koop.TakeBag:
        tried += [kind(seat, language) for language in koop.Language]
    for n, cell in enumerate(_CELLS):
        tried += [koop.FlipHint(seat, cell), koop.PlaceKey(seat, cell)]
        tried += [koop.Place(seat, slot, cell, (n + slot) % 6) for slot in range(3)]
    return tried


def _renamings(game, seat):
    return [game.Rename(seat, name) for name in ("Zed", "Player 1", "Player\u200b 2", "")]


def _answer(state, view, action):
    try:
        label = view.label(action)
    except cardcomic.IllegalAction as malformed:
        label = repr(malformed)
    refusals = [_refusal(asked.why_not(action)) for asked in (state, view)]
    return label, refusals, view.cautions(action)


def _refusal(error):
    return error and (repr(error), error.details, render.describe(error), error.__traceback__)


def _derived(view):
    found = {}
    for name in dir(type(view)):
        if isinstance(getattr(type(view), name), property) and name not in ("seat", "pack"):
            found[name] = repr(getattr(view, name))
    return found


def _told(events, names):
    return pickle.dumps(events), [
        (event, repr(event), reachable(event), cardcomic.dumps(event), render.narrate(event, names))
        for event in events
    ]
