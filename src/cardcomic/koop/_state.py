"""The whole game at one moment, secrets included.

It is nested by how often things change, so that a move builds little and passes the rest along:
the `Table` hardly ever, the `Round` and the `Ledger` a few times a round, and the `State` with
every move. A round's twelve hex cards are numbered in the order of their steps and slots.
"""

from typing import TYPE_CHECKING, Final, Literal

from attrs import frozen

from cardcomic.core import IllegalAction
from cardcomic.core._chance import Chance
from cardcomic.core._copier import Copier, Maker
from cardcomic.core._errors import refusal
from cardcomic.core._seats import LEFT_OUT, check_seat
from cardcomic.hexgrid import Hex, Shape, Tile
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._actions import Action
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.languages import Back, Language
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.scoring import Ledger
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Result
from cardcomic.koop._rules import CARDS, OFFER, ONLY, ROUNDS, SEATS, Phase, Rules
from cardcomic.koop._view import View

if TYPE_CHECKING:
    from cardcomic.koop._events import Event

NO_BOARD: Final = Board.empty(Shape(()))
NO_SPOTS: Final = (None,) * CARDS
NEITHER: Final = (None, None)


def offer_index(round_number: int, seat: int) -> int:
    """Where a seat's offer for a round begins in `Table.pages`."""
    return OFFER * (len(SEATS) * (round_number - 1) + seat)


@frozen(kw_only=True, weakref_slot=False)
class Table:
    """What is settled before the first move."""

    names: tuple[str, ...]
    pack: Pack
    chance: Chance
    hardship: Hardship
    needs: tuple[Need, ...]  # every one that the game deals, in order
    pages: tuple[Page, ...]  # likewise

    made = Maker()
    changed = Copier()

    def need_offer(self, seat: int) -> tuple[Need, ...]:
        return self.needs[OFFER * seat : OFFER * (seat + 1)]

    def page_offer(self, round_number: int, seat: int) -> tuple[Page, ...]:
        start = offer_index(round_number, seat)
        return self.pages[start : start + OFFER]


@frozen(kw_only=True, weakref_slot=False)
class Round:
    """The partners' choices, by seat, and the hex cards, which are dealt once `left` is known."""

    table: Table
    number: int = 1
    needs: tuple[Need | None, ...] = NEITHER
    pages: tuple[Page | None, ...] = NEITHER
    left: int | None = None
    fronts: tuple[Tile, ...] = ()
    backs: tuple[Back, ...] = ()
    picks: tuple[Language | None, ...] = NEITHER  # for the open Compromise

    changed = Copier()

    @property
    def shown(self) -> tuple[Page, ...]:
        """Both pages, once both are chosen; before that, none."""
        first, second = self.pages
        return (first, second) if first and second else ()


@frozen(repr=False, match_args=False)
class State:
    """A game of KÖ-ØP at one moment. Get one from `new_game` or `position`; show players `view`s.

    Attributes:
        phase: What the game is waiting for.
        to_move: The seats that it is waiting for, ascending; empty only at the end.
        turn: Rises with every move, except a simultaneous answer while the other is awaited.
        result: `None` until the end.
    """

    _round: Round
    _ledger: Ledger
    _step: int
    _hints: tuple[Hint, ...]
    _board: Board
    _spots: tuple[Hex | None, ...]  # where each of the round's cards lies
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    result: Result | None

    _made = Maker()
    _changed = Copier()
    # The same, but quicker, for the commonest moves.
    _placed = Copier("board", "spots", "turn")
    _hinted = Copier("hints", "phase", "to_move", "turn")
    _answered = Copier("round", "to_move")

    @property
    def game(self) -> Literal["koop"]:
        """Which game this is."""
        return "koop"

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.result is not None

    @property
    def names(self) -> tuple[str, ...]:
        """The partners' names, by seat."""
        return self._round.table.names

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._ledger.rules

    @property
    def pack(self) -> Pack:
        """The cards in the box."""
        return self._round.table.pack

    def legal_actions(self, player: int | None = LEFT_OUT) -> tuple[Action, ...]:
        """A seat's moves, in a stable order; by default, those of `to_move[0]`.

        `None` is the spectator, who has none. `Stop` and `Rename` are never listed.
        """
        if player is LEFT_OUT and self.to_move:
            return flow.MOVES[self.phase](self, self.to_move[0])
        if player is None or player is LEFT_OUT:
            return ()
        seat = check_seat(player, self._round.table.names)
        return flow.MOVES[self.phase](self, seat) if seat in self.to_move else ()

    def apply(self, action: Action) -> "State":
        """The state after an action. This one is untouched.

        Raises:
            IllegalAction: Unless it is a listed move, or `Stop` or `Rename` before the end.
        """
        move = flow.TRANSITIONS[self.phase].get(type(action))
        if move is None:
            return flow.out_of_phase(self, action)
        if type(action.player) is not int or action.player not in self.to_move:
            raise flow.out_of_turn(self, action.player)
        return move(self, action)

    def why_not(self, action: Action) -> IllegalAction | None:
        """The error that `apply` would raise, or `None` if it would accept the action."""
        return refusal(self.apply, action)

    def view(self, player: int | None) -> View:
        """All that a seat may know, and no more. `None` is the spectator."""
        if player is not None:
            player = check_seat(player, self._round.table.names)
        return _visibility.view(self, player)

    def events(self, action: Action, player: int | None) -> "tuple[Event, ...]":
        """What a seat sees happen when this action is applied to this state."""
        return self.view(player)._events_until(action, self.apply(action).view(player))

    def opening_events(self, player: int | None) -> "tuple[Event, ...]":
        """What a seat sees of the opening deal; nothing once the Needs are kept."""
        from cardcomic.koop._events import opening

        return opening(self.view(player))

    def __repr__(self) -> str:
        where = f"round {self._round.number}, step {self._step}, {self.phase}, turn {self.turn}"
        return f"<koop.State {where}, to_move={self.to_move}>"

    def __deepcopy__(self, memo: object) -> "State":
        return self


def page_offers(state: State) -> list[tuple[Page, ...]]:
    """Every pair of pages that the game offers, to either seat in any round."""
    table = state._round.table
    return [table.page_offer(number + 1, seat) for number in range(ROUNDS) for seat in SEATS]


def answered(state: State, seat: int, round_: Round) -> State:
    """The same turn, after the first of two simultaneous answers."""
    return state._answered(round=round_, to_move=ONLY[1 - seat])


from cardcomic.koop import _visibility  # noqa: E402
from cardcomic.koop._chapters import flow  # noqa: E402
