"""Whether a round's build, hints and verdict could occur. `_audit` says how to read an audit."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from cardcomic.hexgrid import ORIGIN, Build, FaultKind, Hex, Shape
from cardcomic.koop._cards.cards import MAX_SYMBOLS, Page
from cardcomic.koop._cards.effects import HintKind
from cardcomic.koop._cards.languages import Back
from cardcomic.koop._furniture import furniture, inspected
from cardcomic.koop._knowledge import Hint, cards_of
from cardcomic.koop._result import Verdict
from cardcomic.koop._rules import SEATS, SLOTS, STEPS, builder
from cardcomic.koop._view import View

Problems: TypeAlias = Iterator[tuple[str, str]]


def card_cells(build: Build) -> list[Hex]:
    """The cells that hold a card rather than a Key, in the order of placing."""
    return [cell for cell, tile in build.items() if not tile.is_key]


def assembly_problems(view: View, left: int) -> Problems:
    yield from _furniture(view, view.pages, left, view.shape, view.build)
    if len(view.hints) not in (view.step - 1, view.step):
        yield "hints", f"there are {len(view.hints)} at step {view.step}, but each step has one"
    if len(view._fronts) != SLOTS * view.step:
        yield "dealt", f"each step deals {SLOTS} cards"
    for card, (front, cell) in enumerate(zip(view._fronts, view._spots, strict=True)):
        if front.is_key:
            yield f"dealt[{card}].tile", "a Key is never dealt"
        if cell and view.build.get(cell) not in [front.rotated(k) for k in range(6)]:
            yield f"dealt[{card}].cell", "this card does not lie there"
        if cell and card // SLOTS >= len(view.hints):
            yield f"dealt[{card}].cell", "no card is placed before its step's hint"
        if (back := view._backs[card]) is not None:
            yield from _back(f"dealt[{card}].back", back)
    cells = card_cells(view.build)
    if sorted(cells) != sorted(filter(None, view._spots)):
        yield "build", "must hold each placed card once, and otherwise only Keys"
    steps = [view._spots.index(cell) // SLOTS for cell in cells]
    if steps != sorted(steps):
        yield "build", "must be in the order of placing"
    yield from hint_problems(view, view.hints, left, view._backs, view._spots)


def verdict_problems(view: View, verdict: Verdict) -> Problems:
    yield from _furniture(view, verdict.pages, verdict.left, verdict.shape, verdict.build)
    cells = card_cells(verdict.build)
    if len(cells) > STEPS * SLOTS:
        yield "build", "has more cards than a round deals"
    if verdict.faults != inspected(verdict.shape, verdict.build, view.rules):
        yield "faults", "are not what an inspection finds"
    if sorted([cell for cell, _ in verdict.backs]) != sorted(cells if verdict.stands else []):
        yield "backs", "every card is turned over if the furniture stands, and none otherwise"
    for index, (_, back) in enumerate(verdict.backs):
        yield from _back(f"backs[{index}].back", back)
    if len(verdict.hints) != STEPS:
        yield "hints", f"there are {len(verdict.hints)}, but each of the {STEPS} steps has one"
    # Only the hints still say anything of which card was which.
    backs: list[Back | None] = [None] * (STEPS * SLOTS)
    spots: list[Hex | None] = [None] * (STEPS * SLOTS)
    for hint in verdict.hints:
        if hint.card is not None and hint.card < len(backs):
            backs[hint.card] = hint.back
            if hint.cell in cells and hint.cell not in spots:
                spots[hint.card] = hint.cell
                backs[hint.card] = dict(verdict.backs).get(hint.cell, hint.back)
    yield from hint_problems(view, verdict.hints, verdict.left, backs, spots)


def _back(place: str, back: Back) -> Problems:
    if not 1 <= len(back) <= MAX_SYMBOLS:
        yield place, f"a back has 1 to {MAX_SYMBOLS} symbols"


def _furniture(
    view: View, pages: Sequence[Page], left: int, shape: Shape, build: Build
) -> Problems:
    if left not in SEATS:
        yield "left", f"there is no seat {left}"
    if shape != furniture(pages[left], pages[1 - left]):
        yield "shape", "is not what the two pages make"
    reachable = {ORIGIN}
    for index, cell in enumerate(build):
        if cell not in reachable:
            yield f"build[{index}].cell", "a build starts on the grey hex and grows by touching"
        reachable.update(cell.neighbors())
    if view.rules.placement == "guided":
        for fault in inspected(shape, build, view.rules):
            if fault.kind in (FaultKind.CLASH, FaultKind.OUTSIDE):
                index = list(build).index(fault.cell)
                yield f"build[{index}]", f"guided placement refuses this piece ({fault.kind})"


def hint_problems(
    view: View,
    hints: Sequence[Hint],
    left: int,
    backs: Sequence[Back | None],
    spots: Sequence[Hex | None],
) -> Problems:
    """`backs` has `None` for a card whose back is not known."""
    for index, hint in enumerate(hints):
        step, place = index + 1, f"hints[{index}]"
        if (hint.step, hint.player) != (step, 1 - builder(left, step)):
            yield place, f"must be the hint of step {step}, given by its hinter"
        if hint.kind is view.banned_hint:
            yield f"{place}.kind", "the Hardship forbids it"
        if hint.back is not None:
            yield from _back(f"{place}.back", hint.back)
        if hint not in _true_hints(hint, backs, spots):
            yield place, "is not a true hint about this round's cards"
        if hint.cell and hint.cell in [earlier.cell for earlier in hints[:index]]:
            yield place, "this card was flipped already"


def _true_hints(
    like: Hint, backs: Sequence[Back | None], spots: Sequence[Hex | None]
) -> Iterator[Hint]:
    """Every hint of this step and kind that could be true."""
    step, player, kind = like.step, like.player, like.kind
    hand = cards_of(step)
    if kind is HintKind.POINT:
        for slot, card in enumerate(hand):
            if backs[card]:
                yield Hint(step, player, kind, card, backs[card], slot)
    elif kind is HintKind.FLIP:
        for card in range(hand[0]):
            if backs[card] and spots[card]:
                yield Hint(step, player, kind, card, backs[card], cell=spots[card])
    elif like.language:
        known = list(filter(None, [backs[card] for card in hand]))
        found = sum([like.language in back for back in known])
        for count in range(found, found + SLOTS - len(known) + 1):
            yield Hint(step, player, kind, language=like.language, count=count)
