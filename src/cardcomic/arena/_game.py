"""One game, played in a worker. Only its figures, and its JSON if wanted, come back."""

from time import thread_time
from traceback import format_exception
from typing import Any, Final

import cardcomic
from cardcomic import couple, koop
from cardcomic.arena._contest import Contest
from cardcomic.arena._parts import parts
from cardcomic.arena._recipe import Recipe
from cardcomic.arena._records import Failure, Record
from cardcomic.bots import Bot
from cardcomic.bots._dice import dice
from cardcomic.core import Match

_LONGEST_ERROR: Final = 300


def play(
    contest: Contest, entrant: str, table: tuple[Recipe, ...], seed: int, seat: int, save: bool
) -> tuple[Record | Failure, str | None]:
    match = Match(contest.deal(seed))
    bots: list[Bot[Any, Any]] = []
    mover, error, trace = 0, None, ""
    try:
        for mover, recipe in enumerate(table):
            bots.append(recipe.bot(bot_seed(match.state.view(mover))))
        # A Dask worker's threads share a process, and each plays its own game.
        started = thread_time()
        while match.state.to_move:
            mover = match.state.to_move[0]
            view = match.state.view(mover)
            action = bots[mover].choose(view)
            # `apply` alone would let a bot stop the game, or move for another awaited seat.
            if action not in view.legal_actions():
                why = match.state.why_not(action) or "It is not one of view.legal_actions()."
                error = f"Illegal move {action!r}: {why}"
                break
            match = match.apply(action)
        seconds = thread_time() - started
    except (Exception, SystemExit) as raised:
        error, trace = f"{type(raised).__name__}: {raised}", "".join(format_exception(raised))

    outcome: Record | Failure
    if error is None:
        assert match.state.result
        outcome = Record(
            entrant=entrant,
            seed=seed,
            seat=seat,
            ending=str(match.state.result.ending),
            parts=parts(match, seat),
            cpu_seconds=seconds,
        )
    else:
        error = error[:_LONGEST_ERROR]
        outcome = Failure(
            entrant=entrant,
            seed=seed,
            seat=seat,
            culprit=mover,
            bot=table[mover].name,
            error=error,
            traceback=trace,
        )
    return outcome, cardcomic.dumps(match) if save or error else None


def bot_seed(view: couple.View | koop.View) -> int:
    """A seed made of the cards that the seat sees first, so it tells the bot nothing new.

    Any function of the deal's seed would give it away: small seeds can be tried one by one.
    """
    seen = (view.hardship, *view.choices) if isinstance(view, koop.View) else view.hand
    return dice(ascii([view.seat, *[card.id for card in seen]])).getrandbits(32)
