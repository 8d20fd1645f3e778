"""What is left of a game once it has been played."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from attrs import field, frozen

FORFEIT: Final = "forfeit"


@frozen(kw_only=True)
class Record:
    """The figures of one game that counts.

    Attributes:
        entrant: Whose game it was.
        seed: The deal: `new_game` takes this seed.
        seat: Where the entrant sat or, for a team, its first bot.
        ending: The result's `ending`, or `"forfeit"`.
        parts: The `"score"` and its parts, by the names in `Report.parts`.
        cpu_seconds: For the whole table, the engine included, but not for threads or processes
            that a bot starts. Equality ignores it.
        wall_seconds: By the clock, from the first move to the last. Equality ignores it.
        failed_moves: How many moves a bot, in any seat, failed to make.
        stats: What `stats()` gave at the end, summed over the entrant's bots. Equality ignores it.
        replay: The saved match, if it was asked for.
    """

    entrant: str
    seed: int
    seat: int
    ending: str
    parts: Mapping[str, float] = field(hash=False)
    cpu_seconds: float = field(eq=False)
    wall_seconds: float = field(eq=False)
    failed_moves: int
    stats: Mapping[str, float] = field(eq=False)
    replay: Path | None = field(default=None, eq=False)


@frozen(kw_only=True)
class Failure:
    """The first time in a game that a bot raised an error, moved illegally or ran out of time.

    The game also has a `Record`, unless it was dropped.

    Attributes:
        entrant: Whose game it was.
        seed: The deal: `new_game` takes this seed.
        seat: Where the entrant sat or, for a team, its first bot.
        culprit: The seat whose bot failed, which may be a partner's or an opponent's.
        bot: The name of that bot.
        error: What went wrong, in a line.
        traceback: Where the bot raised or hung; empty for an illegal move.
        replay: The saved match, up to the move that failed.
    """

    entrant: str
    seed: int
    seat: int
    culprit: int
    bot: str
    error: str
    traceback: str = field(default="", eq=False, repr=False)
    replay: Path | None = field(default=None, eq=False)


def game_key(game: Record | Failure) -> tuple[str, int, int]:
    """What the record and the failure of one game share."""
    return game.entrant, game.seed, game.seat
