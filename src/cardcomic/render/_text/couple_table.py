"""A Horrible Couple table in text."""

from collections.abc import Iterator
from typing import Final

from cardcomic.core._terminal import safe
from cardcomic.core._tokens import card_word
from cardcomic.couple import Card, Phase, View
from cardcomic.render import _couple_captions as captions
from cardcomic.render._letters import wrap
from cardcomic.render._text.lines import heading, padded, paragraph

_INSIDE: Final = 22
# The tail of the speech, then the couple.
_SCENES: Final = (
    ("    /", " \\(O_o)/       (._.)"),
    ("               \\", "  (-_-)       \\(^o^)/"),
    ("       /", "    (^o^) <3 (^_^)"),
)


def table(view: View) -> Iterator[list[str]]:
    seats = " · ".join([_seat(view, seat) for seat in captions.seats(view)])
    yield heading(captions.TITLE, captions.progress(view), view.names, view.player) + paragraph(
        seats
    )
    if comic := view.last_round:
        yield paragraph(captions.credit(view, comic)) + strip(comic.panels)
    if view.question:
        yield strip(captions.strip(view))
    yield _cards(
        view, "Responses" if view.phase is Phase.RESPONSE else "On the table", view.choices
    )
    if not view.result:
        yield _cards(view, "Your hand", view.hand)
    prompt = paragraph(captions.prompt(view))
    if view.phase is Phase.REDRAW and view.legal_actions():
        prompt.append(
            "Write `redraw` and the cards to discard, or `redraw` alone to keep them all."
        )
    yield prompt


def strip(cards: captions.Strip) -> list[str]:
    speeches = [wrap(safe(captions.caption(card)), _INSIDE) if card else [] for card in cards]
    height = max(1, *map(len, speeches))
    boxes = []
    for name, speech, scene in zip(captions.PANELS, speeches, _SCENES, strict=True):
        lines = [*[""] * (height - len(speech)), *speech, *scene]
        if not speech:
            lines = ["?".center(_INSIDE) * (n == height // 2 + 1) for n in range(len(lines))]
        boxes.append(
            [
                "┌" + f"─ {name} ".ljust(_INSIDE + 2, "─") + "┐",
                *[f"│ {padded(line, _INSIDE)} │" for line in lines],
                "└" + "─" * (_INSIDE + 2) + "┘",
            ]
        )
    return [" ".join(row) for row in zip(*boxes, strict=True)]


def _seat(view: View, seat: int) -> str:
    score = "" if view.cooperative else f": {view.scores[seat]}"
    status = captions.status(view, seat)
    return view.names[seat] + score + (f" ({status})" if status else "")


def _cards(view: View, title: str, cards: tuple[Card, ...]) -> list[str]:
    if not cards:
        return []
    tokens = captions.tokens(view)
    if view.phase is Phase.REDRAW and view.legal_actions():
        tokens = {card.id: card_word(card.id) for card in cards}
    leads = [
        f"[{number}] {tokens[card.id]}" if card.id in tokens else "-"
        for number, card in enumerate(cards, 1)
    ]
    width = max(map(len, leads))
    lines = [f"{title}:"]
    for lead, card in zip(leads, cards, strict=True):
        lines += paragraph(captions.caption(card), f"  {lead:{width}}  ")
    return lines
