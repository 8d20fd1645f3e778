"""Table actions (C9, C10): people stop, come, go and change their names, in any phase."""

from cardcomic.core import ErrorCode
from cardcomic.core._errors import illegal
from cardcomic.core._names import new_name
from cardcomic.core._seats import check_seat, replaced, wrong_type
from cardcomic.couple._actions import Away, Back, Join, Leave, Rename, Stop
from cardcomic.couple._chapters import between_rounds, endings, gameplay, hands
from cardcomic.couple._result import Ending
from cardcomic.couple._rules import FEWEST_ANSWERS, MOST_PRESENT, MOST_SEATS, Phase
from cardcomic.couple._state import State


def check_present(state: State, seat: object) -> None:
    if check_seat(seat, state.names) not in state._round.setup.present:
        raise illegal(ErrorCode.SEAT_LEFT, "couple.refusal.seat_left", player=seat)


def check_playing(state: State, seat: object) -> None:
    check_present(state, seat)
    if seat in state._round.setup.away:
        raise illegal(ErrorCode.SEAT_AWAY, "couple.refusal.seat_away", player=seat)


def stop(state: State, action: Stop) -> State:
    return endings.ended(state, Ending.STOPPED)


def leave(state: State, action: Leave) -> State:
    seat, setup = action.player, state._round.setup
    state = _withdrawn(state, seat)
    # C9: the hand is discarded, all but a card that has been shown.
    round_ = hands.discarded(state._round, seat, hands.unplayed(state)[seat])
    setup = setup.changed(present=_except(setup.present, seat), away=_except(setup.away, seat))
    fewest = endings.fewest_players(setup.cooperative)
    if len(setup.playing) < fewest:
        setup = setup.changed(away=())  # C10: the away seats are called back.
    state = state._changed(round=round_.changed(setup=setup))
    if len(setup.present) < fewest:
        return endings.ended(state, Ending.ABANDONED)
    return _carried_on(state, seat)


def go_away(state: State, action: Away) -> State:
    seat, setup = action.player, state._round.setup
    check_playing(state, seat)
    # C10: somebody must always be able to move.
    if len(setup.playing) <= (fewest := endings.fewest_players(setup.cooperative)):
        raise illegal(ErrorCode.TOO_FEW_PLAYERS, "couple.refusal.too_few_players", fewest=fewest)
    state = _with_setup(state, away=tuple(sorted((*setup.away, seat))))
    return _carried_on(_withdrawn(state, seat), seat)


def come_back(state: State, action: Back) -> State:
    """C10: the seat plays from the next round."""
    away = state._round.setup.away
    if action.player not in away:
        raise illegal(ErrorCode.NOT_AWAY, "couple.refusal.not_away", player=action.player)
    return _with_setup(state, away=_except(away, action.player))


def _withdrawn(state: State, seat: int) -> State:
    """The seat is awaited no longer, and takes its card back.

    C9: a card that has been shown stays, since removing it would name its author.
    """
    return state._changed(
        round=state._round.changed(answering=_except(state._round.answering, seat)),
        played=state._played if state._shown else replaced(state._played, seat, None),
        to_move=_except(state.to_move, seat),
    )


def _carried_on(state: State, gone: int) -> State:
    """What follows by itself when a seat has dropped out of the round."""
    round_ = state._round
    if state.phase is Phase.REDRAW:
        return (
            state if state.to_move else between_rounds.next_round(state, round_.past, round_.hands)
        )
    # C9: the round is void without its judge, or if fewer than two cards can come in.
    if gone == round_.judge or (not state._shown and len(round_.answering) < FEWEST_ANSWERS):
        return between_rounds.after_void_round(state)
    return state if state.to_move else gameplay.reveal(state, state._played)


def join(state: State, action: Join) -> State:
    """C9: a newcomer takes a seat that nobody has had, and plays from the next round."""
    round_ = state._round
    setup, past, seat = round_.setup, round_.past, len(state.names)
    if not isinstance(action.name, str):
        raise wrong_type("name", action.name)
    if setup.cooperative:
        raise illegal(ErrorCode.NO_JOINING, "couple.refusal.no_joining")
    name = new_name(action.name, seat, {other: setup.names[other] for other in setup.present})
    if len(setup.present) >= MOST_PRESENT:
        raise illegal(ErrorCode.TABLE_FULL, "couple.refusal.table_full", most=MOST_PRESENT)
    if seat >= MOST_SEATS:
        raise illegal(ErrorCode.TABLE_FULL, "couple.refusal.no_seat_left", most=MOST_SEATS)
    rebuild = past.rebuild and past.rebuild.changed(
        face_down=(*past.rebuild.face_down, ()), drawn=(*past.rebuild.drawn, 0)
    )
    round_ = round_.changed(
        setup=setup.changed(names=(*setup.names, name), present=(*setup.present, seat)),
        hands=(*round_.hands, ()),
        past=past.changed(
            points=(*past.points, ()),
            rejected=(*past.rejected, ()),
            face_down=(*past.face_down, ()),
            rebuild=rebuild,
        ),
    )
    return state._changed(round=round_, played=(*state._played, None))


def rename(state: State, action: Rename) -> State:
    """C10: the rules for a new name apply."""
    others = _except(state._round.setup.present, action.player)
    name = new_name(action.name, action.player, {other: state.names[other] for other in others})
    return _with_setup(state, names=replaced(state.names, action.player, name))


def _with_setup(state: State, **changes: object) -> State:
    return state._changed(round=state._round.changed(setup=state._round.setup.changed(**changes)))


def _except(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([other for other in seats if other != seat])
