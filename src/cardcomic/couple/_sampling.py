"""From a view back to a state: what the seat saw stays, and the rest is dealt again.

Until cards that the table has seen come back, every unseen card is as likely to lie in one hidden
place as in another, so one shuffle deals them exactly. After that, a `History` does.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, islice
from random import Random
from typing import Final

from attrs import evolve

from cardcomic.core._chance import Chance, Deck
from cardcomic.couple._actions import Pick
from cardcomic.couple._cards import Card
from cardcomic.couple._chapters.setup import unseen_first
from cardcomic.couple._chapters.write_ins import Ledger, Spent, Written
from cardcomic.couple._counting import Memory, Tallied
from cardcomic.couple._history import History
from cardcomic.couple._piles import Decks, FaceUp, Ids, Recycled
from cardcomic.couple._rules import RESPONSES_DRAWN
from cardcomic.couple._state import State
from cardcomic.couple._view import Rebuild, View, WriteIns

# How many histories are tried, for one that explains every tally.
_TRIES: Final = 8


def sample(view: View, seed: int | str | None) -> State:
    chance, seen = Chance.seeded(seed, b"couple sample"), view.seen
    if seen.rebuild or seen.earlier:
        state = dealt_again(view, chance, *_counted(view, chance))
    else:
        state = dealt_again(view, chance, _authors(view, chance, _writers(view, chance, 0)))
    tastes = {seat: chance.mixed(ids_of(view.shown), b"vote %d" % seat) for seat in view.voted}
    return with_votes(state, view, tastes)


def dealt_again(view: View, chance: Chance, authors: dict[int, str], order: Ids = ()) -> State:
    """A state with this view, in which these seats submitted these cards.

    The other Compromises fill the hands, the face-down piles and the deck in this `order`, if any.
    """
    seen, played = view.seen, _played(view, authors)
    held, discarded = _hidden_counts(view, played)
    count = sum(held) + sum(discarded)
    deck = Deck.stacked(order) if order else chance.deck(_pool(view), b"compromises", soon=count)
    cards, deck = deck.draw(count)
    dealing = iter(cards)
    hands = _dealt(view, dealing, held, ids_of(view.hand))
    *face_down, spent = _dealt(view, dealing, discarded, seen.discarded)
    for seat, card in played.items():
        hands[seat] += (card,)
    offer, rejected, responses = _responses(view, chance)
    own = [(*[()] * (view.player or 0), cards) for cards in seen.handled]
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
        hands=tuple(hands),
        # A submitted card is the last of its hand.
        played=tuple(it[-1] if seat in view.submitted else None for seat, it in enumerate(hands)),
        shown=ids_of(view.shown),
        points=tuple(map(ids_of, view.points)),
        best_streak=view.best_streak,
        last_round=view.last_round,
        result=view.result,
        decks=Decks(_questions(view, chance), responses, deck),
        face_up=FaceUp(seen.questions, seen.responses, seen.compromises),
        face_down=tuple(face_down),
        rejected=rejected,
        recycled=_recycled(view, seen.rebuild, order) if seen.rebuild else None,
        earlier=seen.earlier,
        memory=Memory(seen.reshuffled, tuple(map(Tallied, seen.tallies, own))),
        chance=chance,
        pack=view.pack,
    )
    return _with_write_ins(state, view, seen.write_ins, authors, spent) if seen.write_ins else state


def with_votes(state: State, view: View, favourites: dict[int, Ids]) -> State:
    """Each other seat that has voted did so for the first of its favourites that it could."""
    votes = {view.seat: view.vote.id} if view.vote else {}
    for seat, cards in favourites.items():
        votes.setdefault(seat, next(card for card in cards if card != state._submissions()[seat]))
    return state._changed(votes=tuple(Pick(seat, votes[seat]) for seat in sorted(votes)))


def _with_write_ins(
    state: State, view: View, known: WriteIns, authors: dict[int, str], others_spent: Ids
) -> State:
    faces = {card.id: card for card in chain(*view.points, view.shown, [view.played]) if card}
    writing = {seat: faces[id] for seat, id in sorted(authors.items()) if id in known.in_sight}
    # Each seat has used one for each of its winning write-ins. The rest may have been anyone's.
    limit, used = view.rules.write_ins, write_ins_won(view)
    if view.player is not None:
        used[view.player] = limit - view.write_ins_left - (view.player in writing)
    room = _others(view, [limit - count - (seat in writing) for seat, count in enumerate(used)])
    for seat in state.chance.deck(tuple(range(len(used))), b"writers"):
        used[seat] += min(room[seat], known.paid_for - sum(used))
    own, others = iter(known.spent), iter(others_spent)
    payers = [seat for seat, count in enumerate(used) for _ in range(count)]
    ledger = Ledger(
        writing=tuple(Written(seat, card) for seat, card in writing.items()),
        written=tuple(faces[id] for id in known.in_sight if id not in authors.values()),
        spent=tuple(Spent(it, next(own if it == view.player else others, None)) for it in payers),
    )
    return state._changed(write_ins=ledger)


def _questions(view: View, chance: Chance) -> Deck[str]:
    pool = _unseen(view.pack._ids[0], {*ids_of([view.question]), *view.seen.questions})
    if _in_rematch_order(view, kind=0, per_round=1):
        return unseen_first(pool, view.seen.earlier, chance, b"questions", secret=False)
    return chance.deck(pool, b"questions")


def _responses(view: View, chance: Chance) -> tuple[Ids, tuple[Ids, ...], Deck[str]]:
    """The judge's offer, what each seat turned down, and the deck."""
    seen, known = view.seen, ids_of(view.offer or [view.response])
    counts = _others(view, seen.rejected_counts)
    hidden = sum(counts) + (RESPONSES_DRAWN - len(known) if view.question else 0)
    pool = _unseen(view.pack._ids[1], {*known, *seen.responses, *seen.rejected})
    if _in_rematch_order(view, kind=1, per_round=RESPONSES_DRAWN):
        cards, deck = unseen_first(pool, seen.earlier, chance, b"responses").draw(hidden)
        cards = _by_judge(view, cards, counts)
    else:
        cards, deck = chance.deck(pool, b"responses", soon=hidden).draw(hidden)
    dealing = iter(cards)
    rejected = _dealt(view, dealing, counts, seen.rejected)
    return (*known, *dealing), tuple(rejected), deck


def _in_rematch_order(view: View, kind: int, per_round: int) -> bool:
    """Whether the Questions or Responses still lie as C11 stacked them: no reshuffle took any."""
    used = discard_counts(view)[kind] + counts_in_play(view)[kind]
    return bool(view.seen.earlier) and used >= view.round * per_round


def _by_judge(view: View, cards: Ids, counts: list[int]) -> Ids:
    """Responses in the order of drawing, sorted by who turned them down. The offer stays last."""
    tallies = [tally for tally in view.seen.tallies if tally.judge != view.player]
    lately = [tally.judge for tally in tallies for _ in range(tally.rejected)]
    before = Counter(dict(enumerate(counts))) - Counter(lately)
    judges = dict(zip(cards, [*before.elements(), *lately], strict=False))
    return tuple(sorted(cards, key=lambda card: judges.get(card, len(counts))))


def _writers(view: View, chance: Chance, attempt: int) -> dict[int, str]:
    """Other seats' write-ins on the table, each given to a seat that may have had one left."""
    written = written_ids(view)
    if not (cards := [it.id for it in view.shown if it.id in written and it != view.played]):
        return {}
    won, limit = write_ins_won(view), view.rules.write_ins
    seats = [seat for seat in view.submitted if seat != view.player and won[seat] < limit]
    return dict(zip(chance.mixed(seats, b"writers %d" % attempt), cards, strict=False))


def _authors(
    view: View, chance: Chance, writers: dict[int, str], history: History | None = None
) -> dict[int, str]:
    """The submitted cards in sight, each given to a seat that could have played it."""
    authors = writers | ({view.seat: view.played.id} if view.played else {})
    others = [card for card in ids_of(view.shown) if card not in authors.values()]
    cards = list(chance.mixed(others, b"authors"))
    for seat in view.submitted if view.shown else ():
        if seat not in authors:
            fitting = [
                it for it in cards if history and history.batch(it) == history.passed.get(seat)
            ]
            authors[seat] = (fitting or cards)[0]
            cards.remove(authors[seat])
    return authors


def _counted(view: View, chance: Chance) -> tuple[dict[int, str], Ids]:
    """The authors, and an order of the other Compromises, from a history that fits the tallies."""
    dice, seen = Random(chance.key), view.seen
    unrecorded = [tally for tally, own in zip(seen.tallies, seen.handled, strict=True) if not own]
    if view.player in {seat for tally in unrecorded for seat, n in enumerate(tally.drawn) if n}:
        # In a state that is another seat's sample, this seat has no past of its own.
        view = view._changed(seen=evolve(seen, tallies=(), handled=()))
    for attempt in range(_TRIES if view.seen.tallies else 1):
        writers = _writers(view, chance, attempt)
        if (history := History(view, writers, dice)).fits:
            break
    authors = _authors(view, chance, writers, history)
    held, discarded = _hidden_counts(view, _played(view, authors))
    pool = list(chance.deck(_pool(view), b"compromises"))
    if seen.rebuild and not view.seen.tallies:
        return authors, _without_tallies(seen.rebuild, pool, held)
    wanted: list[int] = []
    for batches, count in zip(history.hands + history.piles, held + discarded, strict=True):
        # Any that the history lacks were discarded before the first tally.
        wanted += dice.sample(batches + [0] * (count - len(batches)), count)
    wanted = (wanted + history.deck + [0] * len(pool))[: len(pool)]
    by_batch: defaultdict[int, list[str]] = defaultdict(list)
    for card in pool:
        by_batch[history.batch(card)].append(card)
    order = [by_batch[batch].pop() if by_batch[batch] else None for batch in wanted]
    # Cards are left over only if the history does not fit.
    left_over = chain(*by_batch.values())
    return authors, tuple([card or next(left_over) for card in order])


def _without_tallies(rebuild: Rebuild, pool: list[str], held: list[int]) -> Ids:
    """A stored game may know only its last rebuild. What went in then goes to the newest places."""
    older = [max(0, count - drawn) for count, drawn in zip(held, rebuild.drawn, strict=True)]
    cards = iter(sorted(pool, key=set(rebuild.known).__contains__))
    kept = [tuple(islice(cards, count)) for count in older]
    hands = [
        (*old, *islice(cards, count - len(old))) for old, count in zip(kept, held, strict=True)
    ]
    return (*chain(*hands), *cards)


def _recycled(view: View, rebuild: Rebuild, order: Ids) -> Recycled:
    """The unknown cards that went into the deck were, first of all, those that are still in it."""
    unknown = _unseen(tuple(dict.fromkeys((*order[::-1], *view.pack._ids[2]))), set(rebuild.known))
    returned = [tally.returned for tally in view.seen.tallies if tally.returned is not None]
    face_up = len(returned[-1] if returned and view.player is not None else rebuild.known)
    face_down: list[Ids] = [()] * len(view.names)
    face_down[view.player or 0] = rebuild.known[face_up:]
    face_down[1 if view.player == 0 else 0] = unknown[: rebuild.unknown]
    return Recycled(rebuild.times, rebuild.known[:face_up], tuple(face_down), rebuild.drawn)


def _played(view: View, authors: dict[int, str]) -> dict[int, str]:
    """The cards that these authors have in their hands, as far as the seat knows them."""
    known, written = view.seen.write_ins, written_ids(view)
    played = {seat: card for seat, card in authors.items() if card not in written}
    return played | {view.seat: known.spending} if known and known.spending else played


def _hidden_counts(view: View, played: dict[int, str]) -> tuple[list[int], list[int]]:
    """The unknown cards in each hand; and in each face-down pile, and last among the spent."""
    held, known = _others(view, view.hand_sizes), view.seen.write_ins
    for seat in view.submitted:
        held[seat] += seat not in played
    spent = known.spent_count - len(known.spent) if known else 0
    return held, [*_others(view, view.seen.discarded_counts), spent]


def _pool(view: View) -> Ids:
    """The Compromises that this seat cannot place."""
    seen, in_sight = view.seen, ids_of(chain(view.hand, view.shown, [view.played], *view.points))
    spent = (*seen.write_ins.spent, seen.write_ins.spending or "") if seen.write_ins else ()
    return _unseen(view.pack._ids[2], {*in_sight, *seen.compromises, *seen.discarded, *spent})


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


def ids_of(cards: Iterable[Card | None]) -> Ids:
    return tuple([card.id for card in cards if card])


def written_ids(view: View) -> set[str]:
    return set(view.seen.write_ins.in_sight if view.seen.write_ins else ())


def write_ins_won(view: View) -> list[int]:
    written = written_ids(view)
    return [len([card for card in pile if card.id in written]) for pile in view.points]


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
