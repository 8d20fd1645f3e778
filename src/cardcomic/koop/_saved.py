"""A state of KÖ-ØP as it is saved, which owes nothing to how the engine nests it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from attrs import frozen

from cardcomic.core._chance import Chance
from cardcomic.core._errors import quoted
from cardcomic.core._saving import fault, refuse_first
from cardcomic.hexgrid import Build, Hex, Shape, Tile
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._cards.cards import Hardship, Need, Page, furniture, terms
from cardcomic.koop._cards.languages import Language, Tally
from cardcomic.koop._cards.pack import SHIPPED, Pack
from cardcomic.koop._chapters.scoring import Ledger
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Ending, Result, Verdict
from cardcomic.koop._rules import ROUNDS, SEATS, Phase, Rules
from cardcomic.koop._state import NO_SPOTS, Round, State, Table
from cardcomic.koop._validation import state_problems

T = TypeVar("T")
C = TypeVar("C", Need, Page, Hardship)

_Offer = tuple[str, str]
_Offers = tuple[_Offer, _Offer]


@frozen
class RoundCard:
    """One of the round's twelve hex cards, and where it lies if it was placed."""

    tile: Tile
    back: tuple[Language, ...]
    cell: Hex | None


@frozen(kw_only=True)
class Saved:
    """The whole game, secrets included. Offers are by seat, and those of pages first by round."""

    names: tuple[str, ...]
    rules: Rules
    hardship: str
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    round: int
    step: int
    need_offers: _Offers
    needs: tuple[str | None, str | None]
    page_offers: tuple[_Offers, _Offers, _Offers]
    pages: tuple[str | None, str | None]
    left: int | None
    dealt: tuple[RoundCard, ...]
    build: Build
    hints: tuple[Hint, ...]
    dials: Tally
    keys: int
    bags: int
    baggage: tuple[tuple[Language, ...], ...]
    bags_taken: tuple[int, ...]
    compromises_owed: int
    picks: tuple[Language | None, Language | None]
    compromises: tuple[tuple[Language, ...], ...]
    verdicts: tuple[Verdict, ...]
    result: Result | None
    chance: Chance
    pack: Pack | str
    head_start: int | None = None


def save(state: State) -> Saved:
    round_, ledger = state._round, state._ledger
    table = round_.table
    first, second, third = [
        _offers([table.page_offer(number + 1, seat) for seat in SEATS]) for number in range(ROUNDS)
    ]
    return Saved(
        names=table.names,
        rules=ledger.rules,
        hardship=table.hardship.id,
        phase=state.phase,
        to_move=state.to_move,
        turn=state.turn,
        round=round_.number,
        step=state._step,
        need_offers=_offers([table.need_offer(seat) for seat in SEATS]),
        needs=_kept(round_.needs),
        page_offers=(first, second, third),
        pages=_kept(round_.pages),
        left=round_.left,
        dealt=tuple(map(RoundCard, round_.fronts, round_.backs, state._spots)),
        build=state._board.build,
        hints=state._hints,
        dials=ledger.dials,
        keys=ledger.keys,
        bags=ledger.bags,
        baggage=ledger.baggage,
        bags_taken=ledger.bags_taken,
        compromises_owed=ledger.owed,
        picks=(round_.picks[0], round_.picks[1]),
        compromises=ledger.compromises,
        verdicts=ledger.verdicts,
        result=state.result,
        chance=table.chance,
        pack=saved_pack(table.pack),
        head_start=ledger.head_start,
    )


def saved_pack(pack: Pack) -> Pack | str:
    """A shipped pack is saved as its id."""
    shipped = pack.id in SHIPPED and Pack.shipped(SHIPPED[pack.id])
    return pack.id if pack is shipped or pack == shipped else pack


def restored_pack(saved: Pack | str) -> Pack:
    if isinstance(saved, Pack):
        return saved
    if saved not in SHIPPED:
        raise fault(f"this release ships no pack called {quoted(saved)}", "pack")
    return Pack.shipped(SHIPPED[saved])


def _offers(by_seat: Sequence[Sequence[Need | Page]]) -> _Offers:
    (a, b), (c, d) = by_seat
    return (a.id, b.id), (c.id, d.id)


def _kept(by_seat: Sequence[Need | Page | None]) -> tuple[str | None, str | None]:
    first, second = [card.id if card else None for card in by_seat]
    return first, second


class _Box(Generic[C]):
    """One kind of a pack's cards, by id."""

    def __init__(self, cards: Iterable[C]) -> None:
        self._cards: dict[str, C] = {card.id: card for card in cards}

    def card(self, id: str, place: str) -> C:
        if id not in self._cards:
            raise fault(f"the pack has no such card: {quoted(id)}", place)
        return self._cards[id]

    def offered(self, offers: _Offers, place: str) -> Iterator[C]:
        for seat, offer in enumerate(offers):
            for index, id in enumerate(offer):
                yield self.card(id, f"{place}[{seat}][{index}]")

    def kept(self, ids: Iterable[str | None], place: str) -> tuple[C | None, ...]:
        return tuple(
            [None if id is None else self.card(id, f"{place}[{n}]") for n, id in enumerate(ids)]
        )


def restore(saved: Saved) -> State:
    pack = restored_pack(saved.pack)
    needs, pages = _Box(pack.needs), _Box(pack.pages)
    hardship = _Box(pack.hardships).card(saved.hardship, "hardship")
    table = Table(
        names=saved.names,
        pack=pack,
        chance=saved.chance,
        hardship=hardship,
        needs=tuple(needs.offered(saved.need_offers, "need_offers")),
        pages=tuple(
            [
                page
                for index, offers in enumerate(saved.page_offers)
                for page in pages.offered(offers, f"page_offers[{index}]")
            ]
        ),
    )
    round_ = Round(
        table=table,
        number=saved.round,
        needs=needs.kept(saved.needs, "needs"),
        pages=pages.kept(saved.pages, "pages"),
        left=saved.left,
        fronts=_own([card.tile for card in saved.dealt], pack._fronts),
        backs=_own([card.back for card in saved.dealt], pack._backs),
        picks=saved.picks,
    )
    ledger = Ledger(
        rules=saved.rules,
        terms=terms(hardship, pack.baggage),
        dials=saved.dials,
        keys=saved.keys,
        bags=saved.bags,
        baggage=saved.baggage,
        bags_taken=saved.bags_taken,
        owed=saved.compromises_owed,
        compromises=saved.compromises,
        verdicts=saved.verdicts,
        head_start=saved.head_start,
        argued=saved.result is not None and saved.result.ending is Ending.ARGUMENT,
    )
    state = State(
        round=round_,
        ledger=ledger,
        step=saved.step,
        hints=saved.hints,
        board=Board.of(_shape(round_), saved.build._pieces),
        spots=tuple([card.cell for card in saved.dealt]) or NO_SPOTS,
        phase=saved.phase,
        to_move=saved.to_move,
        turn=saved.turn,
        result=saved.result,
    )
    refuse_first(state_problems(state))
    return state


def _own(faces: list[T], deck: tuple[T, ...]) -> tuple[T, ...]:
    """The pack's own objects for equal faces, as a deal has them. Validation refuses any other."""
    own = {face: face for face in deck} if faces else {}
    return tuple([own.get(face, face) for face in faces])


def _shape(round_: Round) -> Shape:
    if round_.left is None or not round_.shown:
        return Shape(())
    first, second = round_.shown
    return furniture(second, first) if round_.left else furniture(first, second)
