"""A piece of furniture as it is to be drawn, whether in progress, inspected or only planned."""

from collections.abc import Mapping

from attrs import Factory, frozen

from cardcomic import koop
from cardcomic._words import ENGLISH
from cardcomic.hexgrid import ORIGIN, Fault, Hex, Shape, Tile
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
    def inspected(verdict: koop.Verdict) -> "Furniture":
        note = narration.verdict(ENGLISH, verdict)
        return Furniture(verdict.shape, verdict.build, dict(verdict.backs), verdict.faults, note)

    @staticmethod
    def of(view: koop.View) -> "Furniture":
        if view.last_round and view.last_round.round == view.round:
            return Furniture.inspected(view.last_round)
        # While cards are still to come, a gap or a loose card is no fault yet.
        faults = view.lasting_faults
        backs = {card.cell: card.back for card in view.dealt if card.cell and card.back}
        note = f"It is sure to fall, with {narration.faults(ENGLISH, faults)}." if faults else ""
        return Furniture(view.shape, view.build, backs, faults, note)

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
