"""5. Heart to Heart, and the endings that come before it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcomic.koop._cards.cards import NO_HARDSHIP, Need
from cardcomic.koop._cards.languages import Tally
from cardcomic.koop._chapters import AnyScore
from cardcomic.koop._result import Ending, Result
from cardcomic.koop._rules import NEED_MEATBALLS, OVER, SEATS

if TYPE_CHECKING:
    from cardcomic.koop._state import State


def heart_to_heart(state: State) -> State:
    """K19: if the dials can meet only one Need, it is that of the last round's left partner."""
    assert state.left is not None
    dials, result = settle(state, tuple(filter(None, state.needs)), first=state.left)
    return state._changed(dials=dials, result=result, phase=OVER, to_move=(), turn=state.turn + 1)


def settle(score: AnyScore, needs: tuple[Need, ...], first: int) -> tuple[Tally, Result]:
    """The dials with the met Needs taken off, and the result. Seat `first` draws first."""
    needed = [(score.hardship or NO_HARDSHIP).needed(need) for need in needs]
    in_turn = needs_met(score.dials, needed[first], needed[1 - first])
    dials, met = score.dials, in_turn[::-1] if first else in_turn
    for seat in SEATS:
        dials = dials - needed[seat] if met[seat] else dials
    from_pages, from_baggage = earned(score)
    return dials, Result._made(
        ending=Ending.HEART_TO_HEART,
        from_pages=from_pages,
        from_needs=NEED_MEATBALLS * sum(met),
        from_baggage=from_baggage,
        builds=tuple([verdict.stands for verdict in score.verdicts]),
        needs=needs,
        needs_met=met,
        contested=not all(met) and all(map(score.dials.covers, needed)),
    )


def needs_met(dials: Tally, first: Tally, second: Tally) -> tuple[bool, ...]:
    """K19: both Needs draw on the same dials, in turn. One that is not met takes nothing."""
    if dials.covers(first):
        return True, (dials - first).covers(second)
    return False, dials.covers(second)


def earned(score: AnyScore) -> tuple[int, int]:
    """The Meatballs from pages, and from Personal Baggage.

    A position that began below 0 counts that as Baggage, since pages never cost anything.
    """
    pages = sum([verdict.meatballs for verdict in score.verdicts]) + (score.head_start or 0)
    baggage = score.baggage_worth * sum(map(len, score.baggage))
    return max(pages, 0), baggage + min(pages, 0)


def cut_short(state: State, ending: Ending) -> State:
    """K18: an argument or a `Stop` ends the game at once."""
    result = forfeit(state, state.needs, ending)
    return state._changed(result=result, phase=OVER, to_move=(), turn=state.turn + 1)


def forfeit(score: AnyScore, needs: tuple[Need | None, ...], ending: Ending) -> Result:
    """K18: nothing scores then, but the Needs are still revealed."""
    return Result(
        ending=ending,
        from_pages=0,
        from_needs=0,
        from_baggage=0,
        builds=tuple(verdict.stands for verdict in score.verdicts),
        needs=needs,
        needs_met=(False, False),
        contested=False,
    )
