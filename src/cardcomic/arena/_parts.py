"""The score of a finished game, and its parts."""

from typing import Any, Final

from cardcomic import couple, koop
from cardcomic.core import Match
from cardcomic.koop import _internal as koop_internal
from cardcomic.koop._internal import NEED_MEATBALLS, ROUNDS, SEATS

_KOOP: Final = (
    "score",
    "from_pages",
    "from_needs",
    "from_baggage",
    "ceiling",
    "gap",
    "standing",
    "both_needs",
)
_PARTNERS: Final = ("score", "guessed", "rounds")
_RIVALS: Final = ("score", "points", "rounds")
SHARES: Final = ("standing", "both_needs", "guessed")
TIMES: Final = ("cpu_seconds", "wall_seconds")


def names(game: str, players: int) -> tuple[str, ...]:
    return _KOOP if game == "koop" else _PARTNERS if players == 2 else _RIVALS


def score_name(game: str, players: int) -> str:
    return "Meatballs" if game == "koop" else "best streak" if players == 2 else "share of wins"


def parts(match: Match[Any], seat: int) -> dict[str, float]:
    result: koop.Result | couple.Result = match.state.result
    kinds: tuple[str, ...]
    figures: tuple[float, ...]
    if isinstance(result, koop.Result):
        best = ceiling(match.initial)
        earned = result.meatballs, result.from_pages, result.from_needs, result.from_baggage
        done = sum(result.builds) / ROUNDS, int(all(result.needs_met))
        kinds, figures = _KOOP, (*earned, best, best - result.meatballs, *done)
    elif len(result.scores) == 2:
        guessed = _right_guesses(match) / max(result.rounds, 1)
        kinds, figures = _PARTNERS, (result.best_streak, guessed, result.rounds)
    else:
        kinds, figures = _RIVALS, (result.payoffs[seat], result.scores[seat], result.rounds)
    return dict(zip(kinds, figures, strict=True))


def forfeited(match: Match[Any], seat: int, culprit: int) -> dict[str, float]:
    """Those of the game stopped as it stands, with a score of 0, or a share of a rival's loss."""
    stop = koop.Stop if isinstance(match.state, koop.State) else couple.Stop
    players = len(match.state.names)
    score = 1 / (players - 1) if players > 2 and seat != culprit else 0
    return parts(match.apply(stop(culprit)), seat) | {"score": score}


def ceiling(state: koop.State) -> int:
    """The better page of each offer, plus both Needs. A game cut short has the same ceiling."""
    pages = sum(
        [max([page.meatballs for page in offer]) for offer in koop_internal.page_offers(state)]
    )
    return pages + NEED_MEATBALLS * len(SEATS)


def _right_guesses(match: Match[couple.State]) -> int:
    right = 0
    for action, after in zip(match.actions, list(match.replay())[1:], strict=True):
        if isinstance(action, couple.Pick) and (comic := after.state.view(None).last_round):
            right += comic.scored
    return right
