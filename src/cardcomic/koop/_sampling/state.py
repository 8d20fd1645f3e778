"""From a view back to a state: what the seat saw stays, and the rest is dealt again."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve

from cardcomic.core._chance import Chance
from cardcomic.hexgrid import Board
from cardcomic.koop._cards.cards import Need, Page, terms
from cardcomic.koop._chapters.satisfaction import pickable
from cardcomic.koop._rules import OFFER, ROUNDS, SEATS, Phase
from cardcomic.koop._sampling.hexes import sample_hexes
from cardcomic.koop._state import NO_SPOTS, Ledger, Round, State, Table
from cardcomic.koop._view import View

C = TypeVar("C", Need, Page)


def sample(view: View, seed: int | str | None) -> State:
    chance, pack = Chance.seeded(seed, b"koop sample"), view.pack
    # Every offer is listed with its kept card first.
    needs = _offers(pack.needs, _known_needs(view), chance, b"needs")
    pages = _offers(pack.pages, _known_pages(view), chance, b"pages")
    bent = terms(view.hardship, pack.baggage)
    table = Table(view.names, pack, view.rules, chance, view.hardship, bent, needs, pages)

    if view.result:
        kept_needs = view.result.needs
    else:
        waited_for = view.to_move if view.phase is Phase.NEEDS else ()
        kept_needs = tuple([None if s in waited_for else table.need_offer(s)[0] for s in SEATS])
    kept_pages = tuple(
        [table.page_offer(view.round, s)[0] if _has_page(view, s) else None for s in SEATS]
    )
    ledger = Ledger(
        kept_needs,
        view.dials,
        view.keys,
        view.bags,
        view.baggage,
        view.bags_taken,
        view.compromises_owed,
        tuple([view.pick if seat == view.player else None for seat in SEATS]),
        view.compromises,
        view.verdicts,
    )
    state = State(
        Round(table, view.round, kept_pages, view.left, *sample_hexes(view, chance)),
        ledger,
        view.step,
        view.hints,
        Board.of(view.shape, view.build._pieces),
        view._spots + NO_SPOTS[len(view._spots) :],
        view.phase,
        view.to_move,
        view.turn,
        view.result,
    )
    if view.phase is not Phase.COMPROMISE or view.to_move == SEATS or view.pick:
        return state
    # The pick may have come before any of the Bags that the awaited seat took this round.
    (awaited,) = view.to_move
    bags, taken = view.baggage[awaited], view.bags_taken[awaited]
    possible = {pick for n in range(taken + 1) for pick in pickable(state, bags[len(bags) - n :])}
    guess = chance.mixed(sorted(possible), b"pick")[0]
    picks = tuple([None if seat in view.to_move else guess for seat in SEATS])
    return evolve(state, ledger=evolve(ledger, picks=picks))


def _has_page(view: View, seat: int) -> bool:
    if view.phase is Phase.PAGES:
        return seat not in view.to_move
    return bool(view.pages or (seat == view.player and view.kept_page))


def _known_needs(view: View) -> list[Need | None]:
    known: list[Need | None] = [None] * (len(SEATS) * OFFER)
    if view.result:
        known[::OFFER] = view.result.needs
    if view.player is not None:
        offered: list[Need | None] = [card for card in view.choices if isinstance(card, Need)]
        own = slice(OFFER * view.player, OFFER * (view.player + 1))
        known[own] = offered or [view.need, view.rejected_need]
    return known


def _known_pages(view: View) -> list[Page | None]:
    known: list[Page | None] = [None] * (ROUNDS * len(SEATS) * OFFER)
    shown = [page for verdict in view.verdicts[: view.round - 1] for page in verdict.pages]
    for offer, page in enumerate([*shown, *view.pages]):
        known[OFFER * offer] = page
    if view.player is not None:
        for earlier, page in enumerate(view.rejected_pages):
            known[OFFER * (len(SEATS) * earlier + view.player) + 1] = page
        now = OFFER * (len(SEATS) * (view.round - 1) + view.player)
        known[now] = view.kept_page
        if own := [card for card in view.choices if isinstance(card, Page)]:
            known[now : now + OFFER] = own
    return known


def _offers(
    cards: Sequence[C], known: Sequence[C | None], chance: Chance, label: bytes
) -> tuple[C, ...]:
    """The known cards in their places, and unseen ones in the gaps."""
    seen = {card.id for card in known if card}
    unseen = [card for card in cards if card.id not in seen]
    fresh = iter(chance.deal(unseen, label, len(known) - len(seen)))
    return tuple([card or next(fresh) for card in known])
