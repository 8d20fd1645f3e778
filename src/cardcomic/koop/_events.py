"""What a seat sees happen. Where it does not see a card, the field is empty or `None`.

Events are worked out from the seat's views before and after an action. So an event can hold no
more than a view does, and `apply` pays nothing for events.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from attrs import frozen

from cardcomic.hexgrid import Hex, Shape, Tile
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.languages import NOTHING, Back, Language, Tally
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Result, Verdict
from cardcomic.koop._rules import SEATS, SLOTS, Phase

if TYPE_CHECKING:
    from cardcomic.koop._view import View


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
class Renamed:
    """A partner took another name."""

    player: int
    name: str
    old_name: str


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
    | Renamed
    | GameEnded
)
"""Any event of KÖ-ØP."""


def opening(view: "View") -> tuple[Event, ...]:
    if view.phase is not Phase.NEEDS:
        return ()
    seen = (*view.choices, view.need, view.rejected_need)
    own = tuple([card for card in seen if isinstance(card, Need)])
    return (
        HardshipRevealed(view.hardship),
        *_dials(NOTHING, view.dials),
        SupplyChanged(view.keys, view.bags),
        *[NeedsDealt(seat, own if seat == view.player else ()) for seat in SEATS],
    )


def between(old: "View", action: act.Action, new: "View") -> tuple[Event, ...]:
    events = [*_caused(old, action, new), *_dials(old.dials, new.dials)]
    if (old.keys, old.bags) != (new.keys, new.bags):
        events.append(SupplyChanged(new.keys, new.bags))
    if new.phase is not old.phase:
        events += _begun(new)
    return tuple(events)


def _caused(old: "View", action: act.Action, new: "View") -> Iterator[Event]:
    """Only numbers and languages are taken from the action: its other objects are the caller's."""
    seat = action.player
    own = seat == new.player
    match action:
        case act.KeepNeed():
            yield NeedKept(seat, new.need if own else None)
        case act.KeepPage():
            yield PageKept(seat, new.kept_page if own else None)
            if new.pages:
                yield PagesRevealed(new.pages)
        case act.ChooseLeft(_, left) if new.name:
            yield Arranged(seat, left, new.name, new.shape)
        case act.PointHint() | act.CountHint() | act.FlipHint():
            yield Hinted(new.hints[-1])
        case act.Place(_, slot, _, rotation):
            cell, tile = new.build._pieces[-1]
            yield Placed(seat, slot, cell, rotation, tile)
        case act.PlaceKey():
            cell, _ = new.build._pieces[-1]
            yield KeyPlaced(seat, cell)
        case act.EndStep():
            slots = [slot for slot, cell in enumerate(old._spots[-SLOTS:]) if cell is None]
            yield StepEnded(seat, old.step, tuple(slots))
            if len(new.verdicts) > len(old.verdicts):
                yield Inspected(new.verdicts[-1])
        case act.Compromise(_, language):
            yield CompromisePicked(seat, language if own else None)
            if len(new.compromises) > len(old.compromises):
                yield Compromised(new.compromises[-1])
        case act.TakeBag(_, language):
            yield BagTaken(seat, language)
        case act.Ready():
            yield Readied(seat)
        case act.Stop():
            yield Stopped(seat)
        case act.Rename():
            yield Renamed(seat, new.names[seat], old.names[seat])


def _dials(old: Tally, new: Tally) -> list[DialChanged]:
    changes = () if old is new else (new - old).items()
    return [DialChanged(dial, change, new[dial]) for dial, change in changes if change]


def _begun(view: "View") -> Iterator[Event]:
    if view.result:
        yield GameEnded(view.result)
    elif view.phase is Phase.PAGES:
        yield RoundStarted(view.round)
        own = tuple([card for card in view.choices if isinstance(card, Page)])
        for seat in SEATS:
            yield PagesDealt(seat, own if seat == view.player else ())
    elif view.phase is Phase.HINT and view.builder is not None:
        backs = tuple(filter(None, view._backs[-SLOTS:]))
        yield Dealt(view.builder, view.step, view._fronts[-SLOTS:], backs)
