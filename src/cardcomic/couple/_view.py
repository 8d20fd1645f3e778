"""What one seat knows. All that is worked out here comes from the view alone, so cannot leak."""

from typing import TYPE_CHECKING, Literal

from attrs import field, frozen

from cardcomic._words import ENGLISH
from cardcomic.core import Caution, IllegalAction, _notebook
from cardcomic.core._copier import Copier, Maker
from cardcomic.core._pack_data import pack_in_reach
from cardcomic.core._seats import own_seat
from cardcomic.couple import _actions, _events, _tokens
from cardcomic.couple._actions import Action
from cardcomic.couple._cards import Card, Pack
from cardcomic.couple._counting import Tally
from cardcomic.couple._events import Event
from cardcomic.couple._result import Comic, Result, scores
from cardcomic.couple._rules import Phase, Rules

if TYPE_CHECKING:
    from cardcomic.couple._state import State


@frozen
class Rebuild:
    """What a seat remembers of the last time that discards became the Compromise deck.

    Attributes:
        times: How often that has happened.
        known: The ids that this seat saw go in.
        unknown: How many others went in.
        drawn: How many cards each seat has drawn since.
    """

    times: int
    known: tuple[str, ...]
    unknown: int
    drawn: tuple[int, ...]


@frozen
class WriteIns:
    """What a seat knows of the write-ins. Who wrote them is not part of it.

    Attributes:
        in_sight: The ids of those among the view's `points`, `shown` and `played`.
        paid_for: How many were shown in earlier rounds.
        spending: The card that this seat is spending on one in this round.
        spent: The cards that it spent before, while they lie among the discards.
        spent_count: How many spent cards lie there, of all seats together.
    """

    in_sight: tuple[str, ...]
    paid_for: int
    spending: str | None
    spent: tuple[str, ...]
    spent_count: int


@frozen
class Seen:
    """The discarded cards that a seat remembers, by id, and the sizes of the hidden piles.

    Attributes:
        questions: The Questions of earlier rounds.
        responses: The Responses of earlier rounds.
        rejected: The Responses that this seat turned down in earlier rounds.
        rejected_counts: How many each seat turned down.
        compromises: The Compromises that were shown, then discarded.
        discarded: The Compromises that this seat discarded face down.
        discarded_counts: How many each seat discarded face down.
        rebuild: `None` until the Compromise deck first runs out.
        earlier: In a rematch, the cards that the whole table saw before it: by game, in the order
            in which they were last seen.
        reshuffled: Likewise, those that it saw in this game and that have been shuffled back
            since, beside those of the last `rebuild`.
        tallies: Who drew and discarded when, since cards that the table saw began to come back.
        handled: For each tally, the cards that this seat then drew, returned or passed.
        write_ins: `None` where nobody may write any.
    """

    questions: tuple[str, ...]
    responses: tuple[str, ...]
    rejected: tuple[str, ...]
    rejected_counts: tuple[int, ...]
    compromises: tuple[str, ...]
    discarded: tuple[str, ...]
    discarded_counts: tuple[int, ...]
    rebuild: Rebuild | None
    earlier: tuple[tuple[str, ...], ...] = ()
    reshuffled: tuple[str, ...] = field(default=(), eq=False)
    tallies: tuple[Tally, ...] = field(default=(), eq=False, repr=False)
    handled: tuple[tuple[str, ...], ...] = field(default=(), eq=False, repr=False)
    write_ins: WriteIns | None = None

    _made = Maker()


@frozen(match_args=False)
class View:
    """All that one seat may know of a game of Horrible Couple: enough to draw the table.

    Attributes:
        player: Whose view it is; `None` is the spectator.
        phase: What the game is waiting for.
        to_move: The seats that it is waiting for.
        turn: Send it back with a move, so that `Match.apply` can refuse a stale one.
        names: The name on every seat that was ever taken.
        present: The seats that have not left.
        away: Those of them that are sitting out.
        cooperative: Whether this is the mode for two.
        rules: The house rules.
        round: The round's number, from 1. Void rounds take a number too.
        rounds: How many rounds have been finished.
        judge: Who judges this round or, between rounds, judged the last.
        answering: The seats that pass a card this round.
        question: The first panel; `None` between rounds.
        offer: The three Responses, if this seat is the judge.
        response: The second panel, once chosen.
        hand: This seat's Compromises, without the one that it submitted.
        played: The card that this seat submitted this round.
        submitted: The seats whose card is in.
        shown: The Compromises on the table, in shuffled order.
        vote: The one that this seat has voted for.
        hand_sizes: How many cards each seat holds, without one that it submitted.
        points: The point cards in front of each seat.
        best_streak: Cooperative mode: the longest streak so far.
        last_round: The last finished comic. A `position` starts without one.
        deck_sizes: How many Questions, Responses and Compromises are left to draw.
        write_ins_left: How many more cards this seat may write in this game.
        seen: What this seat remembers of the discards.
        result: `None` until the end.
    """

    player: int | None
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    names: tuple[str, ...]
    present: tuple[int, ...]
    cooperative: bool
    rules: Rules
    round: int
    rounds: int
    judge: int
    answering: tuple[int, ...]
    question: Card | None
    offer: tuple[Card, ...]
    response: Card | None
    hand: tuple[Card, ...]
    played: Card | None
    submitted: tuple[int, ...]
    shown: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    points: tuple[tuple[Card, ...], ...]
    best_streak: int
    last_round: Comic | None
    deck_sizes: tuple[int, int, int]
    seen: Seen
    result: Result | None
    _pack_digest: str = field(repr=False)
    _pack: Pack | None = field(eq=False, repr=False)
    away: tuple[int, ...] = ()
    vote: Card | None = None
    write_ins_left: int = 0

    _made = Maker()
    _changed = Copier()

    @property
    def game(self) -> Literal["couple"]:
        """Which game this is."""
        return "couple"

    @property
    def seat(self) -> int:
        """`player` as a plain `int`. It raises `CardcomicError` for the spectator."""
        return own_seat(self.player)

    @property
    def pack(self) -> Pack:
        """The cards in the box. It raises `SetupError` if the view was loaded without them."""
        return pack_in_reach(self._pack)

    @property
    def choices(self) -> tuple[Card, ...]:
        """The judge's three Responses while they choose one, or the shown Compromises."""
        return self.offer if self.phase is Phase.RESPONSE else self.shown

    @property
    def scores(self) -> tuple[int, ...]:
        """Points by seat. Partners share theirs."""
        return scores(self.points, self.cooperative)

    @property
    def streak(self) -> int:
        """Cooperative mode: the right guesses in a row. Otherwise 0."""
        return self.scores[0] if self.cooperative else 0

    @property
    def voting(self) -> bool:
        """Whether the table votes for each round's winner. Partners never do."""
        return self.rules.judging == "vote" and not self.cooperative

    @property
    def voted(self) -> tuple[int, ...]:
        """The seats whose vote is in, while others are awaited."""
        if not self.voting or self.phase is not Phase.PICK:
            return ()
        return tuple(sorted({self.judge, *self.answering}.difference(self.to_move)))

    @property
    def may_write(self) -> bool:
        """Whether this seat may send a `WriteIn` now, in place of one of its `legal_actions`."""
        return (
            self.phase is Phase.SUBMIT and self.player in self.to_move and self.write_ins_left > 0
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """This seat's moves: the same as `state.legal_actions(view.player)`."""
        if self.player is None or self.player not in self.to_move:
            return ()
        if choices := tuple([card.id for card in self.choices if card != self.played]):
            listed = _actions.picks if self.shown else _actions.responses
            return listed(self.player, choices)
        listed = _actions.submissions if self.phase is Phase.SUBMIT else _actions.redraws
        return listed(self.player, tuple([card.id for card in self.hand]))

    def default_action(self) -> Action | None:
        """The move to play for this seat when its time is up, or `None` if it has no move.

        It is the first card on offer or, between rounds, keeping the whole hand.
        """
        moves = self.legal_actions()
        return moves[0] if moves else None

    def why_not(self, action: Action) -> IllegalAction | None:
        """As `State.why_not`, for this seat's actions. Another seat's is `wrong_player`."""
        from cardcomic.couple._advice import why_not

        return why_not(self, action)

    def cautions(self, action: Action) -> tuple[Caution, ...]:
        """What an action is certain to cost; nothing for one that `why_not` refuses."""
        from cardcomic.couple._advice import cautions

        return cautions(self, action)

    def label(self, action: Action) -> str:
        """The words for an action's button, on one line. In HTML, escape them as text."""
        return _tokens.label(self, action, ENGLISH)

    def parse(self, token: str) -> Action:
        """This seat's action for an `action.token`. Whether it is legal is for `apply` to say.

        A card may be named by its place from 1, as in `pick @2`. The `@` may be left out unless
        ids in sight are numbers.

        Raises:
            IllegalAction: `bad_token` for what is no token; `wrong_player` for a spectator's move.
        """
        return _tokens.parse(self, token)

    def sample(self, seed: int | str | None = None) -> "State":
        """A full state that this seat cannot tell from the real one, every unknown drawn afresh."""
        from cardcomic.couple._sampling import sample

        return sample(self, seed)

    def _events_until(self, action: Action, after: "View") -> tuple[Event, ...]:
        return _events.between(self, action, after)

    def __deepcopy__(self, memo: object) -> "View":
        return self

    def _repr_svg_(self) -> str:
        return _notebook.draw(self)
