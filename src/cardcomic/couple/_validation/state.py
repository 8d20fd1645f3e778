"""Whether a state could occur, or a view with its pack: every card is somewhere, and only once.

What the whole table can check is in `_audit_view`, which also says how to read an audit.
"""

from collections.abc import Iterable, Sized
from typing import Final

from cardcomic.core import SetupError
from cardcomic.core._errors import quoted
from cardcomic.couple._cards.cards import KINDS, Card, Pack
from cardcomic.couple._chapters.setup import _check_size
from cardcomic.couple._rules import COOPERATIVE_PLAYERS, FEWEST_COMPETING, RESPONSES_DRAWN
from cardcomic.couple._state import Pile, Piles, State
from cardcomic.couple._validation.view import (
    Problems,
    by_seat_problems,
    name_problems,
    repeats,
    view_problems,
)
from cardcomic.couple._view import View

# What a saved state calls the things that a view's audit can find fault with.
_SAVED_AS: Final = {"hand_sizes": "hands", "submitted": "played", "seen.rebuild": "recycled"}


def state_problems(state: State) -> Problems:
    yield from _seats(state)
    for kind, piles in enumerate(_piles(state)):
        yield from _strangers(state.pack, kind, piles)
        yield from repeats(dict(piles))
        if lost := set(state.pack._ids[kind]).difference(*piles.values()):
            yield f"decks.{KINDS[kind]}", f"the card {quoted(min(lost))} is nowhere"
    yield from _cards_in_play(state)
    yield from _recycled(state)
    view = state.view(None)
    for place, cause in view_problems(view):
        for seen_as, saved_as in _SAVED_AS.items():
            place = place.replace(seen_as, saved_as)
        yield place, cause
    yield from _pack(view)


def problems_with_pack(view: View) -> Problems:
    """For a view that passes `view_problems`."""
    yield from _pack(view)
    seen = view.seen
    remembered: list[dict[str, Pile]] = [
        {"seen.questions": seen.questions},
        {"seen.responses": seen.responses, "seen.rejected": seen.rejected},
        {
            "seen.compromises": seen.compromises,
            "seen.discarded": seen.discarded,
            "seen.rebuild.known": seen.rebuild.known if seen.rebuild else (),
        },
    ]
    compromises = sum((*view.hand_sizes, *map(len, view.points), *seen.discarded_counts))
    out_of_deck = (
        len(seen.questions) + (view.question is not None),
        len(seen.responses) + sum(seen.rejected_counts) + RESPONSES_DRAWN * bool(view.question),
        compromises + len(view.shown or view.submitted) + len(seen.compromises),
    )
    for kind, ids in enumerate(view.pack._ids):
        yield from _strangers(view.pack, kind, remembered[kind])
        if view.deck_sizes[kind] + out_of_deck[kind] != len(ids):
            yield f"deck_sizes[{kind}]", f"the cards do not add up to the pack's {len(ids)}"
    if seen.rebuild and not _can_be_dealt(view):
        yield "seen.rebuild", "no deal of the cards agrees with it"


def _can_be_dealt(view: View) -> bool:
    """For a view whose cards add up, so that there are enough to fill every hand."""
    state = view.sample(0)
    return next(state_problems(state), None) is None and state.view(view.player) == view


def _seats(state: State) -> Problems:
    round_, past = state._round, state._round.past
    yield from name_problems(state.names)
    lists: dict[str, Sized] = {
        "hands": round_.hands,
        "played": state._played,
        "points": past.points,
        "rejected": past.rejected,
        "face_down": past.face_down,
    }
    if past.rebuilt:
        lists["recycled.face_down"] = past.rebuilt.face_down
        lists["recycled.drawn"] = past.rebuilt.drawn
    yield from by_seat_problems(len(state.names), lists)


def _by_seat(place: str, piles: Piles) -> dict[str, Pile]:
    return {f"{place}[{seat}]": pile for seat, pile in enumerate(piles)}


def _piles(state: State) -> list[dict[str, Pile]]:
    """For each kind of card, every place where one can be."""
    round_, past = state._round, state._round.past
    return [
        {
            "decks.questions": tuple(round_.questions),
            "face_up.questions": past.questions,
            "question": () if round_.question is None else (round_.question,),
        },
        {
            "decks.responses": tuple(round_.responses),
            "face_up.responses": past.responses,
            **_by_seat("rejected", past.rejected),
            "offer": round_.offer,
        },
        {
            "decks.compromises": tuple(round_.compromises),
            "face_up.compromises": past.face_up,
            **_by_seat("face_down", past.face_down),
            **_by_seat("points", past.points),
            **_by_seat("hands", round_.hands),
            # A submitted card is still in its hand, which leaves the decoys.
            "shown": tuple([card for card in state._shown if card not in state._played]),
        },
    ]


def _strangers(pack: Pack, kind: int, piles: dict[str, Pile]) -> Problems:
    ids = set(pack._ids[kind])
    for place, pile in piles.items():
        for index, card in enumerate(pile):
            if card not in ids:
                where = place if place == "question" else f"{place}[{index}]"
                yield where, f"{quoted(card)} is not one of the pack's {KINDS[kind]}"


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


def _recycled(state: State) -> Problems:
    round_ = state._round
    if not (rebuilt := round_.past.rebuilt):
        return
    piles = {"recycled.face_up": rebuilt.face_up}
    piles |= _by_seat("recycled.face_down", rebuilt.face_down)
    yield from _strangers(state.pack, 2, piles)
    yield from repeats(dict(piles))
    went_in = set(rebuilt.face_up).union(*rebuilt.face_down)
    if not went_in.issuperset(round_.compromises):
        yield "recycled", "the deck holds only cards that went into it"


def _pack(view: View) -> Problems:
    pack = view.pack
    try:
        _check_size(pack, COOPERATIVE_PLAYERS if view.cooperative else FEWEST_COMPETING, view.rules)
    except SetupError as error:
        yield "pack", str(error)
    faces: list[dict[str, Iterable[Card | None]]] = [
        {"question": [view.question]},
        {"offer": view.offer, "response": [view.response]},
        {"hand": view.hand, "played": [view.played], "shown": view.shown},
    ]
    faces[2] |= {f"points[{seat}]": pile for seat, pile in enumerate(view.points)}
    if comic := view.last_round:
        faces[0]["last_round.question"] = [comic.question]
        faces[1]["last_round.response"] = [comic.response]
        faces[2]["last_round.shown"] = comic.shown
    for kind, places in enumerate(faces):
        ids = set(pack._ids[kind])
        for place, cards in places.items():
            for card in filter(None, cards):
                if card.id not in ids or card != pack.card(card.id):
                    yield place, f"the card {quoted(card.id)} is not as the pack has it"
