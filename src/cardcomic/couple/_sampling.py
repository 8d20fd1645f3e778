"""From a view back to a state: what the seat saw stays, and the rest is dealt again.

Until the Compromise deck has been rebuilt, or a rematch has run out of unseen cards, every unseen
card is as likely to lie in one hidden place as in another, so one shuffle deals them exactly.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, islice

from cardcomic.core._chance import Chance, Deck
from cardcomic.couple._actions import Pick
from cardcomic.couple._cards import Card
from cardcomic.couple._chapters.setup import unseen_first
from cardcomic.couple._piles import Decks, FaceUp, Ids, Recycled, Spent, Written
from cardcomic.couple._rules import RESPONSES_DRAWN
from cardcomic.couple._state import State
from cardcomic.couple._view import Rebuild, View, WriteIns


def sample(view: View, seed: int | str | None) -> State:
    chance = Chance.seeded(seed, b"couple sample")
    tastes = {seat: chance.mixed(ids_of(view.shown), b"vote %d" % seat) for seat in view.voted}
    return with_votes(dealt_again(view, chance, _authors(view, chance)), view, tastes)


def with_votes(state: State, view: View, favourites: dict[int, Ids]) -> State:
    """Each other seat that has voted did so for the first of its favourites that it could."""
    votes = {view.seat: view.vote.id} if view.vote else {}
    for seat, cards in favourites.items():
        votes.setdefault(seat, next(card for card in cards if card != state._submissions[seat]))
    return state._changed(votes=tuple(Pick(seat, votes[seat]) for seat in sorted(votes)))


def dealt_again(view: View, chance: Chance, authors: dict[int, str]) -> State:
    """A state with this view, in which these seats submitted these cards."""
    seen = view.seen
    offer, rejected, responses = _responses(view, chance)
    hands, face_down, compromises, recycled = _compromises(view, chance, authors)
    # A submitted card is the last of its hand.
    played = [hand[-1] if seat in view.submitted else None for seat, hand in enumerate(hands)]
    state = State(
        names=view.names,
        present=view.present,
        away=view.away,
        rules=view.rules,
        phase=view.phase,
        to_move=view.to_move,
        turn=view.turn,
        round=view.round,
        rounds=view.rounds,
        judge=view.judge,
        answering=view.answering,
        question=view.question.id if view.question else None,
        offer=offer,
        response=view.response.id if view.response else None,
        hands=hands,
        played=tuple(played),
        shown=ids_of(view.shown),
        points=tuple(map(ids_of, view.points)),
        best_streak=view.best_streak,
        last_round=view.last_round,
        result=view.result,
        decks=Decks(_questions(view, chance), responses, compromises),
        face_up=FaceUp(seen.questions, seen.responses, seen.compromises),
        face_down=face_down,
        rejected=rejected,
        recycled=recycled,
        reshuffled=seen.reshuffled,
        earlier=seen.earlier,
        chance=chance,
        pack=view.pack,
    )
    return _with_write_ins(state, view, seen.write_ins, authors) if seen.write_ins else state


def _with_write_ins(state: State, view: View, known: WriteIns, authors: dict[int, str]) -> State:
    """The write-ins given their authors. The spent cards were dealt to the last face-down pile."""
    faces = {card.id: card for card in chain(*view.points, view.shown, [view.played]) if card}
    writing = [Written(seat, faces[id]) for seat, id in authors.items() if id in known.in_sight]
    # Each seat has used one for each of its winning write-ins. The rest may have been anyone's.
    used = write_ins_won(view)
    if view.player is not None:
        used[view.player] = view.rules.write_ins - view.write_ins_left - bool(known.spending)
    room = [view.rules.write_ins - count for count in used]
    for entry in writing:
        room[entry.player] -= 1
    rest = known.paid_for - sum(used)
    for seat, free in state.chance.deck(tuple(enumerate(_others(view, room))), b"writers"):
        used[seat] += min(free, rest)
        rest -= min(free, rest)
    *face_down, pile = state.face_down
    cards = {True: iter(known.spent), False: iter(pile)}
    spent = [
        Spent(seat, next(cards[seat == view.player], None))
        for seat, count in enumerate(used)
        for _ in range(count)
    ]
    return state._changed(
        writing=tuple(sorted(writing, key=lambda entry: entry.player)),
        written=tuple(faces[id] for id in known.in_sight if id not in authors.values()),
        face_down=tuple(face_down),
        spent=tuple(spent),
    )


def write_ins_won(view: View) -> list[int]:
    return [len(written_ids(view).intersection(ids_of(pile))) for pile in view.points]


def written_ids(view: View) -> set[str]:
    return set(view.seen.write_ins.in_sight if view.seen.write_ins else ())


def ids_of(cards: Iterable[Card | None]) -> Ids:
    return tuple([card.id for card in cards if card])


def discard_counts(view: View) -> tuple[int, int, int]:
    """How many Questions, Responses and Compromises lie in the discards, face up or down."""
    seen = view.seen
    spent = seen.write_ins.spent_count if seen.write_ins else 0
    return (
        len(seen.questions),
        len(seen.responses) + sum(seen.rejected_counts),
        len(seen.compromises) + sum(seen.discarded_counts) + spent,
    )


def counts_in_play(view: View) -> tuple[int, int, int]:
    """How many of each kind are in the comic, the offer and the hands."""
    comics = int(view.question is not None)
    held = sum(view.hand_sizes) + len(view.shown or view.submitted)
    return comics, comics * RESPONSES_DRAWN, held


def _unseen(cards: Ids, seen: set[str]) -> Ids:
    return tuple(filterfalse(seen.__contains__, cards))


def _others(view: View, counts: Iterable[int]) -> list[int]:
    """Counts by seat, with 0 for the seat whose own cards are known."""
    return [0 if seat == view.player else count for seat, count in enumerate(counts)]


def _dealt(view: View, cards: Iterator[str], counts: list[int], own: Ids) -> list[Ids]:
    piles = [tuple(islice(cards, count)) if count else () for count in counts]
    if view.player is not None:
        piles[view.player] = own
    return piles


def _in_rematch_order(view: View, kind: int, per_round: int) -> bool:
    """Whether the Questions or Responses still lie as C11 stacked them: no reshuffle took any."""
    if not view.seen.earlier:
        return False
    return discard_counts(view)[kind] + counts_in_play(view)[kind] >= view.round * per_round


def _questions(view: View, chance: Chance) -> Deck[str]:
    pool = _unseen(view.pack._ids[0], {*ids_of([view.question]), *view.seen.questions})
    if _in_rematch_order(view, kind=0, per_round=1):
        return unseen_first(pool, view.seen.earlier, chance, b"questions", secret=False)
    return chance.deck(pool, b"questions")


def _responses(view: View, chance: Chance) -> tuple[Ids, tuple[Ids, ...], Deck[str]]:
    """The judge's offer, what each seat turned down, and the deck."""
    seen = view.seen
    known = ids_of(view.offer or [view.response])
    counts = _others(view, seen.rejected_counts)
    hidden = sum(counts) + (RESPONSES_DRAWN - len(known) if view.question else 0)
    pool = _unseen(view.pack._ids[1], {*known, *seen.responses, *seen.rejected})
    if _in_rematch_order(view, kind=1, per_round=RESPONSES_DRAWN):
        deck = unseen_first(pool, seen.earlier, chance, b"responses")
    else:
        deck = chance.deck(pool, b"responses", soon=hidden)
    cards, deck = deck.draw(hidden)
    dealing = iter(cards)
    rejected = _dealt(view, dealing, counts, seen.rejected)
    return (*known, *dealing), tuple(rejected), deck


def _authors(view: View, chance: Chance) -> dict[int, str]:
    """The submitted cards in sight, each given to a seat that could have played it."""
    own = {view.seat: view.played.id} if view.played else {}
    if not view.shown:
        return own
    seats = [seat for seat in view.submitted if seat not in own]
    others = [card.id for card in view.shown if card.id not in own.values()]
    cards = chance.mixed(others, b"authors")
    if written := written_ids(view):
        # Write-ins go first, to seats that are not known to have used theirs up.
        won = write_ins_won(view)
        seats = list(chance.mixed(seats, b"seats"))
        seats.sort(key=lambda seat: won[seat] >= view.rules.write_ins)
        cards = tuple(sorted(cards, key=lambda card: card not in written))
    authors = dict(zip(seats, cards, strict=False))
    if not written and (rebuild := view.seen.rebuild) and not _could_hold(view, rebuild, authors):
        # The safest deal: the cards that went into the deck came to those who drew most.
        seats.sort(key=rebuild.drawn.__getitem__)
        authors = dict(zip(seats, sorted(cards, key=rebuild.known.__contains__), strict=False))
    return authors | own


def _pool(view: View) -> Ids:
    """The Compromises that this seat cannot place."""
    in_sight = ids_of(chain(view.hand, view.shown, [view.played], *view.points))
    if known := view.seen.write_ins:
        in_sight += (*known.spent, known.spending or "")
    return _unseen(view.pack._ids[2], {*in_sight, *view.seen.compromises, *view.seen.discarded})


def _compromises(
    view: View, chance: Chance, authors: dict[int, str]
) -> tuple[tuple[Ids, ...], tuple[Ids, ...], Deck[str], Recycled | None]:
    """The hands, the face-down discards, the deck, and what last went into it."""
    seen, pool = view.seen, _pool(view)
    held, discarded = _others(view, view.hand_sizes), _others(view, seen.discarded_counts)
    written = written_ids(view)
    played = {seat: card for seat, card in authors.items() if card not in written}
    if known := seen.write_ins:
        discarded.append(known.spent_count - len(known.spent))
        if known.spending:
            played[view.seat] = known.spending
    for seat in view.submitted:
        held[seat] += seat not in played
    hidden, rebuild = sum(held) + sum(discarded), None
    if seen.rebuild:
        order, rebuild = _after_rebuild(view, seen.rebuild, chance, pool, held, authors, hidden)
        cards, deck = Deck.stacked(order).draw(hidden)
    elif seen.earlier:
        cards, deck = unseen_first(pool, seen.earlier, chance, b"stack").draw(hidden)
        cards = tuple(chance.deck(cards, b"compromises"))
    else:
        cards, deck = chance.deck(pool, b"compromises", soon=hidden).draw(hidden)
    dealing = iter(cards)
    hands = _dealt(view, dealing, held, ids_of(view.hand))
    face_down = _dealt(view, dealing, discarded, seen.discarded)
    for seat, card in played.items():
        hands[seat] += (card,)
    return tuple(hands), tuple(face_down), deck, rebuild


def _draws(rebuild: Rebuild, authors: dict[int, str]) -> list[int]:
    """By seat, how many cards of the rebuilt deck it may hold beside the one that it played."""
    known = rebuild.known
    return [drawn - (authors.get(seat) in known) for seat, drawn in enumerate(rebuild.drawn)]


def _older(held: list[int], draws: list[int]) -> list[int]:
    """By seat, how many cards it must have held since before the deck was rebuilt."""
    return [max(0, count - max(0, drawn)) for count, drawn in zip(held, draws, strict=True)]


def _could_hold(view: View, rebuild: Rebuild, authors: dict[int, str]) -> bool:
    draws = _draws(rebuild, authors)
    never_seen = len(set(_pool(view)).difference(rebuild.known))
    return min(draws) >= 0 and sum(_older(_others(view, view.hand_sizes), draws)) <= never_seen


def _after_rebuild(
    view: View,
    rebuild: Rebuild,
    chance: Chance,
    pool: Ids,
    held: list[int],
    authors: dict[int, str],
    hidden: int,
) -> tuple[Ids, Recycled]:
    """An order for the unseen cards (hands, face-down piles, deck) that honours a rebuilt deck.

    The deck holds only cards that went into it, and a seat no more of those than it drew since.
    """
    known = set(rebuild.known)
    never_seen = list(chance.deck(_unseen(pool, known), b"never seen"))
    # In a state that is itself a sample, there may be too few; the seat then keeps what there is.
    kept = [
        tuple([never_seen.pop() for _ in range(min(count, len(never_seen)))])
        for count in _older(held, _draws(rebuild, authors))
    ]
    older = list(map(len, kept))
    went_in, stayed_out = never_seen[: rebuild.unknown], never_seen[rebuild.unknown :]
    rebuilt_deck = (*[card for card in pool if card in known], *went_in)
    since = max(0, hidden - sum(older) - len(stayed_out))
    drawn, deck = chance.deck(rebuilt_deck, b"rebuilt").draw(since)
    loose = iter(chance.deck((*drawn, *stayed_out), b"loose"))
    order: list[str] = []
    for seat, count in enumerate(held):
        hand = (*kept[seat], *islice(loose, count - older[seat]))
        order += chance.mixed(hand, b"hand %d" % seat)

    # Unknown cards that went in and have turned up since could be any that are not accounted for.
    went_in += _unseen(view.pack._ids[2], known.union(went_in))[: rebuild.unknown - len(went_in)]
    face_down: list[Ids] = [()] * len(held)
    face_down[1 if view.player == 0 else 0] = tuple(went_in)
    full = Recycled(
        times=rebuild.times, face_up=rebuild.known, face_down=tuple(face_down), drawn=rebuild.drawn
    )
    return (*order, *loose, *deck), full
