"""Who sees what (K3, K5): the only way from a state to a view."""

from typing import TypeVar

from cardcomic.koop._cards.cards import Need, Page
from cardcomic.koop._cards.languages import Back
from cardcomic.koop._knowledge import HAND
from cardcomic.koop._result import told_cards
from cardcomic.koop._rules import SLOTS, Phase, hinter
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
        need, kept_page, pick = round_.needs[player], round_.pages[player], round_.picks[player]
        if need:
            rejected_need = _other(table.need_offer(player), need)
        elif state.phase is Phase.NEEDS:
            choices = table.need_offer(player)
        for verdict in ledger.verdicts:
            if verdict.round < round_.number:
                offer = table.page_offer(verdict.round, player)
                rejected_pages.append(_other(offer, verdict.pages[player]))
        if kept_page:
            rejected_pages.append(_other(table.page_offer(round_.number, player), kept_page))
        elif state.phase is Phase.PAGES:
            choices = table.page_offer(round_.number, player)
    return View._made(
        player=player,
        phase=state.phase,
        to_move=state.to_move,
        turn=state.turn,
        names=table.names,
        rules=ledger.rules,
        hardship=table.hardship,
        banned_hint=ledger.terms.banned_hint,
        compromise_cost=ledger.terms.compromise_cost,
        baggage_worth=ledger.terms.baggage_worth,
        round=round_.number,
        step=state._step,
        choices=choices,
        need=need,
        rejected_need=rejected_need,
        kept_page=kept_page,
        rejected_pages=tuple(rejected_pages),
        pages=round_.shown,
        left=round_.left,
        shape=state._board.shape,
        build=state._board.build,
        hints=state._hints,
        dials=ledger.dials,
        keys=ledger.keys,
        bags=ledger.bags,
        baggage=ledger.baggage,
        bags_taken=ledger.bags_taken,
        compromises_owed=ledger.owed,
        pick=pick,
        compromises=ledger.compromises,
        verdicts=ledger.verdicts,
        result=state.result,
        fronts=round_.fronts[:dealt],
        backs=_known_backs(state, player),
        spots=state._spots[:dealt],
        moves=state.legal_actions(player),
        pack_digest=table.pack._digest,
        pack=table.pack,
        head_start=ledger.head_start,
    )


def _other(offer: tuple[C, ...], kept: C) -> C:
    return offer[1] if offer[0].id == kept.id else offer[0]


def _known_backs(state: State, player: int | None) -> tuple[Back | None, ...]:
    """A hinter sees the hand's backs and remembers them. The rest must be told."""
    round_ = state._round
    if round_.left is None:
        return ()
    known: list[Back | None] = [None] * (SLOTS * state._step)
    for step in range(1, state._step + 1):
        if player == hinter(round_.left, step):
            for card in HAND[step]:
                known[card] = round_.backs[card]
    for card in told_cards(state._hints, state._spots, state._ledger.verdicts, round_.number):
        known[card] = round_.backs[card]
    return tuple(known)
