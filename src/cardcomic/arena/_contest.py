"""What is played, and who sits where."""

from typing import Any, Final

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic.arena._entrants import Entrant, entrant
from cardcomic.arena._recipe import Recipe
from cardcomic.core import GameState, SetupError
from cardcomic.core._errors import quoted

ROUND_CAP: Final = 20
_GAMES: Final = {"couple": couple, "koop": koop}


@frozen
class Contest:
    """`opponent` fills the other seats of a competitive table, and is `None` at any other."""

    game: str
    players: int
    pack: couple.Pack | koop.Pack | None
    rules: couple.Rules | koop.Rules
    opponent: Entrant | None

    def deal(self, seed: int) -> GameState[Any, Any, Any]:
        state: GameState[Any, Any, Any] = _GAMES[self.game].new_game(
            self.players, seed=seed, pack=self.pack, rules=self.rules
        )
        return state

    def seatings(self, who: Entrant) -> list[tuple[Recipe, ...]]:
        """The bots by seat, with the entrant's first in seat 0, then in seat 1, and so on."""
        if self.opponent is None and len(who.team) == 1:
            return [who.team * self.players]
        table = who.team
        if self.opponent:
            if len(table) > 1 or len(self.opponent.team) > 1:
                name = who.name if len(table) > 1 else self.opponent.name
                raise SetupError(f"{quoted(name)} is a team, but {self.players} players compete.")
            table += self.opponent.team * (self.players - 1)
        return [table[-seat:] + table[:-seat] for seat in range(self.players)]


def contest(game: str, players: int, pack: Any, rules: Any, opponent: object) -> Contest:
    if not isinstance(game, str) or game not in _GAMES:
        raise SetupError(f"game is 'couple' or 'koop', not {quoted(game)}.")
    if type(players) is not int:
        raise SetupError(f"players is a number of seats, not {quoted(players)}.")
    # The engine refuses a bad count, pack or rule here, and not in a worker.
    rules = _GAMES[game].new_game(players, seed=0, pack=pack, rules=rules).view(None).rules
    if players > 2:
        field = entrant("TasteBot" if opponent is None else opponent, game)
        return Contest(game, players, pack, rules, field)
    if opponent is not None:
        raise SetupError("Two players cooperate, so there is no opponent. Enter a team as A+B.")
    if game == "couple" and rules.max_rounds is None:
        rules = evolve(rules, max_rounds=ROUND_CAP)
    return Contest(game, players, pack, rules, None)
