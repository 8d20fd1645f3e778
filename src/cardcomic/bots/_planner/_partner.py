"""Which Need to keep, and so which one the partner is likely to hold."""

from functools import lru_cache

from cardcomic.bots._planner._box import Box
from cardcomic.bots._planner._conventions import likelihoods
from cardcomic.bots._planner._outlook import Outlook, Wants
from cardcomic.koop import Hardship, Need, View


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


def wants(view: View, box: Box, hints: bool) -> Wants:
    """This seat's Need, and the chance of each for the partner."""
    weights = _kept(box, view.hardship)
    if hints:
        # A partner who does not spell may not keep the lighter Need either.
        weights = {
            need: spelling * weights[need] + otherwise * (weights[need] + 0.5) / 1.5
            for need, (spelling, otherwise) in likelihoods(view, box).items()
        }
    ours = (view.need, view.rejected_need) if len(box.needs) == len(view.pack.needs) else ()
    theirs = {}
    for need, weight in weights.items():
        if need not in ours:
            needed = view.hardship.needed(need)
            theirs[needed] = theirs.get(needed, 0.0) + weight
    return Wants(view.needed, theirs)
