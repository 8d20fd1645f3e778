"""What lies around the furniture: dials, supply, Hardship, notes, lessons and the final score."""

from functools import lru_cache
from typing import Final

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.hexgrid import Tile
from cardcomic.koop import Language, Result, View
from cardcomic.koop._internal import NEED_MEATBALLS
from cardcomic.render import _koop_words as wording
from cardcomic.render._subject import move_label
from cardcomic.render._svg import hexes as art, icons, koop_cards as cards
from cardcomic.render._svg.blocks import Block, framed, grid, share, signed, stack
from cardcomic.render._svg.colors import ALERT, INK, WHITE
from cardcomic.render._svg.controls import Move, card, endangered, move
from cardcomic.render._svg.lettering import aside, label, paragraph
from cardcomic.render._svg.markup import at, box, joined, named
from cardcomic.render._svg.page import heading

_DIAL_HEIGHT: Final = 58
_GAP: Final = 6
_X2: Final = Tile("+..-..", 2)


def dials(book: Phrasebook, view: View, width: float) -> Block:
    """The dials, with this seat's Need on them. In a Compromise they are what one taps."""
    each = share(width, len(Language), _GAP)
    picks = {pick.language: pick for pick in wording.moves(view, koop.Compromise)}
    # After the Heart to Heart, a Need that was met has left the dials.
    has_need, needed = view.need is not None and view.result is None, view.needed
    row = []
    for language, value in view.dials.items():
        wanted, offered, alarm = needed[language] if has_need else 0, None, ""
        if language in picks:
            action, name = picks[language], _dial_name(book, language, value, wanted)
            offered = move(book, view, action, book.clauses([move_label(book, view, action), name]))
            alarm = f"svg.caution.{offered.danger}" if offered.danger else ""
        elif view.result and language in view.overdrawn:
            alarm = "svg.dial.overdrawn"
        picked = language == view.pick
        row.append(_dial(book, language, value, wanted, offered, alarm, picked, each))
    return grid(row, width, len(row), _GAP)


def about_dials(book: Phrasebook, view: View, width: float) -> Block:
    note = book.say("svg.dials.need" if view.need and not view.result else "svg.dials")
    return Block(aside(note, width / 2, 5, 12, room=width), 11)


def _dial_name(book: Phrasebook, language: Language, value: int, needed: int) -> str:
    key, name = "svg.dial.needed" if needed else "svg.dial", wording.language_name(book, language)
    return book.say(key, language=name, value=value, needed=needed)


@lru_cache(maxsize=512)
def _dial(
    book: Phrasebook,
    language: Language,
    value: int,
    needed: int,
    offered: Move | None,
    alarm: str,
    picked: bool,
    width: float,
) -> Block:
    """No tick says that a Need is met: the partner's secret Need may take the same symbols."""
    x, room = width / 2, width - 4
    parts = [
        icons.language(language, x - 13, 16, 11.5),
        label(str(value), x + 13, 16, 20, room=x - 3 if value < 100 else None),
    ]
    if alarm or picked:
        words = book.say(alarm or "svg.dial.picked")
        parts.append(label(words, x, 35, 11, room=room, fill=ALERT if alarm else INK))
    else:
        parts.append(aside(wording.short_name(book, language), x, 35, 11, room=room))
    if needed:
        parts.append(box(width - 8, 14, icons.COLORS[language], 7, x=4, y=42))
        wanted = book.say("svg.need", count=needed)
        parts.append(label(wanted, x, 49, 11.5, room=room - 6, fill=WHITE))
    size, what = (width, _DIAL_HEIGHT), offered or _dial_name(book, language, value, needed)
    return card(what, size, *parts, blank=endangered(*size) if alarm else None)


@lru_cache(maxsize=128)
def supply(book: Phrasebook, keys: int, bags: int, meatballs: int, width: float) -> Block:
    counts = book.count("keys", keys), book.count("bags", bags), book.count("meatballs", meatballs)
    each = share(width - 16, 3, 0)
    row = [
        Block(joined(icon(each / 2, 12, 12), label(words, each / 2, 34, 13, room=each - 4)), 42)
        for icon, words in zip((icons.key, icons.bag, icons.meatball), counts, strict=True)
    ]
    name = book.say("svg.supply", keys=counts[0], bags=counts[1], meatballs=counts[2])
    drawn = framed(grid(row, width - 16, 3, 0), width, 8)
    return Block(named(name, drawn.node), drawn.height)


@lru_cache(maxsize=32)
def hardship(book: Phrasebook, drawn: koop.Hardship, width: float) -> Block:
    face = cards.hardship(book, drawn, width - 24, 200)
    return framed(stack([heading(book.say("svg.hardship"), width - 24), face], 4), width)


@lru_cache(maxsize=256)
def notes(title: str, lines: tuple[str, ...], width: float) -> Block | None:
    entries = [paragraph(line, width - 24, 13) for line in lines]
    return framed(stack([heading(title, width - 24), *entries], 4), width) if entries else None


@lru_cache(maxsize=64)
def lesson(book: Phrasebook, topic: str, width: float, height: float = 200) -> Block:
    """A sign of the picture, beside what it means."""
    text = book.say(f"svg.lesson.{topic}", meatballs=book.count("meatballs", NEED_MEATBALLS))
    words = paragraph(text, width - 46, 12.5, height=height, floor=9)
    if topic in ("at_least", "exact"):
        return signed(at(0, 0, art.front(book, _X2), scale=0.32), words, 46, 32)
    if topic == "need":
        tag = box(36, 14, icons.COLORS[Language.GIFTS], 7, x=-18, y=-7)
        wanted = label(book.say("svg.need", count=2), 0, 0, 10, room=34, fill=WHITE)
        return signed(joined(tag, wanted), words, 46, 24)
    if topic in ("key", "rescue"):
        return signed(icons.key(0, 0, 14), words, 46, 24)
    if topic == "flip":
        return signed(icons.flip(0, 0, 11), words, 46, 24)
    badges = {"sound": icons.tick, "doomed": icons.cross, "lost": icons.cross}
    return signed(badges.get(topic, icons.point)(0, 0, 11), words, 46, 24)


@lru_cache(maxsize=16)
def legend(book: Phrasebook, topics: tuple[str, ...], width: float) -> Block:
    lessons = [lesson(book, topic, width - 16) for topic in topics]
    return framed(stack([heading(book.say("svg.legend"), width - 16), *lessons], 6), width, 8)


def score(book: Phrasebook, view: View, result: Result, width: float) -> Block:
    inner = width - 24
    x, parts = inner / 6, []
    for part, meatballs in wording.score(book, result):
        figure = label(str(meatballs), x, 14, 24)
        parts.append(Block(joined(figure, aside(part, x, 36, 13, room=inner / 3 - 4)), 46))
    total = named(
        wording.task(book, view),
        label(str(result.meatballs), inner / 2 + 4, 24, 46, anchor="end"),
        icons.meatball(inner / 2 + 32, 24, 20),
        label(wording.rating(book, result), inner / 2, 66, 22, room=inner),
    )
    lines = [paragraph(line, inner, 14) for line in wording.revealed_needs(book, view, result)]
    return framed(stack([Block(total, 82), grid(parts, inner, 3, 0), *lines], 6), width)
