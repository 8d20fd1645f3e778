"""The builder's hand, and the piece that a frontend has selected from it."""

from typing import Final, Literal, TypeAlias
from xml.etree.ElementTree import Element

from attrs import frozen

from cardcomic import koop
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.render import _koop_captions as captions
from cardcomic.render._svg import art_hexes as art, art_icons as icons
from cardcomic.render._svg.furniture import Target, card
from cardcomic.render._svg.lettering import label
from cardcomic.render._svg.page import section
from cardcomic.render._svg.tree import (
    GOOD,
    INK,
    LINE,
    MUTED,
    WHITE,
    Block,
    at,
    box,
    grid,
    named,
    share,
    stack,
)

Selected: TypeAlias = int | Literal["key"] | None

_GAP: Final = 6
_CHOSEN: Final = "#d5e5ff"


@frozen
class Hand:
    view: koop.View
    selected: Selected
    rotation: int

    def targets(self) -> dict[Hex, Target]:
        """Where the selected piece may go or, with none, the cards that may be flipped."""
        placing, flipping = {}, {}
        for move in self.view.legal_actions():
            match move:
                case koop.Place(_, self.selected, cell, self.rotation):
                    placing[cell] = Target(
                        move.token, self.view.label(move), self._turned(move.slot)
                    )
                case koop.PlaceKey(_, cell) if self.selected == "key":
                    placing[cell] = Target(move.token, self.view.label(move), KEY)
                case koop.FlipHint(_, cell):
                    flipping[cell] = Target(move.token, self.view.label(move), None)
        return placing or flipping

    def drawn(self, width: float) -> Block | None:
        view = self.view
        if view.builder is None:
            return None
        kinds = set(map(type, view.legal_actions()))
        has_key = koop.PlaceKey in kinds
        columns = len(view.hand) + has_key
        each = share(width, columns, _GAP)
        slots = [self._slot(slot, held, each) for slot, held in enumerate(view.hand)]
        if has_key:
            slots.append(self._key(each))
        row = grid(slots, width, columns, _GAP)
        heading = f"{captions.holder(view, view.builder)} hand"
        if koop.PointHint in kinds:
            heading += ": tap a card to point at it"
        elif koop.Place in kinds:
            heading += ": tap a card to place it"
        return stack([section(heading, row, width), self._rotations(width)], 8)

    def _turned(self, slot: int) -> Tile | None:
        held = self.view.hand[slot]
        return held.tile.rotated(self.rotation if self._holds(slot) else 0) if held else None

    def _holds(self, slot: int) -> bool:
        view = self.view
        return (
            slot == self.selected and view.phase is koop.Phase.BUILD and view.player == view.builder
        )

    def _slot(self, slot: int, held: koop.DealtCard | None, width: float) -> Block:
        tile = self._turned(slot)
        if held is None or tile is None:
            gap = art.outline("none", LINE, 2, "5 6")
            words = label("played", width / 2, _foot(width), 12, fill=MUTED, bold=False)
            return _tray(f"Card {slot}: played", gap, [words], width, False)
        point = next(
            (
                move.token
                for move in self.view.legal_actions()
                if isinstance(move, koop.PointHint) and move.slot == slot
            ),
            None,
        )
        known = captions.knowledge(held) + ", told" * held.told
        name = f"{'Point at card' if point else 'Card'} {slot}: {art.described(tile)}; {known}"
        notes = [label(str(slot), 10, 11, 12, fill=MUTED), *_back(held, width)]
        return _tray(name, card(tile), notes, width, self._holds(slot), slot=slot, token=point)

    def _key(self, width: float) -> Block:
        words = label("Key", width / 2, _foot(width), 13)
        return _tray("Take a Key", card(KEY), [words], width, self.selected == "key", slot="key")

    def _rotations(self, width: float) -> Block | None:
        slot = self.selected
        if not isinstance(slot, int) or not self._holds(slot) or not (held := self.view.hand[slot]):
            return None
        fitting = {
            move.rotation
            for move in self.view.legal_actions()
            if isinstance(move, koop.Place) and move.slot == slot
        }
        each, turns = share(width, 6, 4), []
        for rotation in range(6):
            fits, chosen = rotation in fitting, rotation == self.rotation
            node = named(
                f"Rotation {rotation}: {'fits' if fits else 'fits nowhere'}",
                _frame(each, 56, chosen),
                at(each / 2, 28, card(held.tile.rotated(rotation)), scale=0.43),
                icons.tick(each - 7, 7, 7) if fits else None,
                rotation=rotation,
            )
            turns.append(Block(node, 56))
        heading = (
            "Turn it, then tap where it should go" if fitting else "This card fits nowhere now"
        )
        return section(heading, grid(turns, width, 6, 4), width)


def _scale(width: float) -> float:
    return min(0.85, width / 120)


def _foot(width: float) -> float:
    return 112 * _scale(width) + 22


def _frame(width: float, height: float, chosen: bool) -> Element:
    if chosen:
        return box(width, height, _CHOSEN, stroke=INK, stroke_width=2.5)
    return box(width, height, WHITE, stroke=LINE)


def _tray(
    name: str, face: Element, notes: list[Element], width: float, chosen: bool, **hooks: object
) -> Block:
    height, scale = _foot(width) + 17, _scale(width)
    middle = at(width / 2, 8 + 56 * scale, face, scale=scale)
    return Block(named(name, _frame(width, height, chosen), middle, *notes, **hooks), height)


def _back(held: koop.DealtCard, width: float) -> list[Element]:
    x, y = width / 2, _foot(width)
    if held.back:
        told = [label("told", width - 6, 11, 11, anchor="end", fill=GOOD)] * held.told
        return [icons.languages(held.back, x, y, 12, width - 8), *told]
    if not held.bears and not held.ruled_out:
        return [label("back ?", x, y, 12, fill=MUTED, bold=False)]
    word = label("has" if held.bears else "not", x - 4, y, 12, anchor="end")
    if held.bears:
        return [word, icons.language(held.bears[0], x + 12, y, 11)]
    return [word, icons.ruled_out(held.ruled_out[0], x + 12, y, 11)]
