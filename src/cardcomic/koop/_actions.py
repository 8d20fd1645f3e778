"""What partners can do. Actions check nothing: `State.apply` does.

Each has a `token`: a line of under 100 characters that `View.parse` turns back into the action.
"""

from typing import TypeAlias

from attrs import frozen

from cardcomic.core._tokens import card_word
from cardcomic.hexgrid import Hex
from cardcomic.koop._cards.languages import Language


@frozen
class KeepNeed:
    """Keep one of two Needs, by its id."""

    player: int
    card: str

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"need {card_word(self.card)}"


@frozen
class KeepPage:
    """Keep one of two Manual Pages, by its id."""

    player: int
    card: str

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"page {card_word(self.card)}"


@frozen
class ChooseLeft:
    """Say which seat's page is on the left. That seat builds steps 1 and 3."""

    player: int
    left: int

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"left {self.left}"


@frozen
class PointHint:
    """Tell the builder the whole back of the card in a slot."""

    player: int
    slot: int

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"point {self.slot}"


@frozen
class CountHint:
    """Tell the builder how many of their cards bear a language."""

    player: int
    language: Language

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"count {self.language}"


@frozen
class FlipHint:
    """Show the back of a card that was placed in an earlier step."""

    player: int
    cell: Hex

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"flip {self.cell.q},{self.cell.r}"


@frozen
class Place:
    """Lay the card in a slot (0 to 2) on a cell, turned anticlockwise by 0 to 5 sixths."""

    player: int
    slot: int
    cell: Hex
    rotation: int

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"place {self.slot} {self.cell.q},{self.cell.r} {self.rotation}"


@frozen
class PlaceKey:
    """Lay an All-In-One Key: the hinter before the hint, or the builder after it."""

    player: int
    cell: Hex

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"key {self.cell.q},{self.cell.r}"


@frozen
class EndStep:
    """Discard the rest of the hand and end the step."""

    player: int

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return "end"


@frozen
class Compromise:
    """Secretly pick a dial to pay for a Key."""

    player: int
    language: Language

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"compromise {self.language}"


@frozen
class TakeBag:
    """Take a Random Bag of Parts: 1 more on a dial, and Personal Baggage to keep."""

    player: int
    language: Language

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return f"bag {self.language}"


@frozen
class Ready:
    """Be done with Customer Satisfaction."""

    player: int

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return "ready"


@frozen
class Stop:
    """A table action: the game is abandoned, with 0 Meatballs."""

    player: int

    @property
    def token(self) -> str:
        """Under 100 characters, for `View.parse`."""
        return "stop"


Action: TypeAlias = (
    KeepNeed
    | KeepPage
    | ChooseLeft
    | PointHint
    | CountHint
    | FlipHint
    | Place
    | PlaceKey
    | EndStep
    | Compromise
    | TakeBag
    | Ready
    | Stop
)
"""Any action of KÖ-ØP."""
