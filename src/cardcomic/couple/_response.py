"""Gameplay, the second panel: the judge keeps one of three Responses."""

from cardcomic.core._seats import not_offered
from cardcomic.couple._actions import ChooseResponse, one_per_card
from cardcomic.couple._rules import Phase
from cardcomic.couple._state import Pile, State


def moves(seat: int, hand: Pile, offer: Pile) -> tuple[ChooseResponse, ...]:
    return one_per_card(ChooseResponse, seat, offer)


def choose(state: State, action: ChooseResponse) -> State:
    round_, card = state._round, action.card
    if type(card) is not str or card not in round_.offer:
        raise not_offered(card, "one of your three Responses")
    return State(
        round_, card, state._played, (), Phase.SUBMIT, round_.answering, state.turn + 1, None
    )
