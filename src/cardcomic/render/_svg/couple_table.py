"""A Horrible Couple table as a picture."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from attrs import frozen

from cardcomic._words import Phrasebook
from cardcomic.couple import Card, Comic, Phase, Redraw, Result, View
from cardcomic.render import _couple_words as wording
from cardcomic.render._svg import comic
from cardcomic.render._svg.blocks import Block, grid, share, stack
from cardcomic.render._svg.colors import ALERT, INK, LINE, MUTED, ROSE, WHITE, YOUR_MOVE
from cardcomic.render._svg.comic import ImageUrl
from cardcomic.render._svg.controls import Size, button, card, move, raised, toggle
from cardcomic.render._svg.lettering import aside, cut_names, ems, label, paragraph
from cardcomic.render._svg.markup import Markup, at, box, faded, joined, named
from cardcomic.render._svg.page import NARROW, header, page, prompt, section

_PAPER: Final = "#fffaf0"
_MOST_HEARTS: Final = 5
_SEAT_HEIGHT: Final = 45
_LEADING: Final = ("judge", "judge_voted", "guesser", "winner")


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
    summary = book.paragraph([wording.caption(book, one) for one in done.panels])
    return page(wording.TITLE, summary, stack(blocks), width, _PAPER, book)


def _credit(
    book: Phrasebook, done: Comic, width: float, image_url: ImageUrl
) -> tuple[str, Block | None]:
    """Whose card was picked. After a miss, a true card that has a picture is shown, not named."""
    missed = done.true_card if not done.scored else None
    if not missed or not (face := comic.face_of(book, missed, image_url)).url:
        return wording.credit(book, done), None
    across = share(NARROW, 2, 8)
    ((drawn, height),) = comic.plain([face], 1, across, 110, 13)
    words = book.say("svg.true_card", round=done.round, **wording.judge_and_author(book, done))
    shown = card(face.name, (across, height), drawn)
    return words, Block(at((width - across) / 2, 0, shown.node), height)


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
        top = header(book, wording.TITLE, progress, view.player, width, ROSE)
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
            cards = [held.id for slot, held in enumerate(view.hand) if slot in self.discards]
            words = wording.redraw_label(book, len(cards))
            yield button(book, move(book, view, Redraw(view.seat, cards), words), width)
        yield self._seats(gone)
        if last and view.question:
            heading = paragraph(credit, width, 13, fill=MUTED, bold=True)
            yield stack([heading, true_card, self._recap(last)], 6)

    def _on_the_table(self) -> Block | None:
        view, last = self.view, self.view.last_round
        cards, key = view.choices, wording.choices_key(view)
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
        faces = [comic.face_of(book, one, self.image_url) for one in cards]
        pictured = any(face.url for face in faces)
        if self.width == NARROW or not cards:
            columns = 2 if pictured else 1
        width = share(self.width, columns, 8)
        usual = 164 if pictured else 54 if columns == 1 else 88 if columns < 5 else 108
        actions, blocks = wording.card_moves(view) if cards else {}, []
        for slot, (drawn, height) in enumerate(comic.plain(faces, columns, width, usual, 14.5)):
            one, name, size = cards[slot], faces[slot].name, (width, height)
            if markable:
                block = _markable(book, slot, slot in self.discards, name, size, drawn)
            elif one.id in actions:
                block = card(move(book, view, actions[one.id], name), size, drawn)
            elif word := wording.own_cards(book, view).get(one.id):
                block = card(book.clauses([name, word]), size, drawn, _tag(word, width, INK))
            else:
                block = card(name, size, drawn)
            blocks.append(block.at_least(height + 3))
        return grid(blocks, self.width, columns, 8)

    def _recap(self, last: Comic) -> Block:
        faces = [comic.face_of(self.book, one, self.image_url) for one in last.panels]
        pictured = any(face.url for face in faces)
        columns = 1 if self.width == NARROW and not pictured else 3
        width = share(self.width, columns, 8)
        plain = comic.plain(faces, columns, width, 110 if pictured else 48, 13)
        panels = [
            card(face.name, (width, height), drawn, blank=box(width, height, wall, 4))
            for face, wall, (drawn, height) in zip(faces, comic.WALLS, plain, strict=True)
        ]
        return grid(panels, self.width, columns, 8)


def _markable(
    book: Phrasebook, slot: int, marked: bool, name: str, size: Size, drawn: Markup
) -> Block:
    parts = [raised(*size), drawn]
    if marked:
        name = book.say("svg.to_discard", words=name)
        frame = box(*size, WHITE, stroke=ALERT, stroke_width=2)
        parts = [frame, faded(0.4, drawn), _tag(book.say("svg.discard"), size[0], ALERT)]
    return toggle(name, size, marked, *parts, data_slot=slot)


def _tag(word: str, card_width: float, color: str) -> Markup:
    """A word on a card's top right corner, clear of the card's own words."""
    width = min(12 * ems(word) + 20, card_width - 12)
    return joined(
        box(width, 16, color, 8, x=card_width - width - 6, y=-10),
        label(word, card_width - width / 2 - 6, -2, 12, room=width - 8, fill=WHITE),
    )


@lru_cache(maxsize=512)
def _seat(book: Phrasebook, seat: int, role: str, score: int, goal: int, width: float) -> Block:
    status = role and book.say(f"couple.status.{role}")
    leading, absent = role in _LEADING, role in ("away", "left")
    if absent:
        frame = box(width, _SEAT_HEIGHT, "none", stroke=MUTED, stroke_dasharray="4 4")
    else:
        fill, outline = (YOUR_MOVE, INK) if leading else (WHITE, LINE)
        frame = box(width, _SEAT_HEIGHT, fill, stroke=outline)
    roomy = width > 140
    if roomy and 0 < goal <= _MOST_HEARTS:
        name_room, status_room = width - 12, width - 15 * goal - 14
        hearts = [ROSE if n < score else WHITE for n in range(goal)]
        points = [comic.heart(width - 14 - 15 * n, 32, 14, c) for n, c in enumerate(hearts[::-1])]
    else:
        name_room, status_room = width - 30, width - 9
        number = label(str(score), width - 13, 12, 12 if score < 100 else 8, fill=WHITE)
        points = [comic.heart(width - 13, 13, 25), number]
    size = 15 if roomy else 13
    name = cut_names(book.names, name_room, size)[seat]
    title = book.say("svg.seat", player=book.name(seat), score=score)
    name_ink, status_ink = MUTED if absent else INK, INK if leading else MUTED
    node = named(
        book.series(filter(None, [title, status])),
        frame,
        label(name, 6, 14, size, room=name_room, anchor="start", fill=name_ink),
        aside(status, 6, 33, 11.5, room=status_room, anchor="start", fill=status_ink),
        *points,
    )
    return Block(node, _SEAT_HEIGHT)
