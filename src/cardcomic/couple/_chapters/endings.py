"""Winning, and Ending the Game: when a game is over, and what it comes to."""

from collections.abc import Sized

from cardcomic.couple._result import Ending, Rating, Result, scores
from cardcomic.couple._rules import COOPERATIVE_PLAYERS, FEWEST_COMPETING, RESPONSES_DRAWN, Phase
from cardcomic.couple._state import Round, State


def reached(round_: Round) -> Ending | None:
    """The goal or limit that the finished rounds have reached, if any."""
    rules, past = round_.setup.rules, round_.past
    if round_.setup.cooperative:
        # C7: the record is beaten by a streak one longer.
        if rules.high_score is not None and past.best_streak > rules.high_score:
            return Ending.HIGH_SCORE
    elif max(map(len, past.points)) >= rules.points_to_win:  # C4
        return Ending.WON
    if rules.max_rounds is not None and past.rounds >= rules.max_rounds:  # C7
        return Ending.MAX_ROUNDS
    return None


def fewest_players(cooperative: bool) -> int:
    """C9: with fewer than this, the game is abandoned."""
    return COOPERATIVE_PLAYERS if cooperative else FEWEST_COMPETING


def can_deal(round_: Round, compromises: int) -> bool:
    """C8: without a Question, three Responses and full hands, the game is out of cards."""
    questions: Sized = round_.questions
    responses: Sized = round_.responses
    if round_.setup.rules.when_empty == "reshuffle":
        questions, responses = round_.setup.pack.questions, round_.setup.pack.responses
    return (
        len(questions) > 0 and len(responses) >= RESPONSES_DRAWN and can_draw(round_, compromises)
    )


def can_draw(round_: Round, count: int) -> bool:
    """C8: Compromises come from the deck and its discards, never from hands or point cards."""
    short, past = count - len(round_.compromises), round_.past
    return short <= 0 or short <= len(past.face_up) + sum(map(len, past.face_down))


def ended(state: State, ending: Ending) -> State:
    """The game, over, with every card where it lies."""
    setup, past = state._round.setup, state._round.past
    final = scores(past.points, setup.cooperative)
    if setup.cooperative:
        # C7: the best streak counts, not the last.
        winners, payoffs = [], [float(past.best_streak)] * len(final)
    else:
        # C8: a contest that ends early names all its leaders.
        lead = max([final[seat] for seat in setup.present])
        winners = [seat for seat in setup.present if final[seat] == lead]
        payoffs = [1 / len(winners) if seat in winners else 0.0 for seat in range(len(final))]
    result = Result(
        ending=ending,
        winners=tuple(winners),
        scores=final,
        best_streak=past.best_streak,
        rounds=past.rounds,
        rating=Rating.of(past.best_streak) if setup.cooperative else None,
        payoffs=tuple(payoffs),
    )
    return state._changed(phase=Phase.OVER, to_move=(), turn=state.turn + 1, result=result)
