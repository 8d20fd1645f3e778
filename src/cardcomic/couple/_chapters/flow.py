"""Every transition, in one place.

    response -> submit -> pick -> response ...            competitive
    response -> submit -> pick -> redraw -> response ...  cooperative

Each phase has one kind of move. `State.apply` checks the phase and the seat; the chapter checks
the rest, and does whatever follows without a decision. Table actions belong to no phase.
"""

from collections.abc import Callable
from typing import Any, Final, get_args

from cardcomic.core import _seats
from cardcomic.couple import _actions as actions
from cardcomic.couple._chapters import between_rounds, gameplay, seating
from cardcomic.couple._rules import Phase
from cardcomic.couple._state import State

TRANSITIONS: Final[dict[Phase, tuple[Any, Callable[[State, Any], State]]]] = {
    Phase.RESPONSE: (actions.ChooseResponse, gameplay.choose_response),
    Phase.SUBMIT: (actions.Submit, gameplay.submit),
    Phase.PICK: (actions.Pick, gameplay.pick),
    Phase.REDRAW: (actions.Redraw, between_rounds.redraw),
    Phase.OVER: (None, lambda state, _: state),
}
_TABLE_ACTIONS: Final[dict[type, Callable[[State, Any], State]]] = {
    actions.Stop: seating.stop,
    actions.Leave: seating.leave,
    actions.Join: seating.join,
    actions.Away: seating.go_away,
    actions.Back: seating.come_back,
    actions.Rename: seating.rename,
}


def out_of_turn(state: State, action: Any) -> State:
    """What is not an awaited seat's move: apply a table action, and refuse anything else."""
    kind = type(action)
    if kind not in get_args(actions.Action):
        raise _seats.not_an_action(action, "Horrible Couple")
    if state.is_over:
        raise _seats.game_over()
    if kind in _TABLE_ACTIONS:
        if kind is not actions.Join:
            seating.check_present(state, action.player)
        return _TABLE_ACTIONS[kind](state, action)
    seating.check_playing(state, action.player)
    if kind is not TRANSITIONS[state.phase][0]:
        raise _seats.wrong_phase("couple", state.phase)
    raise _seats.not_your_turn(state.to_move, state.names)
