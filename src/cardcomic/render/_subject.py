"""What can be drawn: a view, a comic or a piece of furniture."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, TypeAlias

from attrs import Factory, frozen

from cardcomic import couple, koop
from cardcomic._words import Phrasebook
from cardcomic.core import CardcomicError, GameView
from cardcomic.hexgrid import ORIGIN, Build, Fault, Hex, Shape, Tile
from cardcomic.koop import _internal as koop_internal
from cardcomic.render import _koop_words as wording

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


def half_shape(cells: tuple[Hex, ...]) -> Shape:
    """One page's cells, with the grey hex that both pages share."""
    return Shape((ORIGIN, *cells))


@frozen
class Furniture:
    """A piece of furniture as it is to be drawn: in progress, inspected or only planned."""

    shape: Shape
    build: Mapping[Hex, Tile] = Factory(dict)
    backs: Mapping[Hex, tuple[koop.Language, ...]] = Factory(dict)
    faults: tuple[Fault, ...] = ()
    note: str = ""

    @staticmethod
    def inspected(verdict: koop.Verdict, book: Phrasebook) -> "Furniture":
        note = wording.verdict(book, verdict)
        return Furniture(verdict.shape, verdict.build, dict(verdict.backs), verdict.faults, note)

    @staticmethod
    def of(view: koop.View, book: Phrasebook) -> "Furniture":
        note, verdict = wording.furniture_note(book, view), view.last_round
        if verdict and verdict.round == view.round:
            return Furniture(
                verdict.shape, verdict.build, dict(verdict.backs), verdict.faults, note
            )
        backs = {card.cell: card.back for card in view.dealt if card.cell and card.back}
        # While cards are still to come, a gap or a loose card is no fault yet.
        return Furniture(view.shape, view.build, backs, view.lasting_faults if note else (), note)

    @staticmethod
    def bare(
        build: Mapping[Hex, Tile],
        shape: Shape | Iterable[Hex] | None,
        rules: koop.Rules | None,
        book: Phrasebook,
    ) -> "Furniture":
        """A caller's build, inspected. Without a shape, it is meant to fill just its own cells."""
        if not isinstance(rules, koop.Rules | None):
            raise CardcomicError(f"rules is a koop.Rules, not {type(rules).__name__}.")
        for cell, tile in build.items():
            if not (isinstance(cell, Hex) and isinstance(tile, Tile)):
                kinds = f"{type(cell).__name__} to {type(tile).__name__}"
                raise CardcomicError(f"A build maps Hex to Tile, not {kinds}.")
        try:
            wanted = Shape(build if shape is None else shape)
            found = koop_internal.inspected(wanted, Build(build), rules or koop.Rules())
        except (TypeError, ValueError) as error:
            raise CardcomicError(f"This build cannot be drawn. {error}") from error
        if not build and not wanted:
            raise CardcomicError("There is nothing to draw: the build and its shape are empty.")
        if found:
            note = book.say("furniture.falls", faults=wording.faults(book, found))
        else:
            note = book.say("furniture.stands")
        return Furniture(wanted, build, {}, found, note)

    @property
    def cells(self) -> list[Hex]:
        return sorted(self.shape.cells.union(self.build), key=attrgetter("q", "r"))

    @property
    def marked(self) -> set[Hex]:
        """The cells at fault. A clash is a border's fault, and is not among them."""
        return {fault.cell for fault in self.faults if fault.direction is None}

    @property
    def clashes(self) -> list[tuple[Hex, int]]:
        return [(f.cell, f.direction) for f in self.faults if f.direction is not None]
