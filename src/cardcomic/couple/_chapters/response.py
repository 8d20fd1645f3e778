"""Gameplay, the second panel: the judge keeps one of three Responses."""

from operator import itemgetter
from typing import Final

from cardcomic.core._seats import not_offered, prebuilt
from cardcomic.couple._actions import ChooseResponse
from cardcomic.couple._rules import SUBMIT
from cardcomic.couple._state import Pile, State

_CHOICES: Final = prebuilt(ChooseResponse)


def moves(seat: int, hand: Pile, offer: Pile) -> tuple[ChooseResponse, ...]:
    listed: tuple[ChooseResponse, ...] = itemgetter(*offer)(_CHOICES[seat])
    return listed


def choose(state: State, action: ChooseResponse) -> State:
    round_, card = state._round, action.card
    if type(card) is not str or card not in round_.offer:
        raise not_offered(card, "couple.refusal.not_a_response")
    return State(round_, card, state._played, (), SUBMIT, round_.answering, state.turn + 1, None)
