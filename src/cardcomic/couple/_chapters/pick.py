"""Gameplay, the verdict: the judge picks the best Compromise, or guesses the partner's."""

from operator import itemgetter
from typing import Final

from cardcomic.core._seats import not_offered, prebuilt, replaced, without
from cardcomic.couple._actions import Pick
from cardcomic.couple._chapters.rounds import between_rounds, can_deal, ended, open_round, unplayed
from cardcomic.couple._result import Comic, Ending
from cardcomic.couple._rules import REDRAW
from cardcomic.couple._state import Past, Pile, Round, State

_PICKS: Final = prebuilt(Pick)


def moves(seat: int, hand: Pile, shown: Pile) -> tuple[Pick, ...]:
    listed: tuple[Pick, ...] = itemgetter(*shown)(_PICKS[seat])
    return listed


def pick(state: State, action: Pick) -> State:
    round_, card = state._round, action.card
    if type(card) is not str or card not in state._shown:
        raise not_offered(card, "couple.refusal.not_shown")
    comic = _comic(state, card)
    past, hands, turn = _scored(state, comic), unplayed(state), state.turn + 1
    ending = _ending(round_, past, comic)
    if ending is None and not round_.table.cooperative:
        return open_round(round_, past, hands, turn)
    pause = between_rounds(round_, past, hands, REDRAW, turn)
    return pause if ending is None else ended(pause, ending, turn)


def _comic(state: State, card: str) -> Comic:
    round_ = state._round
    table, faces = round_.table, round_.table.pack._by_id
    assert round_.question
    assert state._response
    if table.cooperative:
        author = round_.answering[0]
        true_card = faces[state._played[author] or ""]
        scored = card == true_card.id
    else:
        author, true_card = state._played.index(card), None
        scored = author in table.present
    return Comic(
        round_.number,
        round_.judge,
        faces[round_.question],
        faces[state._response],
        itemgetter(*state._shown)(faces),
        faces[card],
        author,
        true_card,
        scored,
    )


def _scored(state: State, comic: Comic) -> Past:
    """A winning card becomes a point. A wrong guess costs the partners all of theirs."""
    round_ = state._round
    past, judge, cooperative = round_.past, round_.judge, round_.table.cooperative
    points, discarded, best_streak = past.points, state._shown, past.best_streak
    if comic.scored:
        points = replaced(points, comic.author, (*points[comic.author], comic.pick.id))
        discarded = without(discarded, comic.pick.id)
        if cooperative:
            best_streak = max(best_streak, sum(map(len, points)))
    elif cooperative:
        points, discarded = ((), ()), discarded + points[0] + points[1]
    rejected = past.rejected[judge] + without(round_.offer, comic.response.id)
    return Past(
        past.rounds + 1,
        best_streak,
        comic,
        points,
        (*past.questions, comic.question.id),
        (*past.responses, comic.response.id),
        replaced(past.rejected, judge, rejected),
        past.face_up + discarded,
        past.face_down,
        past.rebuilt,
    )


def _ending(round_: Round, past: Past, comic: Comic) -> Ending | None:
    rules = round_.table.rules
    if round_.table.cooperative:
        if rules.high_score is not None and past.best_streak > rules.high_score:
            return Ending.HIGH_SCORE
    elif len(past.points[comic.author]) >= rules.points_to_win:
        return Ending.WON
    if past.rounds == rules.max_rounds:
        return Ending.MAX_ROUNDS
    # Partners are not asked to redraw for a round that cannot be dealt.
    if round_.table.cooperative and not can_deal(round_):
        return Ending.OUT_OF_CARDS
    return None
