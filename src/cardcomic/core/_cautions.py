"""What an accepted action would cost."""

from enum import StrEnum
from typing import Any, Final

from attrs import field, frozen

from cardcomic._words import ENGLISH, Phrasebook
from cardcomic.core._errors import as_json


class CautionCode(StrEnum):
    """What a `Caution` warns of. Later releases may add more."""

    DOOMS_BUILD = "dooms_build"
    """KÖ-ØP: after this move the furniture cannot stand, whatever cards come."""
    ENDS_GAME = "ends_game"
    """The game ends at once, or as soon as the others have answered."""
    RISKS_ARGUMENT = "risks_argument"
    """KÖ-ØP: this page ends the game, unless the partner's page makes up for it."""
    DISCARDS_CARDS = "discards_cards"
    """Cards are thrown away."""
    COSTS_COMPROMISE = "costs_compromise"
    """KÖ-ØP: if the furniture stands, this Key is paid for with a Compromise."""
    COSTS_BAGGAGE = "costs_baggage"
    """KÖ-ØP: this Bag becomes Personal Baggage."""
    TOO_FEW_CARDS = "too_few_cards"
    """Horrible Couple: the pack is too small for the table with one more player."""
    NAME_LOOKS_ALIKE = "name_looks_alike"
    """Horrible Couple: the name cannot be told from that of someone who has left."""


_GRAVE: Final = (
    CautionCode.DOOMS_BUILD,
    CautionCode.ENDS_GAME,
    CautionCode.RISKS_ARGUMENT,
    CautionCode.TOO_FEW_CARDS,
)


@frozen(repr=False, match_args=False)
class Caution:
    """A certain cost of an action, from `view.cautions`. `str` gives its sentence.

    Attributes:
        code: What it warns of.
    """

    __match_args__ = ("code",)

    code: CautionCode
    _key: str = field(alias="key")
    _values: tuple[tuple[str, object], ...] = field(alias="values")

    @property
    def details(self) -> dict[str, Any]:
        """The values in its sentence, as JSON can hold them."""
        return {name: as_json(value) for name, value in self._values}

    @property
    def grave(self) -> bool:
        """Whether to ask before the move: it ends, dooms or endangers the game.

        The others are everyday prices, such as a Key's, and furniture that is lost already.
        """
        return self.code in _GRAVE and not dict(self._values).get("already")

    def _said(self, book: Phrasebook) -> str:
        return book.say(self._key, **dict(self._values))

    def __str__(self) -> str:
        return self._said(ENGLISH)

    def __repr__(self) -> str:
        return f"<Caution {self.code}: {self}>"


def caution(code: CautionCode, key: str, /, **details: object) -> Caution:
    """`key` names its message. The details are strings, numbers and tuples of them."""
    return Caution(code=code, key=key, values=tuple(details.items()))
