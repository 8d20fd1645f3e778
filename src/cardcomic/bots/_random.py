"""The bot that every other should beat."""

from typing import TypeVar

from cardcomic.bots._bot import dice, moves
from cardcomic.core import GameView

A = TypeVar("A")


class RandomBot:
    """Plays either game, taking each legal move with the same chance.

    Args:
        seed: For its own dice. The same seed makes the same choices from the same views.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self._dice = dice(seed)

    def choose(self, view: GameView[A]) -> A:
        """A random one of `view.legal_actions()`.

        Raises:
            CardcomicError: If the view has no moves.
        """
        return self._dice.choice(moves(self, view))
