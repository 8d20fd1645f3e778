"""Winning, and Ending the Game: when a game is over, and what it comes to."""

from collections.abc import Sized

from cardcomic.couple._chapters import hands
from cardcomic.couple._result import Ending, Rating, Result, scores
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    FEWEST_COMPETING,
    RESPONSES_DRAWN,
    Phase,
    Rules,
)
from cardcomic.couple._state import Past, Round, Setup, State


def reached(setup: Setup, past: Past) -> Ending | None:
    """The goal or limit that the finished rounds have reached, if any."""
    best = past.best_streak if setup.cooperative else max(map(len, past.points))
    return reached_by(setup.rules, setup.cooperative, best, past.rounds)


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


def can_deal(round_: Round) -> bool:
    """C8: without a Question, three Responses and full hands, the game is out of cards."""
    questions: Sized = round_.questions
    responses: Sized = round_.responses
    if round_.setup.rules.when_empty == "reshuffle":
        questions, responses = round_.setup.pack.questions, round_.setup.pack.responses
    has_comic = len(questions) > 0 and len(responses) >= RESPONSES_DRAWN
    return has_comic and can_draw(round_, hands.missing(round_.hands, round_.setup.playing))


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
    result = Result._made(
        ending=ending,
        winners=tuple(winners),
        scores=final,
        best_streak=past.best_streak,
        rounds=past.rounds,
        rating=Rating.of(past.best_streak) if setup.cooperative else None,
        payoffs=tuple(payoffs),
    )
    return state._changed(phase=Phase.OVER, to_move=(), turn=state.turn + 1, result=result)
