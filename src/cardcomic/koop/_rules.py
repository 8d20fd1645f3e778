"""The rulebook's numbers, the phases, and the house rules."""

from enum import StrEnum
from typing import Final, Literal

from attrs import field, frozen

from cardcomic._numbers import whole
from cardcomic.core._house_rules import one_of, whole_number

SEATS: Final = (0, 1)
ONLY: Final = ((0,), (1,))  # by seat, the `to_move` that awaits it alone
NEITHER: Final = (None, None)  # by seat, before either has chosen
ROUNDS: Final = 3
STEPS: Final = 4
SLOTS: Final = 3
CARDS: Final = STEPS * SLOTS
# By step, the numbers of its three cards among the round's twelve.
HAND: Final = {step + 1: tuple(range(SLOTS * step, SLOTS * (step + 1))) for step in range(STEPS)}
OFFER: Final = 2
KEYS: Final = 2
BAGS: Final = 3
COMPROMISE_COST: Final = 1
NEED_MEATBALLS: Final = 2


class Phase(StrEnum):
    """What the game is waiting for."""

    NEEDS = "needs"
    """Both partners keep one of two Needs, in secret."""
    PAGES = "pages"
    """Both keep one of two Manual Pages, in secret."""
    ARRANGE = "arrange"
    """One says whose page is on the left."""
    HINT = "hint"
    """The hinter gives this step's one hint."""
    BUILD = "build"
    """The builder places cards, then ends the step."""
    COMPROMISE = "compromise"
    """Both pick a dial to pay for a Key, in secret."""
    SATISFACTION = "satisfaction"
    """Both may take a Bag, then say that they are ready."""
    OVER = "over"


# For what every move runs, since Python 3.11 is slow to find a member on its enum.
NEEDS, PAGES, ARRANGE, HINT, BUILD, COMPROMISE, SATISFACTION, OVER = Phase


@frozen(kw_only=True)
class Rules:
    """House rules. The manual gives the reason for each default.

    Attributes:
        placement: `"guided"` refuses a clash or a cell outside the shape. `"free"` accepts
            both, and the furniture then falls apart.
        connections: Whether a card needs at least its X number of connections, or exactly that.
        keys_outside: Whether a Key may hang outside the shape as a spare connector.
        bags_per_round: How many Bags each partner may take in a round.
        below_zero: `"lose"` lets a Compromise pick a dial that cannot pay, which ends the game.
            `"forbid"` refuses that pick while another dial can pay.
        first_piece: `"card"` keeps the grey hex for a card. `"any"` lets a Key begin the furniture.
    """

    placement: Literal["guided", "free"] = field(
        default="guided", validator=one_of("guided", "free")
    )
    connections: Literal["at_least", "exact"] = field(
        default="at_least", validator=one_of("at_least", "exact")
    )
    keys_outside: bool = field(default=False, validator=one_of(False, True))
    bags_per_round: int = field(default=1, converter=whole, validator=whole_number(0))
    below_zero: Literal["lose", "forbid"] = field(
        default="lose", validator=one_of("lose", "forbid")
    )
    first_piece: Literal["card", "any"] = field(default="card", validator=one_of("card", "any"))


RULEBOOK: Final = Rules()


def chooser(round_number: int) -> int:
    """K7: the seat that says whose page is left."""
    return (round_number - 1) % 2


def builder(left: int, step: int) -> int:
    """K7: the left page's partner builds steps 1 and 3."""
    return (left + step - 1) % 2


def hinter(left: int, step: int) -> int:
    return 1 - builder(left, step)
