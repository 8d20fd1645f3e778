"""A piece of furniture as it is to be drawn, whether in progress, inspected or only planned."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

from attrs import Factory, frozen

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.core import CardcomicError
from cardcomic.hexgrid import ORIGIN, Build, Fault, Hex, Shape, Tile
from cardcomic.koop import _internal as koop_internal
from cardcomic.render._captions import koop as captions
from cardcomic.render._narration import koop_events as narration


@frozen
class Furniture:
    shape: Shape
    build: Mapping[Hex, Tile] = Factory(dict)
    backs: Mapping[Hex, tuple[koop.Language, ...]] = Factory(dict)
    faults: tuple[Fault, ...] = ()
    note: str = ""

    @staticmethod
    def half(cells: tuple[Hex, ...]) -> "Furniture":
        """One page's cells, with the grey hex that both pages share."""
        return Furniture(Shape((ORIGIN, *cells)))

    @staticmethod
    def inspected(verdict: koop.Verdict, book: Phrasebook) -> "Furniture":
        note = narration.verdict(book, verdict)
        return Furniture(verdict.shape, verdict.build, dict(verdict.backs), verdict.faults, note)

    @staticmethod
    def of(view: koop.View, book: Phrasebook) -> "Furniture":
        note, verdict = captions.furniture_note(book, view), view.last_round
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
            note = book.say("furniture.falls", faults=narration.faults(book, found))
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
