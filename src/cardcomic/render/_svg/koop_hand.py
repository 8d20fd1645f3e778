"""Assembly as the partner who moves sees it: the hand, the selected piece, and its turns."""

from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.core import CautionCode
from cardcomic.hexgrid import KEY, Hex, Tile
from cardcomic.koop import _internal as koop_internal
from cardcomic.render import _koop_words as wording
from cardcomic.render._svg import hexes as art, icons
from cardcomic.render._svg.furniture import Target
from cardcomic.render._svg.lettering import label
from cardcomic.render._svg.markup import (
    ALERT,
    GOOD,
    INK,
    LINE,
    MUTED,
    WHITE,
    Block,
    Markup,
    at,
    box,
    el,
    grid,
    joined,
    named,
    share,
    stack,
)
from cardcomic.render._svg.page import NARROW, YOUR_MOVE, control, heading, move

Selected: TypeAlias = int | Literal["key"] | None
Rotation: TypeAlias = int | Literal["sound"] | None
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
    def target(action: koop.Action, tile: Tile | None) -> Target:
        return Target(move(book, view, action, koop_internal.label(view, action, book)), tile)

    actions = view.legal_actions()
    if selected == "key" and (keys := [a for a in actions if isinstance(a, koop.PlaceKey)]):
        return Selection("key", 0, (), {a.cell: target(a, KEY) for a in keys})
    building = view.phase is koop.Phase.BUILD and view.player == view.builder
    if not (building and isinstance(selected, int) and (held := view.hand[selected])):
        flips = {a.cell: target(a, None) for a in actions if isinstance(a, koop.FlipHint)}
        return Selection(None, 0, (), flips)
    places: list[list[koop.Place]] = [[] for _ in range(6)]
    for action in actions:
        if isinstance(action, koop.Place) and action.slot == selected:
            places[action.rotation].append(action)
    turns = tuple([_fit(view, turn) for turn in places])
    if rotation == "sound" and "sound" in turns:
        rotation = turns.index("sound")
    elif not isinstance(rotation, int):
        rotation = next((turn for turn, found in enumerate(places) if found), 0)
    tile = held.tile.rotated(rotation)
    return Selection(selected, rotation, turns, {a.cell: target(a, tile) for a in places[rotation]})


def _fit(view: koop.View, places: list[koop.Place]) -> _Fit:
    for place in places:
        if all(caution.code != CautionCode.DOOMS_BUILD for caution in view.cautions(place)):
            return "sound"
    return "doomed" if places else "nowhere"


def height_at(width: float) -> float:
    return 80 if width == NARROW else 120


def hand(book: Phrasebook, view: koop.View, chosen: Selection, width: float) -> Block:
    """Three cards and the Key, whose place is kept when there is none to lay."""
    actions, held = view.legal_actions(), view.hand
    each, height = share(width, len(held) + 1, _GAP), height_at(width)
    points = {a.slot: a for a in actions if isinstance(a, koop.PointHint)}
    size, trays = (each, height), []
    for slot, card in enumerate(held):
        if card is None:
            trays.append(_played(book, slot, each, height))
            continue
        is_chosen = slot == chosen.piece
        tile = card.tile.rotated(chosen.rotation) if is_chosen else card.tile
        name, drawn = _tray(book, card, tile, is_chosen, slot in points, each, height)
        if slot in points:
            trays.append(move(book, view, points[slot], name).control(size, drawn, data_slot=slot))
        else:
            trays.append(
                control(name, size, drawn, data_slot=slot, aria_pressed=_pressed(is_chosen))
            )
    trays.append(_key(book, view, chosen.piece == "key", each, height))
    return grid([Block(tray, height) for tray in trays], width, len(trays), _GAP)


def turns(
    book: Phrasebook, view: koop.View, tile: Tile, selected: Selection, width: float
) -> Block:
    """The selected card's six turns, under a line that says what to do with the chosen one."""
    fits, rotation = selected.turns, selected.rotation
    each, height, buttons = share(width, 6, _GAP), TURNS_HEIGHT - 16, []
    for turn, fit in enumerate(fits):
        chosen, dooms = turn == rotation, fit == "doomed"
        drawn = at(each / 2, height / 2, art.front(book, tile.rotated(turn)), scale=0.37)
        badge = {"sound": icons.tick, "doomed": icons.cross}.get(fit)
        node = control(
            book.say(f"svg.turn.{fit}", rotation=turn),
            (each, height),
            _frame(each, height, chosen, dooms),
            drawn if fit == "sound" else el("g", drawn, opacity=0.6 if dooms else 0.3),
            badge(each - 6.5, height - 6.5, 6.5) if badge else None,
            data_rotation=turn,
            data_caution=CautionCode.DOOMS_BUILD if dooms else None,
            aria_pressed=_pressed(chosen),
        )
        buttons.append(Block(node, height))
    if "sound" in fits:
        advice = "place" if fits[rotation] == "sound" else "turn"
    elif wording.needs_key(view):
        advice = "rescue"
    else:
        advice = "doomed" if "doomed" in fits else "nowhere"
    return stack(
        [heading(book.say(f"svg.advice.{advice}"), width), grid(buttons, width, 6, _GAP)], 3
    )


def _pressed(chosen: bool) -> str:
    return "true" if chosen else "false"


def _frame(width: float, height: float, chosen: bool, dooms: bool = False) -> Markup:
    return box(
        width,
        height,
        _CHOSEN if chosen else WHITE,
        stroke=INK if chosen else ALERT if dooms else LINE,
        stroke_width=2.5 if chosen else None,
        stroke_dasharray="5 5" if dooms else None,
    )


def _in_tray(face: Markup, width: float, height: float) -> Markup:
    scale = (height - 24) / 110
    return at(width / 2, 3 + 55 * scale, face, scale=scale)


def _foot(words: str, width: float, height: float) -> Markup:
    return label(words, width / 2, height - 12, 12, room=width - 6, fill=MUTED, bold=False)


@lru_cache(maxsize=256)
def _played(book: Phrasebook, slot: int, width: float, height: float) -> Markup:
    return named(
        book.say("svg.card.played", slot=slot),
        _frame(width, height, False),
        _in_tray(art.outline("none", LINE, 2, "5 6"), width, height),
        _foot(book.say("svg.played"), width, height),
    )


def _key(book: Phrasebook, view: koop.View, chosen: bool, width: float, height: float) -> Markup:
    face, left = _in_tray(art.front(book, KEY), width, height), book.count("keys", view.keys)
    if not wording.can_lay(view, koop.PlaceKey):
        return named(left, el("g", face, opacity=0.35), _foot(left, width, height))
    calls = not chosen and wording.needs_key(view)
    return control(
        book.say("svg.key.take"),
        (width, height),
        box(width, height, YOUR_MOVE, stroke=INK) if calls else _frame(width, height, chosen),
        face,
        label(left, width / 2, height - 12, 12, room=width - 6),
        icons.point(width - 11, 11, 9) if calls else None,
        data_slot="key",
        aria_pressed=_pressed(chosen),
    )


@lru_cache(maxsize=256)
def _tray(
    book: Phrasebook,
    card: koop.DealtCard,
    tile: Tile,
    chosen: bool,
    pointable: bool,
    width: float,
    height: float,
) -> tuple[str, Markup]:
    """A card's name, and its drawing with what is known of its back."""
    known = book.clauses([art.described(book, tile), wording.knowledge(book, card)])
    name = book.say("svg.card.point" if pointable else "svg.card", slot=card.slot, card=known)
    return name, joined(
        _frame(width, height, chosen),
        _in_tray(art.front(book, tile), width, height),
        label(str(card.slot), 9, 10, 12, fill=MUTED),
        _back(book, card, width, height),
    )


def _back(book: Phrasebook, card: koop.DealtCard, width: float, height: float) -> Markup:
    x, y = width / 2, height - 12
    if card.back and card.told:
        symbols = 0.38 * width
        room = width - symbols - 8
        told = label(book.say("svg.told"), 4, y, 11, room=room, anchor="start", fill=GOOD)
        return joined(told, icons.languages(card.back, width - symbols / 2 - 3, y, 10, symbols))
    if card.back:
        return icons.languages(card.back, x, y, 10, width - 8)
    if not card.bears and not card.ruled_out:
        return _foot(book.say("svg.back.unknown"), width, height)
    word = book.say("svg.back.has" if card.bears else "svg.back.not")
    icon = icons.language if card.bears else icons.ruled_out
    language = (card.bears or card.ruled_out)[0]
    return joined(
        label(word, x + 2, y, 12, room=x - 2, anchor="end"), icon(language, x + 16, y, 10)
    )
