"""What the codec cannot work out from the classes of KÖ-ØP."""

from collections.abc import Iterable
from typing import Any, Final

from attrs import evolve, frozen

from cardcomic import koop
from cardcomic.codec import _game as shared
from cardcomic.codec._layout import Conversion, Notes, Signed
from cardcomic.codec._text import LARGEST_NUMBER
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, inside, refuse_first
from cardcomic.hexgrid import Build, Fault, FaultKind, Hex, Shape, Tile
from cardcomic.hexgrid._internal import Board, connections_made
from cardcomic.koop._internal import (
    SEATS,
    SHIPPED,
    Back,
    laid_tile,
    problems_with_pack,
    sheet_problems,
    shipped_packs,
    state_problems,
    view_problems,
)

_Offer = tuple[str, str]
_Offers = tuple[_Offer, _Offer]
_Kept = tuple[str | None, str | None]

# Far above any game's: twelve cards, and every Key that a pack's effects can add.
_MOST_CELLS: Final = 10_000


@frozen
class Piece:
    """A card or a Key on the table, already turned."""

    cell: Hex
    tile: Tile


@frozen
class TurnedCard:
    """A card of furniture that stood, turned over."""

    cell: Hex
    back: Back


# Each of these functions is the key of its name. Its docstring goes into the schemas.


def choices_needed(view: koop.View) -> tuple[koop.Tally, ...]:
    """For each Need in `choices`, what it asks for after the Hardship."""
    return tuple([view.hardship.needed(it) for it in view.choices if isinstance(it, koop.Need)])


def tile(move: shared.Move[koop.Action]) -> Tile | None:
    """The piece that the move lays, already turned; `None` if it lays none."""
    return laid_tile(move._view, move.action)


def hardship(state: koop.State) -> str:
    """The id of this game's Hardship."""
    return state.hardship.id


def need_offers(state: koop.State) -> _Offers:
    """By seat, the ids of the two Needs that it was dealt."""
    return _ids(state.need_offers)  # type: ignore[no-any-return]


def needs(state: koop.State) -> _Kept:
    """By seat, the id of the Need that it kept."""
    return _ids(state.needs)  # type: ignore[no-any-return]


def page_offers(state: koop.State) -> tuple[_Offers, _Offers, _Offers]:
    """By round and seat, the ids of the two Manual Pages that it draws."""
    return _ids(state.page_offers)  # type: ignore[no-any-return]


def pages(state: koop.State) -> _Kept:
    """By seat, the id of the page that it kept this round."""
    return _ids(state.pages)  # type: ignore[no-any-return]


def pack(owner: koop.State | koop.Scoresheet) -> koop.Pack | str:
    """The cards in the box, or the id of a shipped pack."""
    shipped = owner.pack.id in SHIPPED and koop.Pack.shipped(SHIPPED[owner.pack.id])
    return owner.pack.id if owner.pack is shipped or owner.pack == shipped else owner.pack


def _ids(cards: Any) -> Any:
    return tuple(map(_ids, cards)) if isinstance(cards, tuple) else cards and cards.id


def _cards(ids: Any, deck: dict[str, object], place: str) -> object:
    if isinstance(ids, tuple):
        return tuple(_cards(each, deck, f"{place}[{index}]") for index, each in enumerate(ids))
    if ids is not None and ids not in deck:
        raise fault(f"the pack has no such card: {quoted(ids)}", place)
    return deck.get(ids)


def _pack(saved: koop.Pack | str) -> koop.Pack:
    if isinstance(saved, koop.Pack):
        return saved
    if saved not in SHIPPED:
        raise fault(f"this release ships no pack called {quoted(saved)}", "pack")
    return koop.Pack.shipped(SHIPPED[saved])


def _state(**fields: Any) -> koop.State:
    box = fields["pack"] = _pack(fields["pack"])
    decks: dict[tuple[str, ...], Iterable[Any]] = {
        ("hardship",): box.hardships,
        ("need_offers", "needs"): box.needs,
        ("page_offers", "pages"): box.pages,
    }
    for keys, cards in decks.items():
        deck = {card.id: card for card in cards}
        fields |= {key: _cards(fields[key], deck, key) for key in keys}
    # The pack's own objects, as a deal has them, so that no pickle tells a loaded game from it.
    own = {face: face for face in (*box._fronts, *box._backs)}
    fields["dealt"] = tuple(
        evolve(card, tile=own.get(card.tile, card.tile), back=own.get(card.back, card.back))
        for card in fields["dealt"]
    )
    state = koop.State(**fields)
    refuse_first(state_problems(state))
    return state


def _sheet(pack: koop.Pack | str, **fields: Any) -> koop.Scoresheet:
    sheet = koop.Scoresheet._made(pack=_pack(pack), **fields)
    refuse_first(sheet_problems(sheet))
    return sheet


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
    refuse_first(view_problems(view))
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
    """With the numbers that its sentence gives, which an older document lacks."""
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


def _shape(cells: tuple[Hex, ...]) -> Shape:
    _check_cells(cells)
    return Shape(cells)


def _build(pieces: tuple[Piece, ...]) -> Build:
    _check_cells(tuple(piece.cell for piece in pieces))
    return Build({piece.cell: piece.tile for piece in pieces})


def _check_cells(cells: tuple[Hex, ...]) -> None:
    if len(cells) > _MOST_CELLS:
        raise fault(f"has more than the limit of {_MOST_CELLS:,} cells")
    seen = set()
    for index, cell in enumerate(cells):
        if max(abs(cell.q), abs(cell.r)) > _MOST_CELLS:
            raise inside(f"[{index}]", fault("is too far from the grey hex"))
        if cell in seen:
            raise inside(f"[{index}]", fault("repeats an earlier cell"))
        seen.add(cell)


LAYOUT: Final = shared.layout_of(koop, shipped_packs=shipped_packs, view_with_pack=_with_pack)
LAYOUT.kinds["scoresheet"] = koop.Scoresheet
LAYOUT.unions[koop.Need | koop.Page] = "Offered"
LAYOUT.aliases[tuple[koop.Need, ...] | tuple[koop.Page, ...]] = tuple[koop.Need | koop.Page, ...]
LAYOUT.aliases[Board] = Build
LAYOUT.conversions |= {
    Hex: Conversion(
        name="Hex",
        to=tuple[Signed, Signed],
        simplify=lambda cell: (cell.q, cell.r),
        restore=lambda pair: Hex(*pair),
    ),
    Shape: Conversion(name="Shape", to=tuple[Hex, ...], simplify=tuple, restore=_shape),
    Build: Conversion(
        name="Build",
        to=tuple[Piece, ...],
        simplify=lambda build: [Piece(cell, tile) for cell, tile in build.items()],
        restore=_build,
    ),
    tuple[Hex, Back]: Conversion(
        to=TurnedCard,
        simplify=lambda pair: TurnedCard(*pair),
        restore=lambda card: (card.cell, card.back),
    ),
}
LAYOUT.notes |= {
    koop.State: Notes(
        stored=(hardship, need_offers, needs, page_offers, pages, pack),
        signed=("head_start",),
        make=_state,
    ),
    koop.Scoresheet: Notes(stored=(pack,), make=_sheet),
    koop.Pack: Notes(signed=("baggage",)),
    koop.Effect: Notes(derived=(shared.text,), signed=("amount",)),
    koop.DialChanged: Notes(signed=("change",)),
    Fault: Notes(derived=(shared.text,)),
    koop.Page: Notes(derived=("on_right",)),
    koop.Verdict: Notes(derived=("stands", "name", "meatballs", "symbols"), make=_verdict),
    koop.Result: Notes(
        derived=("meatballs", "rating", "payoffs", "read_aloud"),
        signed=("from_baggage", "meatballs"),
        make=_result,
    ),
    shared.Move: Notes(derived=(shared.token, shared.label, shared.cautions, tile)),
    koop.View: Notes(
        stored=(shared.pack, "dealt", shared.legal_actions),
        replaced=("pack_digest", "fronts", "backs", "spots", "moves"),
        derived=(
            *("needed", "name", "builder", "hinter", "hand", "faults", "hopeless", "cannot_pay"),
            *("last_round", "lasting_faults", "meatballs", choices_needed, shared.prompt),
        ),
        signed=("baggage_worth", "head_start", "meatballs"),
        make=_view,
    ),
}
