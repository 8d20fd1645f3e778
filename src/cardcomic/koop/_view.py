"""What one seat knows. All that is worked out here comes from the view alone, so cannot leak."""

from typing import TYPE_CHECKING

from attrs import field, frozen

from cardcomic._words import ENGLISH
from cardcomic.core._pack_data import pack_in_reach
from cardcomic.core._seats import own_seat
from cardcomic.hexgrid import Build, Fault, FaultKind, Hex, Shape, Tile, hopeless
from cardcomic.koop import _rules
from cardcomic.koop._actions import Action
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.effects import HintKind
from cardcomic.koop._cards.languages import NOTHING, Back, Language, Tally, cannot_pay
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._furniture import furniture_name, inspected
from cardcomic.koop._knowledge import DealtCard, Hint, dealt_cards, told_cards
from cardcomic.koop._result import Result, Verdict
from cardcomic.koop._rules import SLOTS, Phase, Rules

if TYPE_CHECKING:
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
    _moves: tuple[Action, ...] = field(repr=False)
    _pack_digest: str = field(repr=False)
    _pack: Pack | None = field(eq=False, repr=False)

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
        if self.left is None or self.phase not in (Phase.HINT, Phase.BUILD):
            return None
        return _rules.builder(self.left, self.step)

    @property
    def hinter(self) -> int | None:
        """The partner who sees the hand's backs; `None` outside Assembly."""
        return None if self.builder is None else 1 - self.builder

    @property
    def hand(self) -> tuple[DealtCard | None, ...]:
        """The builder's three slots. Each is `None` once played, and all are outside Assembly."""
        if self.builder is None:
            return (None,) * SLOTS
        return tuple([None if card.cell else card for card in self._cards([self.step])])

    @property
    def dealt(self) -> tuple[DealtCard, ...]:
        """Every card of this round's steps so far: in the hand, placed, or discarded."""
        return tuple(self._cards(list(range(1, len(self._fronts) // SLOTS + 1))))

    @property
    def _told(self) -> list[int]:
        turned = len(self.verdicts) == self.round and self.verdicts[-1].stands
        return told_cards(self.hints, self._spots, turned)

    def _cards(self, steps: list[int]) -> list[DealtCard]:
        known = self._fronts, self._backs, self._spots, self.hints, self._told
        return [card for step in steps for card in dealt_cards(step, *known)]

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
        misplaced = []
        # Guided placement refuses what would cause these.
        if self.rules.placement == "free":
            final = FaultKind.OUTSIDE, FaultKind.CLASH
            misplaced = [fault for fault in self.faults if fault.kind in final]
        return (*misplaced, *[Fault(FaultKind.CONNECTIONS, cell) for cell in self.hopeless])

    @property
    def cannot_pay(self) -> tuple[Language, ...]:
        """The dials that a Compromise would take below 0, which ends the game."""
        return cannot_pay(self.dials, self.compromise_cost)

    @property
    def last_round(self) -> Verdict | None:
        """The latest inspection, with its faults."""
        return self.verdicts[-1] if self.verdicts else None

    def legal_actions(self) -> tuple[Action, ...]:
        """This seat's moves: the same as `state.legal_actions(view.player)`."""
        return self._moves

    def label(self, action: Action) -> str:
        """The words for an action's button. They hold card text, so escape them as text."""
        return label(self, action, ENGLISH)

    def parse(self, token: str) -> Action:
        """This seat's action for an `action.token`. Whether it is legal is for `apply` to say.

        Raises:
            IllegalAction: `bad_token` for what is no token; `wrong_player` for a spectator's move.
        """
        return _tokens.parse(self, token)

    def sample(self, seed: int | str | None = None) -> "State":
        """A full state that this seat cannot tell from the real one, every unknown drawn afresh."""
        from cardcomic.koop._sampling.state import sample

        return sample(self, seed)

    def __deepcopy__(self, memo: object) -> "View":
        return self

    def _repr_svg_(self) -> str:
        from cardcomic.render import svg

        return svg(self)


from cardcomic.koop import _tokens  # noqa: E402
from cardcomic.koop._labels import label  # noqa: E402
