"""Players that see only views."""

from cardcomic.bots._bot import Bot, RandomBot
from cardcomic.bots._greedy import GreedyBuilder
from cardcomic.bots._planner.bot import Planner
from cardcomic.bots._review import Note, review
from cardcomic.bots._search import SearchBot
from cardcomic.bots._stand_in import StandIn
from cardcomic.bots._taste import TasteBot
from cardcomic.bots._text.bot import TextBot

__all__ = [
    "Bot",
    "GreedyBuilder",
    "Note",
    "Planner",
    "RandomBot",
    "SearchBot",
    "StandIn",
    "TasteBot",
    "TextBot",
    "review",
]
