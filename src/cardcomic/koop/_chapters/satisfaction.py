"""4. Customer Satisfaction: inspection, the dials, Compromises and Bags."""

from typing import Final

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._changed import changed
from cardcomic.core._seats import replaced
from cardcomic.hexgrid import KEY, Hex
from cardcomic.koop._actions import Action, Compromise, Ready, TakeBag
from cardcomic.koop._cards.languages import LANGUAGES, Back, Language, cannot_pay, overdrawn, plus
from cardcomic.koop._chapters.checks import check_language
from cardcomic.koop._chapters.heart_to_heart import cut_short, heart_to_heart
from cardcomic.koop._furniture import inspected
from cardcomic.koop._result import Ending, Verdict
from cardcomic.koop._rules import COMPROMISE, PAGES, ROUNDS, SATISFACTION, SEATS
from cardcomic.koop._state import (
    NEITHER,
    NO_BOARD,
    NO_SPOTS,
    Ledger,
    Round,
    State,
    answered,
    in_phase,
)

_READY: Final = [(Ready(seat),) for seat in SEATS]
_BAGS: Final = [tuple([TakeBag(seat, language) for language in LANGUAGES]) for seat in SEATS]
_PICKS: Final = [{language: Compromise(seat, language) for language in LANGUAGES} for seat in SEATS]


def inspect(state: State) -> State:
    """Furniture that stands is turned over and scored. Otherwise its Keys go back."""
    round_, ledger, board = state._round, state._ledger, state._board
    assert round_.left is not None
    build = board.build
    found = inspected(board.shape, build, round_.table.rules)
    keys_used = [tile.borders for _, tile in board.pieces].count(KEY.borders)
    backs: tuple[tuple[Hex, Back], ...] = ()
    if not found:
        backs = tuple([(cell, round_.backs[n]) for n, cell in enumerate(state._spots) if cell])
    pages = tuple(filter(None, round_.pages))
    verdict = Verdict(
        round_.number, pages, round_.left, board.shape, build, found, backs, state._hints
    )
    verdicts = (*ledger.verdicts, verdict)
    if found:
        ledger = changed(ledger, verdicts=verdicts, keys=ledger.keys + keys_used)
    else:
        dials = ledger.dials + verdict.symbols
        ledger = changed(ledger, verdicts=verdicts, dials=dials, owed=keys_used)
    return _next_question(state, ledger)


def _next_question(state: State, ledger: Ledger) -> State:
    return in_phase(state, ledger, COMPROMISE if ledger.owed else SATISFACTION, SEATS)


def pickable(state: State, since: tuple[Language, ...] = ()) -> tuple[Language, ...]:
    """The dials that a Compromise may name; or could, before the Bags taken `since`."""
    table = state._round.table
    if table.rules.below_zero == "lose":
        return LANGUAGES
    poor = cannot_pay(plus(state._ledger.dials, since, -1), table.terms.compromise_cost)
    return tuple([language for language in LANGUAGES if language not in poor]) or LANGUAGES


def compromise_moves(state: State, seat: int) -> tuple[Action, ...]:
    picks = tuple(map(_PICKS[seat].__getitem__, pickable(state)))
    return picks + _bag_moves(state, seat)


def compromise(state: State, action: Compromise) -> State:
    ledger, seat, language = state._ledger, action.player, action.language
    check_language(language)
    if language not in pickable(state):
        raise IllegalAction(
            ErrorCode.CANNOT_PAY, f"{language.full_name} is too low to pay, and another dial can."
        )
    picks = replaced(ledger.picks, seat, language)
    if state.to_move == SEATS:
        return answered(state, state._round, changed(ledger, picks=picks), seat)
    both = tuple(filter(None, picks))
    ledger = changed(
        ledger, picks=NEITHER, owed=ledger.owed - 1, compromises=(*ledger.compromises, both)
    )
    # The same dial twice drops once.
    dials = plus(ledger.dials, set(both), -state._round.table.terms.compromise_cost)
    if overdrawn(dials):
        return cut_short(state, ledger, Ending.ARGUMENT)
    return _next_question(state, changed(ledger, dials=dials))


def _at_bag_limit(state: State, seat: int) -> bool:
    return state._ledger.bags_taken[seat] >= state._round.table.rules.bags_per_round


def _bag_moves(state: State, seat: int) -> tuple[TakeBag, ...]:
    return _BAGS[seat] if state._ledger.bags and not _at_bag_limit(state, seat) else ()


def take_bag(state: State, action: TakeBag) -> State:
    ledger, seat, language = state._ledger, action.player, action.language
    check_language(language)
    if not ledger.bags:
        raise IllegalAction(ErrorCode.NO_BAGS, "There is no Random Bag of Parts left.")
    if _at_bag_limit(state, seat):
        raise IllegalAction(ErrorCode.BAG_LIMIT, "You may take no more Bags this round.")
    ledger = changed(
        ledger,
        dials=plus(ledger.dials, [language]),
        bags=ledger.bags - 1,
        baggage=replaced(ledger.baggage, seat, (*ledger.baggage[seat], language)),
        bags_taken=replaced(ledger.bags_taken, seat, ledger.bags_taken[seat] + 1),
    )
    # A Bag is no answer: the game still waits for this seat, and the turn rises.
    return in_phase(state, ledger, state.phase, state.to_move)


def moves(state: State, seat: int) -> tuple[Action, ...]:
    return _READY[seat] + _bag_moves(state, seat)


def ready(state: State, action: Ready) -> State:
    round_, ledger = state._round, state._ledger
    if state.to_move == SEATS:
        return answered(state, round_, ledger, action.player)
    if round_.number == ROUNDS:
        return heart_to_heart(state)
    if any(ledger.bags_taken):
        ledger = changed(ledger, bags_taken=(0, 0))
    round_ = Round(round_.table, round_.number + 1, NEITHER, None, (), ())
    return State(round_, ledger, 1, (), NO_BOARD, NO_SPOTS, PAGES, SEATS, state.turn + 1, None)
