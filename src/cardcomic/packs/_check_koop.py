"""Checking a box of KÖ-ØP: its hex cards, every pair of pages, and every Need and Hardship."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from heapq import nlargest
from itertools import combinations, permutations
from typing import Final, TypeAlias

from cardcomic import koop
from cardcomic.core._errors import SetupError, quoted
from cardcomic.hexgrid import ORIGIN, Shape, solve
from cardcomic.hexgrid._internal import PEG, SOCKET
from cardcomic.koop._internal import (
    BAGS,
    CARDS_NEEDED,
    KEYS,
    LANGUAGES,
    NEED_MEATBALLS,
    NOTHING,
    ROUNDS,
    SEATS,
    SLOTS,
    STEPS,
    apply_effects,
    check_size,
    most,
)
from cardcomic.packs._remarks import Findings, counted, listed
from cardcomic.packs._source import Source

# The indices of two pages, the left one first.
Pair: TypeAlias = tuple[int, int]
_Group: TypeAlias = tuple[koop.Language, ...]

# Pages are checked in pairs, and every Need under every Hardship.
MAX_COMPARED: Final = 100
CARDS_A_ROUND: Final = STEPS * SLOTS
_OVERLAP: Final = "overlaps the other page"
_APART: Final = "falls apart into cells that do not touch"
_UNBUILDABLE: Final = "cannot be built from the deck, even with the Keys,"
_NEEDS_KEY: Final = "cannot be built from the deck without a Key"
# More pegs than this to a socket, or the other way round, looks like a slip in transcribing.
_LOPSIDED: Final = 1.25
# A card that serves one language is not there for another, so groups have bounds of their own.
_GROUPS: Final = [
    group for size in range(1, len(LANGUAGES) + 1) for group in combinations(LANGUAGES, size)
]
_PAGES_A_GAME: Final = ROUNDS * len(SEATS)
_NO_HARDSHIP: Final = koop.Hardship("none", "none")


def check_koop(source: Source[koop.Pack], found: Findings) -> None:
    name, pack = source.name, source.pack
    found.facts.append(
        f"KÖ-ØP: {counted(len(pack.hexes), 'hex', 'hexes')}, {counted(len(pack.pages), 'page')}, "
        f"{counted(len(pack.needs), 'Need')}, {counted(len(pack.hardships), 'Hardship')}."
    )
    try:
        check_size(pack)
        found.players = (len(SEATS),)
    except SetupError as error:
        found.warnings.append(f"{name}: {error} As an expansion, check it with its base.")
    if pack.baggage > 0:
        cause = f"{pack.baggage} rewards Personal Baggage; for a penalty, write {-pack.baggage}"
        found.warnings.append(f"{name}: baggage: {cause}")
    for key in ("pages", "needs", "hardships"):
        if len(getattr(pack, key)) > MAX_COMPARED:
            found.warnings.append(f"{name}: {key}: only the first {MAX_COMPARED} are checked")
    for hardship, place in zip(pack.hardships, source.places["hardships"], strict=True):
        if _changes_nothing(pack, hardship):
            found.warnings.append(
                f"{place}: {quoted(hardship.name)} has no effect on the game; its text is only "
                "for people, so say what it does under effects"
            )
    _check_borders(source, found)
    _check_backs(source, found)
    # An expansion has only some of the hexes, so what it cannot build or reach is only a warning.
    beyond_deck = found.problems if len(pack.hexes) >= CARDS_NEEDED["hexes"] else found.warnings
    pairs = _check_pages(source, found, beyond_deck)
    needs = _check_needs(source, beyond_deck)
    if found.players and len(pack.pages) <= MAX_COMPARED:
        found.highest_score = score = _highest_score(pack, pairs, needs)
        rating = koop.Rating.of(score)
        found.facts.append(f"Highest possible score: {counted(score, 'Meatball')} ({rating}).")
        if rating is not koop.Rating.LIFETIME_GUARANTEE:
            found.warnings.append(f"{name}: no game can earn a better rating than {rating}")


def _changes_nothing(pack: koop.Pack, hardship: koop.Hardship) -> bool:
    """Whether it has no effects, or only such as adding 0 and multiplying by 1."""
    effects = hardship.effects
    any_need = koop.Tally(*[1] * len(LANGUAGES))
    return (
        all(apply_effects(effects, "needed", it) == it for it in (NOTHING, any_need))
        and apply_effects(effects, "dials", NOTHING) == NOTHING
        and apply_effects(effects, "keys", KEYS) == KEYS
        and apply_effects(effects, "bags", BAGS) == BAGS
        and apply_effects(effects, "banned_hint", None) is None
        and apply_effects(effects, "compromise_cost", 1) == 1
        and apply_effects(effects, "baggage_worth", pack.baggage) == pack.baggage
    )


def _check_borders(source: Source[koop.Pack], found: Findings) -> None:
    pegs = sockets = 0
    for card, place in zip(source.pack.hexes, source.places["hexes"], strict=True):
        own = card.front.borders.count(PEG), card.front.borders.count(SOCKET)
        pegs, sockets = pegs + own[0], sockets + own[1]
        if card.front.connections > sum(own):
            found.problems.append(
                f"{place}: X{card.front.connections} is above the card's "
                f"{counted(sum(own), 'black border')}, so no build with it can stand"
            )
    balance = f"{counted(pegs, 'peg')} and {counted(sockets, 'socket')}"
    if max(pegs, sockets) > _LOPSIDED * min(pegs, sockets):
        found.warnings.append(
            f"{source.name}: hexes: {balance} are out of balance; a connection takes one of each"
        )
    elif source.pack.hexes:
        found.facts.append(f"Borders: {balance}.")


def _check_backs(source: Source[koop.Pack], found: Findings) -> None:
    hexes = source.pack.hexes
    backs = [tuple(sorted(card.back)) for card in hexes]
    if source.pack.pairing != "fixed" or len(set(backs)) < 2:
        return
    # A card has no top, so fronts that differ by a turn look the same.
    looks = [frozenset(card.front.rotated(k) for k in range(6)) for card in hexes]
    backs_behind = Counter(look for look, _ in set(zip(looks, backs, strict=True)))
    places = zip(looks, source.places["hexes"], strict=True)
    if telling := [place for look, place in places if backs_behind[look] == 1]:
        keys = [place.removeprefix(f"{source.name}: ") for place in dict.fromkeys(telling)]
        found.warnings.append(
            f"{source.name}: pairing: {len(telling):,} of {len(hexes):,} fronts give their backs "
            f'away to a bot or a good memory ({listed(keys)}); pairing = "shuffled" prevents it'
        )


def _highest_score(pack: koop.Pack, pairs: Sequence[Pair], needs: int) -> int:
    """The best pairs of pages, both Needs, and any Baggage that is worth having."""
    # The bound for all Hardships at once is quicker, but less tight.
    hardships = pack.hardships if len(pack.hardships) <= MAX_COMPARED else [None]
    baggage = max(most(pack, hardship).from_baggage[1] for hardship in hardships)
    worths = [(pack.pages[a].meatballs + pack.pages[b].meatballs, {a, b}) for a, b in pairs]
    worths.sort(key=lambda pair: -pair[0])
    return _best(worths, ROUNDS) + NEED_MEATBALLS * min(needs, len(SEATS)) + baggage


def _best(worths: Sequence[tuple[int, set[int]]], rounds: int) -> int:
    """The most that `rounds` pairs with no page in common are worth. The best come first."""
    if not worths or rounds == 1:
        return worths[0][0] if worths else 0
    # The best choice includes the most valuable pair, or a pair that shares a page with it. The
    # other rounds use too few pages to rule out all of a page's best pairs, so only they are tried.
    tries = [
        pair for page in worths[0][1] for pair in [p for p in worths if page in p[1]][: 2 * rounds]
    ]
    return max(
        worth + _best([pair for pair in worths if pages.isdisjoint(pair[1])], rounds - 1)
        for worth, pages in tries
    )


def _check_pages(source: Source[koop.Pack], found: Findings, beyond_deck: list[str]) -> list[Pair]:
    """Reports on the pairs, and gives those that may stand one way round or the other."""
    pages = source.pack.pages[:MAX_COMPARED]
    deck = _Deck(source.pack)
    faults: dict[str, list[Pair]] = {_OVERLAP: [], _APART: [], _UNBUILDABLE: [], _NEEDS_KEY: []}
    standing: set[Pair] = set()
    for pair in permutations(range(len(pages)), 2):
        causes = list(_faults(pages[pair[0]], pages[pair[1]], deck))
        for cause in causes:
            faults[cause].append(pair)
        if _APART not in causes and _UNBUILDABLE not in causes:
            standing.add((min(pair), max(pair)))
    found.problems += _by_page(source, _OVERLAP, faults[_OVERLAP])
    found.problems += _by_page(source, _APART, faults[_APART])
    beyond_deck += _by_page(source, _UNBUILDABLE, faults[_UNBUILDABLE])
    found.warnings += _by_page(source, _NEEDS_KEY, faults[_NEEDS_KEY])
    if source.pack.hexes and (pairs := len(pages) * (len(pages) - 1)):
        sound = pairs - len({pair for some in faults.values() for pair in some})
        found.facts.append(f"Furniture: {sound:,} of {pairs:,} page pairs stand without a Key.")
    return sorted(standing)


def _faults(left: koop.Page, right: koop.Page, deck: "_Deck") -> Iterator[str]:
    shape = koop.furniture(left, right)
    if len(shape) < len((*left.cells, ORIGIN, *right.on_right)):
        yield _OVERLAP
    if not shape.is_connected:
        yield _APART
    elif deck.fronts and not deck.builds(shape, 0):
        keys = apply_effects(left.effects + right.effects, "keys", KEYS)
        yield _NEEDS_KEY if deck.builds(shape, keys) else _UNBUILDABLE


class _Deck:
    """Asks the solver once for all shapes that differ by a shift or a turn."""

    def __init__(self, pack: koop.Pack) -> None:
        copies = Counter(card.front for card in pack.hexes)
        self.fronts = [it for it, count in copies.items() for _ in range(min(count, CARDS_A_ROUND))]
        self._solve = cache(partial(solve, tiles=self.fronts))

    def builds(self, shape: Shape, keys: int) -> bool:
        if len(shape) > CARDS_A_ROUND + keys or not self._solve(shape.canonical(), keys=keys):
            return False
        # K11: the grey hex takes a card, so with Keys it matters where the shape lies.
        return not keys or bool(self._solve(shape, keys=keys, no_key_on=(ORIGIN,)))


def _is_detached(page: koop.Page) -> bool:
    return not all(Shape([*side, ORIGIN]).is_connected for side in (page.cells, page.on_right))


def _by_page(source: Source[koop.Pack], cause: str, pairs: list[Pair]) -> Iterator[str]:
    """One bad page spoils many pairs, so each finding blames one page for all of its pairs.

    That is a page with a detached cell, else the one in most pairs, else the likelier one.
    """
    pages = source.pack.pages[:MAX_COMPARED]
    names = [quoted(page.name) for page in pages]
    detached = [cause == _APART and _is_detached(page) for page in pages]
    likely = [
        page.right_cells is not None if cause == _OVERLAP else len(page.cells) for page in pages
    ]
    while pairs:
        counts = Counter(page for pair in pairs for page in pair)
        page = -max((detached[it], n, likely[it], -it) for it, n in counts.items())[-1]
        own = [f"{names[pair[0]]}+{names[pair[1]]}" for pair in pairs if page in pair]
        yield (
            f"{source.places['pages'][page]}: {names[page]} {cause} in "
            f"{counted(len(own), 'pair')}: {listed(own)}"
        )
        pairs = [pair for pair in pairs if page not in pair]


def _check_needs(source: Source[koop.Pack], beyond_deck: list[str]) -> int:
    """Reports the Needs out of reach, and counts those that some Hardship leaves within it.

    The dials are bounded from above, as if every build stood and held the cards that help most. So
    a Need that is reported is out of reach for certain, and one that is not may still be very hard.
    """
    pack = source.pack
    if not pack.hexes:
        return 0
    earned, limits = dict(_most_earned(pack)), []
    for hardship in pack.hardships[:MAX_COMPARED] or [_NO_HARDSHIP]:
        start, bags = apply_effects(hardship.effects, "dials", NOTHING), most(pack, hardship).bags
        dials = {group: _total(start, group) + gain + bags for group, gain in earned.items()}
        limits.append((hardship, dials))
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


def _shortfall(needed: koop.Tally, dials: dict[_Group, int]) -> str:
    for group, limit in dials.items():
        if (asked := _total(needed, group)) > limit and all(needed[it] for it in group):
            return f"it asks for {asked} {' and '.join(group)}, and a game gives at most {limit}"
    return ""


def _total(tally: koop.Tally, group: _Group) -> int:
    return sum(tally[language] for language in group)
