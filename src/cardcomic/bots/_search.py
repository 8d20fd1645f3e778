"""Information-set Monte Carlo tree search.

Rival moves race on the same sampled deals. Each deal is played out down a tree whose nodes are the
searching seat's views, so it never acts on a sampled secret. Other seats are the rollout bot.
"""

from collections.abc import Callable, Sequence
from math import isqrt, log, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, Final, TypeAlias, TypeVar

from cardcomic import couple
from cardcomic._numbers import whole
from cardcomic.bots._bot import Bot, dice, moves, seeded_maker
from cardcomic.bots._greedy import GreedyBuilder
from cardcomic.bots._taste import TasteBot
from cardcomic.core import CardcomicError, GameState, GameView, SetupError
from cardcomic.core._errors import quoted

A = TypeVar("A")
Rollouts: TypeAlias = Callable[[int], Bot[Any, Any]]

_LEAST_BUDGET: Final = 4
# A rival must beat the rollout bot's move by this many standard errors.
_DOUBT: Final = 1.0
# Of more rivals than a quarter of the budget, a random few are tried.
_BUDGET_PER_RIVAL: Final = 4
_TIES: Final = 3
# A node tries a second move after this many visits, a third after four times as many, and so on.
# Exploring sooner adds more noise to the root's comparisons than it finds good moves.
_PATIENCE: Final = 8
# Horrible Couple may have no end, so its simulations stop after this many more rounds.
_HORIZON: Final = 3


class SearchBot:
    """Plays either game by information-set Monte Carlo tree search over `view.sample`.

    It starts from its rollout bot's move, and plays another only if that does clearly better on
    the same sampled deals. It expects the other seats to play like the rollout bot, but reads
    nothing into what they have done: every deal that fits the view counts as possible. So it
    leaves Horrible Couple's judging and guessing to the rollout bot.

    Args:
        seed: For its own dice. The same seed makes the same choices on any machine.
        budget: The most simulations for one move, from 4. A simulation plays KÖ-ØP to the end, or
            Horrible Couple for up to three more rounds.
        rollout: The bot that plays the simulations; by default `GreedyBuilder` or `TasteBot`.
            Give its class, or any function of `seed=`, so that rival moves meet the same dice. A
            ready-made bot works too, with more noise. It must choose from the view alone.
    """

    def __init__(
        self,
        seed: int | str | None = None,
        *,
        budget: int = 64,
        rollout: Callable[..., Bot[Any, Any]] | Bot[Any, Any] | None = None,
    ) -> None:
        if type(budget := whole(budget)) is not int or budget < _LEAST_BUDGET:
            raise SetupError(
                f"budget is a number of simulations, from {_LEAST_BUDGET}, not {quoted(budget)}."
            )
        if rollout is not None:
            seeded_maker("rollout", rollout)
        self._dice, self._budget, self._rollout = dice(seed), budget, rollout

    def choose(self, view: GameView[A]) -> A:
        """The best move that the budget finds.

        Raises:
            CardcomicError: If the view has no moves, or the rollout bot makes an illegal one.
        """
        legal = moves(self, view)
        if len(legal) == 1:
            return legal[0]

        rollouts = self._rollouts(view)
        usual = rollout_move(rollouts(self._luck()), view)
        # Samples give the shown cards to their authors at random, so any lead would be luck.
        if view.phase is couple.Phase.PICK:
            return usual
        rivals = [move for move in legal if move != usual]
        self._dice.shuffle(rivals)
        rivals = rivals[: self._budget // _BUDGET_PER_RIVAL]
        return self._race(view, usual, rivals, Tree(view, rollouts, self._dice))

    def _rollouts(self, view: GameView[Any]) -> Rollouts:
        if self._rollout is None:
            return TasteBot if isinstance(view, couple.View) else GreedyBuilder
        return seeded_maker("rollout", self._rollout)

    def _race(self, view: GameView[A], usual: A, rivals: list[A], tree: "Tree") -> A:
        """Sequential halving: all runners meet the same deals, then the worse half drops out."""
        gains: dict[A, list[float]] = {move: [] for move in rivals}
        left = self._budget
        for heats in range((len(rivals) - 1).bit_length() + 1, 0, -1):
            runners = len(rivals) + 1
            for _ in range(min(max(1, left // heats // runners), left // runners)):
                luck = self._luck()
                deal = view.sample(luck)
                par = tree.simulate(deal.apply(usual), luck)
                for move in rivals:
                    gains[move].append(tree.simulate(deal.apply(move), luck) - par)
                left -= runners
            rivals.sort(key=lambda move: -sum(gains[move]))
            del rivals[(len(rivals) + 1) // 2 :]
            rivals = [move for move in rivals if _in_the_running(gains[move])]
            if not rivals:
                return usual
        return rivals[0] if _clear(gains[rivals[0]]) else usual

    def _luck(self) -> int:
        return self._dice.getrandbits(64)


def _in_the_running(gains: Sequence[float]) -> bool:
    """Many moves change nothing, so a tie keeps its place only for the first few deals."""
    return sum(gains) > 0 or (sum(gains) == 0 and len(gains) < _TIES)


def _clear(gains: Sequence[float]) -> bool:
    return len(gains) > 1 and fmean(gains) > _DOUBT * stdev(gains) / sqrt(len(gains))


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
