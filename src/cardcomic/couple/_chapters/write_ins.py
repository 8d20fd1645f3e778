"""Write-ins (C14), a house rule: a player spends a card, and shows their own text instead.

To the table, a write-in is a submission like any other. The spent card leaves the hand when a
played one would, and joins a pile that everyone shares, so that no count names the author.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from cardcomic.core import ErrorCode, IllegalAction
from cardcomic.core._errors import illegal, shown
from cardcomic.core._names import is_visible
from cardcomic.core._seats import is_text, without
from cardcomic.couple._actions import WriteIn
from cardcomic.couple._cards import Card
from cardcomic.couple._piles import Ids
from cardcomic.couple._rules import MAX_WRITE_IN

if TYPE_CHECKING:
    from cardcomic.couple._state import State
    from cardcomic.couple._view import View


@frozen
class Written:
    """A seat's write-in of this round."""

    player: int
    card: Card


@frozen
class Spent:
    """The card that a seat paid for a write-in; `None` once it is back in the deck."""

    player: int
    card: str | None


@frozen(repr=False)
class Ledger:
    """A game's write-ins. A view's `WriteIns` is one seat's part.

    Attributes:
        writing: This round's, in seat order.
        written: Those that are point cards.
        spent: One entry for each of the earlier rounds'.
    """

    writing: tuple[Written, ...] = ()
    written: tuple[Card, ...] = ()
    spent: tuple[Spent, ...] = ()

    def spent_by(self, seat: int | None) -> Ids:
        """The cards of the shared pile that this seat put there."""
        return tuple([entry.card for entry in self.spent if entry.card and entry.player == seat])

    def spent_count(self) -> int:
        """How many cards lie in that pile."""
        return len([entry for entry in self.spent if entry.card])

    def emptied(self) -> Ledger:
        """With that pile back in the deck."""
        return evolve(self, spent=tuple(Spent(entry.player, card=None) for entry in self.spent))


def allowed(table: State | View) -> int:
    """For each player in a game. Partners write none, since no decoy could pass for one."""
    return 0 if table.cooperative else table.rules.write_ins


def left(state: State, seat: int) -> int:
    if not (limit := allowed(state)):
        return 0
    used = [entry.player for entry in state.write_ins.spent]
    used += [entry.player for entry in state.write_ins.writing]
    return limit - used.count(seat)


def text_problem(text: object) -> IllegalAction | None:
    if not isinstance(text, str) or not is_text(text):
        return illegal(ErrorCode.BAD_TEXT, "couple.refusal.bad_text", found=shown(text))
    if len(text) > MAX_WRITE_IN:
        key = "couple.refusal.bad_text.long"
        return illegal(ErrorCode.BAD_TEXT, key, length=len(text), most=MAX_WRITE_IN)
    if not is_visible(text):
        return illegal(ErrorCode.BAD_TEXT, "couple.refusal.bad_text.invisible")
    return None


def written(state: State, action: WriteIn) -> State:
    """The text is on a card, which has no number until the cards are shown."""
    if left(state, action.player) < 1:
        raise illegal(ErrorCode.NO_WRITE_INS, "couple.refusal.no_write_ins")
    if problem := text_problem(action.text):
        raise problem
    # A state keeps no object of its caller's: a pickle would show where else that object is.
    card = Card(id=_new_id(state, 0), text=action.text.encode().decode())
    return _with_writing(state, [*state.write_ins.writing, Written(action.player, card)])


def numbered(state: State) -> State:
    """Numbers go by the text, and by chance where two are the same: never by seat or arrival."""
    mixed = state.chance.mixed(state.write_ins.writing, b"write-ins %d" % state.round)
    order = sorted(mixed, key=lambda entry: entry.card.text)
    writing = [
        Written(entry.player, evolve(entry.card, id=_new_id(state, order.index(entry) + 1)))
        for entry in state.write_ins.writing
    ]
    return _with_writing(state, writing)


def refunded(state: State, seat: int) -> State:
    """A write-in that is withdrawn before it is shown has cost nothing."""
    return _with_writing(state, [it for it in state.write_ins.writing if it.player != seat])


def _with_writing(state: State, writing: Iterable[Written]) -> State:
    in_seat_order = tuple(sorted(writing, key=lambda entry: entry.player))
    return state._changed(write_ins=evolve(state.write_ins, writing=in_seat_order))


def _new_id(state: State, number: int) -> str:
    id = f"written-{state.round}-{number}"
    while id in state._faces():
        id += "-"
    return id


def settled(state: State, winner: Card | None) -> State:
    """The round is over. Shown write-ins are paid for, and all but the `winner` leave the game."""
    ledger, hands, played = state.write_ins, [*state.hands], [*state.played]
    won, spent, shown = ledger.written, ledger.spent, state.shown
    for entry in ledger.writing if state.shown else ():
        seat, card = entry.player, played[entry.player] or ""
        spent += (Spent(seat, card),)
        hands[seat], played[seat] = without(hands[seat], card), None
        if entry.card == winner:
            won += (entry.card,)
        else:
            shown = without(shown, entry.card.id)
    ledger = Ledger(written=won, spent=spent)
    return state._changed(write_ins=ledger, hands=tuple(hands), played=tuple(played), shown=shown)
