"""Hints, and what follows from them about the cards."""

from functools import lru_cache

from attrs import frozen

from cardcomic.hexgrid import Hex, Tile
from cardcomic.koop._cards.effects import HintKind
from cardcomic.koop._cards.languages import LANGUAGES, Back, Language
from cardcomic.koop._rules import SLOTS, STEPS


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


@lru_cache(maxsize=STEPS)
def cards_of(step: int) -> range:
    """The indices of a step's three cards among the round's twelve."""
    return range(SLOTS * (step - 1), SLOTS * step)


def told_cards(hints: tuple[Hint, ...], spots: tuple[Hex | None, ...], turned: bool) -> list[int]:
    """The cards whose backs both partners know; `turned` says that the build was turned over."""
    told = [hint.card for hint in hints if hint.card is not None]
    if turned:
        told += [card for card, cell in enumerate(spots) if cell]
    return told


def dealt_cards(
    step: int,
    fronts: tuple[Tile, ...],
    backs: tuple[Back | None, ...],
    spots: tuple[Hex | None, ...],
    hints: tuple[Hint, ...],
    told: list[int],
) -> list[DealtCard]:
    """One step's cards, with what its count hint, if it had one, says about those not yet told."""
    cards = cards_of(step)
    bears: tuple[Language, ...] = ()
    ruled_out: tuple[Language, ...] = ()
    hint = hints[step - 1] if step <= len(hints) else None
    if hint and hint.language:
        found = sum([card in told and hint.language in (backs[card] or ()) for card in cards])
        if hint.count == found:
            ruled_out = (hint.language,)
        elif hint.count == found + sum([card not in told for card in cards]):
            bears = (hint.language,)
    dealt = []
    for slot, card in enumerate(cards):
        back, has, lacks = backs[card], bears, ruled_out
        if back and card in told:
            has = tuple([language for language in LANGUAGES if language in back])
            lacks = tuple([language for language in LANGUAGES if language not in back])
        dealt.append(
            DealtCard(step, slot, fronts[card], back, spots[card], card in told, has, lacks)
        )
    return dealt
