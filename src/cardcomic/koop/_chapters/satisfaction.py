"""4. Customer Satisfaction: the inspection, the Compromises and the Bags."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardcomic.core._errors import ErrorCode, illegal
from cardcomic.core._seats import replaced
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.languages import LANGUAGES, Language, Tally, cannot_pay, plus
from cardcomic.koop._chapters import AnyScore, Score
from cardcomic.koop._chapters.heart_to_heart import cut_short, heart_to_heart
from cardcomic.koop._chapters.pages import NO_BUILD, shown
from cardcomic.koop._result import Ending, Verdict, inspected
from cardcomic.koop._rules import COMPROMISE, NEITHER, ONLY, PAGES, ROUNDS, SATISFACTION, SEATS

if TYPE_CHECKING:
    from cardcomic.koop._state import State


def inspect(state: State) -> State:
    build = state.build
    faults = inspected(build.shape, build, state.rules)
    verdict = Verdict._made(
        round=state.round,
        pages=shown(state.pages),
        left=state.left,
        shape=build.shape,
        build=build.plain,
        faults=faults,
        # K3: only furniture that stands is turned over.
        backs=() if faults else tuple((card.cell, card.back) for card in state.dealt if card.cell),
        hints=state.hints,
    )
    dials, keys, owed = after_inspection(state, verdict, keys_laid=build.keys_laid)
    return state._changed(
        verdicts=(*state.verdicts, verdict),
        dials=dials,
        keys=keys,
        compromises_owed=owed,
        phase=COMPROMISE if owed else SATISFACTION,
        to_move=SEATS,
        turn=state.turn + 1,
    )


def after_inspection(score: AnyScore, verdict: Verdict, keys_laid: int) -> tuple[Tally, int, int]:
    """K15: the dials, the Keys in the supply, and the Compromises owed.

    Furniture that stands scores, and owes one for each Key. Otherwise the Keys go back.
    """
    if verdict.faults:
        return score.dials, score.keys + keys_laid, 0
    return score.dials + verdict.symbols, score.keys, keys_laid


# Compromise


def compromise_moves(state: State, seat: int) -> tuple[act.Action, ...]:
    picks = tuple(act.PICKS[seat][language] for language in pickable(state))
    return picks + act.TAKE_BAG[seat] if bags_for(state, seat) else picks


def pickable(score: AnyScore, before_bags: Iterable[Language] = ()) -> tuple[Language, ...]:
    """K18: the dials that a Compromise may name.

    A partner's pick can be older than Bags taken since: `before_bags` leaves those out.
    """
    if score.rules.below_zero == "lose":
        return LANGUAGES
    poor = cannot_pay(plus(score.dials, before_bags, -1), score.compromise_cost)
    return tuple(language for language in LANGUAGES if language not in poor) or LANGUAGES


def check_pick(score: AnyScore, language: Language, before_bags: Iterable[Language] = ()) -> None:
    if language not in pickable(score, before_bags):
        raise illegal(
            ErrorCode.CANNOT_PAY,
            "koop.refusal.cannot_pay",
            language=language,
            dial=score.dials[language],
            cost=score.compromise_cost,
        )


def compromise(state: State, action: act.Compromise) -> State:
    """K16: two secret picks, revealed together."""
    act.check_language(action.language)
    check_pick(state, action.language)
    picks = replaced(state.picks, action.player, action.language)
    if state.to_move == SEATS:
        return state._changed(picks=picks, to_move=ONLY[1 - action.player])
    state, argued = pay(state._changed(picks=NEITHER), tuple(filter(None, picks)))
    if argued:
        return cut_short(state, Ending.ARGUMENT)
    # K15: one Compromise after another, and then both say that they are ready.
    phase = COMPROMISE if state.compromises_owed else SATISFACTION
    return state._changed(phase=phase, to_move=SEATS, turn=state.turn + 1)


def pay(score: Score, picks: tuple[Language, ...]) -> tuple[Score, bool]:
    """K16: the score after each picked dial has dropped once, and whether that starts an argument.

    K18: a drop below 0 does that, and then no dial moves.
    """
    dials = plus(score.dials, set(picks), -score.compromise_cost)
    argued = bool(cannot_pay(dials, 0))
    paid = score._changed(
        dials=score.dials if argued else dials,
        compromises_owed=score.compromises_owed - 1,
        compromises=(*score.compromises, picks),
    )
    return paid, argued


# Random Bag of Parts


def bags_for(score: AnyScore, seat: int) -> int:
    """K17: how many more Bags a partner may take this round."""
    allowed = score.rules.bags_per_round - score.bags_taken[seat]
    return min(score.bags, allowed) if score.bags and allowed > 0 else 0


def take_bag(state: State, action: act.TakeBag) -> State:
    """K17: a Bag is no answer. The game still waits for this seat, and the turn rises."""
    act.check_language(action.language)
    return with_bag(state, action.player, action.language)._changed(turn=state.turn + 1)


def with_bag(score: Score, seat: int, language: Language) -> Score:
    """K1: a Bag raises a dial by 1, and is turned over to become Personal Baggage."""
    if not score.bags:
        raise illegal(ErrorCode.NO_BAGS, "koop.refusal.no_bags")
    if not bags_for(score, seat):
        limit = score.rules.bags_per_round
        raise illegal(ErrorCode.BAG_LIMIT, "koop.refusal.bag_limit", limit=limit)
    return score._changed(
        dials=plus(score.dials, [language]),
        bags=score.bags - 1,
        baggage=replaced(score.baggage, seat, (*score.baggage[seat], language)),
        bags_taken=replaced(score.bags_taken, seat, score.bags_taken[seat] + 1),
    )


# The end of a round


def moves(state: State, seat: int) -> tuple[act.Action, ...]:
    return act.READY[seat] + act.TAKE_BAG[seat] if bags_for(state, seat) else act.READY[seat]


def ready(state: State, action: act.Ready) -> State:
    if state.to_move == SEATS:
        return state._changed(to_move=ONLY[1 - action.player])
    if state.round == ROUNDS:
        return heart_to_heart(state)
    # The table is cleared for the next round.
    return state._changed(
        round=state.round + 1,
        step=1,
        pages=NEITHER,
        left=None,
        dealt=(),
        build=NO_BUILD,
        hints=(),
        bags_taken=(0, 0),
        phase=PAGES,
        to_move=SEATS,
        turn=state.turn + 1,
    )
