"""The base of every error. It lies this low because a faulty catalogue raises it too."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardcomic._words.phrasebook import Phrasebook


class CardcomicError(ValueError):
    """The base of the library's own errors.

    Attributes:
        details: The values in the message, as JSON can hold them, for a client that words its own.
            Empty if the message is for programmers, and so in English only.
    """

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        self.details: dict[str, Any] = {}
        self._key: str | None = None

    def _said(self, book: "Phrasebook") -> str:
        return book.say(self._key, **self.details) if self._key else str(self)
