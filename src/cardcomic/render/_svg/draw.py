"""Tables as pictures."""

from collections.abc import Callable, Iterable
from typing import Literal

from cardcomic import couple, koop
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted
from cardcomic.couple import HAND_SIZE
from cardcomic.koop import SLOTS
from cardcomic.render._subject import Subject, not_drawable
from cardcomic.render._svg import couple_table, koop_table
from cardcomic.render._svg.comic import relative_url
from cardcomic.render._svg.koop_hand import Hand
from cardcomic.render._svg.page import NARROW, WIDE


def svg(
    view: Subject,
    *,
    narrow: bool = False,
    selected: int | Literal["key"] | None = None,
    rotation: int | None = None,
    discards: Iterable[int] = (),
    image_url: Callable[[str], str | None] | None = None,
) -> str:
    """The table as an SVG document, which can also go straight into HTML.

    Whatever stands for a legal move has that move's token as `data-token`. `data-slot` and
    `data-rotation` mark what to tap for the next three options. A selection that cannot be
    played just now is ignored.

    Args:
        view: A view of either game. A `couple.Comic` gives its strip alone, and a
            `koop.Verdict` its furniture.
        narrow: One column, 360 wide, for a phone. Otherwise the picture is 840 wide.
        selected: KÖ-ØP: a slot of the hand, or `"key"`. The cells where it may go light up.
        rotation: KÖ-ØP: how the selected card is turned, 0 to 5; by default, the first that fits.
        discards: Horrible Couple: the slots of the hand that are marked for a `Redraw`.
        image_url: Turns a card's image path into a URL, or into `None` for no image. By
            default the path becomes a relative URL. No file is read.

    Raises:
        CardcomicError: For what is no view, slot or rotation.
    """
    if selected is not None and selected != "key":
        _check("selected is 'key' or a slot", selected, SLOTS)
    if rotation is not None:
        _check("rotation is a whole number", rotation, 6)
    if not isinstance(discards, Iterable):
        raise CardcomicError(f"discards is a list of slots, not {quoted(discards)}.")
    marked = tuple(discards)
    for slot in marked:
        _check("discards holds slots", slot, HAND_SIZE)
    width, url = NARROW if narrow else WIDE, image_url or relative_url
    match view:
        case couple.View():
            return couple_table.Table(view, width, frozenset(marked), url).drawn()
        case koop.View():
            turned = _first_fit(view, selected) if rotation is None else rotation
            return koop_table.table(Hand(view, selected, turned), width)
        case couple.Comic():
            return couple_table.comic(view, width, url)
        case koop.Verdict():
            return koop_table.verdict(view, width)
    raise not_drawable(view)


def _first_fit(view: koop.View, selected: object) -> int:
    places = [move for move in view.legal_actions() if isinstance(move, koop.Place)]
    return min([move.rotation for move in places if move.slot == selected], default=0)


def _check(rule: str, value: object, limit: int) -> None:
    if type(value) is not int or not 0 <= value < limit:
        raise CardcomicError(f"{rule} from 0 to {limit - 1}, not {quoted(value)}.")
