"""What can be drawn or worded."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from cardcomic import couple, koop
from cardcomic.core import CardcomicError, GameView
from cardcomic.hexgrid import Hex, Tile

# `GameView` stands for both games' views, so that one typed frontend can serve both.
Subject: TypeAlias = GameView[Any] | couple.Comic | koop.Verdict | Mapping[Hex, Tile]

_FOR_A_STATE = "For a state, pass state.view(seat), or state.view(None) for the spectator."


def not_drawable(found: object) -> CardcomicError:
    return CardcomicError(
        f"Only a view, a Comic, a Verdict or a build can be drawn, not {type(found).__name__}. "
        + _FOR_A_STATE
    )


def checked_view(view: object) -> couple.View | koop.View:
    if not isinstance(view, couple.View | koop.View):
        raise CardcomicError(f"This takes a view, not {type(view).__name__}. {_FOR_A_STATE}")
    return view
