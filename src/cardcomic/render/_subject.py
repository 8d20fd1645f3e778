"""What can be drawn."""

from typing import Any, TypeAlias

from cardcomic import couple, koop
from cardcomic.core import CardcomicError, GameView

# `GameView` stands for both games' views, so that one typed frontend can serve both.
Subject: TypeAlias = GameView[Any] | couple.Comic | koop.Verdict


def not_drawable(found: object) -> CardcomicError:
    return CardcomicError(
        f"Only a view, a Comic or a Verdict can be drawn, not {type(found).__name__}. "
        "For a state, draw state.view(seat), or state.view(None) for the spectator."
    )
