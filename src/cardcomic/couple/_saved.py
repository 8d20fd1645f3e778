"""A state of Horrible Couple as it is saved, which owes nothing to how the engine nests it.

What is loaded is given the pack's own cards and ids, in place of the equal ones that were parsed.
"""

from attrs import evolve, frozen

from cardcomic.core._chance import Chance, Deck
from cardcomic.core._saving import refuse_first, restored_pack, saved_pack
from cardcomic.couple._cards.cards import Card, Pack
from cardcomic.couple._piles import Ids, Pile
from cardcomic.couple._result import Comic, Result
from cardcomic.couple._rules import COOPERATIVE_PLAYERS, Phase, Rules
from cardcomic.couple._state import FullRebuild, Past, Round, Setup, State
from cardcomic.couple._validation import problems_with_pack, state_problems
from cardcomic.couple._view import View


@frozen
class ByKind:
    """Cards of each kind, by id. A deck's top card comes first."""

    questions: Ids
    responses: Ids
    compromises: Ids


@frozen(kw_only=True)
class Saved:
    """The whole game, secrets included. A submitted card stays in `hands` until the round ends."""

    names: tuple[str, ...]
    present: tuple[int, ...]
    rules: Rules
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    round: int
    rounds: int
    judge: int
    answering: tuple[int, ...]
    question: str | None
    offer: Ids
    response: str | None
    hands: tuple[Ids, ...]
    played: tuple[str | None, ...]
    shown: Ids
    points: tuple[Ids, ...]
    best_streak: int
    last_round: Comic | None
    result: Result | None
    decks: ByKind
    face_up: ByKind
    face_down: tuple[Ids, ...]
    rejected: tuple[Ids, ...]
    recycled: FullRebuild | None  # the key that format 1 gave it
    chance: Chance
    pack: Pack | str
    away: tuple[int, ...] = ()
    earlier: tuple[Ids, ...] = ()


def save(state: State) -> Saved:
    round_ = state._round
    setup, past = round_.setup, round_.past
    return Saved(
        names=setup.names,
        present=setup.present,
        away=setup.away,
        rules=setup.rules,
        phase=state.phase,
        to_move=state.to_move,
        turn=state.turn,
        round=round_.number,
        rounds=past.rounds,
        judge=round_.judge,
        answering=round_.answering,
        question=round_.question,
        offer=round_.offer,
        response=state._response,
        hands=round_.hands,
        played=state._played,
        shown=state._shown,
        points=_as_tuples(past.points),
        best_streak=past.best_streak,
        last_round=past.comic,
        result=state.result,
        decks=ByKind(tuple(round_.questions), tuple(round_.responses), tuple(round_.compromises)),
        face_up=ByKind(tuple(past.questions), tuple(past.responses), tuple(past.face_up)),
        face_down=_as_tuples(past.face_down),
        rejected=_as_tuples(past.rejected),
        recycled=past.rebuild,
        earlier=setup.earlier,
        chance=setup.chance,
        pack=saved_pack(setup.pack, Pack.starter()),
    )


def _as_tuples(piles: tuple[Pile, ...]) -> tuple[Ids, ...]:
    return tuple(map(tuple, piles))


def restore(saved: Saved) -> State:
    pack = restored_pack(saved.pack, Pack.starter())
    own = _Own(pack)
    setup = Setup.made(
        names=saved.names,
        present=saved.present,
        away=saved.away,
        cooperative=len(saved.names) == COOPERATIVE_PLAYERS,
        pack=pack,
        rules=saved.rules,
        chance=saved.chance,
        earlier=own.piles(saved.earlier),
    )
    rebuild = saved.recycled and saved.recycled.changed(
        face_up=own.ids(saved.recycled.face_up), face_down=own.piles(saved.recycled.face_down)
    )
    past = Past.made(
        rounds=saved.rounds,
        best_streak=saved.best_streak,
        comic=own.comic(saved.last_round),
        points=own.piles(saved.points),
        questions=own.ids(saved.face_up.questions),
        responses=own.ids(saved.face_up.responses),
        rejected=own.piles(saved.rejected),
        face_up=own.ids(saved.face_up.compromises),
        face_down=own.piles(saved.face_down),
        rebuild=rebuild,
    )
    round_ = Round.made(
        setup=setup,
        past=past,
        number=saved.round,
        judge=saved.judge,
        answering=saved.answering,
        question=own.id(saved.question),
        offer=own.ids(saved.offer),
        hands=own.piles(saved.hands),
        questions=Deck.stacked(own.ids(saved.decks.questions)),
        responses=Deck.stacked(own.ids(saved.decks.responses)),
        compromises=Deck.stacked(own.ids(saved.decks.compromises)),
    )
    state = State._made(
        round=round_,
        response=own.id(saved.response),
        played=tuple(map(own.id, saved.played)),
        shown=own.ids(saved.shown),
        phase=saved.phase,
        to_move=saved.to_move,
        turn=saved.turn,
        result=saved.result,
    )
    refuse_first(state_problems(state))
    return state


def view_with_pack(view: View, pack: Pack) -> View:
    """A loaded view that passes `view_problems`, with the pack that its digest names."""
    view, own, seen = view._changed(pack=pack), _Own(pack), view.seen
    refuse_first(problems_with_pack(view))
    return view._changed(
        question=own.card(view.question),
        offer=own.cards(view.offer),
        response=own.card(view.response),
        hand=own.cards(view.hand),
        played=own.card(view.played),
        shown=own.cards(view.shown),
        points=tuple(map(own.cards, view.points)),
        last_round=own.comic(view.last_round),
        seen=evolve(
            seen,
            questions=own.ids(seen.questions),
            responses=own.ids(seen.responses),
            rejected=own.ids(seen.rejected),
            compromises=own.ids(seen.compromises),
            discarded=own.ids(seen.discarded),
            rebuild=seen.rebuild and evolve(seen.rebuild, known=own.ids(seen.rebuild.known)),
            earlier=own.piles(seen.earlier),
        ),
    )


class _Own:
    """Finds a pack's own objects. What it does not have stays, for validation to refuse."""

    def __init__(self, pack: Pack) -> None:
        self._ids, self._cards = pack._own_ids, pack._by_id

    def id(self, id: str | None) -> str | None:
        return id and self._ids.get(id, id)

    def ids(self, ids: Ids) -> Ids:
        return tuple(map(self._ids.get, ids, ids))

    def piles(self, piles: tuple[Ids, ...]) -> tuple[Ids, ...]:
        return tuple([pile and self.ids(pile) for pile in piles])

    def card(self, card: Card | None) -> Card | None:
        own = card and self._cards.get(card.id)
        return own if own == card else card

    def cards(self, cards: tuple[Card, ...]) -> tuple[Card | None, ...]:
        return tuple(map(self.card, cards))

    def comic(self, comic: Comic | None) -> Comic | None:
        return comic and comic._changed(
            question=self.card(comic.question),
            response=self.card(comic.response),
            shown=self.cards(comic.shown),
            pick=self.card(comic.pick),
            true_card=self.card(comic.true_card),
        )
