"""The one scorer: every change to the dials, the Keys, the Bags and the Meatballs.

It knows no secrets and no turns, so the engine and a `Scoresheet` both keep a `Ledger`.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import frozen

from cardcomic.core._copier import Copier
from cardcomic.core._errors import ErrorCode, illegal
from cardcomic.core._seats import replaced
from cardcomic.koop._cards.cards import Hardship, Need, Page, Terms, terms
from cardcomic.koop._cards.effects import Effect, apply_effects
from cardcomic.koop._cards.languages import LANGUAGES, NOTHING, Language, Tally, cannot_pay, plus
from cardcomic.koop._result import Ending, Result, Verdict
from cardcomic.koop._rules import BAGS, KEYS, NEED_MEATBALLS, RULEBOOK, SEATS, Rules


@frozen(kw_only=True, weakref_slot=False)
class Ledger:
    """All that scores. Each method that changes something gives the next ledger."""

    rules: Rules
    terms: Terms
    dials: Tally = NOTHING
    keys: int = KEYS
    bags: int = BAGS
    baggage: tuple[tuple[Language, ...], ...] = ((), ())  # by seat, the dial that each Bag raised
    bags_taken: tuple[int, ...] = (0, 0)  # by seat, this round
    owed: int = 0  # Compromises still to resolve
    compromises: tuple[tuple[Language, ...], ...] = ()  # the picks of each one resolved
    verdicts: tuple[Verdict, ...] = ()
    head_start: int | None = None  # the Meatballs that a position began with
    argued: bool = False  # whether something would have taken a dial below 0

    changed = Copier()

    @staticmethod
    def opening(hardship: Hardship, baggage_worth: int, rules: Rules) -> "Ledger":
        """K1: the Keys and Bags are for the whole game. `baggage_worth` is the pack's."""
        return _opening(hardship, baggage_worth).changed(rules=rules)

    def _affected(self, effects: Sequence[Effect]) -> "Ledger":
        if not effects:
            return self
        return self._with_dials(
            apply_effects(effects, "dials", self.dials),
            keys=apply_effects(effects, "keys", self.keys),
            bags=apply_effects(effects, "bags", self.bags),
        )

    def _with_dials(self, dials: Tally, **changes: object) -> "Ledger":
        """K18: what would take a dial below 0 does not happen, and starts an argument."""
        if min(dials._counts) < 0:
            return self.changed(argued=True)
        return self.changed(dials=dials, **changes)

    # 2. Picking Out Furniture

    def show(self, pages: Iterable[Page]) -> "Ledger":
        """K8: effects happen when both pages are shown, gains before losses."""
        gains, losses = gains_and_losses(pages)
        return self._affected(gains)._affected(losses) if gains or losses else self

    # 3. Assemble Furniture

    def use_keys(self, count: int) -> "Ledger":
        if count > self.keys:
            raise illegal(ErrorCode.NO_KEYS, "koop.refusal.no_keys", keys=self.keys)
        return self.changed(keys=self.keys - count)

    # 4. Customer Satisfaction

    def inspect(self, verdict: Verdict, keys_used: int) -> "Ledger":
        """K15: furniture that stands scores, and owes a Compromise for each Key.

        Otherwise nothing scores, and the Keys go back.
        """
        verdicts = (*self.verdicts, verdict)
        if verdict.stands:
            dials = self.dials + verdict.symbols
            return self.changed(verdicts=verdicts, dials=dials, owed=keys_used)
        return self.changed(verdicts=verdicts, keys=self.keys + keys_used)

    def pickable(self, before_bags: Iterable[Language] = ()) -> tuple[Language, ...]:
        """K18: the dials that a Compromise may name.

        A partner's pick can be older than Bags taken since: `before_bags` leaves those out.
        """
        if self.rules.below_zero == "lose":
            return LANGUAGES
        poor = cannot_pay(plus(self.dials, before_bags, -1), self.terms.compromise_cost)
        return tuple([language for language in LANGUAGES if language not in poor]) or LANGUAGES

    def check_pick(self, language: Language, before_bags: Iterable[Language] = ()) -> None:
        if language not in self.pickable(before_bags):
            raise illegal(
                ErrorCode.CANNOT_PAY,
                "koop.refusal.cannot_pay",
                language=language,
                dial=self.dials[language],
                cost=self.terms.compromise_cost,
            )

    def compromise(self, picks: tuple[Language, ...]) -> "Ledger":
        """K16: each picked dial drops; the same dial twice drops once."""
        resolved = self.changed(owed=self.owed - 1, compromises=(*self.compromises, picks))
        return resolved._with_dials(plus(self.dials, set(picks), -self.terms.compromise_cost))

    def bags_for(self, seat: int) -> int:
        """K17: how many more Bags a partner may take this round."""
        allowed = self.rules.bags_per_round - self.bags_taken[seat]
        return min(self.bags, allowed) if self.bags and allowed > 0 else 0

    def take_bag(self, seat: int, language: Language) -> "Ledger":
        """K1: a Bag raises a dial by 1, and is turned over to become Personal Baggage."""
        if not self.bags:
            raise illegal(ErrorCode.NO_BAGS, "koop.refusal.no_bags")
        if not self.bags_for(seat):
            limit = self.rules.bags_per_round
            raise illegal(ErrorCode.BAG_LIMIT, "koop.refusal.bag_limit", limit=limit)
        return self.changed(
            dials=plus(self.dials, [language]),
            bags=self.bags - 1,
            baggage=replaced(self.baggage, seat, (*self.baggage[seat], language)),
            bags_taken=replaced(self.bags_taken, seat, self.bags_taken[seat] + 1),
        )

    def next_round(self) -> "Ledger":
        return self.changed(bags_taken=(0, 0)) if any(self.bags_taken) else self

    # 5. Heart to Heart

    def earned(self) -> tuple[int, int]:
        """The Meatballs from pages, and from Personal Baggage.

        A position that began below 0 counts that as Baggage, since pages never cost anything.
        """
        pages = sum([verdict.meatballs for verdict in self.verdicts]) + (self.head_start or 0)
        baggage = self.terms.baggage_worth * sum(map(len, self.baggage))
        return max(pages, 0), baggage + min(pages, 0)

    def settle(
        self, hardship: Hardship, needs: tuple[Need, ...], first: int
    ) -> "tuple[Ledger, Result]":
        """The result, and the ledger with the met Needs taken off. Seat `first` draws first."""
        needed = [hardship.needed(need) for need in needs]
        in_turn = needs_met(self.dials, needed[first], needed[1 - first])
        dials, met = self.dials, in_turn[::-1] if first else in_turn
        for seat in SEATS:
            dials = dials - needed[seat] if met[seat] else dials
        from_pages, from_baggage = self.earned()
        result = Result._made(
            ending=Ending.HEART_TO_HEART,
            from_pages=from_pages,
            from_needs=NEED_MEATBALLS * sum(met),
            from_baggage=from_baggage,
            builds=tuple([verdict.stands for verdict in self.verdicts]),
            needs=needs,
            needs_met=met,
            contested=not all(met) and all(map(self.dials.covers, needed)),
        )
        return self.changed(dials=dials), result

    def forfeit(self, needs: tuple[Need | None, ...]) -> Result:
        """K18: after an argument or a `Stop` nothing scores, but the Needs are still revealed."""
        return Result(
            ending=Ending.ARGUMENT if self.argued else Ending.ABANDONED,
            from_pages=0,
            from_needs=0,
            from_baggage=0,
            builds=tuple([verdict.stands for verdict in self.verdicts]),
            needs=needs,
            needs_met=(False, False),
            contested=False,
        )

    def overdrawn(self, pages: Iterable[Page], by_compromise: bool) -> tuple[Language, ...]:
        """The dials that the last Compromise, or else these pages, would have taken below 0."""
        if by_compromise:
            poor = cannot_pay(self.dials, self.terms.compromise_cost)
            return tuple(
                [dial for picks in self.compromises[-1:] for dial in poor if dial in picks]
            )
        _, losses = gains_and_losses(pages)
        return cannot_pay(apply_effects(losses, "dials", self.dials), 0)


@lru_cache(maxsize=64)
def _opening(hardship: Hardship, baggage_worth: int) -> Ledger:
    return Ledger(rules=RULEBOOK, terms=terms(hardship, baggage_worth))._affected(hardship.effects)


def needs_met(dials: Tally, first: Tally, second: Tally) -> tuple[bool, ...]:
    """K19: both Needs draw on the same dials, in turn. One that is not met takes nothing."""
    if dials.covers(first):
        return True, (dials - first).covers(second)
    return False, dials.covers(second)


def gains_and_losses(pages: Iterable[Page]) -> tuple[list[Effect], list[Effect]]:
    gains: list[Effect] = []
    losses: list[Effect] = []
    for page in pages:
        for effect in page.effects:
            (gains if effect.amount > 0 else losses).append(effect)
    return gains, losses
