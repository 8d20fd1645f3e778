"""Who sees what: the only way from a state to a view."""

from typing import TypeVar

from cardcomic.koop._cards.cards import Need, Page
from cardcomic.koop._cards.languages import Back
from cardcomic.koop._knowledge import told_cards
from cardcomic.koop._rules import NEEDS, PAGES, SLOTS, builder
from cardcomic.koop._state import State
from cardcomic.koop._view import View

C = TypeVar("C", Need, Page)


def view(state: State, player: int | None) -> View:
    round_, ledger = state._round, state._ledger
    table = round_.table
    dealt = SLOTS * state._step if round_.fronts else 0
    choices: tuple[Need, ...] | tuple[Page, ...] = ()
    need = rejected_need = kept_page = pick = None
    rejected_pages = []
    if player is not None:
        need, kept_page, pick = ledger.needs[player], round_.pages[player], ledger.picks[player]
        if need:
            rejected_need = _other(table.need_offer(player), need)
        elif state.phase is NEEDS:
            choices = table.need_offer(player)
        for verdict in ledger.verdicts[: round_.number - 1]:
            offer = table.page_offer(verdict.round, player)
            rejected_pages.append(_other(offer, verdict.pages[player]))
        if kept_page:
            rejected_pages.append(_other(table.page_offer(round_.number, player), kept_page))
        elif state.phase is PAGES:
            choices = table.page_offer(round_.number, player)
    first, second = round_.pages
    return View(
        player,
        state.phase,
        state.to_move,
        state.turn,
        table.names,
        table.rules,
        table.hardship,
        table.terms.banned_hint,
        table.terms.compromise_cost,
        table.terms.baggage,
        round_.number,
        state._step,
        choices,
        need,
        rejected_need,
        kept_page,
        tuple(rejected_pages),
        (first, second) if first and second else (),
        round_.left,
        state._board.shape,
        state._board.build,
        state._hints,
        ledger.dials,
        ledger.keys,
        ledger.bags,
        ledger.baggage,
        ledger.bags_taken,
        ledger.owed,
        pick,
        ledger.compromises,
        ledger.verdicts,
        state.result,
        round_.fronts[:dealt],
        _known_backs(state, player),
        state._spots[:dealt],
        state.legal_actions(player),
        table.pack._digest,
        table.pack,
    )


def _other(offer: tuple[C, ...], kept: C) -> C:
    return offer[1] if offer[0].id == kept.id else offer[0]


def _known_backs(state: State, player: int | None) -> tuple[Back | None, ...]:
    """A hinter sees the hand's backs and remembers them. The rest must be told."""
    round_, verdicts = state._round, state._ledger.verdicts
    if round_.left is None:
        return ()
    known: list[Back | None] = []
    for step in range(1, state._step + 1):
        if player == 1 - builder(round_.left, step):
            known += round_.backs[SLOTS * (step - 1) : SLOTS * step]
        else:
            known += (None,) * SLOTS
    turned = len(verdicts) == round_.number and verdicts[-1].stands
    for card in told_cards(state._hints, state._spots, turned):
        known[card] = round_.backs[card]
    return tuple(known)
