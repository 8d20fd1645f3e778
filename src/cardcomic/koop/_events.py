"""What a seat sees happen. Where it does not see a card, the field is empty or `None`."""

from typing import TypeAlias

from attrs import frozen

from cardcomic.hexgrid import Hex, Shape, Tile
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.languages import Back, Language
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Result, Verdict


@frozen
class HardshipRevealed:
    """The game's Hardship was turned over."""

    hardship: Hardship


@frozen
class NeedsDealt:
    """A partner was dealt two Needs. Only they see the `cards`."""

    player: int
    cards: tuple[Need, ...]


@frozen
class NeedKept:
    """A partner kept a Need. Only they see the `card`."""

    player: int
    card: Need | None


@frozen
class RoundStarted:
    """A round began."""

    round: int


@frozen
class PagesDealt:
    """A partner drew two Manual Pages. Only they see the `cards`."""

    player: int
    cards: tuple[Page, ...]


@frozen
class PageKept:
    """A partner kept a page. For now, only they see the `card`."""

    player: int
    card: Page | None


@frozen
class PagesRevealed:
    """Both pages, by seat, were shown."""

    pages: tuple[Page, ...]


@frozen
class Arranged:
    """A partner put the page of seat `left` on the left, which fixed the furniture."""

    player: int
    left: int
    name: str
    shape: Shape


@frozen
class Dealt:
    """A builder picked up a step's three cards. Only the hinter sees the `backs`."""

    player: int
    step: int
    tiles: tuple[Tile, ...]
    backs: tuple[Back, ...]


@frozen
class Hinted:
    """A hint was given."""

    hint: Hint


@frozen
class Placed:
    """A card was laid on the table. `tile` is already turned."""

    player: int
    slot: int
    cell: Hex
    rotation: int
    tile: Tile


@frozen
class KeyPlaced:
    """An All-In-One Key was laid on the table."""

    player: int
    cell: Hex


@frozen
class StepEnded:
    """A builder ended a step, and discarded the cards in these `slots`."""

    player: int
    step: int
    slots: tuple[int, ...]


@frozen
class Inspected:
    """The furniture was inspected."""

    verdict: Verdict


@frozen
class CompromisePicked:
    """A partner picked a dial. For now, only they see the `language`."""

    player: int
    language: Language | None


@frozen
class Compromised:
    """Both picks, by seat, were revealed."""

    picks: tuple[Language, ...]


@frozen
class BagTaken:
    """A partner took a Bag for a dial."""

    player: int
    language: Language


@frozen
class Readied:
    """A partner was done with Customer Satisfaction."""

    player: int


@frozen
class DialChanged:
    """A dial moved by `change` to `value`. It follows the event that caused it."""

    language: Language
    change: int
    value: int


@frozen
class SupplyChanged:
    """The Keys and Bags now left. It follows the event that caused it."""

    keys: int
    bags: int


@frozen
class Stopped:
    """A partner stopped the game."""

    player: int


@frozen
class GameEnded:
    """The game is over."""

    result: Result


Event: TypeAlias = (
    HardshipRevealed
    | NeedsDealt
    | NeedKept
    | RoundStarted
    | PagesDealt
    | PageKept
    | PagesRevealed
    | Arranged
    | Dealt
    | Hinted
    | Placed
    | KeyPlaced
    | StepEnded
    | Inspected
    | CompromisePicked
    | Compromised
    | BagTaken
    | Readied
    | DialChanged
    | SupplyChanged
    | Stopped
    | GameEnded
)
"""Any event of KÖ-ØP."""
