"""Whether a loaded state or view is one that the rules can go on from.

It must have the right shape, its numbers must be in range, each card must be in one place, and
somebody must be able to move. Whether play could have led there is not asked, so positions and
house rules need nothing here.

A check yields `(place, cause)`, where the place is a key of the saved document. Take only the
first: each check relies on those before it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import combinations
from typing import Final, TypeAlias

from cardcomic.core._errors import quoted
from cardcomic.core._names import name_problem, same_name
from cardcomic.core._pack_data import MAX_CARDS
from cardcomic.couple._cards.cards import KINDS, Card, Pack
from cardcomic.couple._chapters.endings import fewest_players
from cardcomic.couple._piles import Pile
from cardcomic.couple._result import Comic
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    HAND_SIZE,
    MOST_PRESENT,
    MOST_SEATS,
    RESPONSES_DRAWN,
    Phase,
)
from cardcomic.couple._sampling import counts_in_play, discard_counts, ids_of
from cardcomic.couple._state import State
from cardcomic.couple._view import View

Problems: TypeAlias = Iterator[tuple[str, str]]
_Places: TypeAlias = Mapping[str, Pile]

# Beyond any real game, yet so far below 2**53 that play can go on from it.
_LARGEST_COUNT: Final = 10**12
# What a saved state calls the places that are checked in its view.
_SAVED_AS: Final = {"hand_sizes": "hands", "submitted": "played", "seen.rebuild": "recycled"}


def state_problems(state: State) -> Problems:
    round_, past = state._round, state._round.past
    lists: dict[str, Sized] = {
        "hands": round_.hands,
        "played": state._played,
        "points": past.points,
        "rejected": past.rejected,
        "face_down": past.face_down,
    }
    if past.rebuild:
        lists["recycled.face_down"] = past.rebuild.face_down
        lists["recycled.drawn"] = past.rebuild.drawn
    yield from _names(state.names)
    yield from _one_for_each_seat(len(state.names), lists)
    yield from _every_card_once(state)
    yield from _cards_in_play(state)
    view = state.view(None)
    for place, cause in _table(view):
        for seen_as, saved_as in _SAVED_AS.items():
            place = place.replace(seen_as, saved_as)
        yield place, cause
    yield from _as_printed(view.pack, _faces_of_the_last_round(view))


def view_problems(view: View) -> Problems:
    """All that can be checked without the pack."""
    yield from _names(view.names)
    yield from _table(view)
    yield from _own_cards(view)


def problems_with_pack(view: View) -> Problems:
    """For a view that passes `view_problems`."""
    pack, seen = view.pack, view.seen
    yield from _as_printed(pack, _faces_in_play(view))
    yield from _as_printed(pack, _faces_of_the_last_round(view))
    yield from _of_kind(pack, 0, {"seen.questions": seen.questions})
    yield from _of_kind(pack, 1, {"seen.responses": seen.responses, "seen.rejected": seen.rejected})
    yield from _of_kind(pack, 2, {"seen.compromises": seen.compromises})
    yield from _of_kind(pack, 2, {"seen.discarded": seen.discarded})
    yield from _in_pack(pack, _each("seen.earlier", seen.earlier))
    for kind, size in enumerate(_pack_sizes(view)):
        if size != (printed := len(pack._ids[kind])):
            yield f"deck_sizes[{kind}]", f"the cards do not add up to the pack's {printed}"
    if rebuild := seen.rebuild:
        yield from _of_kind(pack, 2, {"seen.rebuild.known": rebuild.known})
        if len(rebuild.known) + rebuild.unknown > len(pack.compromises):
            yield "seen.rebuild.unknown", "is more than the pack has"


def _names(names: tuple[str, ...]) -> Problems:
    if not COOPERATIVE_PLAYERS <= len(names) <= MOST_SEATS:
        yield "names", f"a game has {COOPERATIVE_PLAYERS} to {MOST_SEATS} seats"
    for seat, name in enumerate(names):
        if problem := name_problem(name):
            yield f"names[{seat}]", str(problem)


def _one_for_each_seat(seats: int, lists: dict[str, Sized]) -> Problems:
    for place, values in lists.items():
        if len(values) != seats:
            yield place, f"must have an entry for each of the {seats} seats"


def _table(view: View) -> Problems:
    """What every seat sees alike."""
    yield from _seats(view)
    yield from _counts(view)
    yield from _comic_on_the_table(view) if view.question else _bare_table(view)
    yield from _waiting(view)
    if view.last_round:
        for place, cause in _last_round(view, view.last_round):
            yield f"last_round.{place}", cause
    if result := view.result:
        lists: dict[str, Sized] = {"result.scores": result.scores, "result.payoffs": result.payoffs}
        yield from _one_for_each_seat(len(view.names), lists)
        yield from _listed_from("result.winners", result.winners, view.present, "are present")


def _seats(view: View) -> Problems:
    seats, seen = len(view.names), view.seen
    if view.cooperative != (seats == COOPERATIVE_PLAYERS):
        yield "cooperative", "two players cooperate, and more compete"
    for place, seat in ("player", view.player or 0), ("judge", view.judge):
        if seat >= seats:
            yield place, f"there is no seat {seat}"
    yield from _listed_from("present", view.present, range(seats), "exist")
    yield from _listed_from("submitted", view.submitted, range(seats), "exist")
    yield from _listed_from("away", view.away, view.present, "are present")
    playing = [seat for seat in view.present if seat not in view.away]
    yield from _listed_from("answering", view.answering, playing, "are playing")
    yield from _listed_from("to_move", view.to_move, playing, "are playing")
    fewest = 1 if view.result else fewest_players(view.cooperative)
    if not fewest <= len(view.present) <= MOST_PRESENT:
        yield "present", f"must have {fewest} to {MOST_PRESENT} players"
    if len(playing) < fewest:
        yield "away", f"must leave {fewest} players"
    if any(same_name(view.names[a], view.names[b]) for a, b in combinations(view.present, 2)):
        yield "names", "two players who are present have the same name"
    if view.question and not view.result and view.judge not in playing:
        yield "judge", "must be playing"
    lists: dict[str, Sized] = {
        "hand_sizes": view.hand_sizes,
        "points": view.points,
        "seen.rejected_counts": seen.rejected_counts,
        "seen.discarded_counts": seen.discarded_counts,
    }
    if seen.rebuild:
        lists["seen.rebuild.drawn"] = seen.rebuild.drawn
    yield from _one_for_each_seat(seats, lists)


def _listed_from(place: str, seats: tuple[int, ...], allowed: Iterable[int], who: str) -> Problems:
    if list(seats) != sorted(set(seats).intersection(allowed)):
        yield place, f"must list seats that {who}, in ascending order, each once"


def _counts(view: View) -> Problems:
    if view.round < 1:
        yield "round", "rounds count from 1"
    counts = {"turn": view.turn, "round": view.round, "rounds": view.rounds}
    counts["best_streak"] = view.best_streak
    if rebuild := view.seen.rebuild:
        counts["seen.rebuild"] = max(rebuild.times, rebuild.unknown, *rebuild.drawn)
    for place, count in counts.items():
        if count > _LARGEST_COUNT:
            yield place, f"must be at most {_LARGEST_COUNT:,}"
    for seat, size in enumerate(view.hand_sizes):
        most = HAND_SIZE - (seat in view.submitted) if seat in view.present else 0
        least = int(seat in view.answering and seat not in view.submitted)
        if not least <= size <= most:
            yield f"hand_sizes[{seat}]", f"this seat must have {least} to {most} unplayed cards"
    if sum(_pack_sizes(view)) > MAX_CARDS:
        yield "deck_sizes", f"no pack has more than {MAX_CARDS:,} cards"


def _pack_sizes(view: View) -> list[int]:
    points = (0, 0, sum(map(len, view.points)))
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
    awaited = {
        Phase.SUBMIT: tuple([seat for seat in view.answering if seat not in view.submitted]),
        Phase.REDRAW: view.to_move,
        Phase.OVER: (),
    }.get(view.phase, (view.judge,))
    if view.to_move != awaited:
        yield "to_move", f"the game is waiting for {list(awaited)}"
    if not awaited and view.phase is not Phase.OVER:
        yield "to_move", "is empty only when the game is over"


def _last_round(view: View, comic: Comic) -> Problems:
    for place, seat in ("judge", comic.judge), ("author", comic.author):
        if seat >= len(view.names):
            yield place, f"there is no seat {seat}"
    if len(comic.shown) > MOST_PRESENT:
        yield "shown", f"must have at most {MOST_PRESENT} cards"
    if comic.pick not in comic.shown:
        yield "pick", "is not among the cards shown"
    if comic.true_card not in (comic.shown if view.cooperative else [None]):
        yield "true_card", "is one of the cards shown to a partner, and null in a contest"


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
    yield from _repeats(
        {
            **{place: ids_of(cards) for _, place, cards in _faces_in_play(view)},
            "seen.questions": seen.questions,
            "seen.responses": seen.responses,
            "seen.rejected": seen.rejected,
            "seen.compromises": seen.compromises,
            "seen.discarded": seen.discarded,
        }
    )
    yield from _repeats({"seen.rebuild.known": seen.rebuild.known if seen.rebuild else ()})
    yield from _repeats(_each("seen.earlier", seen.earlier))


def _every_card_once(state: State) -> Problems:
    round_, past, pack = state._round, state._round.past, state.pack
    questions = {
        "decks.questions": tuple(round_.questions),
        "face_up.questions": past.questions,
        "question": () if round_.question is None else (round_.question,),
    }
    responses = {
        "decks.responses": tuple(round_.responses),
        "face_up.responses": past.responses,
        **_each("rejected", past.rejected),
        "offer": round_.offer,
    }
    compromises = {
        "decks.compromises": tuple(round_.compromises),
        "face_up.compromises": past.face_up,
        **_each("face_down", past.face_down),
        **_each("points", past.points),
        **_each("hands", round_.hands),
        # A submitted card is still in its hand, which leaves the decoys.
        "shown": tuple([card for card in state._shown if card not in state._played]),
    }
    for kind, piles in enumerate([questions, responses, compromises]):
        printed, found = pack._ids[kind], set().union(*piles.values())
        if sum(map(len, piles.values())) == len(printed) and found.issuperset(printed):
            continue
        yield from _of_kind(pack, kind, piles)
        yield from _repeats(piles)
        yield f"decks.{KINDS[kind]}", f"the card {quoted(min(set(printed) - found))} is nowhere"
    # These only remember cards, which lie elsewhere.
    earlier = _each("earlier", round_.setup.earlier)
    yield from _in_pack(pack, earlier)
    yield from _repeats(earlier)
    if past.rebuild:
        went_in = {"recycled.face_up": past.rebuild.face_up}
        yield from _of_kind(pack, 2, went_in)
        face_down = _each("recycled.face_down", past.rebuild.face_down)
        yield from _of_kind(pack, 2, face_down)
        yield from _repeats({**went_in, **face_down})


def _cards_in_play(state: State) -> Problems:
    round_ = state._round
    if len(round_.offer) != (size := 0 if round_.question is None else RESPONSES_DRAWN):
        yield "offer", f"must have {size} cards"
    if state._response is not None and state._response not in round_.offer:
        yield "response", "was not on offer"
    for seat, card in enumerate(state._played):
        if card is not None and card not in round_.hands[seat]:
            yield f"played[{seat}]", "is not in this seat's hand"
        if card is not None and state._shown and card not in state._shown:
            yield f"played[{seat}]", "is not among the cards shown"
    yield from _repeats({"shown": state._shown})


def _each(place: str, piles: Iterable[Pile]) -> dict[str, Pile]:
    return {f"{place}[{index}]": pile for index, pile in enumerate(piles)}


def _repeats(piles: _Places) -> Problems:
    first: dict[str, str] = {}
    for place, pile in piles.items():
        for index, card in enumerate(pile):
            if card in first:
                yield f"{place}[{index}]", f"the card {quoted(card)} is also in {first[card]}"
            first[card] = place


def _of_kind(pack: Pack, kind: int, piles: _Places) -> Problems:
    return _among(set(pack._ids[kind]), KINDS[kind], piles)


def _in_pack(pack: Pack, piles: _Places) -> Problems:
    return _among(pack._by_id, "cards", piles)


def _among(ids: set[str] | dict[str, Card], what: str, piles: _Places) -> Problems:
    for place, pile in piles.items():
        for index, card in enumerate(pile):
            if card not in ids:
                where = place if place == "question" else f"{place}[{index}]"
                yield where, f"{quoted(card)} is not one of the pack's {what}"


# The index of a kind, a place, and the cards in it.
_Faces: TypeAlias = list[tuple[int, str, Iterable[Card | None]]]


def _faces_in_play(view: View) -> _Faces:
    """Each card in sight, once."""
    return [
        (0, "question", [view.question]),
        (1, "offer", view.offer) if view.offer else (1, "response", [view.response]),
        (2, "shown", view.shown) if view.shown else (2, "played", [view.played]),
        (2, "hand", view.hand),
        *[(2, f"points[{seat}]", pile) for seat, pile in enumerate(view.points)],
    ]


def _faces_of_the_last_round(view: View) -> _Faces:
    if not (comic := view.last_round):
        return []
    return [
        (0, "last_round.question", [comic.question]),
        (1, "last_round.response", [comic.response]),
        (2, "last_round.shown", comic.shown),
    ]


def _as_printed(pack: Pack, faces: _Faces) -> Problems:
    ids = list(map(set, pack._ids)) if faces else []
    for kind, place, cards in faces:
        for card in filter(None, cards):
            if card.id not in ids[kind] or card != pack.card(card.id):
                yield place, f"the card {quoted(card.id)} is not as the pack has it"
