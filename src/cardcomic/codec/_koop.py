"""What the codec cannot work out from the classes of KÖ-ØP."""

from typing import Any, Final

from attrs import evolve, frozen

from cardcomic import koop
from cardcomic.codec import _game as shared
from cardcomic.codec._classes import Notes
from cardcomic.codec._hexgrid import add_hexgrid
from cardcomic.codec._text import LARGEST_NUMBER
from cardcomic.core._saving import fault, refuse_first
from cardcomic.hexgrid import Build, Fault, FaultKind, Hex, Tile
from cardcomic.hexgrid._internal import connections_made
from cardcomic.koop import _internal as koop_internal
from cardcomic.koop._internal import (
    SEATS,
    SavedSheet,
    laid_tile,
    problems_with_pack,
    restore_sheet,
    save_sheet,
    shipped_packs,
)

# The actions whose label is the same in every view.
_SAME_LABEL: Final = (
    *(koop.Place, koop.PlaceKey, koop.EndStep, koop.PointHint, koop.CountHint, koop.FlipHint),
    *(koop.TakeBag, koop.Ready),
)


@frozen
class TurnedCard:
    """A card of furniture that stood, turned over."""

    cell: Hex
    back: koop_internal.Back


# Each of these functions is the key of its name. Its docstring goes into the schemas.


def choices_needed(view: koop.View) -> tuple[koop.Tally, ...]:
    """For each Need in `choices`, what it asks for after the Hardship."""
    return tuple([view.hardship.needed(it) for it in view.choices if isinstance(it, koop.Need)])


def tile(move: shared.Move[koop.Action]) -> Tile | None:
    """The piece that the move lays, already turned; `None` if it lays none."""
    return laid_tile(move.view, move.action)


def _view(
    pack: str,
    dealt: tuple[koop.DealtCard, ...],
    legal_actions: tuple[shared.Move[koop.Action], ...],
    **fields: Any,
) -> koop.View:
    view = koop.View(
        **fields,
        fronts=tuple([card.tile for card in dealt]),
        backs=tuple([card.back for card in dealt]),
        spots=tuple([card.cell for card in dealt]),
        moves=tuple([move.action for move in legal_actions]),
        pack_digest=shared.checked_hexadecimal(pack, 32, "pack"),
        pack=None,
    )
    refuse_first(koop_internal.view_problems(view))
    return view


def _with_pack(view: koop.View, pack: koop.Pack) -> koop.View:
    view = evolve(view, pack=pack)
    refuse_first(problems_with_pack(view))
    return view


# A verdict or a result may come with no game around it, and its properties count on two seats.


def _verdict(**fields: Any) -> koop.Verdict:
    _check_by_seat(fields, "pages")
    if fields["left"] not in SEATS:
        raise fault("must be seat 0 or 1", "left")
    fields["faults"] = tuple([_counted(it, fields["build"]) for it in fields["faults"]])
    return koop.Verdict(**fields)


def _counted(found: Fault, build: Build) -> Fault:
    """With the numbers that its sentence gives, which are not saved."""
    if found.kind is not FaultKind.CONNECTIONS or found.cell not in build:
        return found
    return evolve(
        found, needs=build[found.cell].connections, has=connections_made(build, found.cell)
    )


def _result(**fields: Any) -> koop.Result:
    _check_by_seat(fields, "needs", "needs_met")
    result = koop.Result(**fields)
    if abs(result.meatballs) > LARGEST_NUMBER:
        raise fault("adds up to too large a number")
    return result


def _check_by_seat(fields: dict[str, Any], *keys: str) -> None:
    for key in keys:
        if len(fields[key]) != len(SEATS):
            raise fault("must have 2 entries", key)


_forms: Final = shared.forms_of("koop", koop, koop_internal)
add_hexgrid(_forms)
_forms.tag("Offered", koop.Need | koop.Page)
_forms.aliases[tuple[koop.Need, ...] | tuple[koop.Page, ...]] = tuple[koop.Need | koop.Page, ...]
_forms.convert(
    tuple[Hex, koop_internal.Back],
    to=TurnedCard,
    simplify=lambda pair: TurnedCard(*pair),
    restore=lambda card: (card.cell, card.back),
)
_forms.convert(koop.Scoresheet, to=SavedSheet, simplify=save_sheet, restore=restore_sheet)
_forms.lasting |= {koop.Tally, koop.Hardship, koop.Need, koop.Page}
_forms.lasting |= {koop.Hint, koop.DealtCard, koop.Verdict}
_forms.notes |= {
    koop.Effect: Notes(derived=(shared.text,)),
    Fault: Notes(derived=(shared.text,)),
    koop.Page: Notes(derived=("on_right",)),
    koop.Verdict: Notes(derived=("stands", "name", "meatballs", "symbols"), make=_verdict),
    koop.Result: Notes(derived=("meatballs", "rating", "payoffs", "read_aloud"), make=_result),
    SavedSheet: Notes(name="Scoresheet"),
    shared.Move: shared.move_notes(koop_internal.label, tile),
    koop.View: Notes(
        stored=(shared.pack, "dealt", shared.legal_actions),
        replaced=("pack_digest", "fronts", "backs", "spots", "moves"),
        derived=(
            *("needed", "name", "builder", "hinter", "hand", "faults", "hopeless", "cannot_pay"),
            *("last_round", "lasting_faults", "meatballs", choices_needed, shared.prompt),
        ),
        make=_view,
        quick={"legal_actions": shared.quick_moves(koop_internal.label, *_SAME_LABEL)},
    ),
}

GAME: Final = shared.Game(
    name="koop",
    forms=_forms,
    kinds=shared.kinds_of(koop) | {"scoresheet": koop.Scoresheet},
    shipped_packs=shipped_packs,
    view_with_pack=_with_pack,
)
