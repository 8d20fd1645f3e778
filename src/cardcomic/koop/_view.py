"""What one seat knows. All that is worked out here comes from the view alone, so cannot leak."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from attrs import field, frozen

from cardcomic._words import ENGLISH
from cardcomic.core import Caution, IllegalAction, _notebook
from cardcomic.core._copier import Maker
from cardcomic.core._pack_data import pack_in_reach
from cardcomic.core._seats import own_seat
from cardcomic.hexgrid import Build, Fault, FaultKind, Hex, Shape, Tile
from cardcomic.hexgrid._internal import connections_made, hopeless
from cardcomic.koop import _events, _rules, _wording
from cardcomic.koop._actions import Action
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.effects import HintKind
from cardcomic.koop._cards.languages import NOTHING, Back, Language, Tally, cannot_pay
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.heart_to_heart import earned
from cardcomic.koop._chapters.pages import gains_and_losses, overdrawn
from cardcomic.koop._knowledge import DealtCard, Hint, dealt_cards
from cardcomic.koop._result import Ending, Result, Verdict, furniture_name, inspected, told_cards
from cardcomic.koop._rules import BUILD, HAND, HINT, SLOTS, Phase, Rules

if TYPE_CHECKING:
    from cardcomic.koop._advice import Adviser
    from cardcomic.koop._state import State


@frozen(match_args=False)
class View:
    """All that one seat may know of a game of KÖ-ØP: enough to draw the table.

    Attributes:
        player: Whose view it is; `None` is the spectator, who knows what both partners know.
        phase: What the game is waiting for.
        to_move: The seats that it is waiting for.
        turn: Send it back with a move, so that `Match.apply` can refuse a stale one.
        names: The partners' names, by seat.
        rules: The house rules.
        hardship: This game's Hardship.
        banned_hint: The kind of hint that it forbids, if any.
        compromise_cost: What a Compromise takes from each picked dial.
        baggage_worth: The Meatballs for each Personal Baggage.
        round: From 1 to 3.
        step: From 1 to 4. It is 1 before Assembly, and stays at 4 after it.
        choices: The two Needs or pages on offer, until this seat keeps one.
        need: This seat's Need, once kept.
        rejected_need: The one that it turned down.
        kept_page: The page that this seat kept this round.
        rejected_pages: Every page that it turned down.
        pages: This round's pages by seat, once both are shown; before that, empty.
        left: The seat whose page is on the left, once said.
        shape: The cells to fill; empty until `left` is known.
        build: The pieces on the table, already turned, in the order of placing.
        hints: This round's hints. Those of earlier rounds are in `verdicts`.
        dials: The five dials. The Heart to Heart takes met Needs off them.
        keys: How many Keys are left.
        bags: How many Bags are left.
        baggage: By seat, the dial that each of its Bags raised.
        bags_taken: By seat, how many Bags it took this round.
        compromises_owed: How many Compromises are still to be resolved this round.
        pick: This seat's secret pick for the current one.
        compromises: The picks, by seat, of every Compromise resolved in this game.
        verdicts: Every inspected round.
        result: `None` until the end.
        head_start: In a game that began at a `position`, the Meatballs that no verdict or
            Baggage accounts for. `None` in a game played from the deal.
    """

    player: int | None
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    names: tuple[str, ...]
    rules: Rules
    hardship: Hardship
    banned_hint: HintKind | None
    compromise_cost: int
    baggage_worth: int
    round: int
    step: int
    choices: tuple[Need, ...] | tuple[Page, ...]
    need: Need | None
    rejected_need: Need | None
    kept_page: Page | None
    rejected_pages: tuple[Page, ...]
    pages: tuple[Page, ...]
    left: int | None
    shape: Shape
    build: Build
    hints: tuple[Hint, ...]
    dials: Tally
    keys: int
    bags: int
    baggage: tuple[tuple[Language, ...], ...]
    bags_taken: tuple[int, ...]
    compromises_owed: int
    pick: Language | None
    compromises: tuple[tuple[Language, ...], ...]
    verdicts: tuple[Verdict, ...]
    result: Result | None
    # `dealt`, column by column: most users of a view never ask for it.
    _fronts: tuple[Tile, ...] = field(repr=False)
    _backs: tuple[Back | None, ...] = field(repr=False)
    _spots: tuple[Hex | None, ...] = field(repr=False)
    _moves: tuple[Action, ...] = field(repr=False, hash=False)  # They follow from the rest.
    _pack_digest: str = field(repr=False)
    _pack: Pack | None = field(eq=False, repr=False)
    head_start: int | None = None

    _made = Maker()

    @property
    def game(self) -> Literal["koop"]:
        """Which game this is."""
        return "koop"

    @property
    def seat(self) -> int:
        """`player` as a plain `int`. It raises `CardcomicError` for the spectator."""
        return own_seat(self.player)

    @property
    def pack(self) -> Pack:
        """The cards in the box. It raises `SetupError` if the view was loaded without them."""
        return pack_in_reach(self._pack)

    @property
    def needed(self) -> Tally:
        """What this seat's Need asks for after the Hardship; all 0 while it has none."""
        return self.hardship.needed(self.need) if self.need else NOTHING

    @property
    def name(self) -> str | None:
        """The furniture's name, once `left` is known."""
        return None if self.left is None else furniture_name(self.pages, self.left)

    @property
    def builder(self) -> int | None:
        """The partner who holds the hand; `None` outside Assembly."""
        if self.left is None or self.phase not in (HINT, BUILD):
            return None
        return _rules.builder(self.left, self.step)

    @property
    def hinter(self) -> int | None:
        """The partner who sees the hand's backs; `None` outside Assembly."""
        return None if self.builder is None else 1 - self.builder

    @property
    def hand(self) -> tuple[DealtCard | None, ...]:
        """The builder's three slots. Each is `None` once played, and all are outside Assembly."""
        return self._hand

    @cached_property
    def _hand(self) -> tuple[DealtCard | None, ...]:
        if self.builder is None:
            return (None,) * SLOTS
        return tuple([None if card.cell else card for card in self._cards(self.step, self._told)])

    @property
    def _hand_tiles(self) -> tuple[Tile | None, ...]:
        """During Assembly, the fronts alone of `hand`, which is quicker."""
        slots = zip(self._fronts[-SLOTS:], self._spots[-SLOTS:], strict=True)
        return tuple([None if cell else front for front, cell in slots])

    @property
    def dealt(self) -> tuple[DealtCard, ...]:
        """Every card of this round's steps so far: in the hand, placed, or discarded."""
        steps, told = range(1, len(self._fronts) // SLOTS + 1), self._told
        return tuple([card for step in steps for card in self._cards(step, told)])

    @property
    def _told(self) -> list[int]:
        return told_cards(self.hints, self._spots, self.verdicts, self.round)

    def _cards(self, step: int, told: list[int]) -> tuple[DealtCard, ...]:
        cards = slice(SLOTS * (step - 1), SLOTS * step)
        counted = count = None
        for hint in self.hints:
            if hint.step == step:
                counted, count = hint.language, hint.count
        columns = self._fronts[cards], self._backs[cards], self._spots[cards]
        is_told = tuple([card in told for card in HAND[step]])
        return dealt_cards(step, *columns, is_told, counted, count)

    @property
    def faults(self) -> tuple[Fault, ...]:
        """What an inspection would find if it came now, empty cells included."""
        return inspected(self.shape, self.build, self.rules)

    @property
    def hopeless(self) -> tuple[Hex, ...]:
        """During Assembly, the placed cards that can no longer meet their X number."""
        if self.builder is None:
            return ()
        exact, spare_keys = self.rules.connections == "exact", self.keys * self.rules.keys_outside
        return hopeless(self.shape, self.build, exact=exact, spare_keys=spare_keys)

    @property
    def lasting_faults(self) -> tuple[Fault, ...]:
        """The faults that no further piece can mend. With any, the furniture is sure to fall."""
        found = []
        # Guided placement refuses what would cause these.
        if self.rules.placement == "free":
            final = FaultKind.OUTSIDE, FaultKind.CLASH
            found = [fault for fault in self.faults if fault.kind in final]
        for cell in self.hopeless:
            needs, has = self.build[cell].connections, connections_made(self.build, cell)
            found.append(Fault(FaultKind.CONNECTIONS, cell, needs=needs, has=has))
        return tuple(found)

    @property
    def cannot_pay(self) -> tuple[Language, ...]:
        """The dials that a Compromise would take below 0, which ends the game."""
        return cannot_pay(self.dials, self.compromise_cost)

    @property
    def last_round(self) -> Verdict | None:
        """The latest inspection, with its faults."""
        return self.verdicts[-1] if self.verdicts else None

    @property
    def meatballs(self) -> int:
        """What pages and Baggage have earned so far; once the game is over, the final score."""
        return self.result.meatballs if self.result else sum(earned(self))

    @property
    def overdrawn(self) -> tuple[Language, ...]:
        """After an argument, the dials that would have gone below 0; otherwise empty."""
        if self.result is None or self.result.ending is not Ending.ARGUMENT:
            return ()
        if self.left is None:
            _, losses = gains_and_losses(self.pages)
            return overdrawn(self.dials, losses)
        picks = self.compromises[-1] if self.compromises else ()
        return tuple(dial for dial in self.cannot_pay if dial in picks)

    def legal_actions(self) -> tuple[Action, ...]:
        """This seat's moves: the same as `state.legal_actions(view.player)`."""
        return self._moves

    def why_not(self, action: Action) -> IllegalAction | None:
        """As `state.why_not`, for this seat's own actions. Another's is `wrong_player`."""
        return self._adviser.why_not(action)

    def cautions(self, action: Action) -> tuple[Caution, ...]:
        """What one of this seat's actions would cost, the gravest first. A refused one has none.

        It is cheap enough to ask for every listed move.
        """
        return self._adviser.cautions(action)

    @cached_property
    def _adviser(self) -> "Adviser":
        from cardcomic.koop._advice import Adviser

        return Adviser(self)

    def default_action(self) -> Action | None:
        """The least harmful legal move, for a time-out; `None` if this seat has no move.

        It lays a card that does not doom the furniture, or else ends the step. It lays no Key,
        and takes a Bag only when a Compromise cannot be paid without one.
        """
        return self._adviser.default_action()

    def label(self, action: Action) -> str:
        """The words for an action's button. They are safe for a terminal; escape them for HTML."""
        return _wording.label(self, action, ENGLISH)

    def parse(self, token: str) -> Action:
        """This seat's action for an `action.token`. Whether it is legal is for `apply` to say.

        It also reads a token as people type it, such as ``Place 0 (1, 0) 3.`` in backticks.

        Raises:
            IllegalAction: `bad_token` for what is no token; `wrong_player` for a spectator's move.
        """
        return _wording.parse(self, token)

    def sample(self, seed: int | str | None = None) -> "State":
        """A full state that this seat cannot tell from the real one. All are equally likely."""
        from cardcomic.koop._sampling import sample

        return sample(self, seed)

    def _events_until(self, action: Action, after: "View") -> tuple[_events.Event, ...]:
        return _events.between(self, action, after)

    def __deepcopy__(self, memo: object) -> "View":
        return self

    def _repr_svg_(self) -> str:
        return _notebook.draw(self)
