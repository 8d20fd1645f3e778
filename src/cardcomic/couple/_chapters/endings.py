"""Winning, and Ending the Game: when a game is over, and what it comes to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcomic.couple._result import Ending, Rating, Result, scores
from cardcomic.couple._rules import COOPERATIVE_PLAYERS, FEWEST_COMPETING, Phase, Rules

if TYPE_CHECKING:
    from cardcomic.couple._state import State


def reached(rules: Rules, cooperative: bool, best: int, rounds: int) -> Ending | None:
    """The goal or limit, if any, that a best streak or score has reached after so many rounds."""
    if cooperative:
        # C7: the record is beaten by a streak one longer.
        if rules.high_score is not None and best > rules.high_score:
            return Ending.HIGH_SCORE
    elif best >= rules.points_to_win:  # C4
        return Ending.WON
    if rules.max_rounds is not None and rounds >= rules.max_rounds:  # C7
        return Ending.MAX_ROUNDS
    return None


def fewest_players(cooperative: bool) -> int:
    """C9: with fewer than this, the game is abandoned."""
    return COOPERATIVE_PLAYERS if cooperative else FEWEST_COMPETING


def ended(state: State, ending: Ending) -> State:
    """The game, over, with every card where it lies."""
    final, winners, rating = scores(state.points, state.cooperative), [], None
    if state.cooperative:
        # C7: the best streak counts, not the last.
        payoffs, rating = [float(state.best_streak)] * len(final), Rating.of(state.best_streak)
    else:
        # C8: a contest that ends early names all its leaders, but nobody wins without a point.
        lead, payoffs = max(map(final.__getitem__, state.present)), [0.0] * len(final)
        leaders = [seat for seat in state.present if final[seat] == lead]
        for seat in leaders:
            payoffs[seat] = 1 / len(leaders)
        if lead or state.zero_wins:
            winners = leaders
    result = Result._made(
        ending=ending,
        winners=tuple(winners),
        scores=final,
        best_streak=state.best_streak,
        rounds=state.rounds,
        rating=rating,
        payoffs=tuple(payoffs),
    )
    return state._changed(phase=Phase.OVER, to_move=(), turn=state.turn + 1, result=result)
