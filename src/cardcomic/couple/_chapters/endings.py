"""Winning, and Ending the Game: when a game is over, and what it comes to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcomic.couple._result import Ending, Rating, Result, scores
from cardcomic.couple._rules import COOPERATIVE_PLAYERS, FEWEST_COMPETING, Phase, Rules

if TYPE_CHECKING:
    from cardcomic.couple._state import State


def reached(state: State) -> Ending | None:
    """The goal or limit that the finished rounds have reached, if any."""
    cooperative = state.cooperative
    best = state.best_streak if cooperative else max(map(len, state.points))
    return reached_by(state.rules, cooperative, best, state.rounds)


def reached_by(rules: Rules, cooperative: bool, best: int, rounds: int) -> Ending | None:
    """The same for a best streak or leading score, after so many rounds."""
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
    final = scores(state.points, state.cooperative)
    if state.cooperative:
        # C7: the best streak counts, not the last.
        winners, payoffs = [], [float(state.best_streak)] * len(final)
    else:
        # C8: a contest that ends early names all its leaders, but nobody wins without a point.
        lead = max([final[seat] for seat in state.present])
        leaders = [seat for seat in state.present if final[seat] == lead]
        winners = leaders if lead or state.zero_wins else []
        payoffs = [1 / len(leaders) if seat in leaders else 0.0 for seat in range(len(final))]
    result = Result._made(
        ending=ending,
        winners=tuple(winners),
        scores=final,
        best_streak=state.best_streak,
        rounds=state.rounds,
        rating=Rating.of(state.best_streak) if state.cooperative else None,
        payoffs=tuple(payoffs),
    )
    return state._changed(phase=Phase.OVER, to_move=(), turn=state.turn + 1, result=result)
