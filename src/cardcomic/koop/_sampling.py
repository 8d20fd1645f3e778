"""From a view back to a state: what the seat saw stays, and the rest is dealt again.

Every deal that fits is equally likely. For hex cards that takes counting, since a count hint or a
printed front narrows down what a card can be, and all draw on one deck. The deck is sorted into
*piles* of cards that are alike to every hint, and the unknown cards into *groups* that the same
piles suit. `_ways` counts the deals, and one random number below that count names a deal.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product, zip_longest
from math import comb, perm
from typing import Final, TypeAlias

from attrs import fields_dict

from cardcomic.core import CardcomicError
from cardcomic.core._chance import Chance
from cardcomic.hexgrid import Tile
from cardcomic.hexgrid._internal import Board
from cardcomic.koop._cards.cards import C, HexCard, Need, Page, RoundCard
from cardcomic.koop._cards.languages import NOTHING, Back, Language
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.pages import shape_of
from cardcomic.koop._chapters.satisfaction import pickable
from cardcomic.koop._chapters.setup import CARDS_NEEDED, set_up
from cardcomic.koop._rules import CARDS, HAND, OFFER, SEATS, Phase
from cardcomic.koop._state import State
from cardcomic.koop._view import View

_Hexes: TypeAlias = tuple[tuple[Tile, ...], tuple[Back, ...]]
# For cards of the round, a language and whether they bear it.
_Claims: TypeAlias = dict[int, tuple[Language, bool]]
# For each pile, its size and the numbers of the groups that it suits.
_Piles: TypeAlias = tuple[tuple[int, tuple[int, ...]], ...]

_BLANK: Final = HexCard(Tile("......", 0), (Language.TIME,))
# The fields that a view has just as its state does.
_PUBLIC: Final = (fields_dict(State).keys() & fields_dict(View).keys()) - {"pages", "build"}


def sample(view: View, seed: int | str | None) -> State:
    chance = Chance.seeded(seed, b"koop sample")
    hexes = _Unknowns(view).deal(chance) if view._fronts else ((), ())
    return _state(view, view.pack, chance, hexes)


def stand_in(view: View) -> State:
    """A state that shows this view, with blanks for every secret. It needs no pack."""
    waiting = CARDS - len(view._fronts) if view._fronts else 0
    fronts = view._fronts + (_BLANK.front,) * waiting
    backs = tuple(back or _BLANK.back for back in view._backs + (None,) * waiting)
    pack = _blank_pack(view.baggage_worth)
    return _state(view, pack, Chance(b"", shuffle=False), (fronts, backs))


@lru_cache(maxsize=16)
def _blank_pack(baggage: int) -> Pack:
    # Twice what a game needs, since the view's own cards could have the same ids.
    pages = [Page(f"p{n}", "?", (), 0) for n in range(2 * CARDS_NEEDED["pages"])]
    needs = [Need(f"n{n}", NOTHING) for n in range(2 * CARDS_NEEDED["needs"])]
    return Pack([_BLANK] * CARDS, pages, needs, baggage=baggage)


def _state(view: View, pack: Pack, chance: Chance, hexes: _Hexes) -> State:
    # Every offer is listed with its kept card first.
    state = set_up(
        names=view.names,
        rules=view.rules,
        pack=pack,
        chance=chance,
        hardship=view.hardship,
        needs=offers(pack.needs, _known_needs(view), chance, "needs"),
        pages=offers(pack.pages, _known_pages(view), chance, "pages"),
    )
    undecided = view.to_move if view.phase is Phase.NEEDS else ()
    needs = tuple(None if seat in undecided else state.need_offers[seat][0] for seat in SEATS)
    page_offers = state.page_offers[view.round - 1]
    pages = tuple(page_offers[seat][0] if _has_page(view, seat) else None for seat in SEATS)
    return state._changed(
        **{name: getattr(view, name) for name in _PUBLIC},
        needs=view.result.needs if view.result else needs,
        pages=pages,
        dealt=tuple(RoundCard._made(*card) for card in zip_longest(*hexes, view._spots)),
        build=Board.of(shape_of(pages, view.left), view.build),
        picks=tuple(_pick(view, seat, chance) for seat in SEATS),
    )


def _has_page(view: View, seat: int) -> bool:
    if view.phase is Phase.PAGES:
        return seat not in view.to_move
    return bool(view.pages or (seat == view.player and view.kept_page))


def _pick(view: View, seat: int, chance: Chance) -> Language | None:
    if seat == view.player:
        return view.pick
    if view.phase is not Phase.COMPROMISE or seat in view.to_move:
        return None
    # The pick may have come before any of the Bags that the awaited seat took this round.
    bags, taken = view.baggage[1 - seat], view.bags_taken[1 - seat]
    possible = {dial for n in range(taken + 1) for dial in pickable(view, bags[len(bags) - n :])}
    return chance.mixed(sorted(possible), b"pick")[0]


def _known_needs(view: View) -> dict[int, Need | None]:
    known = {OFFER * s: need for s, need in enumerate(view.result.needs)} if view.result else {}
    if view.player is not None:
        offered: list[Need | None] = [card for card in view.choices if isinstance(card, Need)]
        known.update(enumerate(offered or [view.need, view.rejected_need], OFFER * view.player))
    return known


def _known_pages(view: View) -> dict[int, Page | None]:
    shown = {verdict.round: verdict.pages for verdict in view.verdicts} | {view.round: view.pages}
    known: dict[int, Page | None] = {}
    if view.player is not None:
        for number, page in zip(shown, view.rejected_pages, strict=False):
            known[offer_index(number, view.player) + 1] = page
        offered = [card for card in view.choices if isinstance(card, Page)]
        own = offer_index(view.round, view.player)
        known.update(enumerate(offered, own))
        known.setdefault(own, view.kept_page)
    for number, pages in shown.items():
        for seat, page in enumerate(pages):
            known[offer_index(number, seat)] = page
    return known


def offer_index(round_number: int, seat: int) -> int:
    """Where a seat's offer for a round begins, among all the pages that a game deals."""
    return OFFER * (len(SEATS) * (round_number - 1) + seat)


def offers(
    cards: Sequence[C], known: dict[int, C | None], chance: Chance, deck: str
) -> tuple[C, ...]:
    """All that a game deals from a deck: known cards at their indices, and others in the gaps."""
    seen = {card.id for card in known.values() if card}
    unseen = [card for card in cards if card.id not in seen]
    places = [known.get(index) for index in range(CARDS_NEEDED[deck])]
    fresh = iter(chance.deal(unseen, deck.encode(), sum([card is None for card in places])))
    return tuple([card or next(fresh) for card in places])


class _Unknowns:
    """The hex cards whose backs a view does not show, and the deck that they come from."""

    def __init__(self, view: View) -> None:
        self._view, pack = view, view.pack
        self._fixed = pack.pairing == "fixed"
        self._counts = [(it.step, it.language, it.count or 0) for it in view.hints if it.language]
        # The deck, as indices into the pack, without the cards that are known.
        faces = list(zip(pack._backs, map(self._printed, pack._fronts), strict=True))
        self._deck = list(range(len(faces)))
        for front, back in zip(view._fronts, view._backs, strict=True):
            if back:
                place = faces.index((back, self._printed(front)))
                del faces[place], self._deck[place]
        counted = {language for _, language, _ in self._counts}
        self._piles: dict[tuple[Tile | None, frozenset[Language]], list[int]] = defaultdict(list)
        for index, (back, printed) in zip(self._deck, faces, strict=True):
            self._piles[printed, frozenset(back) & counted].append(index)

    def _printed(self, front: Tile) -> Tile | None:
        """A front, if it says anything about its back (K4)."""
        return front if self._fixed else None

    def _claims(self) -> Iterator[_Claims]:
        """Every way in which the unknown cards could make up the counts."""
        backs, by_hint = self._view._backs, []
        for step, language, count in self._counts:
            unknown = [card for card in HAND[step] if not backs[card]]
            found = sum(language in (backs[card] or ()) for card in HAND[step])
            ways = combinations(unknown, count - found)
            by_hint.append([{card: (language, card in way) for card in unknown} for way in ways])
        for together in product(*by_hint):
            yield {card: claim for way in together for card, claim in way.items()}

    def _problem(self, claims: _Claims) -> tuple[list[list[int]], list[list[int]], _Piles]:
        """The groups of cards, the piles that suit any of them, and which suit which."""
        groups = defaultdict(list)
        for card, back in enumerate(self._view._backs):
            if not back and (self._fixed or card in claims):
                groups[self._printed(self._view._fronts[card]), claims.get(card)].append(card)
        # In this order, claims that differ only by slot are the same problem for `_ways`.
        kinds = list(groups) if self._fixed else sorted(groups, key=lambda kind: kind[1] or ())
        suiting = []
        for (front, languages), pile in self._piles.items():
            if suited := tuple(
                number
                for number, (printed, claim) in enumerate(kinds)
                if printed == front and (claim is None or (claim[0] in languages) is claim[1])
            ):
                suiting.append((suited, pile))
        suiting.sort(key=lambda pair: pair[0])
        suits = tuple((len(pile), suited) for suited, pile in suiting)
        return [groups[kind] for kind in kinds], [pile for _, pile in suiting], suits

    def deal(self, chance: Chance) -> _Hexes:
        view, pack = self._view, self._view.pack
        drawn = self._draw(chance)
        taken = set(drawn.values())
        rest = [index for index in self._deck if index not in taken]
        known = dict(enumerate(view._backs))
        gaps = [card for card in range(CARDS) if not known.get(card) and card not in drawn]
        drawn.update(zip(gaps, chance.deal(rest, b"backs", len(gaps)), strict=True))
        backs = tuple([known.get(card) or pack._backs[drawn[card]] for card in range(CARDS)])

        waiting = range(len(view._fronts), CARDS)
        if self._fixed or not waiting:
            return view._fronts + tuple([pack._fronts[drawn[card]] for card in waiting]), backs
        fronts = list(pack._fronts)
        for front in view._fronts:
            fronts.remove(front)
        return view._fronts + chance.deal(fronts, b"fronts", len(waiting)), backs

    def _draw(self, chance: Chance) -> dict[int, int]:
        """For each card that hints or its front narrow down, a card of the deck."""
        every = list(self._claims())
        # Far more than there are deals, so that no remainder is noticeably more likely.
        number = int.from_bytes(b"".join([roll.to_bytes(8) for roll in chance.rolls(b"deal", 6)]))
        if not self._fixed:
            # With no fronts to tell them apart, any cards of a hand are as likely the bearers.
            number, index = divmod(number, len(every))
            every = [every[index]]
        problems = list(map(self._problem, every))
        totals = [_ways(suits, tuple(map(len, groups))) for groups, _, suits in problems]
        if not any(totals):
            raise CardcomicError("No deal of this pack agrees with the view's hints.")
        index, number = _located(number % sum(totals), totals)
        groups, piles, suits = problems[index]

        drawn: dict[int, int] = {}
        groups = [list(chance.deal(cards, b"group %d" % cards[0], len(cards))) for cards in groups]
        for at, pile in enumerate(piles):
            wanted = tuple(map(len, groups))
            shares = _shares(suits[at:], wanted)
            onward = [_ways(suits[at + 1 :], left) for _, left in shares]
            weights = [ways * more for (ways, _), more in zip(shares, onward, strict=True)]
            index, number = _located(number, weights)
            number %= onward[index]
            cards = []
            for group, left in zip(groups, shares[index][1], strict=True):
                cards += group[left:]
                del group[left:]
            drawn.update(zip(cards, chance.deal(pile, b"pile %d" % at, len(cards)), strict=True))
        return drawn


def _located(number: int, sizes: list[int]) -> tuple[int, int]:
    """The stretch that a number falls in, if they lie end to end, and how far into it."""
    index = 0
    while number >= sizes[index]:
        number, index = number - sizes[index], index + 1
    return index, number


@lru_cache(maxsize=4096)
def _shares(piles: _Piles, wanted: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
    """What the first pile can give the groups: in how many ways, and what they still want then."""
    size, suited = piles[0]
    later = {group for _, groups in piles[1:] for group in groups}
    # A group that no later pile suits must be filled now.
    amounts = [range(0 if group in later else wanted[group], wanted[group] + 1) for group in suited]
    shares = []
    for given in product(*amounts):
        if ways := perm(size, sum(given)):
            left = list(wanted)
            for group, amount in zip(suited, given, strict=True):
                ways *= comb(wanted[group], amount)
                left[group] -= amount
            shares.append((ways, tuple(left)))
    return shares


@lru_cache(maxsize=16384)
def _ways(piles: _Piles, wanted: tuple[int, ...]) -> int:
    """In how many ways the piles can give each group as many cards as it wants."""
    if not piles:
        return int(not any(wanted))
    return sum([ways * _ways(piles[1:], left) for ways, left in _shares(piles, wanted)])
