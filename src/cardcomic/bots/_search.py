"""Information-set Monte Carlo tree search: how the budget is shared among the moves at the root."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Any, Final, TypeVar

from cardcomic import couple
from cardcomic._numbers import whole
from cardcomic.bots._bot import Bot, dice, moves, seeded_maker
from cardcomic.bots._greedy import GreedyBuilder
from cardcomic.bots._search_tree import Rollouts, Tree, rollout_move
from cardcomic.bots._taste import TasteBot
from cardcomic.core import GameView, SetupError
from cardcomic.core._errors import quoted

A = TypeVar("A")

_LEAST_BUDGET: Final = 4
# A rival must beat the rollout bot's move by this many standard errors.
_DOUBT: Final = 1.0
# Of more rivals than a quarter of the budget, a random few are tried.
_BUDGET_PER_RIVAL: Final = 4
_TIES: Final = 3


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

    def _race(self, view: GameView[A], usual: A, rivals: list[A], tree: Tree) -> A:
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
