"""Hints, and what follows from them about the cards."""

from functools import lru_cache

from attrs import frozen

from cardcomic.core._copier import Maker
from cardcomic.hexgrid import Hex, Tile
from cardcomic.koop._cards.effects import HintKind
from cardcomic.koop._cards.languages import LANGUAGES, Back, Language
from cardcomic.koop._rules import HAND, SLOTS


@frozen
class Hint:
    """A hint with its true answer. Fields that its kind does not use are `None`.

    Attributes:
        step: The step that it was given in.
        player: The hinter.
        kind: Point, count or flip.
        card: Point and flip: the card's index in `view.dealt`.
        back: Point and flip: the card's back.
        slot: Point: the card's slot.
        cell: Flip: where the card lies.
        language: Count: what was counted.
        count: Count: how many of the step's three cards bear it.
    """

    step: int
    player: int
    kind: HintKind
    card: int | None = None
    back: Back | None = None
    slot: int | None = None
    cell: Hex | None = None
    language: Language | None = None
    count: int | None = None

    _made = Maker()


@frozen
class DealtCard:
    """A hex card of this round, as far as one seat knows it.

    `told`, `bears` and `ruled_out` are common knowledge and the same in every view, so they show
    the hinter what the builder can know.

    Attributes:
        step: The step that it was dealt for.
        slot: Its place in that hand, 0 to 2.
        tile: Its front, not turned.
        back: Its symbols, if this seat has seen them or been told; else `None`.
        cell: Where it lies; `None` if it is in the hand or was discarded.
        told: Whether its back was pointed at, flipped, or turned over after a success.
        bears: Languages that it is known to have.
        ruled_out: Languages that it is known not to have.
    """

    step: int
    slot: int
    tile: Tile
    back: Back | None
    cell: Hex | None
    told: bool
    bears: tuple[Language, ...]
    ruled_out: tuple[Language, ...]


# Finding a hint again is quicker than building it, and states can then share it.
@lru_cache(maxsize=2048)
def point_hint(step: int, player: int, slot: int, back: Back) -> Hint:
    card = HAND[step][slot]
    return Hint(step=step, player=player, kind=HintKind.POINT, card=card, back=back, slot=slot)


@lru_cache(maxsize=256)
def count_hint(step: int, player: int, language: Language, count: int) -> Hint:
    return Hint(step=step, player=player, kind=HintKind.COUNT, language=language, count=count)


def flip_hint(step: int, player: int, card: int, back: Back, cell: Hex) -> Hint:
    return Hint._made(
        step=step,
        player=player,
        kind=HintKind.FLIP,
        card=card,
        back=back,
        slot=None,
        cell=cell,
        language=None,
        count=None,
    )


@lru_cache(maxsize=1024)
def dealt_cards(
    step: int,
    fronts: tuple[Tile, ...],
    backs: tuple[Back | None, ...],
    spots: tuple[Hex | None, ...],
    told: tuple[bool, ...],
    counted: Language | None,
    count: int | None,
) -> tuple[DealtCard, ...]:
    """One step's cards from their columns, with what a count hint says of those not yet told."""
    bears: tuple[Language, ...] = ()
    ruled_out: tuple[Language, ...] = ()
    if counted:
        found = sum([told[slot] and counted in (backs[slot] or ()) for slot in range(SLOTS)])
        if count == found:
            ruled_out = (counted,)
        elif count == found + told.count(False):
            bears = (counted,)
    dealt = []
    for slot, back in enumerate(backs):
        has, lacks = bears, ruled_out
        if back and told[slot]:
            has = tuple([language for language in LANGUAGES if language in back])
            lacks = tuple([language for language in LANGUAGES if language not in back])
        dealt.append(
            DealtCard(
                step=step,
                slot=slot,
                tile=fronts[slot],
                back=back,
                cell=spots[slot],
                told=told[slot],
                bears=has,
                ruled_out=lacks,
            )
        )
    return tuple(dealt)
