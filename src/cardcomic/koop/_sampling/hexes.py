"""A round's twelve hex cards, dealt again so that all that a seat saw and was told stays true.

Known backs come out of the deck first. For each count hint, the cards that bear its language are
picked at random. Each unknown card that is constrained, by a count or by its printed front, then
takes a random card of the deck that suits it; when none is left, earlier choices are swapped until
all are suited, so a deal is found whenever one exists. Every possible deal can come up, but where
constraints overlap, not all equally often.
"""

from collections.abc import Iterator
from itertools import combinations, product

from cardcomic.core import CardcomicError
from cardcomic.core._chance import Chance
from cardcomic.hexgrid import Tile
from cardcomic.koop._cards.languages import Back, Language
from cardcomic.koop._knowledge import cards_of
from cardcomic.koop._rules import SLOTS, STEPS
from cardcomic.koop._view import View

# A back, and the front that it is printed on if the pack's pairing is fixed.
_Card = tuple[Back, Tile | None]
# For cards of the round, a language and whether they bear it.
_Claims = dict[int, tuple[Language, bool]]


def sample_hexes(view: View, chance: Chance) -> tuple[tuple[Tile, ...], tuple[Back, ...]]:
    if not view._fronts:
        return (), ()
    pack, waiting = view.pack, STEPS * SLOTS - len(view._fronts)
    fixed = pack.pairing == "fixed"
    printed = view._fronts if fixed else (None,) * len(view._fronts)
    deck: list[_Card] = list(
        zip(pack._backs, pack._fronts if fixed else [None] * len(pack.hexes), strict=True)
    )
    cards: dict[int, _Card] = {}
    for card, back in enumerate(view._backs):
        if back:
            cards[card] = deck.pop(deck.index((back, printed[card])))

    for claims in _claims(view, chance):
        bound = [card for card in range(len(printed)) if card not in cards] if fixed else claims
        suited = {card: _suited(deck, printed[card], claims.get(card)) for card in bound}
        if (holders := _matching(suited, chance)) is not None:
            break
    else:
        raise CardcomicError("No deal of this pack agrees with the view's hints.")
    cards |= {card: deck[place] for place, card in holders.items()}
    rest = [card for place, card in enumerate(deck) if place not in holders]
    fresh = iter(chance.deal(rest, b"backs", STEPS * SLOTS - len(cards)))
    dealt = [cards.get(card) or next(fresh) for card in range(STEPS * SLOTS)]

    backs = tuple([back for back, _ in dealt])
    if fixed:
        return tuple([front for _, front in dealt if front]), backs
    fronts = list(pack._fronts)
    if waiting:
        for front in view._fronts:
            fronts.remove(front)
    return view._fronts + chance.deal(fronts, b"fronts", waiting), backs


def _claims(view: View, chance: Chance) -> Iterator[_Claims]:
    """Every way in which the unknown cards could make up the counts, in a random order."""
    ways_by_hint = []
    for hint in view.hints:
        unknown = [card for card in cards_of(hint.step) if not view._backs[card]]
        if hint.language and hint.count is not None and unknown:
            found = sum(
                [hint.language in (view._backs[card] or ()) for card in cards_of(hint.step)]
            )
            ways = [
                {card: (hint.language, card in bearers) for card in unknown}
                for bearers in combinations(unknown, hint.count - found)
            ]
            ways_by_hint.append(chance.mixed(ways, b"count %d" % hint.step))
    for together in product(*ways_by_hint):
        yield {card: claim for way in together for card, claim in way.items()}


def _suited(
    deck: list[_Card], front: Tile | None, claim: tuple[Language, bool] | None
) -> list[int]:
    places = [place for place, card in enumerate(deck) if card[1] is front or card[1] == front]
    if claim is None:
        return places
    language, bears = claim
    return [place for place in places if (language in deck[place][0]) is bears]


def _matching(suited: dict[int, list[int]], chance: Chance) -> dict[int, int] | None:
    """A different place in the deck for each card, as `{place: card}`, by augmenting paths."""
    holders: dict[int, int] = {}

    def seat(card: int, roll: int, tried: set[int]) -> bool:
        if free := [place for place in suited[card] if place not in holders]:
            holders[free[roll % len(free)]] = card
            return True
        for place in suited[card]:
            if place not in tried:
                tried.add(place)
                if seat(holders[place], roll, tried):
                    holders[place] = card
                    return True
        return False

    rolls = chance.rolls(b"matching", len(suited))
    done = all(seat(card, roll, set()) for card, roll in zip(suited, rolls, strict=True))
    return holders if done else None
