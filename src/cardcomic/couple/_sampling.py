"""From a view back to a state: what the seat saw stays, and the rest is dealt again."""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, islice
from operator import attrgetter
from typing import Final

from cardcomic.core._chance import Chance, Deck
from cardcomic.couple._cards.cards import Card
from cardcomic.couple._rules import RESPONSES_DRAWN
from cardcomic.couple._state import Past, Pile, Piles, Rebuilt, Round, State, Table
from cardcomic.couple._view import Rebuild, View

_ID: Final = attrgetter("id")


def sample(view: View, seed: int | str | None) -> State:
    chance, pack, seen = Chance.seeded(seed, b"couple sample"), view.pack, view.seen
    question = view.question.id if view.question else None
    response = view.response.id if view.response else None
    questions = chance.deck(_unseen(pack._ids[0], {question, *seen.questions}), b"questions")
    offer, rejected, responses = _responses(view, chance, response)
    played = _authors(view, chance)
    hands, face_down, compromises, rebuilt = _compromises(view, chance, played)
    past = Past(
        view.rounds,
        view.best_streak,
        view.last_round,
        tuple(map(_ids, view.points)),
        seen.questions,
        seen.responses,
        rejected,
        seen.compromises,
        face_down,
        rebuilt,
    )
    round_ = Round(
        Table(view.names, view.present, view.cooperative, pack, view.rules, chance),
        past,
        view.round,
        view.judge,
        view.answering,
        question,
        offer,
        hands,
        questions,
        responses,
        compromises,
    )
    # A submitted card is the last of its hand.
    cards = tuple([hand[-1] if seat in view.submitted else None for seat, hand in enumerate(hands)])
    return State(
        round_, response, cards, _ids(view.shown), view.phase, view.to_move, view.turn, view.result
    )


def _ids(cards: Iterable[Card]) -> Pile:
    return tuple(map(_ID, cards))


def _unseen(cards: Pile, seen: set[str | None]) -> Pile:
    return tuple(filterfalse(seen.__contains__, cards))


def _others(view: View, counts: Iterable[int]) -> list[int]:
    """Counts by seat, with 0 for the seat whose own cards are known."""
    return [0 if seat == view.player else count for seat, count in enumerate(counts)]


def _dealt(view: View, cards: Iterator[str], counts: list[int], own: Pile) -> list[Pile]:
    piles = [tuple(islice(cards, count)) if count else () for count in counts]
    if view.player is not None:
        piles[view.player] = own
    return piles


def _responses(view: View, chance: Chance, response: str | None) -> tuple[Pile, Piles, Deck[str]]:
    seen = view.seen
    known = _ids(view.offer) or ((response,) if response else ())
    unknown = RESPONSES_DRAWN - len(known) if view.question else 0
    counts = _others(view, seen.rejected_counts)
    pool = _unseen(view.pack._ids[1], {*known, *seen.responses, *seen.rejected})
    hidden = unknown + sum(counts)
    cards, deck = chance.deck(pool, b"responses", hidden).draw(hidden)
    rejected = _dealt(view, iter(cards[unknown:]), counts, seen.rejected)
    return known + cards[:unknown], tuple(rejected), deck


def _authors(view: View, chance: Chance) -> dict[int, str]:
    """The submitted cards in sight, each given to a seat that could have played it."""
    own = {view.seat: view.played.id} if view.played else {}
    if not view.shown:
        return own
    seats = [seat for seat in view.submitted if seat not in own]
    cards = chance.mixed(
        [card for card in _ids(view.shown) if card not in own.values()], b"authors"
    )
    authors = dict(zip(seats, cards, strict=False))
    if (rebuild := view.seen.rebuild) and not _could_hold(view, rebuild, authors):
        # The safest deal: the cards that went into the deck came to those who drew most.
        seats.sort(key=rebuild.drawn.__getitem__)
        authors = dict(zip(seats, sorted(cards, key=rebuild.known.__contains__), strict=False))
    return authors | own


def _draws(rebuild: Rebuild, played: dict[int, str]) -> list[int]:
    """By seat, how many cards of the rebuilt deck it may hold beside the one that it played."""
    return [drawn - (played.get(seat) in rebuild.known) for seat, drawn in enumerate(rebuild.drawn)]


def _older(held: list[int], draws: list[int]) -> list[int]:
    """By seat, how many cards it must have held since before the deck was rebuilt."""
    return [max(0, count - max(0, drawn)) for count, drawn in zip(held, draws, strict=True)]


def _could_hold(view: View, rebuild: Rebuild, authors: dict[int, str]) -> bool:
    draws = _draws(rebuild, authors)
    strangers = len(set(_pool(view)).difference(rebuild.known))
    return min(draws) >= 0 and sum(_older(_others(view, view.hand_sizes), draws)) <= strangers


def _pool(view: View) -> Pile:
    """The Compromises that this seat cannot place."""
    seen = view.seen
    in_sight: set[str | None] = {*seen.compromises, *seen.discarded}
    in_sight.update(
        map(_ID, chain(view.hand, view.shown, filter(None, [view.played]), *view.points))
    )
    return _unseen(view.pack._ids[2], in_sight)


def _compromises(
    view: View, chance: Chance, played: dict[int, str]
) -> tuple[Piles, Piles, Deck[str], Rebuilt | None]:
    seen, own_hand, pool = view.seen, _ids(view.hand), _pool(view)
    held, discarded = _others(view, view.hand_sizes), _others(view, seen.discarded_counts)
    for seat in view.submitted:
        held[seat] += seat not in played

    hidden, rebuilt = sum(held) + sum(discarded), None
    if seen.rebuild:
        order, rebuilt = _after_rebuild(view, seen.rebuild, chance, pool, held, played, hidden)
        cards, deck = Deck.stacked(order).draw(hidden)
    else:
        cards, deck = chance.deck(pool, b"compromises", hidden).draw(hidden)
    dealing = iter(cards)
    hands = _dealt(view, dealing, held, own_hand)
    face_down = _dealt(view, dealing, discarded, seen.discarded)
    for seat, card in played.items():
        hands[seat] += (card,)
    return tuple(hands), tuple(face_down), deck, rebuilt


def _after_rebuild(
    view: View,
    rebuild: Rebuild,
    chance: Chance,
    pool: Pile,
    held: list[int],
    played: dict[int, str],
    hidden: int,
) -> tuple[Pile, Rebuilt]:
    """An order for the unseen cards (hands, face-down piles, deck) that honours a rebuilt deck.

    The deck holds only cards that went into it, and a seat no more of those than it drew since.
    """
    known = set(rebuild.known)
    strangers = list(chance.deck(tuple([card for card in pool if card not in known]), b"strangers"))
    # In a state that is itself a sample, there may be too few; the seat then keeps what there is.
    kept = [
        tuple([strangers.pop() for _ in range(min(count, len(strangers)))])
        for count in _older(held, _draws(rebuild, played))
    ]
    older = list(map(len, kept))
    went_in, stayed_out = strangers[: rebuild.unknown], strangers[rebuild.unknown :]
    recycled = (*[card for card in pool if card in known], *went_in)
    since = max(0, hidden - sum(older) - len(stayed_out))
    drawn, deck = chance.deck(recycled, b"recycled").draw(since)
    loose = iter(chance.deck((*drawn, *stayed_out), b"loose"))
    order: list[str] = []
    for seat, count in enumerate(held):
        hand = (*kept[seat], *islice(loose, count - older[seat]))
        order += chance.mixed(hand, b"hand %d" % seat)

    # Unknown cards that went in and have turned up since could be any that are not accounted for.
    named = known.union(pool)
    went_in += islice(
        filterfalse(named.__contains__, view.pack._ids[2]), rebuild.unknown - len(went_in)
    )
    face_down: list[Pile] = [()] * len(held)
    face_down[1 if view.player == 0 else 0] = tuple(went_in)
    rebuilt = Rebuilt(rebuild.times, rebuild.known, tuple(face_down), rebuild.drawn)
    return (*order, *loose, *deck), rebuilt
