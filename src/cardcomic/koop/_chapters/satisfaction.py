"""4. Customer Satisfaction: the inspection, Compromises and Bags. `scoring` counts what they do."""

from cardcomic.core._seats import replaced
from cardcomic.koop._actions import Action, Compromise, Ready, TakeBag, check_language
from cardcomic.koop._chapters.heart_to_heart import cut_short, heart_to_heart
from cardcomic.koop._chapters.scoring import Ledger
from cardcomic.koop._moves import PICKS, READY, TAKE_BAG
from cardcomic.koop._result import Verdict, board_inspected
from cardcomic.koop._rules import ROUNDS, SEATS, Phase
from cardcomic.koop._state import NEITHER, NO_BOARD, NO_SPOTS, State, answered


def inspect(state: State) -> State:
    round_, board = state._round, state._board
    assert round_.left is not None
    faults = board_inspected(board, state._ledger.rules)
    backs = []
    if not faults:  # K3: only furniture that stands is turned over.
        for card, cell in enumerate(state._spots):
            if cell:
                backs.append((cell, round_.backs[card]))
    verdict = Verdict._made(
        round=round_.number,
        pages=round_.shown,
        left=round_.left,
        shape=board.shape,
        build=board.build,
        faults=faults,
        backs=tuple(backs),
        hints=state._hints,
    )
    return _next_question(state, state._ledger.inspect(verdict, keys_used=board.keys))


def _next_question(state: State, ledger: Ledger) -> State:
    """K15: one Compromise after another, and then both say that they are ready."""
    phase = Phase.COMPROMISE if ledger.owed else Phase.SATISFACTION
    return state._changed(ledger=ledger, phase=phase, to_move=SEATS, turn=state.turn + 1)


def compromise_moves(state: State, seat: int) -> tuple[Action, ...]:
    picks = tuple([PICKS[seat][language] for language in state._ledger.pickable()])
    return picks + TAKE_BAG[seat] if state._ledger.bags_for(seat) else picks


def compromise(state: State, action: Compromise) -> State:
    """K16: two secret picks, revealed together."""
    round_, seat = state._round, action.player
    check_language(action.language)
    state._ledger.check_pick(action.language)
    picks = replaced(round_.picks, seat, action.language)
    if state.to_move == SEATS:
        return answered(state, seat, round_.changed(picks=picks))
    ledger = state._ledger.compromise(tuple(filter(None, picks)))
    state = state._changed(round=round_.changed(picks=NEITHER), ledger=ledger)
    return cut_short(state) if ledger.argued else _next_question(state, ledger)


def take_bag(state: State, action: TakeBag) -> State:
    """K17: a Bag is no answer. The game still waits for this seat, and the turn rises."""
    check_language(action.language)
    ledger = state._ledger.take_bag(action.player, action.language)
    return state._changed(ledger=ledger, turn=state.turn + 1)


def moves(state: State, seat: int) -> tuple[Action, ...]:
    return READY[seat] + TAKE_BAG[seat] if state._ledger.bags_for(seat) else READY[seat]


def ready(state: State, action: Ready) -> State:
    round_ = state._round
    if state.to_move == SEATS:
        return answered(state, action.player, round_)
    if round_.number == ROUNDS:
        return heart_to_heart(state)
    # The table is cleared for the next round.
    return state._changed(
        round=round_.changed(
            number=round_.number + 1, pages=NEITHER, left=None, fronts=(), backs=()
        ),
        ledger=state._ledger.next_round(),
        step=1,
        hints=(),
        board=NO_BOARD,
        spots=NO_SPOTS,
        phase=Phase.PAGES,
        to_move=SEATS,
        turn=state.turn + 1,
    )
