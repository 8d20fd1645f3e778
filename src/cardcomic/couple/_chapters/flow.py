"""Every transition, in one place.

    response -> submit -> pick -> response ...            competitive
    response -> submit -> pick -> redraw -> response ...  cooperative

Each phase has one kind of move and one module. `State.apply` checks the phase and the seat; the
module checks the rest, and does whatever follows without a decision. Table actions belong to no
phase. `_rounds` has what phases share: closing a round, dealing the next, ending the game.
"""

from collections.abc import Callable
from typing import Any, Final

from cardcomic.core import IllegalAction, _seats
from cardcomic.couple._actions import (
    Action,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Stop,
    Submit,
)
from cardcomic.couple._chapters import pick, redraw, response, seating, submit
from cardcomic.couple._rules import Phase
from cardcomic.couple._state import Pile, State

TRANSITIONS: Final[dict[type, tuple[Phase, Callable[[State, Any], State]]]] = {
    ChooseResponse: (Phase.RESPONSE, response.choose),
    Submit: (Phase.SUBMIT, submit.submit),
    Pick: (Phase.PICK, pick.pick),
    Redraw: (Phase.REDRAW, redraw.redraw),
}
_TABLE_ACTIONS: Final[dict[type, Callable[[State, Any], State]]] = {
    Stop: seating.stop,
    Leave: seating.leave,
    Join: seating.join,
}

# An awaited seat's moves, from its hand and the cards on offer: things that its view has too.
MOVES: Final[dict[Phase, Callable[[int, Pile, Pile], tuple[Action, ...]]]] = {
    Phase.RESPONSE: response.moves,
    Phase.SUBMIT: submit.moves,
    Phase.PICK: pick.moves,
    Phase.REDRAW: redraw.moves,
}


def out_of_phase(state: State, action: object) -> State:
    """Apply a table action, or refuse what is not this phase's move."""
    kind = type(action)
    if kind not in TRANSITIONS and kind not in _TABLE_ACTIONS:
        raise _seats.not_an_action(action, "Horrible Couple")
    if state.is_over:
        raise _seats.game_over()
    if kind is not Join:
        seating.check_present(state, action.player)  # type: ignore[attr-defined]
    if kind in TRANSITIONS:
        raise _seats.wrong_phase("couple", state.phase)
    return _TABLE_ACTIONS[kind](state, action)


def out_of_turn(state: State, seat: object) -> IllegalAction:
    seating.check_present(state, seat)
    return _seats.not_your_turn(state.to_move, state.names)
