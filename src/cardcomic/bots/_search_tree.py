"""Simulations: one sampled deal played out, down a tree of what the searching seat would see.

The tree's nodes are that seat's views, so it never acts on a sampled secret. Other seats are the
rollout bot, each from its own view.
"""

from collections.abc import Callable
from math import isqrt, log, sqrt
from random import Random
from typing import Any, Final, TypeAlias, TypeVar

from cardcomic import couple
from cardcomic.bots._bot import Bot
from cardcomic.bots._greedy import GreedyBuilder
from cardcomic.bots._taste import TasteBot
from cardcomic.core import CardcomicError, GameState, GameView

A = TypeVar("A")
Rollouts: TypeAlias = Callable[[int], Bot[Any, Any]]

# A node tries a second move after this many visits, a third after four times as many, and so on.
# Exploring sooner adds more noise to the root's comparisons than it finds good moves.
_PATIENCE: Final = 8
# Horrible Couple may have no end, so its simulations stop after this many more rounds.
_HORIZON: Final = 3


def rollout_move(bot: Bot[Any, Any], view: GameView[A]) -> A:
    move: A = bot.choose(view)
    # Our own rollout bots need no checking, which is slow.
    if type(bot) not in (GreedyBuilder, TasteBot) and move not in view.legal_actions():
        raise CardcomicError(
            f"SearchBot's rollout bot {type(bot).__name__} chose {move!r}, which is not a legal "
            f"move for seat {view.seat} in the {view.phase} phase."
        )
    return move


class _Node:
    """The moves tried from one view, the rollout bot's first, with their visits and payoffs."""

    def __init__(self, first: object, legal: tuple[object, ...]) -> None:
        self.untried = [move for move in legal if move != first]
        self.visits = {first: 0}
        self.payoffs = {first: 0.0}

    def select(self, dice: Random, spread: float) -> object:
        """UCB1 with progressive widening."""
        visits = sum(self.visits.values())
        if self.untried and len(self.visits) <= isqrt(visits // _PATIENCE):
            move = self.untried.pop(dice.randrange(len(self.untried)))
            self.visits[move], self.payoffs[move] = 0, 0.0
            return move
        return max(
            self.visits,
            key=lambda move: (
                self.payoffs[move] / self.visits[move]
                + spread / 4 * sqrt(log(visits) / self.visits[move])
            ),
        )


class Tree:
    """What the simulations for one decision have learned."""

    def __init__(self, view: GameView[Any], rollouts: Rollouts, dice: Random) -> None:
        self._seat, self._rollouts, self._dice = view.seat, rollouts, dice
        self._last_round = view.round + _HORIZON if isinstance(view, couple.View) else None
        self._nodes: dict[GameView[Any], _Node] = {}
        self._extremes: tuple[float, ...] = ()

    def simulate(self, state: GameState[Any, Any, Any], luck: int) -> float:
        """The searching seat's payoff. The same `luck` rolls the rollout bots the same dice."""
        path: list[tuple[_Node, object]] = []
        bots: dict[tuple[int, int], Bot[Any, Any]] = {}
        in_tree = True
        while (result := state.result) is None:
            seat = state.to_move[0]
            view = state.view(seat)
            if self._last_round is not None and view.round > self._last_round:
                state = state.apply(couple.Stop(seat))
                continue
            searching = in_tree and seat == self._seat and len(view.legal_actions()) > 1
            if searching and (node := self._nodes.get(view)):
                move = node.select(self._dice, self._extremes[1] - self._extremes[0])
                path.append((node, move))
            else:
                # New dice every round, so that two lines of play differ only where they must.
                if (place := (view.round, seat)) not in bots:
                    bots[place] = self._rollouts(luck + (view.round << 8) + seat)
                move = rollout_move(bots[place], view)
                if searching:
                    self._nodes[view] = node = _Node(move, view.legal_actions())
                    path.append((node, move))
                    in_tree = False
            state = state.apply(move)

        payoff = result.payoffs[self._seat]
        self._extremes = min([payoff, *self._extremes]), max([payoff, *self._extremes])
        for node, move in path:
            node.visits[move] += 1
            node.payoffs[move] += payoff
        return payoff
