"""A piece of furniture as it is to be drawn, whether in progress, inspected or only planned."""

from collections.abc import Iterable, Mapping

from attrs import Factory, frozen

from cardcomic import koop
from cardcomic._words import ENGLISH, Phrasebook
from cardcomic.core import CardcomicError
from cardcomic.hexgrid import ORIGIN, Fault, Hex, Shape, Tile, faults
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
    def inspected(verdict: koop.Verdict, book: Phrasebook = ENGLISH) -> "Furniture":
        note = narration.verdict(book, verdict)
        return Furniture(verdict.shape, verdict.build, dict(verdict.backs), verdict.faults, note)

    @staticmethod
    def of(view: koop.View, book: Phrasebook = ENGLISH) -> "Furniture":
        if view.last_round and view.last_round.round == view.round:
            return Furniture.inspected(view.last_round, book)
        # While cards are still to come, a gap or a loose card is no fault yet.
        found = view.lasting_faults
        backs = {card.cell: card.back for card in view.dealt if card.cell and card.back}
        note = book.say("furniture.doomed", faults=narration.faults(book, found)) if found else ""
        return Furniture(view.shape, view.build, backs, found, note)

    @staticmethod
    def bare(
        build: Mapping[Hex, Tile],
        shape: Shape | Iterable[Hex] | None,
        rules: koop.Rules | None,
        book: Phrasebook = ENGLISH,
    ) -> "Furniture":
        """A caller's build, inspected. Without a shape, it is meant to fill just its own cells."""
        if not isinstance(rules, koop.Rules | None):
            raise CardcomicError(f"rules is a koop.Rules, not {type(rules).__name__}.")
        rules = rules or koop.Rules()
        try:
            wanted = Shape(build if shape is None else shape)
            found = faults(
                wanted,
                build,
                exact=rules.connections == "exact",
                keys_outside=rules.keys_outside,
            )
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
        return sorted({*self.shape, *self.build})

    @property
    def marked(self) -> set[Hex]:
        """The cells at fault. A clash is a border's fault, and is not among them."""
        return {fault.cell for fault in self.faults if fault.direction is None}

    @property
    def clashes(self) -> list[tuple[Hex, int]]:
        return [(f.cell, f.direction) for f in self.faults if f.direction is not None]
