"""Which Need to keep, and so which one the partner is likely to hold."""

from functools import lru_cache

from cardcomic.bots._planner.box import Box
from cardcomic.bots._planner.conventions import Heard, heard, likelihoods
from cardcomic.bots._planner.outlook import Outlook, Wants
from cardcomic.koop import Hardship, Need, Tally, View


def burden(box: Box, hardship: Hardship, need: Need) -> float:
    """The Meatballs that keeping a Need can be expected to lose, beside any other."""
    wants = Wants(hardship.needed(need), {hardship.needed(n): 1.0 for n in box.needs})
    return -Outlook.at_start(box, wants).value()


@lru_cache(maxsize=64)
def _kept(box: Box, hardship: Hardship) -> dict[Need, float]:
    """How often each Need is the lighter of two."""
    burdens = {need: round(burden(box, hardship, need), 9) for need in box.needs}
    return {
        need: sum([(ours < theirs) + (ours <= theirs) for theirs in burdens.values()])
        / len(burdens)
        for need, ours in burdens.items()
    }


def wants(view: View, box: Box, conventions: bool) -> Wants:
    """This seat's Need, and the chance of each for the partner."""
    # Where Needs repeat, the partner may hold a copy of one that this seat has seen.
    seen = (view.need, view.rejected_need) if len(box.needs) == len(view.pack.needs) else ()
    return _wants(box, view.hardship, view.needed, seen, heard(view) if conventions else Heard())


@lru_cache(maxsize=64)
def _wants(
    box: Box, hardship: Hardship, ours: Tally, seen: tuple[Need | None, ...], heard: Heard
) -> Wants:
    theirs: dict[Tally, float] = {}
    for need, (spelling, otherwise) in likelihoods(box, heard).items():
        if need not in seen:
            kept, needed = _kept(box, hardship)[need], hardship.needed(need)
            # A partner who does not spell may not keep the lighter Need either.
            weight = spelling * kept + otherwise * (kept + 0.5) / 1.5
            theirs[needed] = theirs.get(needed, 0.0) + weight
    return Wants(ours, theirs)
