"""Who sees what: the only way from a state to a view.

A pickle shows which of its tuples are one object. So no tuple is put into a view twice, and a
view's bytes do not depend on how its state came about.
"""

from cardcomic.core._seats import without
from cardcomic.couple._state import FullRebuild, Round, State
from cardcomic.couple._view import Rebuild, Seen, View


def view(state: State, player: int | None) -> View:
    round_ = state._round
    setup, past = round_.setup, round_.past
    face = setup.pack._by_id.__getitem__
    hand = () if player is None else round_.hands[player]
    if played := None if player is None else state._played[player]:
        hand = without(hand, played)
    # C3: all see who has submitted.
    submitted, hand_sizes = [], list(map(len, round_.hands))
    for seat, card in enumerate(state._played):
        if card:
            submitted.append(seat)
            hand_sizes[seat] -= 1
    return View._made(
        player=player,
        phase=state.phase,
        to_move=(*state.to_move,),
        turn=state.turn,
        names=setup.names,
        present=setup.present,
        away=setup.away,
        cooperative=setup.cooperative,
        rules=setup.rules,
        round=round_.number,
        rounds=past.rounds,
        judge=round_.judge,
        answering=round_.answering,
        question=face(round_.question) if round_.question else None,
        offer=tuple(map(face, round_.offer)) if player == round_.judge else (),  # C2
        response=face(state._response) if state._response else None,
        hand=tuple(map(face, hand)),
        played=face(played) if played else None,
        submitted=tuple(submitted),
        shown=tuple(map(face, state._shown)) if state._shown else (),
        hand_sizes=tuple(hand_sizes),
        points=tuple([tuple(map(face, pile)) if pile else () for pile in past.points]),
        best_streak=past.best_streak,
        last_round=past.comic,
        deck_sizes=(len(round_.questions), len(round_.responses), len(round_.compromises)),
        seen=_seen(round_, player),
        result=state.result,
        pack_digest=setup.pack._digest,
        pack=setup.pack,
    )


def _seen(round_: Round, player: int | None) -> Seen:
    past = round_.past
    return Seen._made(
        questions=tuple(past.questions),
        responses=tuple(past.responses),
        rejected=() if player is None else tuple(past.rejected[player]),  # C2
        rejected_counts=tuple(map(len, past.rejected)),
        compromises=tuple(past.face_up),
        discarded=() if player is None else tuple(past.face_down[player]),  # C6
        discarded_counts=tuple(map(len, past.face_down)),
        rebuild=past.rebuild and _rebuild(past.rebuild, player),
        earlier=round_.setup.earlier,
    )


def _rebuild(full: FullRebuild, player: int | None) -> Rebuild:
    own = () if player is None else full.face_down[player]
    return Rebuild(
        times=full.times,
        known=full.face_up + own,
        unknown=sum(map(len, full.face_down)) - len(own),
        drawn=full.drawn,
    )
