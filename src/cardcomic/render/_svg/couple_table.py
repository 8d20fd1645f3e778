"""A Horrible Couple table as a picture."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from attrs import frozen

from cardcomic._words import Phrasebook
from cardcomic.couple import Card, Comic, Phase, Redraw, Result, View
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
    at,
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


def finished(
    book: Phrasebook, done: Comic, result: Result | None, width: float, image_url: ImageUrl
) -> str:
    """One comic. With the players' names in `book`, it says who scored, and how the game ended."""
    blocks = [comic.strip(book, done.panels, width, image_url)]
    if book.names:
        earned = "nobody" if not done.scored else "partners" if done.true_card else "author"
        point = book.say(f"svg.scored.{earned}", player=book.name(done.author))
        credit, true_card = _credit(book, done, width, image_url)
        if true_card:
            blocks += [prompt(credit, width), true_card, prompt(point, width)]
        else:
            words = book.paragraph([credit, point])
            blocks.append(prompt(words, width, YOUR_MOVE if done.scored else WHITE))
    if result:
        blocks.append(prompt(wording.ending(book, result), width, YOUR_MOVE))
    summary = book.paragraph([wording.caption(book, card) for card in done.panels])
    return page(wording.TITLE, summary, stack(blocks), width, _PAPER, book)


def _credit(
    book: Phrasebook, done: Comic, width: float, image_url: ImageUrl
) -> tuple[str, Block | None]:
    """Whose card was picked. After a miss, a true card that has a picture is shown, not named."""
    missed = done.true_card if not done.scored else None
    if not missed or not (face := comic.face_of(book, missed, image_url)).url:
        return wording.credit(book, done), None
    judge, author = book.name(done.judge), book.name(done.author)
    across = share(NARROW, 2, 8)
    height = comic.card_height(face, across, 110, 13)
    card = named(
        face.name, raised(across, height, False), comic.card(face, across, height, 110, 13)
    )
    words = book.say("svg.true_card", round=done.round, judge=judge, author=author)
    return words, Block(at((width - across) / 2, 0, card), height)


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
        urgent = view.player in view.to_move or view.result
        # A seat without a move is also told why, such as that it is away.
        words = wording.task(book, view) if urgent else wording.prompt(book, view)
        banner = prompt(words, width, YOUR_MOVE if urgent else WHITE)
        # Those who have left come last, so that their growing number never pushes the hand down.
        seats = wording.seats(view)
        gone = [] if view.result else [seat for seat in seats if seat not in view.present]
        if view.result:
            yield banner
        yield self._seats([seat for seat in seats if seat not in gone])
        if view.question or last:
            yield comic.strip(book, wording.strip(view), width, self.image_url)
        credit, true_card = _credit(book, last, width, self.image_url) if last else ("", None)
        if not view.question:
            yield paragraph(credit, width, 14, centered=True)
            yield true_card
        if not view.result:
            yield banner
        yield self._on_the_table()
        if not view.result:
            columns = 5 if len(view.hand) == 5 else 4
            hand = self._cards(view.hand, columns, markable=wording.is_redrawing(view))
            yield section(book.say("caption.your_hand"), hand, width)
        if wording.is_redrawing(view):
            cards = [card.id for slot, card in enumerate(view.hand) if slot in self.discards]
            words = wording.redraw_label(book, len(cards))
            yield button(book, move(book, view, Redraw(view.seat, cards), words), width)
        yield self._seats(gone)
        if last and view.question:
            heading = paragraph(credit, width, 13, fill=MUTED, bold=True)
            yield stack([heading, true_card, self._recap(last)], 6)

    def _on_the_table(self) -> Block | None:
        view, last = self.view, self.view.last_round
        cards, key = (
            view.choices,
            "text.couple.responses" if view.phase is Phase.RESPONSE else "text.couple.shown",
        )
        # They stay on the table, or the hand would take their place and then the Responses'.
        if view.phase is Phase.REDRAW and last:
            cards, key = last.shown, "svg.last_shown"
        return section(self.book.say(key), self._cards(cards, min(len(cards), 4)), self.width)

    def _seats(self, seats: list[int]) -> Block:
        """One row, or two on a phone, however many join."""
        across = max(math.ceil(len(seats) / 2), 2) if self.width == NARROW else len(seats)
        columns = max(min(across, 4 if self.width == NARROW else 8), 1)
        width = share(self.width, columns, 6)
        book, view, scores = self.book, self.view, self.view.scores
        goal = 0 if view.cooperative else view.rules.points_to_win
        blocks = [_seat(book, n, wording.role(view, n), scores[n], goal, width) for n in seats]
        return grid(blocks, self.width, columns, 6)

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
            size, drawn = (width, height), comic.card(face, width, height, usual, 14.5)
            if card.id in actions:
                offered = move(book, view, actions[card.id], face.name)
                node = offered.control(size, raised(width, height, True), drawn)
            elif markable and slot in self.discards:
                name = book.say("svg.to_discard", words=face.name)
                marked = _marked(book, drawn, width, height)
                node = control(name, size, marked, data_slot=slot, aria_pressed="true")
            elif markable:
                blank = raised(width, height, True)
                node = control(face.name, size, blank, drawn, data_slot=slot, aria_pressed="false")
            elif view.voting and card in (view.played, view.vote):
                word = book.say("svg.own_vote" if card == view.vote else "svg.own_card")
                blank, tag = raised(width, height, False), _tag(word, width, INK)
                node = named(book.clauses([face.name, word]), blank, drawn, tag)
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
    frame = box(width, height, WHITE, stroke=ALERT, stroke_width=2)
    return joined(frame, el("g", drawn, opacity=0.4), _tag(book.say("svg.discard"), width, ALERT))


def _tag(word: str, card_width: float, color: str) -> Markup:
    """A word on a card's top right corner."""
    width = min(12 * ems(word) + 20, card_width - 12)
    return joined(
        box(width, 18, color, 9, x=card_width - width - 6, y=-7),
        label(word, card_width - width / 2 - 6, 2, 12, room=width - 8, fill=WHITE),
    )


@lru_cache(maxsize=512)
def _seat(book: Phrasebook, seat: int, role: str, score: int, goal: int, width: float) -> Block:
    status = role and book.say(f"couple.status.{role}")
    leading, absent = role in ("judge", "guesser", "winner"), role in ("away", "left")
    if absent:
        frame = box(width, _SEAT_HEIGHT, "none", stroke=MUTED, stroke_dasharray="4 4")
    else:
        fill, outline = (YOUR_MOVE, INK) if leading else (WHITE, LINE)
        frame = box(width, _SEAT_HEIGHT, fill, stroke=outline)
    roomy = width > 140
    if roomy and 0 < goal <= _MOST_HEARTS:
        name_room, status_room = width - 12, width - 15 * goal - 14
        hearts = [art.ROSE if n < score else WHITE for n in range(goal)]
        points = [art.heart(width - 14 - 15 * n, 32, 14, c) for n, c in enumerate(hearts[::-1])]
    else:
        name_room, status_room = width - 30, width - 9
        number = label(str(score), width - 13, 12, 12 if score < 100 else 8, fill=WHITE)
        points = [art.heart(width - 13, 13, 25), number]
    size = 15 if roomy else 13
    name = cut_names(book.names, name_room, size)[seat]
    title = book.say("svg.seat", player=book.name(seat), score=score)
    name_ink, status_ink = MUTED if absent else INK, INK if leading else MUTED
    node = named(
        book.series(filter(None, [title, status])),
        frame,
        label(name, 6, 14, size, room=name_room, anchor="start", fill=name_ink),
        label(status, 6, 33, 11.5, room=status_room, anchor="start", fill=status_ink, bold=False),
        *points,
    )
    return Block(node, _SEAT_HEIGHT)
