"""The whole game at one moment, secrets included. Its fields are the keys of a save."""

from typing import TYPE_CHECKING, Literal

from attrs import frozen

from cardcomic.core import IllegalAction
from cardcomic.core._chance import Chance
from cardcomic.core._copier import Copier, Maker
from cardcomic.core._errors import refusal
from cardcomic.core._seats import LEFT_OUT, check_seat
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._actions import Action
from cardcomic.koop._cards.cards import Hardship, Need, Page, RoundCard
from cardcomic.koop._cards.languages import Language, Tally
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters import flow
from cardcomic.koop._chapters.pages import shape_of
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Result, Verdict
from cardcomic.koop._rules import Phase, Rules
from cardcomic.koop._view import View
from cardcomic.koop._visibility import view_of

if TYPE_CHECKING:
    from cardcomic.koop._events import Event


@frozen(kw_only=True, repr=False, match_args=False)
class State:
    """A game of KÖ-ØP at one moment. Get one from `new_game` or `position`; show players `view`s.

    Attributes:
        names: The partners' names, by seat.
        rules: The house rules.
        hardship: This game's Hardship.
        phase: What the game is waiting for.
        to_move: The seats that it is waiting for, ascending; empty only at the end.
        turn: Rises with every move, except a simultaneous answer while the other is awaited.
        round: From 1 to 3.
        step: From 1 to 4. It is 1 before Assembly, and stays at 4 after it.
        need_offers: Secret: by seat, the two Needs that it was dealt.
        needs: Secret: by seat, the Need that it kept.
        page_offers: Secret: by round and seat, the two Manual Pages that it draws.
        pages: By seat, the page that it kept this round. Secret until both have one.
        left: The seat whose page is on the left, once said.
        dealt: Secret: the round's twelve hex cards, by step and slot, once `left` is known.
        build: The pieces on the table, already turned, in the order of placing.
        hints: This round's hints.
        dials: The five dials. The Heart to Heart takes met Needs off them.
        keys: How many Keys are left.
        bags: How many Bags are left.
        baggage: By seat, the dial that each of its Bags raised.
        bags_taken: By seat, how many Bags it took this round.
        compromises_owed: How many Compromises are still to be resolved this round.
        picks: Secret: by seat, the dial that it picked for the open Compromise.
        compromises: The picks, by seat, of every Compromise resolved in this game.
        verdicts: Every inspected round.
        result: `None` until the end.
        chance: Secret: what decides every shuffle.
        pack: The cards in the box.
        head_start: In a game that began at a `position`, the Meatballs that no verdict or
            Baggage accounts for. `None` in a game played from the deal.
    """

    names: tuple[str, ...]
    rules: Rules
    hardship: Hardship
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    round: int
    step: int
    need_offers: tuple[tuple[Need, ...], ...]
    needs: tuple[Need | None, ...]
    page_offers: tuple[tuple[tuple[Page, ...], ...], ...]
    pages: tuple[Page | None, ...]
    left: int | None
    dealt: tuple[RoundCard, ...]
    build: Board
    hints: tuple[Hint, ...]
    dials: Tally
    keys: int
    bags: int
    baggage: tuple[tuple[Language, ...], ...]
    bags_taken: tuple[int, ...]
    compromises_owed: int
    picks: tuple[Language | None, ...]
    compromises: tuple[tuple[Language, ...], ...]
    verdicts: tuple[Verdict, ...]
    result: Result | None
    chance: Chance
    pack: Pack
    head_start: int | None = None

    _made = Maker()
    _changed = Copier("turn", "phase", "to_move", "step", "dealt", "build", "hints", "keys")

    def __attrs_post_init__(self) -> None:
        # A build that was loaded, or given by hand, does not know yet what the pages ask for.
        object.__setattr__(self, "build", Board.of(shape_of(self.pages, self.left), self.build))

    @property
    def game(self) -> Literal["koop"]:
        """Which game this is."""
        return "koop"

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.result is not None

    @property
    def compromise_cost(self) -> int:
        """What a Compromise takes from each picked dial."""
        return self.hardship._compromise_cost

    @property
    def baggage_worth(self) -> int:
        """The Meatballs for each Personal Baggage."""
        return self.hardship._baggage_worth(self.pack.baggage)

    def legal_actions(self, player: int | None = LEFT_OUT) -> tuple[Action, ...]:
        """A seat's moves, in a stable order; by default, those of `to_move[0]`.

        `None` is the spectator, who has none. `Stop` and `Rename` are never listed.
        """
        if player is LEFT_OUT and self.to_move:
            return flow.MOVES[self.phase](self, self.to_move[0])
        if player is None or player is LEFT_OUT:
            return ()
        seat = check_seat(player, self.names)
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
        return view_of(self, None if player is None else check_seat(player, self.names))

    def events(self, action: Action, player: int | None) -> "tuple[Event, ...]":
        """What a seat sees happen when this action is applied to this state."""
        return self.view(player)._events_until(action, self.apply(action).view(player))

    def opening_events(self, player: int | None) -> "tuple[Event, ...]":
        """What a seat sees of the opening deal; nothing once the Needs are kept."""
        from cardcomic.koop._events import opening

        return opening(self.view(player))

    def __repr__(self) -> str:
        where = f"round {self.round}, step {self.step}, {self.phase}, turn {self.turn}"
        return f"<koop.State {where}, to_move={self.to_move}>"

    def __deepcopy__(self, memo: object) -> "State":
        return self
