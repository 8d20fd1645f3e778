"""The bot for a frontend that names no game."""

from typing import Any, TypeVar

from cardcomic import koop
from cardcomic.bots._bot import Bot, moves
from cardcomic.bots._planner.bot import Planner
from cardcomic.bots._taste import TasteBot
from cardcomic.core import GameView

A = TypeVar("A")


class StandIn:
    """Fills a seat in either game: as `Planner` in KÖ-ØP, and as `TasteBot` in Horrible Couple.

    Args:
        seed: For their dice.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self._planner, self._taster = Planner(seed), TasteBot(seed)

    def choose(self, view: GameView[A]) -> A:
        """The move of the bot for this view's game.

        Raises:
            CardcomicError: If the view has no moves.
        """
        moves(self, view)
        bot: Bot[Any, Any] = self._planner if isinstance(view, koop.View) else self._taster
        move: A = bot.choose(view)
        return move
