"""Choosing a hint: the one after which the builder plays best, or the next letter of the Need."""

from collections.abc import Sequence
from typing import Final

from cardcomic.bots._planner.assembly import Assembly
from cardcomic.bots._planner.box import guesses
from cardcomic.bots._planner.needs import Letter
from cardcomic.koop import Action, CountHint, Hint, HintKind, PointHint
from cardcomic.koop._internal import SLOTS

# The Meatballs that a hint about the hand must gain for the spelling to be put off.
_SPELLING: Final = 0.05
# Of hints that do equally well, the one about the most wanted symbols is given.
_TIE: Final = 1e-3


def hint(assembly: Assembly, legal: Sequence[Action], letter: Letter | None) -> Action:
    """`letter` is the next of this seat's Need, while it is spelling."""
    hints = [move for move in legal if isinstance(move, PointHint | CountHint)]
    if letter is not None:
        # Any other letter would misspell the Need.
        hints = [h for h in hints if _letter(h) == letter or type(_letter(h)) is not type(letter)]
    return max(hints, key=lambda h: _value(assembly, h) + _SPELLING * (_letter(h) == letter))


def _letter(hint: PointHint | CountHint) -> Letter:
    return hint.slot if isinstance(hint, PointHint) else hint.language


def _value(assembly: Assembly, hint: PointHint | CountHint) -> float:
    """What the plan that the builder would pick after this hint is really worth."""
    view, backs = assembly.view, [back or () for back in assembly.known[-SLOTS:]]
    known, told = assembly.known[:-SLOTS] + [None] * SLOTS, list(assembly.hints)
    if isinstance(hint, PointHint):
        known[hint.slot - SLOTS] = about = backs[hint.slot]
    else:
        about, count = (hint.language,), sum([hint.language in back for back in backs])
        told.append(Hint(view.step, view.seat, HintKind.COUNT, language=hint.language, count=count))
    plan = assembly.best(guesses(assembly.box, assembly.cards, known, told)[-SLOTS:])
    if plan is None:
        return assembly.fallen + _TIE * assembly.outlook(0).worth(about)
    value = assembly.value(plan, assembly.guesses[-SLOTS:])
    return value + _TIE * assembly.outlook(plan.holes).worth(about)
