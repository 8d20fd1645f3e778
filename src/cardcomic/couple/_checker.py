"""Whether a state or a view is one that the rules can go on from.

It must have the right shape, its numbers must be in range, each card must be in one place, and
somebody must be able to move. Whether play could have led there is not asked.

A problem is `(place, cause)`, where the place is a key of the saved document. Take only the first:
each check relies on those before it.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain
from typing import Final, TypeAlias

from cardcomic.core._errors import quoted
from cardcomic.core._names import name_problem
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.couple._cards import KINDS, Card
from cardcomic.couple._chapters.endings import fewest_players
from cardcomic.couple._chapters.write_ins import allowed, text_problem
from cardcomic.couple._counting import Tally
from cardcomic.couple._result import Comic
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    FEWEST_ANSWERS,
    MOST_PRESENT,
    MOST_SEATS,
    RESPONSES_DRAWN,
    Phase,
)
from cardcomic.couple._sampling import (
    counts_in_play,
    discard_counts,
    ids_of,
    write_ins_won,
    written_ids,
)
from cardcomic.couple._state import State
from cardcomic.couple._view import View, WriteIns

Problems: TypeAlias = Iterator[tuple[str, str]]
_Places: TypeAlias = Mapping[str, Sequence[str]]

# Beyond any real game, yet so far below 2**53 that play can go on from it.
_LARGEST_COUNT: Final = 10**12
# What a state calls the places that are checked in its view.
_IN_A_STATE: Final = {
    "hand_sizes": "hands",
    "submitted": "played",
    "seen.rebuild": "recycled",
    "seen.tallies": "memory.tallies",
    "seen.reshuffled": "memory.reshuffled",
    "seen.write_ins.in_sight": "write_ins.written",
    "seen.": "",
}


def state_problems(state: State) -> Problems:
    """Its secrets are checked here, and all the rest in the spectator's view."""
    names = "hands", "played", "points", "rejected", "face_down"
    by_seat: dict[str, Sized] = {name: getattr(state, name) for name in names}
    if state.recycled:
        by_seat["recycled.face_down"] = state.recycled.face_down
    yield from _names(state.names)
    yield from _one_for_each_seat(state.names, by_seat)
    for place, cause in _write_ins(state):
        yield f"write_ins.{place}", cause
    yield from _every_card_once(state)
    yield from _secret_cards(state)
    view = state.view(None)
    for place, cause in view_problems(view):
        for in_view, in_state in _IN_A_STATE.items():
            place = place.replace(in_view, in_state)
        yield place, cause
    yield from _votes(state, view)


def view_problems(view: View) -> Problems:
    """A view that was loaded without its pack is checked as far as it can be."""
    yield from _names(view.names)
    yield from _table(view)
    yield from _own_cards(view)
    if view._pack:
        yield from _as_printed(view)
        yield from _fits_the_pack(view)


def _names(names: tuple[str, ...]) -> Problems:
    if not COOPERATIVE_PLAYERS <= len(names) <= MOST_SEATS:
        yield "names", f"a game has {COOPERATIVE_PLAYERS} to {MOST_SEATS} seats"
    for seat, name in enumerate(names):
        if problem := name_problem(name):
            yield f"names[{seat}]", str(problem)


def _table(view: View) -> Problems:
    """What every seat sees alike."""
    yield from _seats(view)
    yield from _counts(view)
    yield from _comic_on_the_table(view) if view.question else _bare_table(view)
    yield from _waiting(view)
    if len(view.seen.handled) != len(view.seen.tallies):
        yield "seen.handled", "must have an entry for each tally"
    for index, tally in enumerate(view.seen.tallies):
        if not _could_be_tallied(view, tally):
            yield f"seen.tallies[{index}]", "does not go with the seats and the cards"
    if view.last_round:
        for place, cause in _last_round(view, view.last_round):
            yield f"last_round.{place}", cause
    if result := view.result:
        lists = {"result.scores": result.scores, "result.payoffs": result.payoffs}
        yield from _one_for_each_seat(view.names, lists)
        yield from _listed_from("result.winners", result.winners, view.present, "are present")


def _seats(view: View) -> Problems:
    seats, seen = range(len(view.names)), view.seen
    if view.cooperative != (len(seats) == COOPERATIVE_PLAYERS):
        yield "cooperative", "two players cooperate, and more compete"
    yield from _seated(view, {"player": view.player or 0, "judge": view.judge})
    yield from _listed_from("present", view.present, seats, "exist")
    yield from _listed_from("submitted", view.submitted, seats, "exist")
    yield from _listed_from("away", view.away, view.present, "are present")
    playing = [seat for seat in view.present if seat not in view.away]
    yield from _listed_from("answering", view.answering, playing, "are playing")
    yield from _listed_from("to_move", view.to_move, playing, "are playing")
    fewest = 1 if view.result else fewest_players(view.cooperative)
    if not fewest <= len(view.present) <= MOST_PRESENT:
        yield "present", f"must have {fewest} to {MOST_PRESENT} players"
    if len(playing) < fewest:
        yield "away", f"must leave {fewest} players"
    if view.question and not view.result and view.judge not in playing:
        yield "judge", "must be playing"
    by_seat: dict[str, Sized] = {
        "hand_sizes": view.hand_sizes,
        "points": view.points,
        "seen.rejected_counts": seen.rejected_counts,
        "seen.discarded_counts": seen.discarded_counts,
    }
    if seen.rebuild:
        by_seat["seen.rebuild.drawn"] = seen.rebuild.drawn
    yield from _one_for_each_seat(view.names, by_seat)


def _counts(view: View) -> Problems:
    if view.round < 1:
        yield "round", "rounds count from 1"
    counts = {name: getattr(view, name) for name in ("turn", "round", "rounds", "best_streak")}
    if rebuild := view.seen.rebuild:
        counts["seen.rebuild"] = max(rebuild.times, rebuild.unknown, *rebuild.drawn)
    for place, count in counts.items():
        if count > _LARGEST_COUNT:
            yield place, f"must be at most {_LARGEST_COUNT:,}"
    for seat, size in enumerate(view.hand_sizes):
        most = view.rules.hand_size - (seat in view.submitted) if seat in view.present else 0
        least = int(seat in view.answering and seat not in view.submitted)
        if not least <= size <= most:
            yield f"hand_sizes[{seat}]", f"must have {least} to {most} unplayed cards, not {size}"
    if sum(_pack_sizes(view)) > MAX_CARDS:
        yield "deck_sizes", f"no pack has more than {MAX_CARDS:,} cards"


def _pack_sizes(view: View) -> list[int]:
    points = (0, 0, sum(map(len, view.points)) - sum(write_ins_won(view)))
    places = view.deck_sizes, discard_counts(view), counts_in_play(view), points
    return list(map(sum, zip(*places, strict=True)))


def _bare_table(view: View) -> Problems:
    if view.phase not in (Phase.REDRAW, Phase.OVER):
        yield "question", f"there must be one in the {view.phase} phase"
    for place in "offer", "response", "answering", "submitted", "shown":
        if getattr(view, place):
            yield place, "must be empty between rounds"


def _comic_on_the_table(view: View) -> Problems:
    stage = Phase.PICK if view.shown else Phase.SUBMIT if view.response else Phase.RESPONSE
    if view.phase not in (stage, Phase.OVER):
        yield "phase", f"the cards on the table are those of the {stage} phase"
    if view.response is None and (view.submitted or view.shown):
        yield "response", "there must be one before a Compromise is submitted"
    for place in "answering", "submitted":
        if view.judge in getattr(view, place):
            yield place, "the judge submits no card"
    if not view.answering and not view.result and (view.cooperative or not view.shown):
        yield "answering", "somebody must pass a card"
    if view.voting and not view.result and len(view.shown or view.answering) < FEWEST_ANSWERS:
        yield "answering", f"a vote needs {FEWEST_ANSWERS} cards"
    if not view.shown:
        yield from _listed_from("submitted", view.submitted, view.answering, "answer")
    elif not set(view.answering) <= set(view.submitted):
        yield "submitted", "cards are shown only when all are in"
    elif (decoys := len(view.shown) - len(view.submitted)) < 0 or (decoys and not view.cooperative):
        yield "shown", "does not match the number of cards submitted"
    elif len(view.shown) > MOST_PRESENT:
        yield "shown", f"must have at most {MOST_PRESENT} cards"


def _waiting(view: View) -> Problems:
    if (view.phase is Phase.OVER) != (view.result is not None):
        yield "result", "a game has a result when it is over, and only then"
    pickers = (view.judge, *view.answering) if view.voting else (view.judge,)
    awaited = {
        Phase.SUBMIT: tuple(seat for seat in view.answering if seat not in view.submitted),
        Phase.REDRAW: view.to_move,
        Phase.PICK: tuple(sorted(set(pickers).difference(view.voted))),
        Phase.OVER: (),
    }.get(view.phase, (view.judge,))
    if view.to_move != awaited:
        yield "to_move", f"the game is waiting for {list(awaited)}"
    if not awaited and view.phase is not Phase.OVER:
        yield "to_move", "is empty only when the game is over"


def _could_be_tallied(view: View, tally: Tally) -> bool:
    seats = len(view.names)
    return (
        max(len(tally.hands), len(tally.drawn), tally.judge + 1) <= seats
        and all(seat < seats for seat in tally.submitted)
        and max((0, *tally.hands, *tally.drawn)) <= view.rules.hand_size
        and tally.rejected <= RESPONSES_DRAWN
        and tally.deck <= _pack_sizes(view)[2]
    )


def _last_round(view: View, comic: Comic) -> Problems:
    yield from _seated(view, {"judge": comic.judge, "author": comic.author})
    if len(comic.shown) > MOST_PRESENT:
        yield "shown", f"must have at most {MOST_PRESENT} cards"
    if comic.pick not in comic.shown:
        yield "pick", "is not among the cards shown"
    if comic.true_card not in (comic.shown if view.cooperative else [None]):
        yield "true_card", "is one of the cards shown to a partner, and null in a contest"


def _every_card_once(state: State) -> Problems:
    decks, face_up, written = state.decks, state.face_up, set(ids_of(state.write_ins.written))
    questions: _Places = {
        "decks.questions": tuple(decks.questions),
        "face_up.questions": face_up.questions,
        "question": () if state.question is None else (state.question,),
    }
    responses: _Places = {
        "decks.responses": tuple(decks.responses),
        "face_up.responses": face_up.responses,
        **_each("rejected", state.rejected),
        "offer": state.offer,
    }
    compromises: _Places = {
        "decks.compromises": tuple(decks.compromises),
        "face_up.compromises": face_up.compromises,
        **_each("face_down", state.face_down),
        "write_ins.spent": [
            entry.card for entry in state.write_ins.spent if entry.card is not None
        ],
        **_each("points", [[id for id in pile if id not in written] for pile in state.points]),
        **_each("hands", state.hands),
        # A submitted card is still in its hand, which leaves the decoys.
        "shown": [card for card in state.shown if card not in state._submissions()],
    }
    by_kind = zip(KINDS, state.pack._ids, (questions, responses, compromises), strict=True)
    for kind, printed, piles in by_kind:
        yield from _once_among(set(printed), kind, piles)
        if lost := set(printed).difference(*piles.values()):
            yield f"decks.{kind}", f"the card {quoted(min(lost))} is nowhere"
    if recycled := state.recycled:  # It only remembers cards, which lie elsewhere.
        face_down = _each("recycled.face_down", recycled.face_down)
        piles = {"recycled.face_up": recycled.face_up, **face_down}
        yield from _once_among(set(state.pack._ids[2]), "compromises", piles)


def _secret_cards(state: State) -> Problems:
    if len(state.offer) != (size := 0 if state.question is None else RESPONSES_DRAWN):
        yield "offer", f"must have {size} cards"
    if state.response is not None and state.response not in state.offer:
        yield "response", "was not on offer"
    for seat, card in enumerate(state.played):
        if card is not None and card not in state.hands[seat]:
            yield f"played[{seat}]", "is not in this seat's hand"
        if card is not None and state.shown and state._submissions()[seat] not in state.shown:
            yield f"played[{seat}]", "is not among the cards shown"
    yield from _repeats({"shown": state.shown})


def _write_ins(state: State) -> Problems:
    ledger = state.write_ins
    writers = tuple(entry.player for entry in ledger.writing)
    submitted = [seat for seat, card in enumerate(state.played) if card]
    yield from _listed_from("writing", writers, submitted, "have submitted")
    paid = Counter(entry.player for entry in ledger.spent)
    for seat, count in (paid + Counter(writers)).items():
        if seat >= len(state.names) or count > allowed(state):
            yield "spent", f"seat {seat} cannot have used {count} write-ins"
    won = set(ids_of(ledger.written))
    for index, card in enumerate(entry.card for entry in ledger.writing):
        if card.id in state.pack._by_id or card.id in won or not _is_write_in(card):
            yield f"writing[{index}]", f"the card {quoted(card.id)} cannot be a write-in"
    if state.shown:  # Until then, a round's write-ins share one id.
        yield from _repeats({"writing": [entry.card.id for entry in ledger.writing]})
    if any(len(won.intersection(pile)) > paid[seat] for seat, pile in enumerate(state.points)):
        yield "spent", "must have an entry for each write-in that won"


def _is_write_in(card: Card) -> bool:
    return not (text_problem(card.text) or card.image or card.tags)


def _known_write_ins(view: View, known: WriteIns) -> Problems:
    """Somebody must be able to have written each one."""
    written, limit = written_ids(view), allowed(view)
    on_table = [card for card in view.shown or [view.played] if card and card.id in written]
    cards = [*[card for card in chain(*view.points) if card.id in written], *on_table]
    if sorted(ids_of(cards)) != sorted(known.in_sight) or not all(map(_is_write_in, cards)):
        yield "in_sight", "must list write-ins that are in sight"
    if (known.spending is not None) != (view.played in on_table):
        yield "spending", "a seat that has written a card is spending one, and no other"
    # How many each side has paid for, and what the other seats have on the table.
    won, writing = write_ins_won(view), known.spending is not None
    own = 0 if view.player is None else limit - view.write_ins_left - writing
    own_won = 0 if view.player is None else won[view.player]
    theirs, pending = known.paid_for - own, len(on_table) - writing
    free = [seat for seat in view.submitted if seat != view.player and won[seat] < limit]
    if own < max(own_won, len(known.spent)):
        yield "spent", "does not go with write_ins_left"
    if not 0 <= known.spent_count - len(known.spent) <= theirs:
        yield "spent_count", "does not go with spent and paid_for"
    most = min(limit * (len(won) - (view.player is not None)) - pending, MAX_CARDS)
    if max(won) > limit or pending > len(free) or not sum(won) - own_won <= theirs <= most:
        yield "paid_for", "the seats cannot have written so many"


def _votes(state: State, view: View) -> Problems:
    if not state.result and tuple(vote.player for vote in state.votes) != view.voted:
        yield "votes", f"must be those of the seats {list(view.voted)}"
    for index, vote in enumerate(state.votes):
        yield from _seated(view, {f"votes[{index}].player": vote.player})
        if vote.card not in state.shown or vote.card == state._submissions()[vote.player]:
            yield f"votes[{index}].card", "must be another seat's card among those shown"


def _own_cards(view: View) -> Problems:
    seat, seen = view.player, view.seen
    sizes = {
        "hand": (view.hand, view.hand_sizes),
        "seen.rejected": (seen.rejected, seen.rejected_counts),
        "seen.discarded": (seen.discarded, seen.discarded_counts),
    }
    for place, (own, by_seat) in sizes.items():
        if len(own) != (size := 0 if seat is None else by_seat[seat]):
            yield place, f"must have {size} cards, not {len(own)}"
    if len(view.offer) != RESPONSES_DRAWN * (seat == view.judge and view.question is not None):
        yield "offer", f"the judge alone sees it, and it has {RESPONSES_DRAWN} cards"
    if view.offer and view.response and view.response not in view.offer:
        yield "response", "was not on offer"
    if (view.played is not None) != (seat in view.submitted):
        yield "played", "a seat sees the card that it submitted, and no other"
    if view.played and view.shown and view.played not in view.shown:
        yield "played", "is not among the cards shown"
    if not view.result and (view.vote is not None) != (seat in view.voted):
        yield "vote", "a seat sees the vote that it cast, and no other"
    if view.vote and (view.vote not in view.shown or view.vote == view.played):
        yield "vote", "must be another seat's card among those shown"
    if (seen.write_ins is None) != (allowed(view) == 0):
        yield "seen.write_ins", "is null where nobody may write any, and only then"
    if view.write_ins_left > (0 if seat is None else allowed(view)):
        yield "write_ins_left", "is more than the rules allow"
    for place, cause in _known_write_ins(view, seen.write_ins) if seen.write_ins else ():
        yield f"seen.write_ins.{place}", cause
    in_sight = {place: ids_of(cards) for _, place, cards in _faces(view)}
    yield from _repeats(in_sight | {place: ids for _, place, ids in _remembered(view)})


def _fits_the_pack(view: View) -> Problems:
    pack, seen = view.pack, view.seen
    for kind, place, ids in _remembered(view):
        yield from _once_among(set(pack._ids[kind]), KINDS[kind], {place: ids})
    yield from _once_among(pack._by_id, "cards", _each("seen.earlier", seen.earlier))
    yield from _once_among(pack._by_id, "cards", {"seen.reshuffled": seen.reshuffled})
    for kind, size in enumerate(_pack_sizes(view)):
        if size != (printed := len(pack._ids[kind])):
            yield f"deck_sizes[{kind}]", f"the cards do not add up to the pack's {printed}"
    if rebuild := seen.rebuild:
        yield from _once_among(set(pack._ids[2]), KINDS[2], {"seen.rebuild.known": rebuild.known})
        if len(rebuild.known) + rebuild.unknown > len(pack.compromises):
            yield "seen.rebuild.unknown", "is more than the pack has"


def _as_printed(view: View) -> Problems:
    faces = _faces(view)
    if comic := view.last_round:
        faces.append((0, "last_round.question", [comic.question]))
        faces.append((1, "last_round.response", [comic.response]))
        faces.append((2, "last_round.shown", comic.shown))
    printed, written = list(map(set, view.pack._ids)), written_ids(view)
    for kind, place, cards in faces:
        for card in filter(None, cards):
            if card.id in written or (place == "last_round.shown" and card.id not in printed[kind]):
                fits = allowed(view) > 0 and card.id not in view.pack._by_id and _is_write_in(card)
            else:
                fits = card.id in printed[kind] and card == view.pack.card(card.id)
            if not fits:
                yield place, f"the card {quoted(card.id)} is not as the pack has it"


def _faces(view: View) -> list[tuple[int, str, Iterable[Card | None]]]:
    """Each card in sight, once, under the index of its kind and its place."""
    return [
        (0, "question", [view.question]),
        (1, "offer", view.offer) if view.offer else (1, "response", [view.response]),
        (2, "shown", view.shown) if view.shown else (2, "played", [view.played]),
        (2, "hand", view.hand),
        *[(2, f"points[{seat}]", pile) for seat, pile in enumerate(view.points)],
    ]


def _remembered(view: View) -> list[tuple[int, str, Sequence[str]]]:
    """Likewise, the discards that the seat knows."""
    kinds = {"questions": 0, "responses": 1, "rejected": 1, "compromises": 2, "discarded": 2}
    piles = [(kind, f"seen.{name}", getattr(view.seen, name)) for name, kind in kinds.items()]
    if known := view.seen.write_ins:
        spending = () if known.spending is None else (known.spending,)
        piles.append((2, "seen.write_ins.spent", known.spent + spending))
    return piles


def _one_for_each_seat(names: tuple[str, ...], lists: Mapping[str, Sized]) -> Problems:
    for place, values in lists.items():
        if len(values) != len(names):
            yield place, f"must have an entry for each of the {len(names)} seats"


def _seated(view: View, seats: Mapping[str, int]) -> Problems:
    for place, seat in seats.items():
        if seat >= len(view.names):
            yield place, f"there is no seat {seat}"


def _listed_from(place: str, seats: tuple[int, ...], allowed: Iterable[int], who: str) -> Problems:
    if list(seats) != sorted(set(seats).intersection(allowed)):
        yield place, f"must list seats that {who}, in ascending order, each once"


def _each(place: str, piles: Iterable[Sequence[str]]) -> dict[str, Sequence[str]]:
    return {f"{place}[{index}]": pile for index, pile in enumerate(piles)}


def _once_among(ids: Container[str], what: str, piles: _Places) -> Problems:
    for place, pile in piles.items():
        for index, card in enumerate(pile):
            if card not in ids:
                where = place if place == "question" else f"{place}[{index}]"
                yield where, f"{quoted(card)} is not one of the pack's {what}"
    yield from _repeats(piles)


def _repeats(piles: _Places) -> Problems:
    first: dict[str, tuple[str, int]] = {}
    for place, pile in piles.items():
        for index, card in enumerate(pile):
            if card in first:
                other, at = first[card]
                yield f"{place}[{index}]", f"the card {quoted(card)} is also {other}[{at}]"
            first[card] = place, index
