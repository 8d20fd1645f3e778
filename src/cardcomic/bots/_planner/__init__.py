"""The strong KÖ-ØP bot. `_bot` makes the decisions; docs/planner.md maps the other modules."""

from cardcomic.bots._planner.bot import Planner

__all__ = ["Planner"]
