"""Checking that every Need can be met under every Hardship.

The dials are bounded from above, as if every build stood and held the cards that help most. So a
Need that is reported is out of reach for certain, and one that is not may still be very hard.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import combinations
from typing import Final, TypeAlias

from cardcomic import koop
from cardcomic.core._errors import quoted
from cardcomic.koop._internal import LANGUAGES, NOTHING, ROUNDS, SEATS, apply_effects, most
from cardcomic.packs._checks.pages import CARDS_A_ROUND, MAX_COMPARED
from cardcomic.packs._readers.source import Source
from cardcomic.packs._report import Findings, listed

_Group: TypeAlias = tuple[koop.Language, ...]

# A card that serves one language is not there for another, so groups have bounds of their own.
_GROUPS: Final = [
    group for size in range(1, len(LANGUAGES) + 1) for group in combinations(LANGUAGES, size)
]
_PAGES_A_GAME: Final = ROUNDS * len(SEATS)
_NO_HARDSHIP: Final = koop.Hardship("none", "none")


def check_needs(source: Source[koop.Pack], found: Findings, beyond_deck: list[str]) -> int:
    """Reports the Needs out of reach, and counts those that some Hardship leaves within it."""
    pack = source.pack
    if not pack.hexes:
        return 0
    for key in ("needs", "hardships"):
        if len(getattr(pack, key)) > MAX_COMPARED:
            found.warnings.append(
                f"{source.name}: {key}: only the first {MAX_COMPARED} are checked"
            )
    earned = dict(_most_earned(pack))
    limits = [
        (hardship, _most_on_dials(pack, hardship, earned))
        for hardship in pack.hardships[:MAX_COMPARED] or [_NO_HARDSHIP]
    ]
    within_reach = len(pack.needs)
    for need, place in zip(pack.needs[:MAX_COMPARED], source.places["needs"], strict=False):
        lacks = [
            (hardship, lack)
            for hardship, dials in limits
            if (lack := _shortfall(hardship.needed(need), dials))
        ]
        if len(lacks) == len(limits):
            within_reach -= 1
        if len(lacks) == len(limits) != 1 or (lacks and not pack.hardships):
            beyond_deck.append(f"{place}: is out of reach under every Hardship: {lacks[0][1]}")
        elif lacks:
            under = listed([f"{quoted(hardship.name)} ({lack})" for hardship, lack in lacks])
            beyond_deck.append(f"{place}: is out of reach under the Hardship {under}")
    return within_reach


def _best_pages(gains: Iterable[int]) -> int:
    return sum(max(0, gain) for gain in nlargest(_PAGES_A_GAME, gains))


def _most_earned(pack: koop.Pack) -> Iterator[tuple[_Group, int]]:
    """For each group of languages, the most that builds and pages can add to its dials."""
    cards = ROUNDS * CARDS_A_ROUND
    if len(pack.pages) >= _PAGES_A_GAME:
        cells = _best_pages(max(len(page.cells), len(page.on_right)) for page in pack.pages)
        cards = min(cards, cells + ROUNDS)  # Each build also has its grey hex.
    backs = Counter(card.back for card in pack.hexes)
    bonuses = [apply_effects(page.effects, "dials", NOTHING) for page in pack.pages[:MAX_COMPARED]]
    for group in _GROUPS:
        symbols = [
            symbol
            for back, copies in backs.items()
            for symbol in [sum(map(back.count, group))] * min(cards, copies * ROUNDS)
        ]
        from_pages = _best_pages(_total(bonus, group) for bonus in bonuses)
        yield group, sum(nlargest(cards, symbols)) + from_pages


def _most_on_dials(
    pack: koop.Pack, hardship: koop.Hardship, earned: dict[_Group, int]
) -> dict[_Group, int]:
    start, bags = apply_effects(hardship.effects, "dials", NOTHING), most(pack, hardship).bags
    return {group: _total(start, group) + gain + bags for group, gain in earned.items()}


def _shortfall(needed: koop.Tally, dials: dict[_Group, int]) -> str:
    for group, limit in dials.items():
        if (asked := _total(needed, group)) > limit and all(needed[it] for it in group):
            return f"it asks for {asked} {' and '.join(group)}, and a game gives at most {limit}"
    return ""


def _total(tally: koop.Tally, group: _Group) -> int:
    return sum(tally[language] for language in group)
