"""A Horrible Couple table as a picture."""

from collections.abc import Iterator, Sequence
from typing import Final

from attrs import frozen

from cardcomic.couple import Card, Comic, Phase, Redraw, View
from cardcomic.render import _couple_captions as captions
from cardcomic.render._svg import art_couple as art
from cardcomic.render._svg.comic import ImageUrl, face, strip
from cardcomic.render._svg.lettering import label, paragraph
from cardcomic.render._svg.page import (
    NARROW,
    YOUR_MOVE,
    button,
    header,
    page,
    prompt,
    section,
    viewer,
)
from cardcomic.render._svg.tree import (
    ALERT,
    INK,
    LINE,
    MUTED,
    WHITE,
    Block,
    box,
    el,
    grid,
    named,
    share,
)

_PAPER: Final = "#fffaf0"
_MOST_HEARTS: Final = 5


def comic(finished: Comic, width: float, image_url: ImageUrl) -> str:
    summary = " ".join(map(captions.caption, finished.panels))
    return page(captions.TITLE, summary, [strip(finished.panels, width, image_url)], width, _PAPER)


@frozen
class Table:
    view: View
    width: float
    discards: frozenset[int]
    image_url: ImageUrl

    def drawn(self) -> str:
        name = f"{captions.TITLE}: {captions.progress(self.view)}"
        return page(name, captions.prompt(self.view), self._blocks(), self.width, _PAPER)

    def _blocks(self) -> Iterator[Block | None]:
        view, width, last = self.view, self.width, self.view.last_round
        seen_by = viewer(view.names, view.player)
        yield header(captions.TITLE, captions.progress(view), seen_by, width, art.ROSE)
        yield self._seats()
        yield strip(captions.strip(view), width, self.image_url)
        if last and not view.question:
            yield paragraph(captions.credit(view, last), width, 14, centered=True)
        yield prompt(captions.prompt(view), width, view.player in view.to_move or bool(view.result))
        heading = "Responses" if view.phase is Phase.RESPONSE else "On the table"
        yield section(heading, self._cards(view.choices, min(len(view.choices), 4)), width)
        if not view.result:
            yield section("Your hand", self._cards(view.hand, max(len(view.hand), 4)), width)
        if self._redrawing:
            cards = [card.id for slot, card in enumerate(view.hand) if slot in self.discards]
            words = f"Discard {len(cards)} and draw" if cards else "Keep every card"
            yield button(words, Redraw(view.seat, cards).token, width)
        if last and view.question:
            yield section(captions.credit(view, last), self._recap(last), width)

    @property
    def _redrawing(self) -> bool:
        return self.view.phase is Phase.REDRAW and self.view.player in self.view.to_move

    def _seats(self) -> Block:
        seats = captions.seats(self.view)
        if self.width == NARROW:
            columns = 2 if len(seats) in (2, 4) else 3
        else:
            columns = len(seats) if 0 < len(seats) <= 5 else 4
        width = share(self.width, columns, 8)
        return grid([self._seat(seat, width) for seat in seats], self.width, columns, 8)

    def _seat(self, seat: int, width: float) -> Block:
        view = self.view
        score, status = view.scores[seat], captions.status(view, seat)
        goal = 0 if view.cooperative else view.rules.points_to_win
        if 0 < goal <= (_MOST_HEARTS if width > 140 else 3):
            points = [
                art.heart(
                    width - 14 - 15 * (goal - 1 - n), 32, 14, art.ROSE if n < score else WHITE
                )
                for n in range(goal)
            ]
        else:
            points = [
                art.heart(width - 14, 32, 14),
                label(str(score), width - 24, 32, 14, anchor="end"),
            ]
        leading = status in ("judge", "guesser", "winner")
        node = named(
            ", ".join(filter(None, [view.names[seat], f"score {score}", status])),
            box(width, 45, YOUR_MOVE if leading else WHITE, stroke=INK if leading else LINE),
            label(view.names[seat], 9, 14, 15, room=width - 18, anchor="start"),
            label(status, 9, 32, 11.5, anchor="start", fill=INK if leading else MUTED, bold=False),
            *points,
        )
        return Block(node, 45)

    def _cards(self, cards: Sequence[Card], columns: int) -> Block:
        pictured = any(card.image for card in cards)
        if self.width == NARROW or not cards:
            columns = 2 if pictured else 1
        width = share(self.width, columns, 8)
        height = 164 if pictured else 54 if columns == 1 else 88 if columns < 5 else 108
        tokens, blocks = captions.tokens(self.view), []
        for slot, card in enumerate(cards):
            token, marked = tokens.get(card.id), self._redrawing and slot in self.discards
            live = bool(token) or self._redrawing
            outline = ALERT if marked else INK if live else LINE
            node = named(
                "To discard: " * marked + captions.caption(card),
                box(width, height, INK, y=3) if live and not marked else None,
                box(width, height, WHITE, stroke=outline, stroke_width=2 if live else 1),
                el(
                    "g",
                    face(card, width, height, 14.5, self.image_url),
                    opacity=0.4 if marked else None,
                ),
                box(70, 18, ALERT, 9, x=width - 76, y=-5) if marked else None,
                label("discard", width - 41, 4, 12, fill=WHITE) if marked else None,
                token=token,
                slot=slot if self._redrawing else None,
            )
            blocks.append(Block(node, height + 3 * live))
        return grid(blocks, self.width, columns, 8)

    def _recap(self, last: Comic) -> Block:
        pictured = any(card.image for card in last.panels)
        columns = 1 if self.width == NARROW and not pictured else 3
        width, height = share(self.width, columns, 8), 110 if pictured else 48
        panels = [
            named(
                captions.caption(card),
                box(width, height, wall, 4),
                face(card, width, height, 13, self.image_url),
            )
            for card, wall in zip(last.panels, art.WALLS, strict=True)
        ]
        return grid([Block(node, height) for node in panels], self.width, columns, 8)
