"""The whole game at one moment, secrets included.

It is nested by how often things change, so that a move builds little and passes the rest along:
the `Setup` changes when people come and go, the `Round` and its `Past` once a round, and the
`State` with every move.

Cards are held as ids, and always as the pack's own string objects. A caller's equal string would
stand out in a pickled view, and so name the player who sent it.
"""

from typing import TYPE_CHECKING, Literal, SupportsIndex

from attrs import frozen

from cardcomic.core import IllegalAction
from cardcomic.core._chance import Chance, Deck
from cardcomic.core._copier import Copier, Maker
from cardcomic.core._errors import refusal
from cardcomic.core._seats import LEFT_OUT, check_seat
from cardcomic.couple._actions import Action
from cardcomic.couple._cards.cards import Pack
from cardcomic.couple._listing import MOVES
from cardcomic.couple._piles import Ids, Pile, shared
from cardcomic.couple._result import Comic, Result
from cardcomic.couple._rules import Phase, Rules
from cardcomic.couple._view import View

if TYPE_CHECKING:
    from cardcomic.couple._events import Event


@frozen
class Setup:
    """Who plays, with which cards and under which rules."""

    names: tuple[str, ...]
    present: tuple[int, ...]
    away: tuple[int, ...]
    cooperative: bool
    pack: Pack
    rules: Rules
    chance: Chance
    earlier: tuple[Ids, ...]  # as `Seen.earlier`

    made = Maker()
    changed = Copier()

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that the next round is dealt to."""
        return tuple(sorted({*self.present} - {*self.away})) if self.away else self.present


@frozen
class FullRebuild:
    """The discards that last became the Compromise deck. A view's `Rebuild` is one seat's part."""

    times: int
    face_up: tuple[str, ...]
    face_down: tuple[tuple[str, ...], ...]
    drawn: tuple[int, ...]  # by seat, since then

    changed = Copier()


@frozen
class Past:
    """What earlier rounds left behind. A tuple of piles has one for each seat."""

    rounds: int
    best_streak: int
    comic: Comic | None
    points: tuple[Pile, ...]
    questions: Pile
    responses: Pile
    rejected: tuple[Pile, ...]  # Responses that only their judge saw
    face_up: Pile  # discarded Compromises that all saw
    face_down: tuple[Pile, ...]  # and those that only their holder saw
    rebuild: FullRebuild | None

    made = Maker()
    changed = Copier()

    def handed_on(self, round: int) -> "Past":
        """An equal past for the next round. Now and then, its long piles become shared ones."""
        if round % 16 != 15:
            return self
        return self.changed(
            points=tuple(map(shared, self.points)),
            questions=shared(self.questions),
            responses=shared(self.responses),
            rejected=tuple(map(shared, self.rejected)),
            face_up=shared(self.face_up),
            face_down=tuple(map(shared, self.face_down)),
        )


@frozen
class Round:
    """A round as it was dealt. Between rounds, it has no Question and no offer."""

    setup: Setup
    past: Past
    number: int
    judge: int
    answering: tuple[int, ...]
    question: str | None
    offer: Ids
    hands: tuple[Ids, ...]  # a submitted card stays here until the round closes
    questions: Deck[str]
    responses: Deck[str]
    compromises: Deck[str]

    made = Maker()
    changed = Copier()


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
    _shown: Ids
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    result: Result | None

    _made = Maker()
    _changed = Copier()
    # The same, but quicker, for the commonest moves.
    _responded = Copier("response", "phase", "to_move", "turn")
    _answered = Copier("played", "to_move")

    @property
    def game(self) -> Literal["couple"]:
        """Which game this is."""
        return "couple"

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.result is not None

    @property
    def names(self) -> tuple[str, ...]:
        """The name on every seat that was ever taken."""
        return self._round.setup.names

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._round.setup.rules

    @property
    def pack(self) -> Pack:
        """The cards in the box."""
        return self._round.setup.pack

    def legal_actions(self, player: SupportsIndex | None = LEFT_OUT) -> tuple[Action, ...]:
        """A seat's moves, in a stable order; by default, those of `to_move[0]`.

        `None` is the spectator, who has none. Table actions are never listed.
        """
        if player is LEFT_OUT and self.to_move:
            seat = self.to_move[0]
        else:
            if player is None or player is LEFT_OUT:
                return ()
            seat = check_seat(player, self._round.setup.names)
            if seat not in self.to_move:
                return ()
        round_ = self._round
        return MOVES[self.phase](seat, round_.hands[seat], self._shown or round_.offer)

    def apply(self, action: Action) -> "State":
        """The state after an action. This one is untouched.

        Raises:
            IllegalAction: Unless it is a listed move, or a table action that is allowed now.
        """
        kind, play = flow.TRANSITIONS[self.phase]
        if type(action) is kind and type(seat := action.player) is int and seat in self.to_move:
            return play(self, action)
        return flow.out_of_turn(self, action)

    def why_not(self, action: Action) -> IllegalAction | None:
        """The error that `apply` would raise, or `None` if it would accept the action."""
        return refusal(self.apply, action)

    def view(self, player: SupportsIndex | None) -> View:
        """All that a seat may know, and no more. `None` is the spectator."""
        if player is not None:
            return _visibility.view(self, check_seat(player, self._round.setup.names))
        return _visibility.view(self, None)

    def events(self, action: Action, player: SupportsIndex | None) -> "tuple[Event, ...]":
        """What a seat sees happen when this action is applied to this state."""
        return self.view(player)._events_until(action, self.apply(action).view(player))

    def opening_events(self, player: SupportsIndex | None) -> "tuple[Event, ...]":
        """What a seat sees of the opening deal; nothing after the first turn, or in mid-round."""
        from cardcomic.couple._events import opening

        return opening(self.view(player))

    def __repr__(self) -> str:
        where = f"round {self._round.number}, {self.phase}, turn {self.turn}"
        return f"<couple.State {where}, to_move={self.to_move}>"

    def __deepcopy__(self, memo: object) -> "State":
        return self


# These need the classes above.
from cardcomic.couple import _visibility  # noqa: E402
from cardcomic.couple._chapters import flow  # noqa: E402
