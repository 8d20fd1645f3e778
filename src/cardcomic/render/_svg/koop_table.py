"""A KÖ-ØP table as a picture.

Every kind of control has a place of its own, so that none slides under a finger that was aiming
at another. A place that is not in use holds words, or stays blank. From the top:

    dials    a Compromise
    prompt   Ready on the left, and End the step on the right
    stage    pages to keep, and under them Needs to keep or how to join the pages; later, cells
    hint     a language to count; otherwise the step's hint
    hand     cards, and the Key
    turns    the selected card's turns; otherwise a lesson

Bags come once the hand is gone, and take the place of the turns: those make no move, and are
shown only to the builder who ends the step, far from that button.

In a wide picture, the dials head a second column.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final

from attrs import evolve, frozen

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.koop import Phase
from cardcomic.render import _koop_words as wording
from cardcomic.render._subject import Furniture
from cardcomic.render._svg import icons, koop_cards, koop_hand, koop_status as status
from cardcomic.render._svg.blocks import Block, grid, share, signed, stack
from cardcomic.render._svg.colors import ALERT, BLUE, GOOD, INK, LINE, MUTED, WHITE, YOUR_MOVE
from cardcomic.render._svg.controls import BUTTON, Move, button, card, move
from cardcomic.render._svg.furniture import board, board_height
from cardcomic.render._svg.koop_cards import named_worth
from cardcomic.render._svg.koop_hand import TURNS_HEIGHT, Selection
from cardcomic.render._svg.lettering import cut_names, label, paragraph
from cardcomic.render._svg.markup import Markup, at, box, joined
from cardcomic.render._svg.page import NARROW, header, heading, page, prompt, section

_PAPER: Final = "#eef3fa"
_ANOTHER_COMPROMISE: Final = "#ffb785"
_SIDE: Final = 320
_GAP: Final = 6
_READY: Final = 104
_END: Final = 148
_TITLE: Final = 30
_HINT: Final = BUTTON + 16


def alone(book: Phrasebook, piece: Furniture, verdict: koop.Verdict | None, width: float) -> str:
    """Furniture without its table: a verdict's, or a bare build."""
    name, title = wording.TITLE, Block(joined(), 0)
    if verdict:
        name = book.say("svg.table", game=name, progress=verdict.name)
        title = named_worth(verdict.name, wording.worth(verdict.pages), width - 20)
    content = stack([_stage(title, board(book, piece, width - 4), width), _note(piece, width)], 8)
    return page(name, piece.note, content, width, _PAPER, book)


@frozen
class Picture:
    book: Phrasebook
    view: koop.View
    width: float
    chosen: Selection

    def drawn(self) -> str:
        book, view, width = self.book, self.view, self.width
        progress, task = wording.progress(book, view), wording.task(book, view)
        top = header(book, wording.TITLE, progress, view.player, width, BLUE)
        if width == NARROW:
            above = stack([top, status.dials(book, view, width), self._main(task, width)], _GAP)
            content = stack([above, *self._notes(width)], 10)
        else:
            main = self._main(task, width - _SIDE - 12)
            side = stack([status.dials(book, view, _SIDE), *self._notes(_SIDE)], 10)
            both = joined(at(width - _SIDE, 0, side.node), main.node)
            content = stack([top, Block(both, max(main.height, side.height))])
        name = book.say("svg.table", game=wording.TITLE, progress=progress)
        return page(name, task, content, width, _PAPER, book)

    @property
    def _brief(self) -> Phrasebook:
        """The phrasebook with long names cut, for words whose box must not grow."""
        names = cut_names(self.view.names, 130, 13)
        return self.book if names == self.view.names else evolve(self.book, names=names)

    def _main(self, task: str, width: float) -> Block:
        book, view = self.book, self.view
        result = view.result
        top = status.score(book, view, result, width) if result else self._prompt(task, width)
        usual = 222 if width == NARROW else 336
        if view.name is None:
            lesson = status.lesson(book, "need", width)
            advice = stack([status.hardship(book, view.hardship, width), lesson], 8)
            return stack([top, koop_cards.offer(book, view, advice, width, usual)], _GAP)
        piece = Furniture.of(view, book)
        doomed = view.builder is not None and (bool(piece.faults) or wording.is_doomed(view))
        if doomed:
            title = _doom(book, piece, width - 20)
        else:
            worth = wording.worth(view.pages) if wording.scores(view) else None
            title = named_worth(view.name, worth, width - 20)
        around = view.rules.placement == "free" or view.rules.keys_outside
        height = board_height(view.shape, width - 4, usual - _TITLE - 6, around)
        drawn = board(book, piece, width - 4, height, self.chosen.targets)
        stage = _stage(title.at_least(_TITLE), drawn, width)
        if view.builder is None:
            return stack([top, stage, self._inspection(piece, width)], _GAP)
        hint = self._languages(koop.CountHint, width) or self._hint(width)
        hand = koop_hand.hand(book, view, self.chosen, width)
        more_faults = _note(piece, width) if len(piece.faults) > 1 else None
        # The Tab key goes as a move does: the hand, the turn, the cell, and then the end.
        blocks = [top, stage, hint, hand, self._turns(doomed, width), more_faults]
        return stack(blocks, _GAP, read_last=[stage, top])

    def _inspection(self, piece: Furniture, width: float) -> Block:
        """The verdict and what the last Compromise took, and under them the Bags."""
        outcome = wording.last_compromise(self.book, self.view)
        words = stack([_note(piece, width), _remark(icons.key, outcome, INK, width)], _GAP)
        if bags := self._languages(koop.TakeBag, width):
            return stack([words.at_least(_HINT + _GAP + koop_hand.height_at(width)), bags], _GAP)
        return words

    def _prompt(self, task: str, width: float) -> Block:
        book, view = self._brief, self.view
        task = task if book is self.book else wording.task(book, view)
        fill = YOUR_MOVE if view.player in view.to_move else WHITE
        if view.phase is Phase.COMPROMISE:
            number, total = wording.compromise_number(view)
            if fill == YOUR_MOVE:
                cost = view.compromise_cost
                task = book.say("svg.compromise", number=number, total=total, cost=cost)
                fill = YOUR_MOVE if number % 2 else _ANOTHER_COMPROMISE
            banner = prompt(task, width, fill, 44)
            count = label(f"{number}/{total}", 27, 33, 13)
            return Block(joined(banner.node, icons.key(27, 15, 11), count), banner.height)
        if ready := wording.moves(view, koop.Ready):
            banner, offered = prompt(task, width - _READY - _GAP, fill), move(book, view, ready[0])
            node = joined(at(_READY + _GAP, 0, banner.node), button(book, offered, _READY).node)
        elif end := wording.moves(view, koop.EndStep):
            banner, offered = prompt(task, width - _END - _GAP, fill), move(book, view, end[0])
            node = joined(banner.node, at(width - _END, 0, button(book, offered, _END).node))
        else:
            return prompt(task, width, fill)
        return Block(node, banner.height)

    def _languages(self, kind: type[koop.CountHint | koop.TakeBag], width: float) -> Block | None:
        book, view, columns = self.book, self.view, len(koop.Language)
        if not (actions := wording.moves(view, kind)):
            return None
        each = share(width, columns, _GAP)
        row = [_language_button(book, a.language, move(book, view, a), each) for a in actions]
        key = "svg.bag" if kind is koop.TakeBag else "svg.count"
        words = book.say(key, meatballs=book.count("meatballs", view.baggage_worth))
        return section(words, grid(row, width, columns, _GAP), width)

    def _hint(self, width: float) -> Block:
        book, view = self._brief, self.view
        given = [hint for hint in view.hints if hint.step == view.step]
        words = wording.hint(book, given[0]) if given else book.say("svg.no_hint")
        return _hint_box(wording.hand_title(book, view), words, bool(given), width)

    def _turns(self, lost: bool, width: float) -> Block | None:
        book, view, chosen = self.book, self.view, self.chosen
        if isinstance(chosen.piece, int) and (held := view.hand[chosen.piece]):
            return koop_hand.turns(book, view, held.tile, chosen, width)
        if chosen.piece == "key":
            topics = ["key"]
        elif view.phase is Phase.HINT and view.player in view.to_move:
            points = bool(wording.moves(view, koop.PointHint))
            topics = ["hint"] * points + ["flip"] * bool(chosen.targets)
        elif lost:
            topics = ["lost"]
        elif wording.needs_key(view):
            topics = ["rescue", view.rules.connections]
        else:
            task = "place" if wording.moves(view, koop.Place) else "end"
            topics = [task] * (view.player in view.to_move) + [view.rules.connections]
        each = TURNS_HEIGHT / max(len(topics), 1)
        lessons = [status.lesson(book, topic, width, each) for topic in topics]
        return stack(lessons, 0).at_least(TURNS_HEIGHT)

    def _notes(self, width: float) -> Iterator[Block | None]:
        book, view = self.book, self.view
        yield status.about_dials(book, view, width)
        yield status.supply(book, view.keys, view.bags, view.meatballs, width)
        outcome = wording.last_compromise(book, view)
        history = tuple(line for line in wording.history(book, view) if line != outcome)
        yield status.notes(book.say("svg.history"), history, width)
        hints = tuple([wording.hint_caption(book, given) for given in view.hints])
        yield status.notes(book.say("svg.hints"), hints, width)
        if view.phase is not Phase.NEEDS:
            yield status.hardship(book, view.hardship, width)
        if view.phase is not Phase.NEEDS and not view.result:
            marks = ("sound", "doomed") if view.builder is not None else ()
            need = ("need",) if view.need else ()
            yield status.legend(book, (*marks, view.rules.connections, "key", *need), width)


def _stage(title: Block, drawn: Block, width: float) -> Block:
    # The board takes the frame's padding too: on a phone, every pixel makes a cell easier to hit.
    top = title.height + 4
    height = top + drawn.height + 2
    frame = box(width, height, WHITE, stroke=LINE)
    return Block(joined(frame, at(10, 4, title.node), at(2, top, drawn.node)), height)


def _note(piece: Furniture, width: float) -> Block | None:
    if piece.faults:
        return _remark(icons.cross, piece.note, ALERT, width)
    return _remark(icons.tick, piece.note, GOOD, width)


def _remark(sign: Callable[..., Markup], text: str, ink: str, width: float) -> Block | None:
    words = paragraph(text, width - 28, 14, fill=ink, bold=True)
    node = joined(sign(11, 13, 10), at(28, 4, words.node))
    return Block(node, words.height + 4) if text else None


def _doom(book: Phrasebook, piece: Furniture, width: float) -> Block:
    """The first reason, in the place of the name: that is on the screen however tall the shape."""
    fault = wording.faults(book, piece.faults[:1])
    reason = book.say("svg.doomed", fault=fault) if fault else book.say("svg.doomed.too_few")
    words = paragraph(reason, width - 24, 12, height=_TITLE, floor=9, fill=ALERT, bold=True)
    return signed(icons.cross(-1, 0, 10), words, 24, _TITLE)


@lru_cache(maxsize=128)
def _hint_box(hand_title: str, hint: str, given: bool, width: float) -> Block:
    """The step's hint, over the title of the hand. It is as high as a row of languages."""
    ink, paper = (INK, WHITE) if given else (MUTED, "none")
    words = paragraph(
        hint, width - 16, 13, height=BUTTON - 2, floor=7, centered=True, fill=ink, bold=given
    )
    drawn = Block(joined(box(width, BUTTON, paper, stroke=LINE), words.centered(8, BUTTON)), BUTTON)
    return stack([drawn, heading(hand_title, width)], 3)


@lru_cache(maxsize=64)
def _language_button(
    book: Phrasebook, language: koop.Language, offered: Move, width: float
) -> Block:
    icon = icons.language(language, width / 2, 15, 11.5)
    name = label(wording.short_name(book, language), width / 2, 35, 11, room=width - 4)
    return card(offered, (width, BUTTON - 1), icon, name).at_least(BUTTON)
