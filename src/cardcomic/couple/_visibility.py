"""Who sees what: the only way from a state to a view."""

from cardcomic.couple._state import Past, State
from cardcomic.couple._view import Rebuild, Seen, View


def view(state: State, player: int | None) -> View:
    round_ = state._round
    table, past = round_.table, round_.past
    face = table.pack._by_id.__getitem__
    hand = () if player is None else round_.hands[player]
    played = None if player is None else state._played[player]
    submitted = tuple([seat for seat, card in enumerate(state._played) if card])
    hand_sizes = list(map(len, round_.hands))
    for seat in submitted:
        hand_sizes[seat] -= 1
    return View(
        player,
        state.phase,
        state.to_move,
        state.turn,
        table.names,
        table.present,
        table.cooperative,
        table.rules,
        round_.number,
        past.rounds,
        round_.judge,
        round_.answering,
        face(round_.question) if round_.question else None,
        tuple(map(face, round_.offer)) if player == round_.judge else (),
        face(state._response) if state._response else None,
        tuple([face(card) for card in hand if card != played]),
        face(played) if played else None,
        submitted,
        tuple(map(face, state._shown)),
        tuple(hand_sizes),
        tuple([pile and tuple(map(face, pile)) for pile in past.points]),  # type: ignore[misc]
        past.best_streak,
        past.comic,
        (len(round_.questions), len(round_.responses), len(round_.compromises)),
        _seen(past, player),
        state.result,
        table.pack._digest,
        table.pack,
    )


def _seen(past: Past, player: int | None) -> Seen:
    rebuild = None
    if rebuilt := past.rebuilt:
        own = () if player is None else rebuilt.face_down[player]
        unknown = sum(map(len, rebuilt.face_down)) - len(own)
        rebuild = Rebuild(rebuilt.times, rebuilt.face_up + own, unknown, rebuilt.drawn)
    return Seen(
        past.questions,
        past.responses,
        () if player is None else past.rejected[player],
        tuple(map(len, past.rejected)),
        past.face_up,
        () if player is None else past.face_down[player],
        tuple(map(len, past.face_down)),
        rebuild,
    )
