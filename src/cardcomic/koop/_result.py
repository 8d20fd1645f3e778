"""The verdict on a round, the result of a game, and the Cafeteria."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final

from attrs import frozen

from cardcomic.core._copier import Maker
from cardcomic.hexgrid import Build, Fault, Hex, Shape, Tile, faults
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._cards.cards import Need, Page
from cardcomic.koop._cards.languages import NOTHING, Back, Tally, plus
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._rules import Rules


@frozen
class Verdict:
    """An inspected round, as everyone saw it.

    Attributes:
        round: Its number.
        pages: The two Manual Pages, by seat.
        left: The seat whose page was on the left.
        shape: What they asked for.
        build: What was built.
        faults: Everything wrong with it.
        backs: If it stands, each card's cell and back. A failed build is not turned over.
        hints: The round's hints.
    """

    round: int
    pages: tuple[Page, ...]
    left: int
    shape: Shape
    build: Build
    faults: tuple[Fault, ...]
    backs: tuple[tuple[Hex, Back], ...]
    hints: tuple[Hint, ...]

    _made = Maker()

    @property
    def stands(self) -> bool:
        """Whether the furniture was built correctly."""
        return not self.faults

    @property
    def name(self) -> str:
        """The furniture's name."""
        return furniture_name(self.pages, self.left)

    @property
    def meatballs(self) -> int:
        """What the two pages earned: both score, or neither (K8)."""
        return 0 if self.faults else self.pages[0].meatballs + self.pages[1].meatballs

    @property
    def symbols(self) -> Tally:
        """What the cards added to the dials."""
        return plus(NOTHING, [symbol for _, back in self.backs for symbol in back])


def furniture_name(pages: tuple[Page, ...], left: int) -> str:
    """K7: the left page's name, then the right's."""
    return pages[left].name + pages[1 - left].name


def inspected(shape: Shape, build: Mapping[Hex, Tile], rules: Rules) -> tuple[Fault, ...]:
    """K13, K14: what Customer Satisfaction finds wrong under these house rules."""
    exact = rules.connections == "exact"
    return faults(shape, Board.of(shape, build), exact=exact, keys_outside=rules.keys_outside)


def verdict_on(round_number: int, verdicts: tuple[Verdict, ...]) -> Verdict | None:
    """The verdict on the round in play, once it has been inspected."""
    return verdicts[-1] if verdicts and verdicts[-1].round == round_number else None


def told_cards(
    hints: tuple[Hint, ...],
    spots: tuple[Hex | None, ...],
    verdicts: tuple[Verdict, ...],
    round_number: int,
) -> list[int]:
    """K3: the cards whose backs both partners know, from a hint or from furniture that stood."""
    told = [hint.card for hint in hints if hint.card is not None]
    if (verdict := verdict_on(round_number, verdicts)) and verdict.backs:
        told += [card for card, cell in enumerate(spots) if cell]
    return told


class Ending(StrEnum):
    """Why a game ended."""

    HEART_TO_HEART = "heart_to_heart"
    """All three rounds were played."""
    ARGUMENT = "argument"
    """Something would have taken a dial below 0."""
    ABANDONED = "abandoned"
    """A partner sent `Stop`."""


class Rating(StrEnum):
    """The Cafeteria's assessment."""

    FRAGILE = "Fragile"
    TEMPORARY = "Temporary"
    COMFORTABLE = "Comfortable"
    BUILT_TO_LAST = "Built to Last"
    LIFETIME_GUARANTEE = "Lifetime Guarantee"

    @staticmethod
    def of(meatballs: int) -> "Rating":
        """The rating for a score. Scores off either end of the table take the nearest (K20)."""
        return next((rating for least, rating in _CAFETERIA if meatballs >= least), Rating.FRAGILE)


_CAFETERIA: Final = (
    (30, Rating.LIFETIME_GUARANTEE),
    (21, Rating.BUILT_TO_LAST),
    (14, Rating.COMFORTABLE),
    (7, Rating.TEMPORARY),
)


@frozen
class Result:
    """How a game ended. After an argument or a `Stop`, every part of the score is 0.

    Attributes:
        ending: Why.
        from_pages: Meatballs for the furniture that stood.
        from_needs: Meatballs for the Needs that were met.
        from_baggage: Meatballs for Personal Baggage, usually negative.
        builds: Whether each inspected round's furniture stood.
        needs: Each seat's Need, now revealed; `None` if it had kept none yet.
        needs_met: By seat.
        contested: Whether the dials could meet either Need, but not both.
    """

    ending: Ending
    from_pages: int
    from_needs: int
    from_baggage: int
    builds: tuple[bool, ...]
    needs: tuple[Need | None, ...]
    needs_met: tuple[bool, ...]
    contested: bool

    _made = Maker()

    @property
    def meatballs(self) -> int:
        """The final score, which may be negative."""
        return self.from_pages + self.from_needs + self.from_baggage

    @property
    def rating(self) -> Rating:
        """The Cafeteria's word for the score."""
        return Rating.of(self.meatballs)

    @property
    def payoffs(self) -> tuple[float, ...]:
        """The score, once for each seat."""
        return (float(self.meatballs),) * len(self.needs)

    @property
    def read_aloud(self) -> tuple[str | None, ...]:
        """By seat: the line on a Need that was not met, else `None`."""
        pairs = zip(self.needs, self.needs_met, strict=True)
        return tuple(need.line if need and not met else None for need, met in pairs)
