"""What callers hand in to be shown: a view with its moves, a comic or a piece of furniture."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

from attrs import Factory, frozen

from cardcomic import couple, koop
from cardcomic._words import Locale, Phrasebook, phrasebook
from cardcomic.core import CardcomicError, CautionCode, GameView
from cardcomic.core._errors import quoted
from cardcomic.couple._internal import label as couple_label
from cardcomic.hexgrid import ORIGIN, Build, Fault, Hex, Shape, Tile
from cardcomic.koop import _internal as koop_internal
from cardcomic.render import _koop_words as wording

# `GameView` stands for both games' views, so that one typed frontend can serve both.
Subject: TypeAlias = GameView[Any] | couple.Comic | koop.Verdict | Mapping[Hex, Tile]

_FOR_A_STATE = "For a state, pass state.view(seat), or state.view(None) for the spectator."


def opened(view: object, locale: Locale) -> tuple[Phrasebook, couple.View | koop.View]:
    """A caller's view, and a phrasebook that has its names."""
    if not isinstance(view, couple.View | koop.View):
        raise CardcomicError(f"This takes a view, not {type(view).__name__}. {_FOR_A_STATE}")
    return phrasebook(locale, view.names), view


def checked_names(names: Sequence[str]) -> Sequence[str]:
    listed = isinstance(names, Sequence) and not isinstance(names, str)
    if not listed or not all(isinstance(name, str) for name in names):
        raise CardcomicError(f"names has a name for each seat, as view.names, not {quoted(names)}.")
    return names


def move_label(book: Phrasebook, view: couple.View | koop.View, action: Any) -> str:
    if isinstance(view, koop.View):
        return koop_internal.label(view, action, book)
    return couple_label(view, action, book)


def danger(view: GameView[Any], move: object) -> CautionCode | None:
    """The move's grave caution."""
    return next((caution.code for caution in view.cautions(move) if caution.grave), None)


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
    def inspected(verdict: koop.Verdict, note: str) -> "Furniture":
        return Furniture(verdict.shape, verdict.build, dict(verdict.backs), verdict.faults, note)

    @staticmethod
    def of(view: koop.View, book: Phrasebook) -> "Furniture":
        """This round's, with its verdict or, until then, why it is sure to fall."""
        if (last := view.last_round) and last.round == view.round:
            if last.stands and not wording.scores(view):
                return Furniture.inspected(last, book.say("koop.caption.stands", name=last.name))
            return Furniture.inspected(last, wording.verdict(book, last))
        backs = {card.cell: card.back for card in view.dealt if card.cell and card.back}
        # While cards are still to come, a gap or a loose card is no fault yet.
        found = view.lasting_faults
        note = book.say("koop.caption.doomed", faults=wording.faults(book, found)) if found else ""
        return Furniture(view.shape, view.build, backs, found, note)

    @property
    def cells(self) -> list[Hex]:
        return sorted(self.shape.cells.union(self.build), key=attrgetter("q", "r"))

    @property
    def clashes(self) -> list[tuple[Hex, int]]:
        return [(f.cell, f.direction) for f in self.faults if f.direction is not None]


def as_furniture(
    book: Phrasebook, build: object, shape: Iterable[Hex] | None, rules: koop.Rules | None
) -> Furniture:
    """A caller's verdict or build. Without a shape, a build is meant to fill just its own cells."""
    if isinstance(build, koop.Verdict):
        return Furniture.inspected(build, wording.verdict(book, build))
    if not isinstance(build, Mapping):
        drawable = "Only a view, a Comic, a Verdict or a build can be drawn"
        raise CardcomicError(f"{drawable}, not {type(build).__name__}. {_FOR_A_STATE}")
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
    key = "furniture.falls" if found else "furniture.stands"
    return Furniture(wanted, build, {}, found, book.say(key, faults=wording.faults(book, found)))
