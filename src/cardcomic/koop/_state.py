"""The whole game at one moment, secrets included.

It is nested by how often things change, so that a move builds little and passes the rest along:
the `Table` never changes, the `Round` and the `Ledger` a few times a round, and the `State` with
every move. A round's twelve hex cards are numbered in the order of their steps and slots.
"""

from typing import Final

from attrs import frozen

from cardcomic.core import IllegalAction
from cardcomic.core._chance import Chance
from cardcomic.core._errors import refusal
from cardcomic.core._seats import LEFT_OUT, check_seat
from cardcomic.hexgrid import Board, Hex, Shape, Tile
from cardcomic.koop._actions import Action
from cardcomic.koop._cards.cards import Hardship, Need, Page, Terms
from cardcomic.koop._cards.languages import Back, Language, Tally
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._events import Event
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Result, Verdict
from cardcomic.koop._rules import OFFER, ROUNDS, SEATS, SLOTS, STEPS, Phase, Rules
from cardcomic.koop._view import View

NO_BOARD: Final = Board.empty(Shape(()))
NO_SPOTS: Final = (None,) * (STEPS * SLOTS)
NEITHER: Final = (None, None)


@frozen
class Table:
    names: tuple[str, ...]
    pack: Pack
    rules: Rules
    chance: Chance
    hardship: Hardship
    terms: Terms  # follows from the Hardship and the pack
    needs: tuple[Need, ...]  # every one that the game deals, in order
    pages: tuple[Page, ...]  # likewise

    def need_offer(self, seat: int) -> tuple[Need, ...]:
        return self.needs[OFFER * seat : OFFER * (seat + 1)]

    def page_offer(self, round_number: int, seat: int) -> tuple[Page, ...]:
        start = OFFER * (len(SEATS) * (round_number - 1) + seat)
        return self.pages[start : start + OFFER]


@frozen
class Round:
    """What is settled before Assembly. The hex cards are dealt once `left` is known."""

    table: Table
    number: int
    pages: tuple[Page | None, ...]  # by seat
    left: int | None
    fronts: tuple[Tile, ...]
    backs: tuple[Back, ...]


@frozen
class Ledger:
    """Everything that scores, and what outlasts a round."""

    needs: tuple[Need | None, ...]  # by seat
    dials: Tally
    keys: int
    bags: int
    baggage: tuple[tuple[Language, ...], ...]  # by seat, the dial that each Bag raised
    bags_taken: tuple[int, ...]  # by seat, this round
    owed: int  # Compromises still to resolve
    picks: tuple[Language | None, ...]  # by seat, for the first of those
    compromises: tuple[tuple[Language, ...], ...]  # the picks of each one resolved
    verdicts: tuple[Verdict, ...]


@frozen(repr=False, match_args=False)
class State:
    """A game of KÖ-ØP at one moment. Get one from `new_game`; show players `view`s.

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
        return self._round.table.rules

    @property
    def pack(self) -> Pack:
        """The cards in the box."""
        return self._round.table.pack

    def legal_actions(self, player: int | None = LEFT_OUT) -> tuple[Action, ...]:
        """A seat's moves, in a stable order; by default, those of `to_move[0]`.

        `None` is the spectator, who has none. `Stop` is never listed.
        """
        if player is LEFT_OUT and self.to_move:
            return flow.MOVES[self.phase](self, self.to_move[0])
        if type(player) is int and player in self.to_move:
            return flow.MOVES[self.phase](self, player)
        if player is not None and player is not LEFT_OUT:
            check_seat(player, self.names)
        return ()

    def apply(self, action: Action) -> "State":
        """The state after an action. This one is untouched.

        Raises:
            IllegalAction: Unless it is a listed move, or `Stop` before the end.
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
            check_seat(player, self._round.table.names)
        return _visibility.view(self, player)

    def events(self, action: Action, player: int | None) -> tuple[Event, ...]:
        """What a seat sees happen when this action is applied to this state."""
        return _event_rules.between(self.view(player), action, self.apply(action).view(player))

    def opening_events(self, player: int | None) -> tuple[Event, ...]:
        """What a seat sees of the opening deal; nothing after the first turn."""
        return _event_rules.opening(self.view(player))

    def __repr__(self) -> str:
        where = f"round {self._round.number}, step {self._step}, {self.phase}, turn {self.turn}"
        return f"<koop.State {where}, to_move={self.to_move}>"

    def __deepcopy__(self, memo: object) -> "State":
        return self


def page_offers(state: State) -> list[tuple[Page, ...]]:
    """Every pair of pages that the game offers, to either seat in any round."""
    table = state._round.table
    return [table.page_offer(number + 1, seat) for number in range(ROUNDS) for seat in SEATS]


def in_phase(state: State, ledger: Ledger, phase: Phase, to_move: tuple[int, ...]) -> State:
    """The next turn, with the build as it is."""
    return State(
        state._round,
        ledger,
        state._step,
        state._hints,
        state._board,
        state._spots,
        phase,
        to_move,
        state.turn + 1,
        None,
    )


def answered(state: State, round_: Round, ledger: Ledger, seat: int) -> State:
    """The same turn, after the first of two simultaneous answers."""
    return State(
        round_,
        ledger,
        state._step,
        state._hints,
        state._board,
        state._spots,
        state.phase,
        (1 - seat,),
        state.turn,
        None,
    )


from cardcomic.koop import _event_rules, _visibility  # noqa: E402
from cardcomic.koop._chapters import flow  # noqa: E402
