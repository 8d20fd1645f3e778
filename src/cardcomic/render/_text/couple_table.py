"""A Horrible Couple table in text, with its comics drawn."""

from collections.abc import Iterator
from typing import Final

from cardcomic._words import Phrasebook
from cardcomic.core._terminal import safe
from cardcomic.core._tokens import card_word
from cardcomic.couple import Card, Phase, Redraw, View
from cardcomic.render._captions import couple as captions
from cardcomic.render._letters import columns, shortened
from cardcomic.render._text import lines
from cardcomic.render._text.lines import padded, paragraph

_INSIDE: Final = 22
# The tail of the speech, then the couple.
_SCENES: Final = (
    ("    /", " \\(O_o)/       (._.)"),
    ("               \\", "  (-_-)       \\(^o^)/"),
    ("       /", "    (^o^) <3 (^_^)"),
)


def table(book: Phrasebook, view: View) -> Iterator[list[str]]:
    title = lines.title(book, captions.TITLE, captions.progress(book, view), view.player)
    seats = " · ".join([player(book, view, seat) for seat in captions.seats(view)])
    yield lines.underlined(title) + paragraph(seats)
    if comic := view.last_round:
        yield paragraph(captions.credit(book, comic)) + strip(book, comic.panels)
    if view.question:
        yield strip(book, captions.strip(view))
    yield _cards(book, view, choices_title(book, view), view.choices)
    if not view.result:
        yield _cards(book, view, book.say("caption.your_hand"), view.hand)
    yield [line for part in instructions(book, view) for line in paragraph(part)]


def strip(book: Phrasebook, cards: captions.Strip) -> list[str]:
    speeches = [lines.typed(captions.caption(book, c), _INSIDE) if c else [] for c in cards]
    height = max(1, *map(len, speeches))
    boxes = []
    for name, speech, scene in zip(captions.panels(book), speeches, _SCENES, strict=True):
        rows = [*[""] * (height - len(speech)), *speech, *scene]
        if not speech:
            rows = ["?".center(_INSIDE) * (n == height // 2 + 1) for n in range(len(rows))]
        top = f"─ {shortened(safe(name), _INSIDE - 2)} "
        boxes.append(
            [
                "┌" + top + "─" * (_INSIDE + 2 - columns(top)) + "┐",
                *[f"│ {padded(row, _INSIDE)} │" for row in rows],
                "└" + "─" * (_INSIDE + 2) + "┘",
            ]
        )
    return [" ".join(row) for row in zip(*boxes, strict=True)]


def player(book: Phrasebook, view: View, seat: int) -> str:
    """A name, with its score and what it is doing."""
    words = book.name(seat)
    if not view.cooperative:
        words = book.say("text.couple.score", player=words, score=view.scores[seat])
    status = captions.status(book, view, seat)
    return book.say("text.couple.status", seat=words, status=status) if status else words


def choices_title(book: Phrasebook, view: View) -> str:
    return book.say(f"text.couple.{'responses' if view.phase is Phase.RESPONSE else 'shown'}")


def card_tokens(view: View) -> dict[str, str]:
    """What to type for each card that this seat can play or discard, by its id."""
    if view.phase is Phase.REDRAW and view.player in view.to_move:
        return {card.id: card_word(card.id) for card in view.hand}
    return captions.tokens(view)


def instructions(book: Phrasebook, view: View) -> Iterator[str]:
    yield captions.prompt(book, view)
    if view.phase is Phase.REDRAW and view.player in view.to_move:
        yield book.say("text.couple.redraw", token=Redraw(view.seat).token)


def _cards(book: Phrasebook, view: View, title: str, cards: tuple[Card, ...]) -> list[str]:
    if not cards:
        return []
    tokens = card_tokens(view)
    leads = [
        f"[{number}] {tokens[card.id]}" if card.id in tokens else "-"
        for number, card in enumerate(cards, 1)
    ]
    width = max(map(len, leads))
    rows = paragraph(lines.heading(book, title))
    for lead, card in zip(leads, cards, strict=True):
        rows += lines.card_paragraph(captions.caption(book, card), f"  {lead:{width}}  ")
    return rows
