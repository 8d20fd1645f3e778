"""The tables at which every test of this folder sits."""

import random
from functools import cache

import attrs
import pytest

from cardcomic import IllegalAction, Match, couple, koop
from tests.koop import playouts


@attrs.frozen
class Table:
    game: object
    players: int
    rules: object = None

    def new_game(self, seed=1, **options):
        return self.game.new_game(self.players, seed=seed, rules=self.rules, **options)


TABLES = {
    "competitive": Table(couple, 4, couple.Rules(points_to_win=2)),
    "cooperative": Table(couple, 2, couple.Rules(max_rounds=3)),
    "house rules": Table(
        couple, 4, couple.Rules(points_to_win=2, next_judge="winner", redraw="always")
    ),
    "koop": Table(koop, 2),
}
UNUSED_PHASES = {"competitive": {"redraw"}}


@cache
def whole_game(table):
    if table.game is koop:
        return playouts.finished(20)
    match, dice = Match(table.new_game()), random.Random(1)
    while not match.state.is_over:
        seat = dice.choice(match.state.to_move)
        match = match.apply(dice.choice(match.state.legal_actions(seat)))
    return match


def code_of(call, *arguments, **options):
    with pytest.raises(IllegalAction) as caught:
        call(*arguments, **options)
    return caught.value.code


def table_actions(state, seat):
    """The actions of a seat that are never listed, whether or not they are allowed now."""
    game = {"couple": couple, "koop": koop}[state.game]
    kinds = [couple.Leave, couple.Away, couple.Back, couple.Skip] if game is couple else []
    own = [kind(seat) for kind in kinds]
    return [game.Stop(seat), game.Rename(seat, "Zed"), *own]


def one_of_each(match):
    """Each kind of action that names a seat, with a state in whose phase it belongs."""
    played = {type(action): (state, action) for state, action in playouts.steps(match)[:-1]}
    unlisted = [(match.initial, action) for action in table_actions(match.initial, 1)]
    return [*played.values(), *unlisted]
