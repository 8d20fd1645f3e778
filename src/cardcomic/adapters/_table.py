"""A game with its settings, as both adapters play it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic.adapters._encodings.base import plain
from cardcomic.adapters.encoding import CoupleEncoding, Encoding, KoopEncoding
from cardcomic.core import GameState, IllegalAction, SetupError
from cardcomic.core._errors import quoted

GAMES: Final = {"couple": couple, "koop": koop}
ROUND_CAP: Final = 20


@frozen
class Table:
    players: int
    pack: Any
    rules: Any
    encoding: Encoding[Any, Any]
    deal: Callable[..., GameState[Any, Any, Any]]  # takes `seed`

    def __deepcopy__(self, memo: object) -> "Table":
        return self

    def refusal(self, seat: int, index: Any, reason: IllegalAction) -> IllegalAction:
        """The rules' reason for refusing an action, put in the terms of the encoding."""
        # What is no index at all raises its own error here.
        words = self.encoding.describe(index)
        return IllegalAction(
            reason.code, f"Action {index} ({words}) is outside player {seat}'s mask. {reason}"
        )


def set_up(game: str, players: int, pack: Any, rules: Any) -> Table:
    if not isinstance(game, str) or game not in GAMES:
        raise SetupError(f"game is 'couple' or 'koop', not {quoted(game)}.")
    new_game, players = GAMES[game].new_game, plain(players)
    # One deal checks the arguments, and fills in their defaults.
    view = new_game(players, seed=0, pack=pack, rules=rules).view(None)
    seats, pack, rules = len(view.names), view.pack, view.rules
    encoding: Encoding[Any, Any]
    if game == "koop":
        encoding = KoopEncoding(pack=pack, rules=rules)
    else:
        if view.cooperative and rules.max_rounds is None:
            # Partners play until one says stop, which an agent cannot. A record stays in reach.
            rules = evolve(rules, max_rounds=ROUND_CAP + (rules.high_score or 0))
        encoding = CoupleEncoding(seats, pack=pack, rules=rules)
    return Table(seats, pack, rules, encoding, partial(new_game, players, pack=pack, rules=rules))
