"""The rules, one module for each chapter of the rulebook. `_state` has the table of them all.

A state, a view and a scoresheet name the dials, the supply and the verdicts alike. So one function
counts each thing for all three, and takes any of them as its `score`.
"""

from typing import TYPE_CHECKING, TypeAlias, TypeVar

if TYPE_CHECKING:
    from cardcomic.koop._scoresheet import Scoresheet
    from cardcomic.koop._state import State
    from cardcomic.koop._view import View

AnyScore: TypeAlias = "State | Scoresheet | View"
# The two that go on to a next one.
Score = TypeVar("Score", "State", "Scoresheet")
