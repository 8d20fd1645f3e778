"""Every transition, in one place.

    needs -> pages -> arrange -> (hint -> build) x 4 -> compromise x Keys -> satisfaction
               ^------------------------ three rounds ----------------------------'

Each chapter of the rulebook is a module. `State.apply` checks the phase and the seat; the module
checks the rest, and does whatever follows without a decision.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from cardcomic.core import IllegalAction, _seats
from cardcomic.core._names import new_name
from cardcomic.koop import _actions as act
from cardcomic.koop._chapters import assembly, heart_to_heart, needs, pages, satisfaction
from cardcomic.koop._result import Ending
from cardcomic.koop._rules import Phase

if TYPE_CHECKING:
    from cardcomic.koop._state import State

TRANSITIONS: Final[dict[Phase, dict[type, Callable[[State, Any], State]]]] = {
    Phase.NEEDS: {act.KeepNeed: needs.keep},
    Phase.PAGES: {act.KeepPage: pages.keep},
    Phase.ARRANGE: {act.ChooseLeft: pages.arrange},
    Phase.HINT: {
        act.PointHint: assembly.point,
        act.CountHint: assembly.count,
        act.FlipHint: assembly.flip,
        act.PlaceKey: assembly.place_key,
    },
    Phase.BUILD: {
        act.Place: assembly.place,
        act.PlaceKey: assembly.place_key,
        act.EndStep: assembly.end_step,
    },
    Phase.COMPROMISE: {act.Compromise: satisfaction.compromise, act.TakeBag: satisfaction.take_bag},
    Phase.SATISFACTION: {act.Ready: satisfaction.ready, act.TakeBag: satisfaction.take_bag},
    Phase.OVER: {},
}

# An awaited seat's moves.
MOVES: Final[dict[Phase, Callable[[State, int], tuple[act.Action, ...]]]] = {
    Phase.NEEDS: needs.moves,
    Phase.PAGES: pages.moves,
    Phase.ARRANGE: pages.arrangements,
    Phase.HINT: assembly.hint_moves,
    Phase.BUILD: assembly.build_moves,
    Phase.COMPROMISE: satisfaction.compromise_moves,
    Phase.SATISFACTION: satisfaction.moves,
}


def _stop(state: State, action: act.Stop) -> State:
    return heart_to_heart.cut_short(state, Ending.ABANDONED)


def _rename(state: State, action: act.Rename) -> State:
    seat = action.player
    name = new_name(action.name, seat, others={1 - seat: state.names[1 - seat]})
    return state._changed(names=_seats.replaced(state.names, seat, name))


# Either seat may send these in any phase. They are never listed.
TABLE_ACTIONS: Final[dict[type, Callable[[State, Any], State]]] = {
    act.Stop: _stop,
    act.Rename: _rename,
}


def out_of_phase(state: State, action: act.Action) -> State:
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
