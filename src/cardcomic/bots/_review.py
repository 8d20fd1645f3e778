"""The coach: what each move of a KÖ-ØP game was worth, judged from the mover's view alone."""

from collections.abc import Iterator
from typing import Any, Final

from attrs import field, frozen

from cardcomic import koop
from cardcomic._words import ENGLISH, Phrasebook
from cardcomic.bots._planner.assembly import unfillable
from cardcomic.bots._planner.bot import Planner
from cardcomic.core import CardcomicError, CautionCode, Match
from cardcomic.core._errors import type_name, worded
from cardcomic.koop._internal import label, laid_tile

# A smaller cost is the Planner's way of parting equal moves, not a judgement.
_LEAST_COST: Final = 0.01


@frozen(kw_only=True)
class Note:
    """A move that had a better one. `str` and `render.describe` put it into words.

    It holds nothing that its mover did not know, but may name that seat's secrets.

    Attributes:
        at: The move's index in `match.actions`.
        played: The move.
        best: The one that the Planner would have played.
        cost: How many Meatballs fewer were to be expected.
        expected: The Meatballs to expect at the end, after `played`.
        view: What the mover saw.
    """

    at: int
    played: koop.Action
    best: koop.Action
    cost: float
    expected: float
    view: koop.View = field(repr=False)

    @property
    def player(self) -> int:
        """Who moved."""
        return self.view.seat

    @property
    def round(self) -> int:
        """As `view.round`."""
        return self.view.round

    @property
    def step(self) -> int:
        """As `view.step`."""
        return self.view.step

    def _said(self, book: Phrasebook) -> str:
        view, harm = self.view, _harm(self.view, self.played)
        blame = book.say(
            f"coach.{harm or 'worse'}",
            when=book.say(
                "coach.step" if view.builder is not None else "coach.round",
                round=view.round,
                step=view.step,
            ),
            move=_move_words(view, self.played, book),
            cost=_cost_words(self.cost, book),
        )
        saves = harm in ("dooms", "unfillable") and not _harm(view, self.best)
        better = book.say(
            "coach.sound" if saves else "coach.better", move=_move_words(view, self.best, book)
        )
        return book.paragraph([blame, better[0].upper() + better[1:]])

    def __str__(self) -> str:
        return self._said(ENGLISH)


def review(match: Match[Any], player: int | None = None) -> tuple[Note, ...]:
    """A note for each move of a KÖ-ØP match that had a better one, the costliest first.

    A move is judged by `Planner.values` of its mover's view, so bad luck is never blamed. Nor is
    following the Planner's hint conventions, or ignoring them.

    Args:
        match: Finished or not.
        player: Only this seat's moves. Those notes may be sent to that seat at any time.

    Raises:
        CardcomicError: If it is no match of KÖ-ØP, or has no such seat.
    """
    return costliest(tuple(every_note(match, player)))


def costliest(notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """Those with a cost, the highest first."""
    return tuple(sorted([note for note in notes if note.cost], key=lambda note: -note.cost))


def every_note(match: Match[Any], player: int | None) -> Iterator[Note]:
    """One for each move, in the order of play. A move that had no better one is its own `best`."""
    if not isinstance(match, Match):
        raise worded(CardcomicError, "coach.no_match", kind=type_name(type(match)))
    if not isinstance(match.state, koop.State):
        raise worded(CardcomicError, "coach.wrong_game")
    actions = enumerate(match.actions)
    for view, played in match.decisions(player):
        at = next(at for at, action in actions if action == played)
        note = _judged(Planner(conventions=False), at, view, played)
        if note.cost:
            note = min(note, _judged(Planner(), at, view, played), key=lambda note: note.cost)
        yield note


def _judged(planner: Planner, at: int, view: koop.View, played: koop.Action) -> Note:
    values = planner.values(view)
    best = max(values, key=values.__getitem__)
    if values[best] - values[played] < _LEAST_COST:
        best = played
    cost = values[best] - values[played]
    return Note(at=at, played=played, best=best, cost=cost, expected=values[played], view=view)


def _harm(view: koop.View, move: koop.Action) -> str | None:
    """The plain damage that a move does, if any: the end of its message's key."""
    grave = {caution.code for caution in view.cautions(move) if caution.grave}
    if CautionCode.ENDS_GAME in grave:
        return "ends_game"
    if CautionCode.DOOMS_BUILD in grave:
        return "dooms"
    if isinstance(move, koop.Place) and (tile := laid_tile(view, move)):
        after = {**view.build, move.cell: tile}
        if unfillable(view, after) > unfillable(view, view.build):
            return "unfillable"
    return None


def _move_words(view: koop.View, move: koop.Action, book: Phrasebook) -> str:
    match move:
        case koop.Place(_, slot, cell, rotation):
            return book.say("coach.move.card", slot=slot, q=cell.q, r=cell.r, rotation=rotation)
        case koop.PlaceKey(_, cell):
            return book.say("coach.move.key", q=cell.q, r=cell.r)
        case koop.EndStep():
            return book.say("coach.move.end")
    return book.say("coach.move.other", label=label(view, move, book))


def _cost_words(cost: float, book: Phrasebook) -> str:
    if cost >= 0.95:
        return book.say("coach.cost", meatballs=round(cost))
    if cost < 0.05:
        return book.say("coach.cost.slight")
    return book.say("coach.cost.tenths", tenths=round(10 * cost))
