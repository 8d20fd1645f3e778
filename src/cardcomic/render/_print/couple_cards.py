"""Horrible Couple's cards for print."""

from os import PathLike
from typing import Final

from cardcomic._words import Phrasebook
from cardcomic.couple import Card, Pack
from cardcomic.render._captions import couple as captions
from cardcomic.render._print.cards import CARD_WIDTH, UNITS_PER_MM, Deck, card
from cardcomic.render._svg import comic
from cardcomic.render._svg.images import LeftOut, data_url
from cardcomic.render._svg.markup import Markup, at, el, named, picture

_HEIGHT: Final = 84 * UNITS_PER_MM
_PANEL: Final = CARD_WIDTH - 24, _HEIGHT - 40


class Printer:
    """Draws cards, and keeps one copy of each room and image however many cards show it."""

    def __init__(self, book: Phrasebook, folder: str | PathLike[str] | None) -> None:
        self.left_out: list[str] = []
        self._book, self._folder = book, folder
        self._urls: dict[str, str | None] = {}
        self._ids: dict[Markup, str] = {}

    def decks(self, pack: Pack) -> list[Deck]:
        decks = {
            "questions": pack.questions,
            "responses": pack.responses,
            "compromises": pack.compromises,
        }
        return [
            Deck(name, [self._card(one, index) for one in cards], 9)
            for index, (name, cards) in enumerate(decks.items())
        ]

    def definitions(self) -> Markup:
        shared = el("defs", *[el("g", drawing, id=id) for drawing, id in self._ids.items()])
        return picture(1, 1, shared, width=0, height=0, display="block", aria_hidden="true")

    def _card(self, one: Card, index: int) -> Markup:
        book, (width, height) = self._book, _PANEL
        face, kind = comic.face_of(book, one, self._url), captions.panels(book)[index]
        if face.url or comic.panel_height(face, width, height) <= height:
            background, lettering = comic.panel(face, index, width, height, height, floor=0)
        else:
            background, lettering = comic.crowded_panel(face.words, index, width, height)
        id = self._ids.setdefault(background, f"drawing-{len(self._ids)}")
        name = book.say("svg.panel", kind=kind, words=face.name)
        drawn = named(name, el("use", href=f"#{id}"), lettering)
        return card(kind, one.id, at(12, 12, drawn), _HEIGHT)

    def _url(self, path: str) -> str | None:
        if self._folder is None:
            return comic.relative_url(path)
        if path not in self._urls:
            try:
                self._urls[path] = data_url(self._folder, path)
            except LeftOut as why:
                self._urls[path] = None
                self.left_out.append(self._book.say(why.key, path=path, **why.values))
        return self._urls[path]
