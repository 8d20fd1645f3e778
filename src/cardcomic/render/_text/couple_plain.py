"""A Horrible Couple table in words alone."""

from cardcomic import couple
from cardcomic._words import Phrasebook
from cardcomic.render._captions import couple as captions
from cardcomic.render._text import couple_table, lines
from cardcomic.render._text.plain import Brevity, Sections, typed


def table(view: couple.View, book: Phrasebook, brevity: Brevity) -> Sections:
    past = brevity < Brevity.NO_PAST
    seats = captions.seats(view) if past else view.present
    yield [
        lines.title(book, captions.TITLE, captions.progress(book, view), view.player),
        *[couple_table.player(book, view, seat) for seat in seats],
    ]
    if last := view.last_round:
        shows_comic = past or view.question is None
        yield [captions.credit(book, last), *(comic(book, last.panels) if shows_comic else [])]
    if view.question:
        yield [
            lines.heading(book, book.say("text.couple.this_round")),
            *comic(book, (view.question, view.response, None)),
            *_panel(book, book.say("text.couple.own_card"), view.played),
        ]
    tokens = couple_table.card_tokens(view)
    yield _cards(book, couple_table.choices_title(book, view), view.choices, tokens)
    playable = any(card.id in tokens for card in view.hand)
    if not view.result and (playable or brevity < Brevity.ESSENTIALS):
        yield _cards(book, book.say("caption.your_hand"), view.hand, tokens)
    yield list(couple_table.instructions(book, view))


def comic(book: Phrasebook, cards: captions.Strip) -> list[str]:
    named = zip(captions.panels(book), cards, strict=True)
    return [line for name, card in named for line in _panel(book, name, card)]


def _panel(book: Phrasebook, name: str, card: couple.Card | None) -> list[str]:
    return typed(lines.entry(book, name, captions.caption(book, card))) if card else []


def _cards(
    book: Phrasebook, title: str, cards: tuple[couple.Card, ...], tokens: dict[str, str]
) -> list[str]:
    rows = [lines.heading(book, title)] if cards else []
    for number, card in enumerate(cards, 1):
        lead = f"[{number}] {tokens[card.id]}:" if card.id in tokens else "-"
        rows += typed(f"{lead} {captions.caption(book, card)}")
    return rows
