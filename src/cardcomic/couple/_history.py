"""A guess at how the hidden Compromises have moved, which explains every tally that a seat has.

A batch is the cards that the seat last saw go into the deck together, and batch 0 those that it
never saw. The seat cannot tell a batch's cards apart, so only their batch is followed here.

The tallies are played through with random draws and discards. Where a card turns up in a place
that the guess has none of its batch in, the past is mended: the card changes roles with one of
another batch, along a chain of moves that contradicts nothing that was seen.
"""

from collections import deque
from collections.abc import Collection, Sequence
from random import Random
from typing import Final, TypeAlias

from attrs import Factory, define

from cardcomic.couple._counting import Tally
from cardcomic.couple._view import View

# When cards of other batches stand in the way of every chain: how many changes are tried, and the
# share of them that go at such a card.
_MOST_CHANGES: Final = 500
_AT_OBSTACLES: Final = 0.4


@define(eq=False)
class _Packet:
    """Cards that lay or moved together, from one moment to another or else until now."""

    batches: list[int]
    start: "_Moment | None" = None
    end: "_Moment | None" = None


@define(eq=False)
class _Moment:
    """Cards came to a place, or left it."""

    before: list[_Packet]
    after: list[_Packet] = Factory(list)


_Change: TypeAlias = tuple[_Packet, int, int]  # of a card from one batch to another


class _Place:
    """A hand, a pile or a deck, and what lies there now."""

    def __init__(self, batches: Sequence[int] = ()) -> None:
        self.now = _Packet(list(batches))

    def __len__(self) -> int:
        return len(self.now.batches)

    def moment(self, *arriving: _Packet) -> _Moment:
        moment = _Moment([self.now, *arriving])
        self.now = _Packet([], start=moment)
        moment.after.append(self.now)
        for packet in moment.before:
            packet.end = moment
            self.now.batches += packet.batches
        return moment


class History:
    """Where the cards of each batch lie now, if these other seats have passed a write-in.

    Attributes:
        hands: By seat, the batches of its hidden cards, without one that is shown.
        piles: Those of each face-down pile, and last of the cards spent on write-ins.
        deck: Those of the deck, from the top.
        passed: For each other seat whose card is shown, its batch.
        fits: Whether all is explained. The search has a limit, and tallies may have been edited.
    """

    def __init__(self, view: View, writers: Collection[int], dice: Random) -> None:
        self._player, self._printed, self._dice = view.player, view.pack._by_id, dice
        self._batches: dict[str, int] = {}
        self._last_batch = 0
        self.fits = bool(view.seen.tallies)
        tallies = [*view.seen.tallies, _tally_now(view, writers)]
        sizes = dict(enumerate(tallies[0].hands))
        self._hands = [_Place([0] * sizes.get(seat, 0)) for seat in range(len(view.names))]
        self._piles = [_Place() for _ in range(len(view.names) + 1)]
        self._decks = self._first_decks(view, tallies[0].deck)
        own = [*view.seen.handled, (view.played.id,) if view.played else ()]
        for tally, cards in zip(tallies, own, strict=True):
            passed = self._follow(tally, cards)
        self.hands = [place.now.batches for place in self._hands]
        self.piles = [place.now.batches for place in self._piles]
        self.deck = [it for deck in self._decks for it in dice.sample(deck.now.batches, len(deck))]
        self.passed = {seat: it.batches[0] for seat, it in passed.items() if it.batches}

    def batch(self, card: str) -> int:
        return self._batches.get(card, 0)

    def _new_batch(self, cards: Sequence[str]) -> list[int]:
        self._last_batch += 1
        self._batches |= dict.fromkeys(cards, self._last_batch)
        return [self._last_batch] * len(cards)

    def _first_decks(self, view: View, size: int) -> list[_Place]:
        """The parts of the deck that are drawn one after another. C11 stacks them by game."""
        parts, compromises, rebuild = [], set(view.pack._ids[2]), view.seen.rebuild
        rebuilds = sum(tally.returned is not None for tally in view.seen.tallies)
        games = view.seen.earlier if rebuilds == (rebuild.times if rebuild else 0) else ()
        for game in reversed(games):
            parts.append(_Place(self._new_batch([it for it in game if it in compromises])[:size]))
            size -= len(parts[-1])
        return [_Place([0] * size), *reversed(parts)]

    def _follow(self, tally: Tally, own: Sequence[str]) -> dict[int, _Packet]:
        for seat, size in enumerate(tally.hands):
            if seat != self._player and (discarded := len(self._hands[seat]) - size) > 0:
                self._move(self._hands[seat], self._piles[seat], discarded)
        left = sum(map(len, self._decks))
        if tally.returned is not None:
            deck = _Place(self._new_batch([*tally.returned, *own]))
            for pile in filter(None, self._piles):
                self._move(pile, deck, len(pile))
            # Any others were discarded before the first tally.
            deck.moment(_Packet([0] * (tally.deck - left - len(deck))))
            self._decks = [*filter(None, self._decks), deck]
        table = _Place()
        self._draw(table, left - tally.deck)  # the decoys
        for seat, count in enumerate(tally.drawn):
            if seat != self._player:
                self._draw(self._hands[seat], count)
                continue
            for card in own:
                self._turn_up(next(filter(None, self._decks), table), [card])
        return self._show(tally, own, table) if tally.shown else {}

    def _show(self, tally: Tally, own: Sequence[str], table: _Place) -> dict[int, _Packet]:
        passed = {}
        for seat in tally.submitted:
            if seat == self._player:
                continue
            if seat != tally.author:
                passed[seat] = self._move(self._hands[seat], table, 1)
            elif tally.card in self._printed:
                self._turn_up(self._hands[seat], [tally.card])
            else:
                self._move(self._hands[seat], self._piles[-1], 1)
        known = (*own, tally.card)
        self._turn_up(table, [it for it in tally.shown if it in self._printed and it not in known])
        if table:
            self._move(table, self._piles[-1], len(table))  # spent on write-ins
        return passed

    def _draw(self, place: _Place, count: int) -> None:
        for deck in self._decks:
            if deck and count > 0:
                count -= len(self._move(deck, place, count).batches)

    def _move(self, source: _Place, target: _Place, count: int) -> _Packet:
        moment = source.moment()
        packet, left = _Packet([], start=moment), source.now.batches
        for _ in range(min(count, len(left))):
            packet.batches.append(left.pop(self._dice.randrange(len(left))))
        moment.after.append(packet)
        target.moment(packet)
        return packet

    def _turn_up(self, place: _Place, cards: Sequence[str]) -> None:
        """The seat sees that these cards were in this place, and they are hidden no longer."""
        for batch in map(self.batch, cards):
            if not place:
                return
            self.fits = self.fits and self._bring(batch, place.now)
            place.moment()
            left = place.now.batches
            left.remove(batch if batch in left else left[0])

    def _bring(self, batch: int, packet: _Packet) -> bool:
        """Mends the past until the packet has a card of this batch."""
        if not packet.start:
            return batch in packet.batches
        obstacles: list[_Change] = []
        for _ in range(_MOST_CHANGES):
            if batch in packet.batches:
                return True
            change = packet, self._dice.choice(packet.batches), batch
            if obstacles and self._dice.random() < _AT_OBSTACLES:
                change = self._dice.choice(obstacles)
            obstacles = self._exchange(*change)
        return False

    def _exchange(self, first: _Packet, old: int, new: int) -> list[_Change]:
        """Makes one of the packet's cards a `new` one, if the others can make up for that.

        Then it must have come as one, or else another `new` card left as an `old` one, and so on.
        The chain ends where the packet does. If there is none, the result is the changes to cards
        of other batches that would let the search go further.
        """
        chains: deque[tuple[_Moment | None, tuple[_Change, ...]]] = deque()
        chains.append((first.start, ((first, old, new),)))
        visited, blocked = set(), []
        while chains:
            moment, chain = chains.popleft()
            if moment is first.end:
                for packet, was, becomes in chain:
                    packet.batches[packet.batches.index(was)] = becomes
                return []
            if moment in visited:
                continue
            visited.add(moment)
            before = moment.before if moment else self._hidden()
            links: list[tuple[_Packet, int, int, _Moment | None]]
            links = [(it, old, new, it.start) for it in before if it.start]
            links += [(it, new, old, it.end) for it in (moment.after if moment else ())]
            for packet, was, becomes, beyond in links:
                if packet is first:
                    continue
                if was in packet.batches:
                    chains.append((beyond, (*chain, (packet, was, becomes))))
                else:
                    blocked.append((packet, was, becomes, beyond))
        return [
            (packet, other, to)
            for packet, was, becomes, beyond in blocked
            if beyond not in visited
            for other in set(packet.batches) - {becomes}
            for to in (was, becomes)
        ]

    def _hidden(self) -> list[_Packet]:
        """A chain may end at one card that is still hidden, and go on from any other."""
        return [place.now for place in (*self._hands, *self._piles, *self._decks)]


def _tally_now(view: View, writers: Collection[int]) -> Tally:
    sizes = [size + (seat in view.submitted) for seat, size in enumerate(view.hand_sizes)]
    return Tally(
        hands=tuple(sizes),
        deck=view.deck_sizes[2],
        submitted=tuple(seat for seat in view.submitted if seat not in writers),
        shown=tuple(card.id for card in view.shown),
    )
