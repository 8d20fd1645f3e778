"""Gameplay, the third panel: everyone but the judge passes a Compromise, face down."""

from attrs import evolve

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._seats import replaced, without, wrong_type
from cardcomic.couple._actions import Submit, one_per_card
from cardcomic.couple._result import Ending
from cardcomic.couple._rounds import ended, supply
from cardcomic.couple._rules import DECOYS, Phase
from cardcomic.couple._state import Pile, Round, State


def moves(seat: int, hand: Pile, offer: Pile) -> tuple[Submit, ...]:
    return one_per_card(Submit, seat, hand)


def submit(state: State, action: Submit) -> State:
    round_, seat, card = state._round, action.player, action.card
    if type(card) is not str or card not in round_.hands[seat]:
        raise not_in_hand(card)
    played = replaced(state._played, seat, card)
    if awaited := without(state.to_move, seat):
        return State(round_, state._response, played, (), state.phase, awaited, state.turn, None)
    return reveal(state, round_, played)


def not_in_hand(card: object) -> IllegalAction:
    """The same refusal wherever the card really is, and whether or not it exists."""
    if type(card) is not str:
        return wrong_type("A card is named by its id, a string", card)
    return IllegalAction(ErrorCode.CARD_NOT_IN_HAND, "That card is not in your hand.")


def reveal(state: State, round_: Round, played: tuple[str | None, ...]) -> State:
    """The last card is in: add a partner's decoys, shuffle, and show them all."""
    cards = list(filter(None, played))
    table, turn = round_.table, state.turn + 1
    if table.cooperative:
        deck, past = supply(round_, round_.past, DECOYS, b"decoys")
        if len(deck) < DECOYS:
            return ended(evolve(state, played=played), Ending.OUT_OF_CARDS, turn)
        decoys, deck = deck.draw(DECOYS)
        cards += decoys
        round_ = evolve(round_, past=past, compromises=deck)
    # Sorted first, so that not even the shuffle's input says who played what.
    cards.sort()
    shown = table.chance.mixed(cards, b"mix %d" % round_.number)
    return State(round_, state._response, played, shown, Phase.PICK, (round_.judge,), turn, None)
