"""How to make a bot, in a form that can be sent to a worker."""

import sys
from collections.abc import Callable
from functools import partial, reduce
from importlib import import_module, invalidate_caches
from typing import Any

from attrs import frozen

from cardcomic.bots import Bot
from cardcomic.bots._bot import seeding


@frozen
class Recipe:
    """A class or function, or its `module:name` and a folder to look in, with keyword options."""

    name: str
    target: str | Callable[..., Any]
    options: tuple[tuple[str, Any], ...] = ()
    folder: str | None = None

    def found(self) -> Any:
        return self._imported(self.target) if isinstance(self.target, str) else self.target

    def resolved(self) -> Any:
        options = {
            name: value.resolved() if isinstance(value, Recipe) else value
            for name, value in self.options
        }
        return partial(self.found(), **options) if options else self.found()

    def bot(self, seed: int) -> Bot[Any, Any]:
        bot: Bot[Any, Any] = seeding(self.resolved())(seed)
        return bot

    def _imported(self, target: str) -> Any:
        module, _, name = target.partition(":")
        # It stays on the path, since a bot may import its neighbours in the middle of a game.
        if self.folder and self.folder not in sys.path:
            sys.path.append(self.folder)
        if module not in sys.modules:
            invalidate_caches()
        return reduce(getattr, name.split("."), import_module(module))
