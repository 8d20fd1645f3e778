"""Checking a box of KÖ-ØP: its size, its hex cards and its highest score."""

from collections.abc import Sequence
from typing import Final

from cardcomic import koop
from cardcomic.core._errors import SetupError
from cardcomic.hexgrid._internal import PEG, SOCKET
from cardcomic.koop._internal import CARDS_NEEDED, NEED_MEATBALLS, ROUNDS, SEATS, check_size, most
from cardcomic.packs._checks.needs import check_needs
from cardcomic.packs._checks.pages import MAX_COMPARED, Pair, check_pages
from cardcomic.packs._readers.source import Source
from cardcomic.packs._report import Findings, counted, listed

# More pegs than this to a socket, or the other way round, looks like a slip in transcribing.
_LOPSIDED: Final = 1.25


def check_koop(source: Source[koop.Pack], found: Findings) -> None:
    pack = source.pack
    found.facts.append(
        f"KÖ-ØP: {counted(len(pack.hexes), 'hex', 'hexes')}, {counted(len(pack.pages), 'page')}, "
        f"{counted(len(pack.needs), 'Need')}, {counted(len(pack.hardships), 'Hardship')}."
    )
    try:
        check_size(pack)
        found.players = (len(SEATS),)
    except SetupError as error:
        found.warnings.append(f"{source.name}: {error} As an expansion, check it with its base.")
    if pack.baggage > 0:
        found.warnings.append(
            f"{source.name}: baggage: {pack.baggage} rewards Personal Baggage; for a penalty, "
            f"write {-pack.baggage}"
        )
    _check_borders(source, found)
    _check_backs(source, found)
    # An expansion has only some of the hexes, so what it cannot build or reach is only a warning.
    is_whole = len(pack.hexes) >= CARDS_NEEDED["hexes"]
    beyond_deck = found.problems if is_whole else found.warnings
    pairs = check_pages(source, found, beyond_deck)
    needs = check_needs(source, found, beyond_deck)
    if found.players and len(pack.pages) <= MAX_COMPARED:
        found.highest_score = score = _highest_score(pack, pairs, needs)
        rating = koop.Rating.of(score)
        found.facts.append(f"Highest possible score: {counted(score, 'Meatball')} ({rating}).")
        if rating is not koop.Rating.LIFETIME_GUARANTEE:
            found.warnings.append(f"{source.name}: no game can earn a better rating than {rating}")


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
    if source.pack.pairing != "fixed" or len({tuple(sorted(card.back)) for card in hexes}) < 2:
        return
    # A card has no top, so fronts that differ by a turn look the same.
    looks = [frozenset(card.front.rotated(k) for k in range(6)) for card in hexes]
    backs: dict[object, set[tuple[koop.Language, ...]]] = {}
    for look, card in zip(looks, hexes, strict=True):
        backs.setdefault(look, set()).add(tuple(sorted(card.back)))
    places = zip(looks, source.places["hexes"], strict=True)
    if telling := [place for look, place in places if len(backs[look]) == 1]:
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
