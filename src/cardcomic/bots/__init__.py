"""Players that see only views."""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "Bot": "_bot",
    "RandomBot": "_random",
    "TasteBot": "_taste",
    "SearchBot": "_search",
    "GreedyBuilder": "_greedy",
    "Planner": "_planner",
}

if TYPE_CHECKING:
    from cardcomic.bots._bot import Bot
    from cardcomic.bots._greedy import GreedyBuilder
    from cardcomic.bots._planner import Planner
    from cardcomic.bots._random import RandomBot
    from cardcomic.bots._search import SearchBot
    from cardcomic.bots._taste import TasteBot
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


__all__ = ["Bot", "GreedyBuilder", "Planner", "RandomBot", "SearchBot", "TasteBot"]
