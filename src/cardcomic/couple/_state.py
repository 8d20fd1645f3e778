"""The whole game at one moment, secrets included.

It is nested by how often things change, so that a move builds little and passes the rest along:
the `Table` changes when people come and go, the `Round` and its `Past` once a round, and the
`State` with every move. Cards are held as ids.
"""

from attrs import frozen

from cardcomic.core import IllegalAction
from cardcomic.core._chance import Chance, Deck
from cardcomic.core._errors import refusal
from cardcomic.core._seats import LEFT_OUT, check_seat
from cardcomic.couple._actions import Action
from cardcomic.couple._cards.cards import Pack
from cardcomic.couple._events import Event
from cardcomic.couple._result import Comic, Result
from cardcomic.couple._rules import Phase, Rules
from cardcomic.couple._view import View

Pile = tuple[str, ...]
Piles = tuple[Pile, ...]


@frozen
class Table:
    names: tuple[str, ...]
    present: tuple[int, ...]
    cooperative: bool
    pack: Pack
    rules: Rules
    chance: Chance


@frozen
class Rebuilt:
    """The discards that last became the Compromise deck, which attentive players remember."""

    times: int
    face_up: Pile
    face_down: Piles
    drawn: tuple[int, ...]  # by seat, since then


@frozen
class Past:
    """What earlier rounds left behind. `Piles` are by seat."""

    rounds: int
    best_streak: int
    comic: Comic | None
    points: Piles
    questions: Pile
    responses: Pile
    rejected: Piles  # Responses that only their judge saw
    face_up: Pile  # discarded Compromises that all saw
    face_down: Piles  # and those that only their holder saw
    rebuilt: Rebuilt | None


@frozen
class Round:
    """A round as it was dealt. Between rounds, it has no Question and no offer."""

    table: Table
    past: Past
    number: int
    judge: int
    answering: tuple[int, ...]
    question: str | None
    offer: Pile
    hands: Piles  # a submitted card stays here until the round closes
    questions: Deck[str]
    responses: Deck[str]
    compromises: Deck[str]


@frozen(repr=False, match_args=False)
class State:
    """A game of Horrible Couple at one moment. Get one from `new_game`; show players `view`s.

    Attributes:
        phase: What the game is waiting for.
        to_move: The seats that it is waiting for, ascending; empty only at the end.
        turn: Rises with every move, except a simultaneous answer while others are awaited.
        result: `None` until the end.
    """

    _round: Round
    _response: str | None
    _played: tuple[str | None, ...]
    _shown: Pile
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
        """The name on every seat that was ever taken."""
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

        `None` is the spectator, who has none. Table actions are never listed.
        """
        if player is LEFT_OUT and self.to_move:
            seat = self.to_move[0]
        elif type(player) is int and player in self.to_move:
            seat = player
        else:
            if player is not None and player is not LEFT_OUT:
                check_seat(player, self.names)
            return ()
        round_ = self._round
        return flow.MOVES[self.phase](seat, round_.hands[seat], self._shown or round_.offer)

    def apply(self, action: Action) -> "State":
        """The state after an action. This one is untouched.

        Raises:
            IllegalAction: Unless it is a listed move, or a table action that is allowed now.
        """
        move = flow.TRANSITIONS.get(type(action))
        if move is None or move[0] is not self.phase:
            return flow.out_of_phase(self, action)
        seat = action.player  # type: ignore[union-attr]
        if type(seat) is not int or seat not in self.to_move:
            raise flow.out_of_turn(self, seat)
        return move[1](self, action)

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
        where = f"round {self._round.number}, {self.phase}, turn {self.turn}"
        return f"<couple.State {where}, to_move={self.to_move}>"

    def __deepcopy__(self, memo: object) -> "State":
        return self


from cardcomic.couple import _event_rules, _visibility  # noqa: E402
from cardcomic.couple._chapters import flow  # noqa: E402
