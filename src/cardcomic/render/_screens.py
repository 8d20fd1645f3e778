"""A hosted table's screen as a chat message: its news in words, and its buttons."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from cardcomic._games import GameEvent
from cardcomic._words import Locale, Worded
from cardcomic.core import CardcomicError, GameView
from cardcomic.render._buttons import menu
from cardcomic.render._explain import describe
from cardcomic.render._narration import narrate


class _Offer(Worded, Protocol):
    @property
    def token(self) -> str: ...


@runtime_checkable
class _Screen(Worded, Protocol):
    """A `hosting.Screen`, whose package is no lower than this one."""

    @property
    def view(self) -> GameView[Any]: ...
    @property
    def stamp(self) -> str: ...
    @property
    def news(self) -> Sequence[GameEvent | Worded]: ...
    @property
    def offers(self) -> Sequence[_Offer]: ...


def news(screen: _Screen, *, locale: Locale = None) -> str:
    """A line for each item of a `hosting.Screen`'s news, then who is away and what is proposed."""
    names = _checked(screen).view.names
    lines = [narrate(item, names, locale=locale) for item in screen.news]
    return "\n".join(filter(None, [*lines, describe(screen, locale=locale)]))


def buttons(screen: _Screen, path: str = "", *, locale: Locale = None) -> dict[str, str]:
    """The labels of a `hosting.Screen`'s `menu` and offers, by the data that a press sends back.

    The data is the stamp, a space and a token, in at most 64 bytes. A token that begins with
    `menu` is the next `path`, and any other is for `Table.send`.
    """
    labels = {it.token: it.label for it in menu(_checked(screen).view, path, locale=locale)}
    labels |= {offer.token: describe(offer, locale=locale) for offer in screen.offers}
    return {f"{screen.stamp} {token}": label for token, label in labels.items()}


def _checked(screen: object) -> _Screen:
    if not isinstance(screen, _Screen):
        raise CardcomicError(f"That takes table.screen(user), not a {type(screen).__name__}.")
    return screen
