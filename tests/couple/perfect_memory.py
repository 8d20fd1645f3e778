"""Every deal that a seat's events allow, found by trying them all. It suits very small games.

It knows nothing of views or tallies. A card is told only by its batch: which rebuild the seat last
saw it go into, or which game of a series, or else 0. Nobody may leave, and no round be void.
"""

from itertools import combinations, permutations

from cardcomic.couple import Dealt, Discarded, Picked, Reshuffled, Submitted


def taken(cards, count):
    """Each way to take so many, and what is left."""
    for some in set(combinations(cards, count)):
        rest = list(cards)
        for card in some:
            rest.remove(card)
        yield some, tuple(rest)


def draws(deck, count):
    """The same for a deck, which is shuffled parts one under another."""
    if not count:
        yield (), deck
        return
    for some, rest in taken(deck[0], min(count, len(deck[0]))):
        for more, left in draws((rest, *deck[1:]) if rest else deck[1:], count - len(some)):
            yield joined(some, more), left


def joined(*piles):
    return tuple(sorted(sum(piles, ())))


def replaced(piles, seat, cards):
    return (*piles[:seat], cards, *piles[seat + 1 :])


class Memory:
    """A deal is the other seats' hands, their face-down piles, and the deck."""

    def __init__(self, state, player):
        self.player, self.nothing = player, ((),) * len(state.names)
        self.batches = {id: -n for n, game in enumerate(state.earlier, 1) for id in game}
        cards = self.of(card.id for card in state.pack.compromises)
        deck = [tuple(it for it in cards if it == batch) for batch in sorted(set(cards))[::-1]]
        self.deals = {(self.nothing, self.nothing, tuple(deck))}
        self.rebuilds, self.discards, self.points, self.passed = 0, [], [], {}

    def of(self, ids):
        return tuple(sorted(self.batches.get(id, 0) for id in ids))

    def allows(self, state):
        """For a state between one round's deal and its first submission."""
        hands, piles = (
            tuple(() if seat == self.player else self.of(ids) for seat, ids in enumerate(by_seat))
            for by_seat in (state.hands, state.face_down)
        )
        deck = self.of(state.decks.compromises)
        return any((*deal[:2], joined(*deal[2])) == (hands, piles, deck) for deal in self.deals)

    def hear(self, event):
        match event:
            case Dealt(seat, count, cards):
                self.deals = set(self.dealt(seat, count, self.of(card.id for card in cards)))
            case Discarded(self.player, _, cards):
                self.discards += [card.id for card in cards]
            case Discarded(seat, count):
                self.deals = {
                    (
                        replaced(hands, seat, kept),
                        replaced(piles, seat, joined(piles[seat], gone)),
                        deck,
                    )
                    for hands, piles, deck in self.deals
                    for gone, kept in taken(hands[seat], count)
                }
            case Reshuffled("compromises"):
                self.rebuilds += 1
                self.batches |= dict.fromkeys(self.discards, self.rebuilds)
                known, self.discards = self.of(self.discards), []
                self.deals = {
                    (hands, self.nothing, (*deck, joined(known, *piles)))
                    for hands, piles, deck in self.deals
                }
            case Submitted(seat, card):
                self.passed[seat] = card and card.id
            case Picked(comic):
                shown = [card.id for card in comic.shown]
                self.deals, self.passed = set(self.played(comic, shown)), {}
                if comic.scored:
                    self.points.append(shown.pop(shown.index(comic.pick.id)))
                else:
                    shown, self.points = shown + self.points, []
                self.discards += shown

    def dealt(self, seat, count, own):
        for hands, piles, deck in self.deals:
            for cards, rest in draws(deck, count):
                if seat != self.player:
                    yield replaced(hands, seat, joined(hands[seat], cards)), piles, rest
                elif cards == own:
                    yield hands, piles, rest

    def played(self, comic, shown):
        seats = [seat for seat in self.passed if seat != self.player]
        named = (comic.true_card or comic.pick).id
        for order in permutations(id for id in shown if id != self.passed.get(self.player)):
            if dict(zip(seats, order, strict=False)).get(comic.author, named) != named:
                continue
            for hands, piles, deck in self.deals:
                for seat, id in zip(seats, order, strict=False):
                    if (kept := dict(taken(hands[seat], 1)).get(self.of([id]))) is None:
                        break
                    hands = replaced(hands, seat, kept)
                else:
                    decoys = self.of(order[len(seats) :])
                    left = [rest for cards, rest in draws(deck, len(decoys)) if cards == decoys]
                    yield from [(hands, piles, rest) for rest in left]
