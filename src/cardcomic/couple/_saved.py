"""A state of Horrible Couple as it is saved, which owes nothing to how the engine nests it."""

from attrs import frozen

from cardcomic.core._chance import Chance, Deck
from cardcomic.core._saving import refuse_first, restored_pack, saved_pack
from cardcomic.couple._cards.cards import Pack
from cardcomic.couple._result import Comic, Result
from cardcomic.couple._rules import COOPERATIVE_PLAYERS, Phase, Rules
from cardcomic.couple._state import Past, Pile, Piles, Rebuilt, Round, State, Table
from cardcomic.couple._validation.state import state_problems


@frozen
class ByKind:
    """Cards of each kind, by id. A deck's top card comes first."""

    questions: Pile
    responses: Pile
    compromises: Pile


@frozen
class Recycled:
    """The discards that last became the Compromise deck, and each seat's draws since."""

    times: int
    face_up: Pile
    face_down: Piles
    drawn: tuple[int, ...]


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
    offer: Pile
    response: str | None
    hands: Piles
    played: tuple[str | None, ...]
    shown: Pile
    points: Piles
    best_streak: int
    last_round: Comic | None
    result: Result | None
    decks: ByKind
    face_up: ByKind
    face_down: Piles
    rejected: Piles
    recycled: Recycled | None
    chance: Chance
    pack: Pack | str


def save(state: State) -> Saved:
    round_ = state._round
    table, past, rebuilt = round_.table, round_.past, round_.past.rebuilt
    return Saved(
        names=table.names,
        present=table.present,
        rules=table.rules,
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
        points=past.points,
        best_streak=past.best_streak,
        last_round=past.comic,
        result=state.result,
        decks=ByKind(tuple(round_.questions), tuple(round_.responses), tuple(round_.compromises)),
        face_up=ByKind(past.questions, past.responses, past.face_up),
        face_down=past.face_down,
        rejected=past.rejected,
        recycled=Recycled(rebuilt.times, rebuilt.face_up, rebuilt.face_down, rebuilt.drawn)
        if rebuilt
        else None,
        chance=table.chance,
        pack=saved_pack(table.pack, Pack.starter()),
    )


def restore(saved: Saved) -> State:
    table = Table(
        names=saved.names,
        present=saved.present,
        cooperative=len(saved.names) == COOPERATIVE_PLAYERS,
        pack=restored_pack(saved.pack, Pack.starter()),
        rules=saved.rules,
        chance=saved.chance,
    )
    recycled = saved.recycled
    past = Past(
        rounds=saved.rounds,
        best_streak=saved.best_streak,
        comic=saved.last_round,
        points=saved.points,
        questions=saved.face_up.questions,
        responses=saved.face_up.responses,
        rejected=saved.rejected,
        face_up=saved.face_up.compromises,
        face_down=saved.face_down,
        rebuilt=Rebuilt(recycled.times, recycled.face_up, recycled.face_down, recycled.drawn)
        if recycled
        else None,
    )
    round_ = Round(
        table=table,
        past=past,
        number=saved.round,
        judge=saved.judge,
        answering=saved.answering,
        question=saved.question,
        offer=saved.offer,
        hands=saved.hands,
        questions=Deck.stacked(saved.decks.questions),
        responses=Deck.stacked(saved.decks.responses),
        compromises=Deck.stacked(saved.decks.compromises),
    )
    state = State(
        round=round_,
        response=saved.response,
        played=saved.played,
        shown=saved.shown,
        phase=saved.phase,
        to_move=saved.to_move,
        turn=saved.turn,
        result=saved.result,
    )
    refuse_first(state_problems(state))
    return state
