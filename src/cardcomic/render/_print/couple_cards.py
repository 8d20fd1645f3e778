"""Horrible Couple's cards for print. This alone in the package reads files: the cards' images."""

from base64 import b64encode
from pathlib import Path
from typing import Final
from xml.etree.ElementTree import Element

from cardcomic.couple import Card, Pack
from cardcomic.render._couple_captions import PANELS
from cardcomic.render._print.cards import CARD_WIDTH, UNITS_PER_MM, Deck, card
from cardcomic.render._svg.comic import panel, relative_url
from cardcomic.render._svg.tree import at, el, picture, serialized

MOST_IMAGE_BYTES: Final = 20 * 2**20
_HEIGHT: Final = 84 * UNITS_PER_MM
_MEDIA_TYPES: Final = {
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}


class Printer:
    """Draws cards, and keeps one copy of each room and image however many cards show it."""

    def __init__(self, folder: Path | None) -> None:
        self.unread: list[str] = []
        self._folder = folder
        self._links: dict[str, str | None] = {}
        self._embedded: dict[str, str] = {}
        self._drawings: dict[str, Element] = {}

    def decks(self, pack: Pack) -> list[Deck]:
        decks = pack.questions, pack.responses, pack.compromises
        return [
            Deck(f"{PANELS[index]}s", [self._card(one, index) for one in cards], 9)
            for index, cards in enumerate(decks)
        ]

    def definitions(self) -> Element:
        shared = el("defs", *self._drawings.values())
        return picture(1, 1, shared, width=0, height=0, display="block", aria_hidden="true")

    def _card(self, one: Card, index: int) -> Element:
        face = panel(one, index, CARD_WIDTH - 24, _HEIGHT - 40, self._link, self._reused)
        return card(PANELS[index], one.id, at(12, 12, face.node), _HEIGHT)

    def _reused(self, drawing: Element) -> Element:
        key = serialized(drawing)
        if key not in self._drawings:
            if (link := drawing.get("href")) in self._embedded:
                drawing.set("href", self._embedded[link])
            self._drawings[key] = el("g", drawing, id=f"drawing-{len(self._drawings)}")
        return el("use", href=f"#{self._drawings[key].get('id')}")

    def _link(self, path: str) -> str | None:
        link = relative_url(path)
        if self._folder is not None and path not in self._links:
            try:
                self._embedded[link] = _data_url(self._folder, path)
            except (OSError, RuntimeError) as error:
                self.unread.append(
                    f"{path}: {getattr(error, 'strerror', None) or 'cannot be read'}"
                )
            self._links[path] = link if link in self._embedded else None
        return self._links.get(path, link)


def _data_url(folder: Path, path: str) -> str:
    file = (folder / path).resolve()
    if not file.is_relative_to(folder.resolve()):
        raise OSError(0, "leads outside the pack's folder")
    if file.suffix.lower() not in _MEDIA_TYPES:
        raise OSError(0, f"is not one of {', '.join(sorted(_MEDIA_TYPES))}")
    if not file.is_file():
        raise OSError(0, "no such file")
    if file.stat().st_size > MOST_IMAGE_BYTES:
        raise OSError(0, f"is larger than {MOST_IMAGE_BYTES // 2**20} MiB")
    return (
        f"data:{_MEDIA_TYPES[file.suffix.lower()]};base64,{b64encode(file.read_bytes()).decode()}"
    )
