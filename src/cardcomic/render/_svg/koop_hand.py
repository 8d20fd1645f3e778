"""Assembly as the partner who moves sees it: the hand, the selected piece, and its turns."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.core import CautionCode
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.render import _koop_words as wording
from cardcomic.render._svg import hexes as art, icons
from cardcomic.render._svg.blocks import Block, grid, share
from cardcomic.render._svg.colors import ALERT, GOOD, INK, LINE, MUTED, WHITE, YOUR_MOVE
from cardcomic.render._svg.controls import Size, card, move, toggle
from cardcomic.render._svg.furniture import Target
from cardcomic.render._svg.lettering import aside, label
from cardcomic.render._svg.markup import Markup, at, box, faded, joined, named
from cardcomic.render._svg.page import NARROW, section

Selected: TypeAlias = int | Literal["key"] | None
Rotation: TypeAlias = int | Literal["sound"] | None
_OnCell: TypeAlias = koop.Place | koop.PlaceKey | koop.FlipHint
_Fit: TypeAlias = Literal["sound", "doomed", "nowhere"]

TURNS_HEIGHT: Final = 64
_GAP: Final = 6
_CHOSEN: Final = "#d5e5ff"


class Selection(NamedTuple):
    """What the caller has selected, as far as it can be played just now.

    Attributes:
        piece: A slot, the Key, or nothing.
        rotation: How the selected card is turned.
        turns: For a selected card, how each of its six turns fares.
        targets: The cells where the piece may go or, with none, the cards that may be flipped.
    """

    piece: Selected
    rotation: int
    turns: tuple[_Fit, ...]
    targets: dict[Hex, Target]


def selection(
    book: Phrasebook, view: koop.View, selected: Selected, rotation: Rotation
) -> Selection:
    def targets(actions: Iterable[_OnCell], tile: Tile | None) -> dict[Hex, Target]:
        return {action.cell: Target(move(book, view, action), tile) for action in actions}

    if selected == "key" and (keys := wording.moves(view, koop.PlaceKey)):
        return Selection("key", 0, (), targets(keys, KEY))
    building = view.phase is koop.Phase.BUILD and view.player == view.builder
    if not (building and isinstance(selected, int) and (held := view.hand[selected])):
        return Selection(None, 0, (), targets(wording.moves(view, koop.FlipHint), None))
    own = [place for place in wording.moves(view, koop.Place) if place.slot == selected]
    places = [[place for place in own if place.rotation == turn] for turn in range(6)]
    turns = tuple([_fit(view, turn) for turn in places])
    if rotation == "sound" and "sound" in turns:
        rotation = turns.index("sound")
    elif not isinstance(rotation, int):
        rotation = next((turn for turn, found in enumerate(places) if found), 0)
    tile = held.tile.rotated(rotation)
    return Selection(selected, rotation, turns, targets(places[rotation], tile))


def _fit(view: koop.View, places: list[koop.Place]) -> _Fit:
    for place in places:
        if all(caution.code != CautionCode.DOOMS_BUILD for caution in view.cautions(place)):
            return "sound"
    return "doomed" if places else "nowhere"


def height_at(width: float) -> float:
    return 80 if width == NARROW else 120


def hand(book: Phrasebook, view: koop.View, chosen: Selection, width: float) -> Block:
    """Three cards and the Key, whose place is kept when there is none to lay."""
    held, trays = view.hand, []
    size = share(width, len(held) + 1, _GAP), height_at(width)
    points = {point.slot: point for point in wording.moves(view, koop.PointHint)}
    for slot, dealt in enumerate(held):
        if dealt is None:
            trays.append(_played(book, slot, size))
            continue
        is_chosen = slot == chosen.piece
        tile = dealt.tile.rotated(chosen.rotation) if is_chosen else dealt.tile
        name, drawn = _tray(book, dealt, tile, is_chosen, slot in points, size)
        if slot in points:
            pointer = move(book, view, points[slot], name)
            trays.append(Block(pointer.control(size, drawn, data_slot=slot), size[1]))
        else:
            trays.append(toggle(name, size, is_chosen, drawn, data_slot=slot))
    return grid([*trays, _key(book, view, chosen.piece == "key", size)], width, len(held) + 1, _GAP)


def turns(
    book: Phrasebook, view: koop.View, tile: Tile, selected: Selection, width: float
) -> Block | None:
    """The selected card's six turns, under a line that says what to do with the chosen one."""
    fits, rotation = selected.turns, selected.rotation
    size = each, height = share(width, 6, _GAP), TURNS_HEIGHT - 16
    buttons = []
    for turn, fit in enumerate(fits):
        chosen, dooms = turn == rotation, fit == "doomed"
        drawn = at(each / 2, height / 2, art.front(book, tile.rotated(turn)), scale=0.37)
        badge = {"sound": icons.tick, "doomed": icons.cross}.get(fit)
        parts = [
            _frame(size, chosen, dooms),
            drawn if fit == "sound" else faded(0.6 if dooms else 0.3, drawn),
            badge(each - 6.5, height - 6.5, 6.5) if badge else None,
        ]
        name = book.say(f"svg.turn.{fit}", rotation=turn)
        code = CautionCode.DOOMS_BUILD if dooms else None
        buttons.append(toggle(name, size, chosen, *parts, data_rotation=turn, data_caution=code))
    if "sound" in fits:
        advice = "place" if fits[rotation] == "sound" else "turn"
    elif wording.needs_key(view):
        advice = "rescue"
    else:
        advice = "doomed" if "doomed" in fits else "nowhere"
    return section(book.say(f"svg.advice.{advice}"), grid(buttons, width, 6, _GAP), width)


def _frame(size: Size, chosen: bool, dooms: bool = False) -> Markup:
    dashes = "5 5" if dooms else None
    if chosen:
        return box(*size, _CHOSEN, stroke=INK, stroke_width=2.5, stroke_dasharray=dashes)
    return box(*size, WHITE, stroke=ALERT if dooms else LINE, stroke_dasharray=dashes)


def _in_tray(face: Markup, width: float, height: float) -> Markup:
    scale = (height - 24) / 110
    return at(width / 2, 3 + 55 * scale, face, scale=scale)


def _foot(words: str, width: float, height: float) -> Markup:
    return aside(words, width / 2, height - 12, 12, room=width - 6)


@lru_cache(maxsize=16)
def _played(book: Phrasebook, slot: int, size: Size) -> Block:
    name, gap = book.say("svg.card.played", slot=slot), art.outline("none", LINE, 2, "5 6")
    return card(name, size, _in_tray(gap, *size), _foot(book.say("svg.played"), *size))


def _key(book: Phrasebook, view: koop.View, chosen: bool, size: Size) -> Block:
    width, height = size
    face, left = _in_tray(art.front(book, KEY), *size), book.count("keys", view.keys)
    if not wording.moves(view, koop.PlaceKey):
        return Block(named(left, faded(0.35, face), _foot(left, *size)), height)
    calls = not chosen and wording.needs_key(view)
    blank = box(*size, YOUR_MOVE, stroke=INK) if calls else _frame(size, chosen)
    count = label(left, width / 2, height - 12, 12, room=width - 6)
    parts = blank, face, count, icons.point(width - 11, 11, 9) if calls else None
    return toggle(book.say("svg.key.take"), size, chosen, *parts, data_slot="key")


@lru_cache(maxsize=256)
def _tray(
    book: Phrasebook, dealt: koop.DealtCard, tile: Tile, chosen: bool, pointable: bool, size: Size
) -> tuple[str, Markup]:
    """A card's name, and its drawing with what is known of its back."""
    known = wording.held(book, dealt, tile)
    name = book.say("svg.card.point" if pointable else "svg.card", slot=dealt.slot, card=known)
    front = _in_tray(art.front(book, tile), *size)
    number = label(str(dealt.slot), 9, 10, 12, fill=MUTED)
    return name, joined(_frame(size, chosen), front, number, _back(book, dealt, *size))


def _back(book: Phrasebook, dealt: koop.DealtCard, width: float, height: float) -> Markup:
    x, y = width / 2, height - 12
    if dealt.back and dealt.told:
        symbols = 0.38 * width
        room = width - symbols - 8
        told = label(book.say("svg.told"), 4, y, 11, room=room, anchor="start", fill=GOOD)
        return joined(told, icons.languages(dealt.back, width - symbols / 2 - 3, y, 10, symbols))
    if dealt.back:
        return icons.languages(dealt.back, x, y, 10, width - 8)
    if not dealt.bears and not dealt.ruled_out:
        return _foot(book.say("svg.back.unknown"), width, height)
    word = book.say("svg.back.has" if dealt.bears else "svg.back.not")
    icon = icons.language if dealt.bears else icons.ruled_out
    language = (dealt.bears or dealt.ruled_out)[0]
    words = label(word, x + 2, y, 12, room=x - 2, anchor="end")
    return joined(words, icon(language, x + 16, y, 10))
