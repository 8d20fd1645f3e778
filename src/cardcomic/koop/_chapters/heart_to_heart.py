"""5. Heart to Heart, and the endings that come before it."""

from cardcomic.koop._result import Result
from cardcomic.koop._rules import Phase
from cardcomic.koop._state import State


def heart_to_heart(state: State) -> State:
    """K19: if the dials can meet only one Need, it is that of the last round's left partner."""
    round_ = state._round
    assert round_.left is not None
    needs = tuple(filter(None, round_.needs))
    ledger, result = state._ledger.settle(round_.table.hardship, needs, first=round_.left)
    return _over(state._changed(ledger=ledger), result)


def cut_short(state: State) -> State:
    """K18: an argument or a `Stop` ends the game at once."""
    return _over(state, state._ledger.forfeit(state._round.needs))


def _over(state: State, result: Result) -> State:
    return state._changed(phase=Phase.OVER, to_move=(), turn=state.turn + 1, result=result)
