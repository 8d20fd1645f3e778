"""Tables as pictures."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from cardcomic import couple, koop
from cardcomic._numbers import whole
from cardcomic._words import Locale, phrasebook
from cardcomic.core import CardcomicError
from cardcomic.core._errors import quoted
from cardcomic.hexgrid import Hex
from cardcomic.koop._internal import SLOTS
from cardcomic.render._subject import Subject, as_furniture, checked_names
from cardcomic.render._svg import couple_table, koop_hand, koop_table
from cardcomic.render._svg.comic import relative_url
from cardcomic.render._svg.page import NARROW, WIDE


def svg(
    view: Subject,
    *,
    narrow: bool = False,
    selected: int | Literal["key"] | None = None,
    rotation: int | Literal["sound"] | None = None,
    discards: Iterable[int] = (),
    image_url: Callable[[str], str | None] | None = None,
    names: Sequence[str] = (),
    result: couple.Result | None = None,
    shape: Iterable[Hex] | None = None,
    rules: koop.Rules | None = None,
    locale: Locale = None,
) -> str:
    """The table as an SVG document, which can also go straight into HTML.

    Whatever stands for a legal move has that move's token as `data-token`, and the codes of its
    cautions as `data-caution`. `data-slot` and `data-rotation` mark what to tap for `selected`,
    `rotation` and `discards`. A selection that cannot be played just now is ignored.

    Args:
        view: A view of either game. A `couple.Comic` gives its strip alone. A `koop.Verdict`, or
            a bare build (`{Hex: Tile}`), gives its furniture with every fault.
        narrow: One column, 360 wide, for a phone. Otherwise the picture is 840 wide.
        selected: KÖ-ØP: a slot of the hand, or `"key"`. The cells where it may go light up.
        rotation: KÖ-ØP: how the selected card is turned, 0 to 5; by default, the first that fits.
            `"sound"` prefers the first in which it can lie without dooming the furniture.
        discards: Horrible Couple: the slots of the hand that are marked for a `Redraw`.
        image_url: Turns a card's image path into a URL, or into `None` to show its words. By
            default the path becomes a relative URL. No file is read.
        names: For a `Comic`: the view's names. With them, it says who scored.
        result: For the `Comic` that ended a game: the view's result. With `names`, it says who won.
        shape: For a bare build: the cells to fill; by default, its own.
        rules: For a bare build: the house rules that it is inspected by.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.

    Raises:
        CardcomicError: For what is no view, build, slot or rotation.
    """
    if selected is not None and selected != "key":
        selected = _checked("selected is 'key' or a slot", selected, SLOTS)
    if rotation is not None and rotation != "sound":
        rotation = _checked("rotation is 'sound' or a whole number", rotation, 6)
    if not isinstance(discards, Iterable):
        raise CardcomicError(f"discards is a list of slots, not {quoted(discards)}.")
    slots = (view.rules if isinstance(view, couple.View) else couple.Rules()).hand_size
    marked = frozenset(_checked("discards holds slots", slot, slots) for slot in discards)
    width, url = NARROW if narrow else WIDE, image_url or relative_url
    match view:
        case couple.View():
            book = phrasebook(locale, view.names)
            return couple_table.Picture(book, view, width, marked, url).drawn()
        case koop.View():
            book = phrasebook(locale, view.names)
            chosen = koop_hand.selection(book, view, selected, rotation)
            return koop_table.Picture(book, view, width, chosen).drawn()
        case couple.Comic():
            if not isinstance(result, couple.Result | None):
                raise CardcomicError(f"result is a couple.Result, not {quoted(result)}.")
            book = phrasebook(locale, checked_names(names))
            return couple_table.finished(book, view, result, width, url)
    book, verdict = phrasebook(locale), view if isinstance(view, koop.Verdict) else None
    return koop_table.alone(book, as_furniture(book, view, shape, rules), verdict, width)


def _checked(rule: str, value: int, limit: int) -> int:
    value = whole(value)
    if type(value) is not int or not 0 <= value < limit:
        raise CardcomicError(f"{rule} from 0 to {limit - 1}, not {quoted(value)}.")
    return value
