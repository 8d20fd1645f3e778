"""A seat's events, worked out from its views before and after an action.

So an event can hold no more than a view does, and `apply` pays nothing for events. Of the action,
only what the whole table sees is read: its kind, its seat, and how many cards it discards.
"""

from collections.abc import Iterator

from cardcomic.couple import _events as ev
from cardcomic.couple._actions import (
    Action,
    ChooseResponse,
    Join,
    Leave,
    Pick,
    Redraw,
    Stop,
    Submit,
)
from cardcomic.couple._rules import RESPONSES_DRAWN, Phase
from cardcomic.couple._view import View


def opening(view: View) -> tuple[ev.Event, ...]:
    return () if view.turn else tuple(_new_round(view, [0] * len(view.names)))


def between(old: View, action: Action, new: View) -> tuple[ev.Event, ...]:
    events = list(_caused(old, action, new))
    if _rebuilds(new) > _rebuilds(old):
        events.append(ev.Reshuffled("compromises"))
    if new.phase is Phase.PICK and old.phase is Phase.SUBMIT:
        events.append(ev.Revealed(new.shown))
    if new.round > old.round:
        if new.deck_sizes[0] != old.deck_sizes[0] - 1:
            events.append(ev.Reshuffled("questions"))
        if new.deck_sizes[1] != old.deck_sizes[1] - RESPONSES_DRAWN:
            events.append(ev.Reshuffled("responses"))
        events += _new_round(new, _kept(old, action))
    if new.result:
        events.append(ev.GameEnded(new.result))
    return tuple(events)


def _caused(old: View, action: Action, new: View) -> Iterator[ev.Event]:
    match action:
        case ChooseResponse(seat) if new.response:
            yield ev.ResponseChosen(seat, new.response)
        case Submit(seat):
            yield ev.Submitted(seat, new.played if seat == new.player else None)
        case Pick() if comic := new.last_round:
            yield ev.Picked(comic)
            if comic.scored:
                yield ev.Scored(comic.author, new.scores[comic.author])
            elif new.cooperative:
                yield ev.StreakBroken(old.streak)
        case Redraw(seat, cards):
            own = [card for card in old.hand if seat == old.player and card.id in cards]
            yield ev.Discarded(seat, len(cards), tuple(own))
        case Stop(seat):
            yield ev.Stopped(seat)
        case Join(name):
            yield ev.Joined(len(old.names), name)
        case Leave(seat):
            yield ev.Left(seat)
            if old.question and (new.round > old.round or not new.question):
                yield ev.RoundVoided(old.round)


def _rebuilds(view: View) -> int:
    return view.seen.rebuild.times if view.seen.rebuild else 0


def _kept(old: View, action: Action) -> list[int]:
    """How many cards each seat held when hands were refilled."""
    sizes = list(old.hand_sizes)
    if isinstance(action, Redraw):
        sizes[action.player] -= len(action.cards)
    if not old.shown:
        for seat in old.submitted:
            sizes[seat] += 1
    return sizes


def _new_round(view: View, kept: list[int]) -> Iterator[ev.Event]:
    for seat in view.present:
        if count := view.hand_sizes[seat] - kept[seat]:
            yield ev.Dealt(seat, count, view.hand[kept[seat] :] if seat == view.player else ())
    assert view.question
    yield ev.RoundStarted(view.round, view.judge, view.question)
    yield ev.ResponsesOffered(view.judge, view.offer)
