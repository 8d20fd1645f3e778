"""5. Heart to Heart, and the endings that come before it."""

from functools import lru_cache
from typing import Final

from cardcomic.core._changed import changed
from cardcomic.koop._cards.cards import Hardship
from cardcomic.koop._cards.languages import Tally
from cardcomic.koop._result import Ending, Result
from cardcomic.koop._rules import NEED_MEATBALLS, OVER, SEATS
from cardcomic.koop._state import Ledger, State

_needed: Final = lru_cache(maxsize=1024)(Hardship.needed)


def heart_to_heart(state: State) -> State:
    """Both Needs draw on the same dials. The last round's left partner draws first."""
    table, ledger, first = state._round.table, state._ledger, state._round.left
    assert first is not None
    needed: list[Tally] = [_needed(table.hardship, need) for need in filter(None, ledger.needs)]
    dials, met = ledger.dials, [False, False]
    for seat in first, 1 - first:
        if dials.covers(needed[seat]):
            dials, met[seat] = dials - needed[seat], True
    result = Result(
        Ending.HEART_TO_HEART,
        sum([verdict.meatballs for verdict in ledger.verdicts]),
        NEED_MEATBALLS * sum(met),
        table.terms.baggage * sum(map(len, ledger.baggage)),
        _builds(ledger),
        ledger.needs,
        tuple(met),
        not all(met) and all(map(ledger.dials.covers, needed)),
    )
    return _over(state, changed(ledger, dials=dials), result)


def cut_short(state: State, ledger: Ledger, ending: Ending) -> State:
    """An argument or a `Stop`: nothing scores, but the Needs are still revealed."""
    unmet = (False,) * len(SEATS)
    return _over(
        state, ledger, Result(ending, 0, 0, 0, _builds(ledger), ledger.needs, unmet, False)
    )


def _builds(ledger: Ledger) -> tuple[bool, ...]:
    return tuple([verdict.stands for verdict in ledger.verdicts])


def _over(state: State, ledger: Ledger, result: Result) -> State:
    return State(
        state._round,
        ledger,
        state._step,
        state._hints,
        state._board,
        state._spots,
        OVER,
        (),
        state.turn + 1,
        result,
    )
