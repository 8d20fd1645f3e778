"""A Horrible Couple table as a picture."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from attrs import frozen

from cardcomic._words import Phrasebook
from cardcomic.couple import Card, Comic, Phase, Redraw, View
from cardcomic.render import _couple_words as wording
from cardcomic.render._svg import cartoon as art, comic
from cardcomic.render._svg.comic import Face, ImageUrl
from cardcomic.render._svg.lettering import cut_names, ems, label, paragraph
from cardcomic.render._svg.markup import (
    ALERT,
    INK,
    LINE,
    MUTED,
    WHITE,
    Block,
    Markup,
    box,
    el,
    grid,
    joined,
    named,
    share,
    stack,
)
from cardcomic.render._svg.page import (
    NARROW,
    YOUR_MOVE,
    button,
    control,
    header,
    move,
    page,
    prompt,
    raised,
    section,
)

_PAPER: Final = "#fffaf0"
_MOST_HEARTS: Final = 5
_SEAT_HEIGHT: Final = 45


def finished(book: Phrasebook, done: Comic, width: float, image_url: ImageUrl) -> str:
    """One comic. With the players' names in `book`, it says who scored."""
    blocks = [comic.strip(book, done.panels, width, image_url)]
    if book.names:
        earned = "nobody" if not done.scored else "partners" if done.true_card else "author"
        point = book.say(f"svg.scored.{earned}", player=book.name(done.author))
        words = book.paragraph([wording.credit(book, done), point])
        blocks.append(prompt(words, width, YOUR_MOVE if done.scored else WHITE))
    summary = book.paragraph([wording.caption(book, card) for card in done.panels])
    return page(wording.TITLE, summary, stack(blocks), width, _PAPER, book)


@frozen
class Picture:
    book: Phrasebook
    view: View
    width: float
    discards: frozenset[int]
    image_url: ImageUrl

    def drawn(self) -> str:
        book, view, width = self.book, self.view, self.width
        progress = wording.progress(book, view)
        top = header(book, wording.TITLE, progress, view.player, width, art.ROSE)
        name = book.say("svg.table", game=wording.TITLE, progress=progress)
        content = stack([top, *self._blocks()], 10)
        return page(name, wording.prompt(book, view), content, width, _PAPER, book)

    def _blocks(self) -> Iterator[Block | None]:
        book, view, width, last = self.book, self.view, self.width, self.view.last_round
        # On a phone a joiner's seat may take a new row, which must not push the hand down.
        seats_last = width == NARROW and view.player is not None and not view.result
        if not seats_last:
            yield self._seats()
        if view.question or last:
            yield comic.strip(book, wording.strip(view), width, self.image_url)
        if last and not view.question:
            yield paragraph(wording.credit(book, last), width, 14, centered=True)
        urgent = view.player in view.to_move or view.result
        # A seat without a move is also told why, such as that it is away.
        words = wording.task(book, view) if urgent else wording.prompt(book, view)
        yield prompt(words, width, YOUR_MOVE if urgent else WHITE)
        yield self._on_the_table()
        if not view.result:
            hand = self._cards(
                view.hand, max(len(view.hand), 4), markable=wording.is_redrawing(view)
            )
            yield section(book.say("caption.your_hand"), hand, width)
        if wording.is_redrawing(view):
            cards = [card.id for slot, card in enumerate(view.hand) if slot in self.discards]
            words = wording.redraw_label(book, len(cards))
            yield button(book, move(book, view, Redraw(view.seat, cards), words), width)
        if seats_last:
            yield self._seats()
        if last and view.question:
            yield stack(
                [
                    paragraph(wording.credit(book, last), width, 13, fill=MUTED, bold=True),
                    self._recap(last),
                ],
                6,
            )

    def _on_the_table(self) -> Block | None:
        view, last = self.view, self.view.last_round
        cards, key = view.choices, "svg.responses" if view.phase is Phase.RESPONSE else "svg.shown"
        # They stay on the table, or the hand would take their place and then the Responses'.
        if view.phase is Phase.REDRAW and last:
            cards, key = last.shown, "svg.last_shown"
        return section(self.book.say(key), self._cards(cards, min(len(cards), 4)), self.width)

    def _seats(self) -> Block:
        book, view, seats = self.book, self.view, wording.seats(self.view)
        columns = 2 if self.width == NARROW else min(max(len(seats), 1), 8)
        width = share(self.width, columns, 8)
        short = cut_names(view.names, width - 16, 15)
        goal = 0 if view.cooperative else view.rules.points_to_win
        blocks = [
            _seat(
                book,
                seat,
                short[seat],
                wording.role(view, seat),
                wording.status(book, view, seat),
                view.scores[seat],
                goal,
                width,
            )
            for seat in seats
        ]
        return grid(blocks, self.width, columns, 8)

    def _cards(self, cards: Sequence[Card], columns: int, markable: bool = False) -> Block:
        book, view = self.book, self.view
        faces = [comic.face_of(book, card, self.image_url) for card in cards]
        pictured = any(face.url for face in faces)
        if self.width == NARROW or not cards:
            columns = 2 if pictured else 1
        width = share(self.width, columns, 8)
        usual = 164 if pictured else 54 if columns == 1 else 88 if columns < 5 else 108
        heights = _row_heights(faces, columns, width, usual, 14.5)
        actions = wording.card_moves(view) if cards else {}
        blocks = []
        for slot, (card, face, height) in enumerate(zip(cards, faces, heights, strict=True)):
            drawn = comic.card(face, width, height, usual, 14.5)
            if card.id in actions:
                offered = move(book, view, actions[card.id], face.name)
                node = offered.control(raised(width, height, True), drawn)
            elif markable and slot in self.discards:
                name = book.say("svg.to_discard", words=face.name)
                marked = _marked(book, drawn, width, height)
                node = control(name, marked, data_slot=slot, aria_pressed="true")
            elif markable:
                blank = raised(width, height, True)
                node = control(face.name, blank, drawn, data_slot=slot, aria_pressed="false")
            else:
                node = named(face.name, raised(width, height, False), drawn)
            blocks.append(Block(node, height + 3))
        return grid(blocks, self.width, columns, 8)

    def _recap(self, last: Comic) -> Block:
        faces = [comic.face_of(self.book, card, self.image_url) for card in last.panels]
        pictured = any(face.url for face in faces)
        columns = 1 if self.width == NARROW and not pictured else 3
        width, usual = share(self.width, columns, 8), 110 if pictured else 48
        heights = _row_heights(faces, columns, width, usual, 13)
        panels = [
            Block(
                named(
                    face.name,
                    box(width, height, wall, 4),
                    comic.card(face, width, height, usual, 13),
                ),
                height,
            )
            for face, wall, height in zip(faces, art.WALLS, heights, strict=True)
        ]
        return grid(panels, self.width, columns, 8)


def _row_heights(
    faces: list[Face], columns: int, width: float, usual: float, size: float
) -> list[float]:
    """Each card is as high as the highest in its row."""
    own = [comic.card_height(face, width, usual, size) for face in faces]
    return [max(own[n - n % columns :][:columns]) for n in range(len(own))]


def _marked(book: Phrasebook, drawn: Markup, width: float, height: float) -> Markup:
    word = book.say("svg.discard")
    tag = min(12 * ems(word) + 20, width - 12)
    return joined(
        box(width, height, WHITE, stroke=ALERT, stroke_width=2),
        el("g", drawn, opacity=0.4),
        box(tag, 18, ALERT, 9, x=width - tag - 6, y=-5),
        label(word, width - tag / 2 - 6, 4, 12, room=tag - 8, fill=WHITE),
    )


@lru_cache(maxsize=512)
def _seat(
    book: Phrasebook,
    seat: int,
    short_name: str,
    role: str,
    status: str,
    score: int,
    goal: int,
    width: float,
) -> Block:
    if 0 < goal <= _MOST_HEARTS and width > 140:
        taken = 15 * goal
        points = [
            art.heart(width - 14 - 15 * (goal - 1 - n), 32, 14, art.ROSE if n < score else WHITE)
            for n in range(goal)
        ]
    else:
        taken = 16 + 8 * len(str(score))
        points = [
            art.heart(width - 13, 32, 14),
            label(str(score), width - 22, 32, 14, anchor="end"),
        ]
    leading, absent = role in ("judge", "guesser", "winner"), role in ("away", "left")
    if absent:
        frame = box(width, _SEAT_HEIGHT, "none", stroke=MUTED, stroke_dasharray="4 4")
    else:
        frame = box(
            width, _SEAT_HEIGHT, YOUR_MOVE if leading else WHITE, stroke=INK if leading else LINE
        )
    name = book.say("svg.seat", player=book.name(seat), score=score)
    node = named(
        book.series(filter(None, [name, status])),
        frame,
        label(
            short_name, 8, 14, 15, room=width - 16, anchor="start", fill=MUTED if absent else INK
        ),
        label(
            status,
            8,
            32,
            12,
            room=width - taken - 14,
            anchor="start",
            fill=INK if leading else MUTED,
            bold=False,
        ),
        *points,
    )
    return Block(node, _SEAT_HEIGHT)
