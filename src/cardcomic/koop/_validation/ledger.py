"""Whether the dials, Keys and Bags are what the game so far adds up to.

`_audit` says how to read an audit.
"""

from collections.abc import Iterator, Sequence

from cardcomic.hexgrid import Build
from cardcomic.koop._cards.cards import Page
from cardcomic.koop._cards.effects import Effect, EffectKind, batches, fired
from cardcomic.koop._cards.languages import NOTHING, Language, Tally, plus
from cardcomic.koop._result import Ending
from cardcomic.koop._rules import BAGS, KEYS, SEATS
from cardcomic.koop._validation.assembly import Problems, card_cells
from cardcomic.koop._view import View


def ledger_problems(view: View) -> Problems:
    yield from _keys(view)
    yield from _bags(view)
    dials = dials_earned(view)
    if not dials.covers(NOTHING):
        yield "dials", "the game so far takes a dial below 0"
    result = view.result
    if result and result.ending is Ending.ARGUMENT and not _argument_was_due(view, dials):
        yield "result.ending", "nothing took a dial below 0"
    # The Heart to Heart spends the dials, and is checked with the result.
    if dials != view.dials and not (result and result.ending is Ending.HEART_TO_HEART):
        yield "dials", "are not what the game so far adds up to"


def dials_earned(view: View) -> Tally:
    """The dials before any Heart to Heart."""
    effects = [
        effect for pages in _shown(view) for batch in _fired(view, pages) for effect in batch
    ]
    dials = fired([*view.hardship.effects, *effects], NOTHING, 0, 0)[0]
    for verdict in view.verdicts:
        dials += verdict.symbols
    for raised in view.baggage:
        dials = plus(dials, raised)
    # The Compromise that starts an argument is not paid.
    unpaid = _argued(view) and view.left is not None
    for picks in view.compromises[:-1] if unpaid else view.compromises:
        dials = _paid(view, dials, picks)
    return dials


def _argued(view: View) -> bool:
    return view.result is not None and view.result.ending is Ending.ARGUMENT


def _paid(view: View, dials: Tally, picks: Sequence[Language]) -> Tally:
    return plus(dials, set(picks), -view.compromise_cost)


def _shown(view: View) -> list[tuple[Page, ...]]:
    """The two pages of each round, as far as they were shown."""
    earlier = [verdict.pages for verdict in view.verdicts[: view.round - 1]]
    return [*earlier, view.pages] if view.pages else earlier


def _fired(view: View, pages: tuple[Page, ...]) -> Iterator[list[Effect]]:
    """Two pages' effects, without losses that started an argument instead."""
    argued = _argued(view) and view.left is None and pages == view.pages
    for batch in batches(pages[0].effects + pages[1].effects):
        if not argued or batch[0].amount > 0:
            yield batch


def _argument_was_due(view: View, dials: Tally) -> bool:
    if view.left is None:
        losses = [effect for page in view.pages for effect in page.effects if effect.amount < 0]
        return not fired(losses, dials, 0, 0)[0].covers(NOTHING)
    if len(view.verdicts) < view.round or _compromises_due(view, -1) == view.compromises_owed:
        return False
    return not _paid(view, dials, view.compromises[-1]).covers(NOTHING)


def _keys_in(build: Build) -> int:
    return len(build) - len(card_cells(build))


def _compromises_due(view: View, index: int) -> int:
    verdict = view.verdicts[index]
    return _keys_in(verdict.build) if verdict.stands else 0


def _keys(view: View) -> Problems:
    keys = fired(view.hardship.effects, NOTHING, KEYS, BAGS)[1]
    for index, pages in enumerate(_shown(view)):
        for batch in _fired(view, pages):
            keys = fired(batch, NOTHING, keys, 0)[1]
        inspected = index < len(view.verdicts)
        used = _keys_in(view.verdicts[index].build if inspected else view.build)
        if used > keys:
            yield (
                f"verdicts[{index}].build" if inspected else "build",
                "has more Keys than were left",
            )
        keys -= _compromises_due(view, index) if inspected else used
    if view.keys != keys:
        yield "keys", f"the game so far leaves {keys}"
    due = [_compromises_due(view, index) for index in range(len(view.verdicts))]
    if view.compromises_owed > sum(due[view.round - 1 :]):
        yield "compromises_owed", "is more than this round's Keys call for"
    if len(view.compromises) != sum(due) - view.compromises_owed:
        yield "compromises", "there is one for each Key in furniture that stood"
    for index, picks in enumerate(view.compromises):
        if len(picks) != len(SEATS):
            yield f"compromises[{index}]", "must have a pick for each seat"


def _bags(view: View) -> Problems:
    limit = view.rules.bags_per_round
    for seat in SEATS:
        now, ever = view.bags_taken[seat], len(view.baggage[seat])
        if now > min(ever, limit * (len(view.verdicts) == view.round)):
            yield f"bags_taken[{seat}]", "this seat cannot have taken so many this round"
        if ever - now > limit * (view.round - 1):
            yield f"baggage[{seat}]", "this seat cannot have taken so many Bags"
    changes = [
        effect.amount
        for pages in _shown(view)
        for batch in _fired(view, pages)
        for effect in batch
        if effect.kind is EffectKind.BAGS
    ]
    # A loss stops at 0, so what it took depends on when Bags were taken, which is not recorded.
    left = fired(view.hardship.effects, NOTHING, KEYS, BAGS)[2] - sum(map(len, view.baggage))
    if not left + sum(changes) <= view.bags <= left + sum([max(n, 0) for n in changes]):
        yield "bags", "is not what the game so far leaves"
