"""What lies around the furniture: dials, supply, Hardship, notes, lessons and the final score."""

from functools import lru_cache
from typing import Final

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.hexgrid import Tile
from cardcomic.koop import Language, Result, View, _internal as koop_internal
from cardcomic.koop._internal import NEED_MEATBALLS
from cardcomic.render import _koop_words as wording
from cardcomic.render._svg import hexes as art, icons, koop_cards as cards
from cardcomic.render._svg.lettering import label, paragraph
from cardcomic.render._svg.markup import (
    ALERT,
    INK,
    MUTED,
    WHITE,
    Block,
    Markup,
    at,
    box,
    framed,
    grid,
    joined,
    named,
    share,
    stack,
)
from cardcomic.render._svg.page import Move, endangered, heading, move, raised

_DIAL_HEIGHT: Final = 58
_GAP: Final = 6
_X2: Final = Tile("+..-..", 2)


def dials(book: Phrasebook, view: View, width: float) -> Block:
    """The dials, with this seat's Need on them. In a Compromise they are what one taps."""
    each = share(width, len(Language), _GAP)
    picks = {a.language: a for a in view.legal_actions() if isinstance(a, koop.Compromise)}
    # After the Heart to Heart, a Need that was met has left the dials.
    has_need, needed = view.need is not None and view.result is None, view.needed
    row = []
    for language, value in view.dials.items():
        wanted, offered, alarm = needed[language] if has_need else 0, None, ""
        if language in picks:
            action = picks[language]
            words = [
                koop_internal.label(view, action, book),
                _dial_name(book, language, value, wanted),
            ]
            offered = move(book, view, action, book.clauses(words))
            alarm = f"svg.caution.{offered.danger}" if offered.danger else ""
        elif view.result and language in view.overdrawn:
            alarm = "svg.dial.overdrawn"
        row.append(
            _dial(book, language, value, wanted, offered, alarm, language == view.pick, each)
        )
    return grid(row, width, len(row), _GAP)


def about_dials(book: Phrasebook, view: View, width: float) -> Block:
    note = book.say("svg.dials.need" if view.need and not view.result else "svg.dials")
    return Block(label(note, width / 2, 5, 12, room=width, fill=MUTED, bold=False), 11)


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
        endangered(width, _DIAL_HEIGHT) if alarm else raised(width, _DIAL_HEIGHT, bool(offered)),
        icons.language(language, x - 13, 16, 11.5),
        label(str(value), x + 13, 16, 20, room=x - 3 if value < 100 else None),
    ]
    if alarm or picked:
        words = book.say(alarm or "svg.dial.picked")
        parts.append(label(words, x, 35, 11, room=room, fill=ALERT if alarm else INK))
    else:
        words = wording.short_name(book, language)
        parts.append(label(words, x, 35, 11, room=room, fill=MUTED, bold=False))
    if needed:
        parts.append(box(width - 8, 14, icons.COLORS[language], 7, x=4, y=42))
        wanted = book.say("svg.need", count=needed)
        parts.append(label(wanted, x, 49, 11.5, room=room - 6, fill=WHITE))
    if offered:
        return Block(offered.control((width, _DIAL_HEIGHT), *parts), _DIAL_HEIGHT)
    return Block(named(_dial_name(book, language, value, needed), *parts), _DIAL_HEIGHT)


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
def hardship(book: Phrasebook, card: koop.Hardship, width: float) -> Block:
    face = cards.hardship(book, card, width - 24, 13, 200)
    return framed(stack([heading(book.say("svg.hardship"), width - 24), face], 4), width)


def before_needs(book: Phrasebook, card: koop.Hardship, width: float) -> Block:
    """What to know before keeping a Need."""
    return stack([hardship(book, card, width), lesson(book, "need", width)], 8)


@lru_cache(maxsize=256)
def notes(title: str, lines: tuple[str, ...], width: float) -> Block | None:
    entries = [paragraph(line, width - 24, 13) for line in lines]
    return framed(stack([heading(title, width - 24), *entries], 4), width) if entries else None


@lru_cache(maxsize=64)
def lesson(book: Phrasebook, topic: str, width: float, height: float = 200) -> Block:
    """A sign of the picture, beside what it means."""
    need = joined(
        box(36, 14, icons.COLORS[Language.GIFTS], 7, x=-18, y=-7),
        label(book.say("svg.need", count=2), 0, 0, 10, room=34, fill=WHITE),
    )
    x_number = at(0, 0, art.front(book, _X2), scale=0.32)
    signs: dict[str, Markup] = {
        "at_least": x_number,
        "exact": x_number,
        "key": icons.key(0, 0, 14),
        "need": need,
        "sound": icons.tick(0, 0, 11),
        "doomed": icons.cross(0, 0, 11),
        "hint": icons.point(0, 0, 11),
        "place": icons.point(0, 0, 11),
        "rescue": icons.key(0, 0, 14),
        "end": icons.point(0, 0, 11),
        "lost": icons.cross(0, 0, 11),
        "flip": icons.flip(0, 0, 11),
    }
    text = book.say(f"svg.lesson.{topic}", meatballs=book.count("meatballs", NEED_MEATBALLS))
    words = paragraph(text, width - 46, 12.5, height=height, floor=9)
    tall = max(words.height, 32 if signs[topic] is x_number else 24)
    return Block(
        joined(at(20, tall / 2, signs[topic]), at(46, (tall - words.height) / 2, words.node)), tall
    )


@lru_cache(maxsize=16)
def legend(book: Phrasebook, topics: tuple[str, ...], width: float) -> Block:
    lessons = [lesson(book, topic, width - 16) for topic in topics]
    return framed(stack([heading(book.say("svg.legend"), width - 16), *lessons], 6), width, 8)


def score(book: Phrasebook, view: View, result: Result, width: float) -> Block:
    inner = width - 24
    parts = [
        Block(
            joined(
                label(str(meatballs), inner / 6, 14, 24),
                label(part, inner / 6, 36, 13, room=inner / 3 - 4, fill=MUTED, bold=False),
            ),
            46,
        )
        for part, meatballs in wording.score(book, result)
    ]
    total = named(
        wording.task(book, view),
        label(str(result.meatballs), inner / 2 + 4, 24, 46, anchor="end"),
        icons.meatball(inner / 2 + 32, 24, 20),
        label(wording.rating(book, result), inner / 2, 66, 22, room=inner),
    )
    lines = [paragraph(line, inner, 14) for line in wording.revealed_needs(book, view, result)]
    return framed(stack([Block(total, 82), grid(parts, inner, 3, 0), *lines], 6), width)
