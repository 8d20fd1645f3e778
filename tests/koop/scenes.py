"""A stacked table for scenarios, and moves written as tokens.

Unless a scenario says otherwise, every front is white and needs no connection, and every page is
one cell worth 1 Meatball. So the furniture is the row WEST, ORIGIN, EAST, and any three cards
make it stand. Seat 0 is offered n0 and n1, seat 1 n2 and n3; pages p0 to p11 go out likewise.
"""

import pytest

from cardcomic import IllegalAction, koop
from cardcomic.hexgrid import Hex, Tile
from cardcomic.koop import Effect, EffectKind, HintKind, Language

TOUCH, GIFTS, WORDS, SERVICE, TIME = Language
WEST, ORIGIN, EAST = Hex(-1, 0), Hex(0, 0), Hex(1, 0)
BLANK = Tile("......", 0)
BACKS = (
    *[(TOUCH,), (GIFTS,), (TOUCH, WORDS)],
    *[(TIME, TIME), (SERVICE,), (TIME,)],
    *[(WORDS,), (WORDS,), (GIFTS, WORDS)],
    *[(SERVICE,), (GIFTS,), (TOUCH,)],
)
NEEDS = ({TOUCH: 2}, {GIFTS: 2, TIME: 1}, {WORDS: 1}, {SERVICE: 3})
KEY_FIRST = koop.Rules(first_piece="any")
VIEWERS = (0, 1, None)

# Step 1's three cards, which add 2 Touch, 1 Gifts and 1 Words.
ROW = ("place 0 0,0 0", "place 1 -1,0 0", "place 2 1,0 0")
# 1 Touch and 1 Gifts.
ROW_WITH_A_KEY = ("place 0 0,0 0", "place 1 -1,0 0", "key 1,0")
# 1 Touch and 1 Words.
ROW_WITH_TWO_KEYS = ("place 2 0,0 0", "key -1,0", "key 1,0")


def game(
    *, fronts=(), backs=BACKS, pages=None, needs=NEEDS, hardship=(), pack=None, seed=0, **rules
):
    """A fresh game. `pages` maps a page's number to its fields, and `pack` holds pack options."""
    fronts = [*fronts, *[BLANK] * (len(backs) - len(fronts))]
    plain = {"cells": [WEST], "meatballs": 1}
    box = koop.Pack(
        map(koop.HexCard, fronts, backs),
        [
            koop.Page(f"p{n}", **({"name": f"P{n}"} | plain | (pages or {}).get(n, {})))
            for n in range(12)
        ],
        [koop.Need(f"n{n}", symbols, f"Line {n}") for n, symbols in enumerate(needs)],
        [hardship if type(hardship) is koop.Hardship else koop.Hardship("h", "H", "", hardship)],
        **(pack or {}),
    )
    rules = koop.Rules(**rules)
    return koop.new_game(["Ana", "Bo"], seed=seed, pack=box, rules=rules, shuffle=False)


def at(**fields):
    """A position on that table. Unless it says otherwise, seat 0's first page is on the left."""
    return koop.position(["Ana", "Bo"], **({"pack": game().pack, "shuffle": False} | fields))


def dial(language, amount):
    return Effect(EffectKind.DIAL, amount, language)


def keys(amount):
    return Effect(EffectKind.KEYS, amount)


def bags(amount):
    return Effect(EffectKind.BAGS, amount)


def ban(hint):
    return Effect(EffectKind.BAN_HINT, hint=HintKind(hint))


def cost(amount):
    return Effect(EffectKind.COMPROMISE_COST, amount)


def action(state, move):
    """The action for a token. It is the first awaited seat's, unless it starts like `1: `."""
    if not isinstance(move, str):
        return move
    seat, _, token = move.rpartition(": ")
    return state.view(int(seat) if seat else state.to_move[0]).parse(token)


def play(state, *moves):
    for move in moves:
        state = state.apply(action(state, move))
    return state


def until(state, phase):
    """Idles until a phase: the first card offered is kept, seat 0 is left, and nothing is built."""
    while state.phase != phase:
        assert state.phase not in ("compromise", "over"), f"never reached {phase}"
        state = state.apply(state.legal_actions()[-1 if state.phase == "build" else 0])
    return state


def building(state, *moves):
    """These moves, made in the next step after a point at slot 0 (or the first hint allowed)."""
    return play(until(state, "build"), *moves)


def inspected(state, *moves):
    """A round in which only these moves are made, just after its inspection."""
    state = building(state, *moves)
    while state.phase in ("hint", "build"):
        state = play(until(state, "build"), "end")
    return state


def finished(state, *rounds):
    """The game with each round's moves made, and nothing built in the rounds left over."""
    for moves in rounds:
        state = inspected(state, *moves)
    return until(state, "over")


def refused(state, move):
    """The error for a move, which `apply` and `why_not` must agree on."""
    return refused_value(state, action(state, move))


def refused_value(state, value):
    with pytest.raises(IllegalAction) as caught:
        state.apply(value)
    error = state.why_not(value)
    assert (error.code, str(error)) == (caught.value.code, str(caught.value))
    return error


def tokens(state, seat=None, verb=""):
    """The listed moves as tokens; by default, all those of the first awaited seat."""
    moves = state.legal_actions(state.to_move[0] if seat is None else seat)
    return [move.token for move in moves if move.token.startswith(verb)]


def public(state):
    return state.view(None)


def where(state):
    return state.phase, state.to_move, state.turn


def ids(cards):
    return [card.id for card in cards]


def faults(state):
    """The last verdict's faults, as `(kind, cell)`."""
    return [(fault.kind, fault.cell) for fault in public(state).last_round.faults]
