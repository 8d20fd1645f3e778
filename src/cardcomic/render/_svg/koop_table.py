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
from cardcomic.koop import Phase, _internal as koop_internal
from cardcomic.render import _koop_words as wording
from cardcomic.render._subject import Furniture
from cardcomic.render._svg import (
    icons,
    koop_cards,
    koop_hand,
    koop_status as status,
)
from cardcomic.render._svg.furniture import board, board_height
from cardcomic.render._svg.koop_cards import named_worth
from cardcomic.render._svg.koop_hand import TURNS_HEIGHT, Selection
from cardcomic.render._svg.lettering import cut_names, label, paragraph
from cardcomic.render._svg.markup import (
    ALERT,
    GOOD,
    INK,
    LINE,
    MUTED,
    WHITE,
    Block,
    Markup,
    at,
    blank,
    box,
    grid,
    joined,
    share,
    stack,
)
from cardcomic.render._svg.page import (
    BUTTON,
    NARROW,
    YOUR_MOVE,
    Move,
    button,
    header,
    heading,
    move,
    page,
    prompt,
    raised,
)

_PAPER: Final = "#eef3fa"
_BLUE: Final = "#1553a5"
_ANOTHER_COMPROMISE: Final = "#ffb785"
_SIDE: Final = 320
_GAP: Final = 6
_READY: Final = 104
_END: Final = 148
_TITLE: Final = 30
_HINT: Final = BUTTON + 16


def alone(book: Phrasebook, piece: Furniture, verdict: koop.Verdict | None, width: float) -> str:
    """Furniture without its table: a verdict's, or a bare build."""
    title = named_worth(verdict.name, _worth(verdict.pages), width - 20) if verdict else blank(0)
    content = stack([_stage(title, board(book, piece, width - 4), width), _note(piece, width)], 8)
    name = wording.TITLE
    if verdict:
        name = book.say("svg.table", game=name, progress=verdict.name)
    return page(name, piece.note, content, width, _PAPER, book)


@frozen
class Picture:
    book: Phrasebook
    view: koop.View
    width: float
    chosen: Selection

    def drawn(self) -> str:
        book, view, width = self.book, self.view, self.width
        progress = wording.progress(book, view)
        top = header(book, wording.TITLE, progress, view.player, width, _BLUE)
        if width == NARROW:
            above = stack([top, status.dials(book, view, width), self._main(width)], _GAP)
            content = stack([above, *self._notes(width)], 10)
        else:
            main = self._main(width - _SIDE - 12)
            side = stack([status.dials(book, view, _SIDE), *self._notes(_SIDE)], 10)
            both = joined(at(width - _SIDE, 0, side.node), main.node)
            content = stack([top, Block(both, max(main.height, side.height))])
        name = book.say("svg.table", game=wording.TITLE, progress=progress)
        return page(name, wording.task(book, view), content, width, _PAPER, book)

    @property
    def _brief(self) -> Phrasebook:
        """The phrasebook with long names cut, for words whose box must not grow."""
        names = cut_names(self.view.names, 130, 13)
        return self.book if names == self.view.names else evolve(self.book, names=names)

    def _main(self, width: float) -> Block:
        book, view = self.book, self.view
        top = status.score(book, view, view.result, width) if view.result else self._prompt(width)
        usual = 222 if width == NARROW else 336
        if view.name is None:
            advice = status.before_needs(book, view.hardship, width)
            return stack([top, koop_cards.offer(book, view, advice, width, usual)], _GAP)
        piece, doomed = Furniture.of(view, book), wording.is_doomed(view)
        if doomed:
            title = _doom(book, piece, width - 20)
        else:
            worth = _worth(view.pages) if wording.scores(view) else None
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
        paid = _signed(icons.key, paragraph(outcome, width - 28, 14, bold=True))
        words = stack([_note(piece, width), paid], _GAP)
        if bags := self._languages(koop.TakeBag, width):
            return stack([words.at_least(_HINT + _GAP + koop_hand.height_at(width)), bags], _GAP)
        return words

    def _prompt(self, width: float) -> Block:
        book, view = self._brief, self.view
        task = wording.task(book, view)
        fill = YOUR_MOVE if view.player in view.to_move else WHITE
        if view.phase is Phase.COMPROMISE:
            number, total = wording.compromise_number(view)
            if fill == YOUR_MOVE:
                task = book.say(
                    "svg.compromise", number=number, total=total, cost=view.compromise_cost
                )
                fill = YOUR_MOVE if number % 2 else _ANOTHER_COMPROMISE
            banner = prompt(task, width, fill, 44)
            count = label(f"{number}/{total}", 27, 33, 13)
            return Block(joined(banner.node, icons.key(27, 15, 11), count), banner.height)
        if ready := self._only_move(koop.Ready):
            banner = prompt(task, width - _READY - _GAP, fill)
            node = joined(at(_READY + _GAP, 0, banner.node), button(book, ready, _READY).node)
        elif end := self._only_move(koop.EndStep):
            banner = prompt(task, width - _END - _GAP, fill)
            node = joined(banner.node, at(width - _END, 0, button(book, end, _END).node))
        else:
            return prompt(task, width, fill)
        return Block(node, banner.height)

    def _only_move(self, kind: type[koop.EndStep | koop.Ready]) -> Move | None:
        book, view = self.book, self.view
        action = next((a for a in view.legal_actions() if isinstance(a, kind)), None)
        return move(book, view, action, koop_internal.label(view, action, book)) if action else None

    def _languages(self, kind: type[koop.CountHint | koop.TakeBag], width: float) -> Block | None:
        book, view = self.book, self.view
        each = share(width, len(koop.Language), _GAP)
        row = [
            _language_button(
                book, a.language, move(book, view, a, koop_internal.label(view, a, book)), each
            )
            for a in view.legal_actions()
            if isinstance(a, kind)
        ]
        if not row:
            return None
        key = "svg.bag" if kind is koop.TakeBag else "svg.count"
        words = book.say(key, meatballs=book.count("meatballs", view.baggage_worth))
        return stack([heading(words, width), grid(row, width, len(koop.Language), _GAP)], 3)

    def _hint(self, width: float) -> Block:
        book, view = self._brief, self.view
        given = [hint for hint in view.hints if hint.step == view.step]
        words = wording.hint(book, given[0]) if given else book.say("svg.no_hint")
        return _hint_box(wording.hand_title(book, view), words, bool(given), width)

    def _turns(self, lost: bool, width: float) -> Block:
        book, view, chosen = self.book, self.view, self.chosen
        if isinstance(chosen.piece, int) and (held := view.hand[chosen.piece]):
            return koop_hand.turns(book, view, held.tile, chosen, width)
        if chosen.piece == "key":
            topics = ["key"]
        elif view.phase is Phase.HINT and view.player in view.to_move:
            points = any(isinstance(a, koop.PointHint) for a in view.legal_actions())
            topics = ["hint"] * points + ["flip"] * bool(chosen.targets)
        elif lost:
            topics = ["lost"]
        elif wording.needs_key(view):
            topics = ["rescue", view.rules.connections]
        else:
            task = "place" if wording.can_lay(view, koop.Place) else "end"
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


def _worth(pages: tuple[koop.Page, ...]) -> int:
    return sum([one.meatballs for one in pages])


def _stage(title: Block, drawn: Block, width: float) -> Block:
    # The board takes the frame's padding too: on a phone, every pixel makes a cell easier to hit.
    top = title.height + 4
    height = top + drawn.height + 2
    frame = box(width, height, WHITE, stroke=LINE)
    return Block(joined(frame, at(10, 4, title.node), at(2, top, drawn.node)), height)


def _note(piece: Furniture, width: float) -> Block | None:
    if not piece.note:
        return None
    sign, color = (icons.cross, ALERT) if piece.faults else (icons.tick, GOOD)
    return _signed(sign, paragraph(piece.note, width - 28, 14, fill=color, bold=True))


def _signed(sign: Callable[[float, float, float], Markup], words: Block) -> Block | None:
    node = joined(sign(11, 13, 10), at(28, 4, words.node))
    return Block(node, words.height + 4) if words.height else None


def _doom(book: Phrasebook, piece: Furniture, width: float) -> Block:
    """The first reason, in the place of the name: that is on the screen however tall the shape."""
    fault = wording.faults(book, piece.faults[:1])
    reason = book.say("svg.doomed", fault=fault) if fault else book.say("svg.doomed.too_few")
    words = paragraph(reason, width - 24, 12, height=_TITLE, floor=9, fill=ALERT, bold=True)
    top = max(_TITLE - words.height, 0) / 2
    return Block(joined(icons.cross(8, _TITLE / 2, 10), at(24, top, words.node)), words.height)


@lru_cache(maxsize=128)
def _hint_box(hand_title: str, hint: str, given: bool, width: float) -> Block:
    """The step's hint, over the title of the hand. It is as high as a row of languages."""
    words = paragraph(
        hint,
        width - 16,
        13,
        height=BUTTON - 2,
        floor=7,
        centered=True,
        fill=INK if given else MUTED,
        bold=given,
    )
    frame = box(width, BUTTON, WHITE if given else "none", stroke=LINE)
    drawn = Block(joined(frame, at(8, (BUTTON - words.height) / 2, words.node)), BUTTON)
    return stack([drawn, heading(hand_title, width)], 3)


@lru_cache(maxsize=64)
def _language_button(
    book: Phrasebook, language: koop.Language, offered: Move, width: float
) -> Block:
    node = offered.control(
        (width, BUTTON - 1),
        raised(width, BUTTON - 1, True),
        icons.language(language, width / 2, 15, 11.5),
        label(wording.short_name(book, language), width / 2, 35, 11, room=width - 4),
    )
    return Block(node, BUTTON)
