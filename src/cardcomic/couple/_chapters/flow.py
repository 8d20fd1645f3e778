"""Every transition, in one place.

    response -> submit -> pick -> response ...            competitive
    response -> submit -> pick -> redraw -> response ...  cooperative

Each phase has one kind of move. `State.apply` checks the phase and the seat; the chapter checks
the rest, and does whatever follows without a decision. Table actions belong to no phase.
"""

from collections.abc import Callable
from typing import Any, Final

from cardcomic.core import IllegalAction, _seats
from cardcomic.couple import _actions as actions
from cardcomic.couple._chapters import between_rounds, gameplay, seating
from cardcomic.couple._rules import Phase
from cardcomic.couple._state import State

TRANSITIONS: Final[dict[type, tuple[Phase, Callable[[State, Any], State]]]] = {
    actions.ChooseResponse: (Phase.RESPONSE, gameplay.choose_response),
    actions.Submit: (Phase.SUBMIT, gameplay.submit),
    actions.Pick: (Phase.PICK, gameplay.pick),
    actions.Redraw: (Phase.REDRAW, between_rounds.redraw),
}
TABLE_ACTIONS: Final[dict[type, Callable[[State, Any], State]]] = {
    actions.Stop: seating.stop,
    actions.Leave: seating.leave,
    actions.Join: seating.join,
    actions.Away: seating.go_away,
    actions.Back: seating.come_back,
    actions.Rename: seating.rename,
}


def out_of_phase(state: State, action: Any) -> State:
    """Apply a table action, or refuse what is not this phase's move."""
    kind = type(action)
    if kind not in TRANSITIONS and kind not in TABLE_ACTIONS:
        raise _seats.not_an_action(action, "Horrible Couple")
    if state.is_over:
        raise _seats.game_over()
    if kind in TRANSITIONS:
        seating.check_playing(state, action.player)
        raise _seats.wrong_phase("couple", state.phase)
    if kind is not actions.Join:
        seating.check_present(state, action.player)
    return TABLE_ACTIONS[kind](state, action)


def out_of_turn(state: State, seat: object) -> IllegalAction:
    seating.check_playing(state, seat)
    return _seats.not_your_turn(state.to_move, state.names)
