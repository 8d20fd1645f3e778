"""What is left of a game once it has been played."""

from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen


@frozen(kw_only=True)
class Record:
    """The figures of one finished game.

    Attributes:
        entrant: Whose game it was.
        seed: The deal: `new_game` takes this seed.
        seat: Where the entrant sat or, for a team, its first bot.
        ending: The result's `ending`.
        parts: The `"score"` and its parts, by the names in `Report.parts`.
        cpu_seconds: For the whole table, the engine included. Equality ignores it.
        replay: The saved match, if it was asked for.
    """

    entrant: str
    seed: int
    seat: int
    ending: str
    parts: Mapping[str, float] = field(hash=False)
    cpu_seconds: float = field(eq=False)
    replay: Path | None = field(default=None, eq=False)


@frozen(kw_only=True)
class Failure:
    """A game that ended because a bot raised an error or chose an illegal move.

    Attributes:
        entrant: Whose game it was.
        seed: The deal: `new_game` takes this seed.
        seat: Where the entrant sat or, for a team, its first bot.
        culprit: The seat whose bot failed, which may be a partner's or an opponent's.
        bot: The name of that bot.
        error: What went wrong, in a line.
        traceback: Where the bot raised; empty for an illegal move.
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
