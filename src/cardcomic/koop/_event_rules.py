"""A seat's events, worked out from its views before and after an action.

So an event can hold no more than a view does, and `apply` pays nothing for events. Of a secret
action, only its kind and its seat are read, unless it is the seat's own.
"""

from collections.abc import Iterator

from cardcomic.koop import _actions as act, _events as ev
from cardcomic.koop._cards.cards import Need, Page
from cardcomic.koop._cards.languages import LANGUAGES, NOTHING, Tally
from cardcomic.koop._rules import SEATS, Phase
from cardcomic.koop._view import View


def opening(view: View) -> tuple[ev.Event, ...]:
    if view.turn:
        return ()
    seen = (*view.choices, view.need, view.rejected_need)
    own = tuple([card for card in seen if isinstance(card, Need)])
    return (
        ev.HardshipRevealed(view.hardship),
        *_dials(NOTHING, view.dials),
        ev.SupplyChanged(view.keys, view.bags),
        *[ev.NeedsDealt(seat, own if seat == view.player else ()) for seat in SEATS],
    )


def between(old: View, action: act.Action, new: View) -> tuple[ev.Event, ...]:
    events = [*_caused(old, action, new), *_dials(old.dials, new.dials)]
    if (old.keys, old.bags) != (new.keys, new.bags):
        events.append(ev.SupplyChanged(new.keys, new.bags))
    if new.phase is not old.phase:
        events += _begun(new)
    return tuple(events)


def _caused(old: View, action: act.Action, new: View) -> Iterator[ev.Event]:
    seat = action.player
    own = seat == new.player
    match action:
        case act.KeepNeed():
            yield ev.NeedKept(seat, new.need if own else None)
        case act.KeepPage():
            yield ev.PageKept(seat, new.kept_page if own else None)
            if new.pages:
                yield ev.PagesRevealed(new.pages)
        case act.ChooseLeft(_, left) if new.name:
            yield ev.Arranged(seat, left, new.name, new.shape)
        case act.PointHint() | act.CountHint() | act.FlipHint():
            yield ev.Hinted(new.hints[-1])
        case act.Place(_, slot, cell, rotation):
            yield ev.Placed(seat, slot, cell, rotation, new.build[cell])
        case act.PlaceKey(_, cell):
            yield ev.KeyPlaced(seat, cell)
        case act.EndStep():
            yield ev.StepEnded(seat, old.step, tuple([card.slot for card in old.hand if card]))
            if len(new.verdicts) > len(old.verdicts):
                yield ev.Inspected(new.verdicts[-1])
        case act.Compromise(_, language):
            yield ev.CompromisePicked(seat, language if own else None)
            if len(new.compromises) > len(old.compromises):
                yield ev.Compromised(new.compromises[-1])
        case act.TakeBag(_, language):
            yield ev.BagTaken(seat, language)
        case act.Ready():
            yield ev.Readied(seat)
        case act.Stop():
            yield ev.Stopped(seat)


def _dials(old: Tally, new: Tally) -> list[ev.DialChanged]:
    return [
        ev.DialChanged(language, new[language] - old[language], new[language])
        for language in LANGUAGES
        if new[language] != old[language]
    ]


def _begun(view: View) -> Iterator[ev.Event]:
    if view.result:
        yield ev.GameEnded(view.result)
    elif view.phase is Phase.PAGES:
        yield ev.RoundStarted(view.round)
        own = tuple([card for card in view.choices if isinstance(card, Page)])
        for seat in SEATS:
            yield ev.PagesDealt(seat, own if seat == view.player else ())
    elif view.phase is Phase.HINT and view.builder is not None:
        hand = [card for card in view.hand if card]
        backs = tuple([card.back for card in hand if card.back])
        yield ev.Dealt(view.builder, view.step, tuple([card.tile for card in hand]), backs)
