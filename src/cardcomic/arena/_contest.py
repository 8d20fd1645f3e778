"""What is played, and who sits where."""

from collections.abc import Sequence
from math import inf
from numbers import Real
from typing import Any, Final, Literal, TypeAlias, get_args

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic.arena._entrants import Entrant, entrant
from cardcomic.arena._recipe import Recipe
from cardcomic.core import GameState, SetupError
from cardcomic.core._errors import quoted

OnFailure: TypeAlias = Literal["drop", "default", "forfeit"]

ROUND_CAP: Final = 20
_GAMES: Final = {"couple": couple, "koop": koop}


@frozen(kw_only=True)
class Contest:
    """The settings that all games of a run share."""

    game: str
    players: int
    pack: couple.Pack | koop.Pack | None
    rules: couple.Rules | koop.Rules
    bot_seed: int
    on_failure: OnFailure
    move_seconds: float | None

    @property
    def competitive(self) -> bool:
        return self.players > 2

    def deal(self, seed: int) -> GameState[Any, Any, Any]:
        state: GameState[Any, Any, Any] = _GAMES[self.game].new_game(
            self.players, seed=seed, pack=self.pack, rules=self.rules
        )
        return state


@frozen
class Seating:
    """One of an entrant's games of each deal: its own seat, and the bots by seat."""

    entrant: str
    seat: int
    bots: tuple[Recipe, ...]


def checked_rules(game: str, players: int, pack: Any, rules: Any) -> Any:
    """The rules to play by. The engine refuses a bad count, pack or rule here, not in a worker."""
    if not isinstance(game, str) or game not in _GAMES:
        raise SetupError(f"game is 'couple' or 'koop', not {quoted(game)}.")
    if type(players) is not int:
        raise SetupError(f"players is a number of seats, not {quoted(players)}.")
    rules = _GAMES[game].new_game(players, seed=0, pack=pack, rules=rules).view(None).rules
    if game == "couple" and players == 2 and rules.max_rounds is None:
        return evolve(rules, max_rounds=ROUND_CAP)
    return rules


def checked_policy(on_failure: OnFailure) -> OnFailure:
    if not isinstance(on_failure, str) or on_failure not in get_args(OnFailure):
        raise SetupError(f"on_failure is 'drop', 'default' or 'forfeit', not {quoted(on_failure)}.")
    return on_failure


def checked_seconds(seconds: object) -> float | None:
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) < inf:
        raise SetupError(f"move_seconds is a number above 0, or None, not {quoted(seconds)}.")
    return float(seconds)


def chosen_opponent(contest: Contest, opponent: object, cross_play: bool) -> Entrant | None:
    """The bot that fills the other seats for every entrant, if there is one."""
    if contest.competitive and not cross_play:
        return entrant("TasteBot" if opponent is None else opponent, contest.game)
    if opponent is None:
        return None
    if contest.competitive:
        raise SetupError("In cross-play the entrants are each other's opponents: name no other.")
    raise SetupError("Two players cooperate, so there is no opponent. Enter a team as A+B.")


def seatings(who: Entrant, opponent: Entrant | None, players: int) -> list[Seating]:
    """With the entrant's first bot in seat 0, then in seat 1, and so on."""
    if opponent is None and len(who.team) == 1:
        return [Seating(who.name, 0, who.team * players)]
    bots = who.team
    if opponent:
        for each in who, opponent:
            if len(each.team) > 1:
                raise SetupError(f"{quoted(each.name)} is a team, but {players} players compete.")
        bots += opponent.team * (players - 1)
    return [Seating(who.name, seat, bots[-seat:] + bots[:-seat]) for seat in range(players)]


def cross_seatings(field: Sequence[Entrant], players: int) -> list[Seating]:
    """Every entrant with itself, then with every other."""
    for who in field:
        if len(who.team) > 1:
            raise SetupError(f"{quoted(who.name)} is a team, but cross-play makes the teams.")
    names = [who.name for who in field]
    pairs = [(who, who) for who in field] + [(a, b) for a in field for b in field if a is not b]
    tables: dict[str, list[Seating]] = {}
    for one, other in pairs:
        if players == 2 and names.index(one.name) > names.index(other.name):
            continue  # A team plays in both orders already.
        name = pairing(names, one.name, other.name, players)
        if name in tables:
            raise SetupError(f"Cross-play needs the name {quoted(name)} twice: rename an entrant.")
        if players > 2:
            tables[name] = seatings(Entrant(name, one.team), other, players)
        else:
            team = one.team if one is other else one.team + other.team
            tables[name] = seatings(Entrant(name, team), None, players)
    return [seating for table in tables.values() for seating in table]


def pairing(names: Sequence[str], one: str, other: str, players: int) -> str:
    """The name that cross-play files the games of two entrants under."""
    if one == other:
        return one
    if players > 2:
        return f"{one} vs {other}"
    return "+".join(sorted([one, other], key=names.index))
