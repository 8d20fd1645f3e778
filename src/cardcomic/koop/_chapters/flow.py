"""Every transition, in one place.

    needs -> pages -> arrange -> (hint -> build) x 4 -> compromise x Keys -> satisfaction
               ^------------------------ three rounds ----------------------------'

Each chapter of the rulebook is a module. `State.apply` checks the phase and the seat; the module
checks the rest, and does whatever follows without a decision. `scoring` keeps the score for all.
"""

from collections.abc import Callable
from typing import Any, Final

from cardcomic.core import IllegalAction, _seats
from cardcomic.core._names import new_name
from cardcomic.koop._actions import (
    Action,
    ChooseLeft,
    Compromise,
    CountHint,
    EndStep,
    FlipHint,
    KeepNeed,
    KeepPage,
    Place,
    PlaceKey,
    PointHint,
    Ready,
    Rename,
    Stop,
    TakeBag,
)
from cardcomic.koop._chapters import assembly, heart_to_heart, hints, needs, pages, satisfaction
from cardcomic.koop._rules import Phase
from cardcomic.koop._state import State

TRANSITIONS: Final[dict[Phase, dict[type, Callable[[State, Any], State]]]] = {
    Phase.NEEDS: {KeepNeed: needs.keep},
    Phase.PAGES: {KeepPage: pages.keep},
    Phase.ARRANGE: {ChooseLeft: pages.arrange},
    Phase.HINT: {
        PointHint: hints.point,
        CountHint: hints.count,
        FlipHint: hints.flip,
        PlaceKey: assembly.place_key,
    },
    Phase.BUILD: {
        Place: assembly.place,
        PlaceKey: assembly.place_key,
        EndStep: assembly.end_step,
    },
    Phase.COMPROMISE: {Compromise: satisfaction.compromise, TakeBag: satisfaction.take_bag},
    Phase.SATISFACTION: {Ready: satisfaction.ready, TakeBag: satisfaction.take_bag},
    Phase.OVER: {},
}

# An awaited seat's moves.
MOVES: Final[dict[Phase, Callable[[State, int], tuple[Action, ...]]]] = {
    Phase.NEEDS: needs.moves,
    Phase.PAGES: pages.moves,
    Phase.ARRANGE: pages.arrangements,
    Phase.HINT: hints.moves,
    Phase.BUILD: assembly.moves,
    Phase.COMPROMISE: satisfaction.compromise_moves,
    Phase.SATISFACTION: satisfaction.moves,
}


def _stop(state: State, action: Stop) -> State:
    return heart_to_heart.cut_short(state)


def _rename(state: State, action: Rename) -> State:
    table, seat = state._round.table, action.player
    name = new_name(action.name, seat, others={1 - seat: table.names[1 - seat]})
    table = table.changed(names=_seats.replaced(table.names, seat, name))
    return state._changed(round=state._round.changed(table=table))


# Either seat may send these in any phase. They are never listed.
TABLE_ACTIONS: Final[dict[type, Callable[[State, Any], State]]] = {Stop: _stop, Rename: _rename}


def out_of_phase(state: State, action: Action) -> State:
    """Apply a table action, or refuse what is not one of this phase's moves."""
    kind = type(action)
    if not any(kind in moves for moves in (TABLE_ACTIONS, *TRANSITIONS.values())):
        raise _seats.not_an_action(action, "KÖ-ØP")
    if state.is_over:
        raise _seats.game_over()
    _seats.check_seat(action.player, state.names)
    if kind not in TABLE_ACTIONS:
        raise _seats.wrong_phase("koop", state.phase)
    return TABLE_ACTIONS[kind](state, action)


def out_of_turn(state: State, seat: object) -> IllegalAction:
    _seats.check_seat(seat, state.names)
    return _seats.not_your_turn(state.to_move, state.names)
