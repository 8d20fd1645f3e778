"""The whole game at one moment, every transition from it, and the one gate to a seat's view.

    response -> submit -> pick -> response ...            competitive
    response -> submit -> pick -> redraw -> response ...  cooperative

Each kind of move has its phase. `apply` checks the phase and the seat. The chapter checks the
rest, and does whatever follows without a decision. Table actions belong to no phase.
"""

from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, get_args

from attrs import field, frozen

from cardcomic.core import ErrorCode, IllegalAction, _seats
from cardcomic.core._chance import Chance
from cardcomic.core._copier import Copier, Maker
from cardcomic.core._errors import illegal, refusal
from cardcomic.core._seats import LEFT_OUT, check_seat, without
from cardcomic.couple import _actions as actions, _events
from cardcomic.couple._actions import Action, Pick, picks, redraws, responses, submissions
from cardcomic.couple._cards import Card, Pack
from cardcomic.couple._chapters import between_rounds, gameplay, seating, write_ins
from cardcomic.couple._chapters.write_ins import Ledger
from cardcomic.couple._counting import Memory, as_seen
from cardcomic.couple._events import Event
from cardcomic.couple._piles import Decks, FaceUp, Ids, Pile, Recycled
from cardcomic.couple._result import Comic, Result
from cardcomic.couple._rules import COOPERATIVE_PLAYERS, RESPONSE, SUBMIT, Phase, Rules
from cardcomic.couple._view import Rebuild, Seen, View, WriteIns

_Transitions: TypeAlias = dict[type, Callable[["State", Any], "State"]]
_MOVES: Final[dict[Phase, _Transitions]] = {
    Phase.RESPONSE: {actions.ChooseResponse: gameplay.choose_response},
    Phase.SUBMIT: {actions.Submit: gameplay.submit, actions.WriteIn: gameplay.write_in},
    Phase.PICK: {actions.Pick: gameplay.pick},
    Phase.REDRAW: {actions.Redraw: between_rounds.redraw},
    Phase.OVER: {},
}
_TABLE_ACTIONS: Final[_Transitions] = {
    actions.Stop: seating.stop,
    actions.Skip: seating.skip,
    actions.Leave: seating.leave,
    actions.Join: seating.join,
    actions.Away: seating.go_away,
    actions.Back: seating.come_back,
    actions.Rename: seating.rename,
}
_EVERY_ROUND: Final = (
    *("phase", "to_move", "turn", "round", "rounds", "judge", "answering", "question", "offer"),
    *("response", "hands", "played", "shown", "points", "last_round", "decks", "face_up"),
    *("rejected", "result"),
)


@frozen(kw_only=True, repr=False, match_args=False)
class State:
    """A game of Horrible Couple at one moment, secrets included: show players their `view`.

    Get one from `new_game`. Its fields are the keys of a save, and a card in it is an id.

    Attributes:
        names: The name on every seat that was ever taken.
        present: The seats that have not left.
        away: Those of them that are sitting out.
        rules: The house rules.
        phase: What the game is waiting for.
        to_move: The seats that it is waiting for, ascending; empty only at the end.
        turn: Rises with every move, except a simultaneous answer while others are awaited.
        round: The round's number, from 1. Void rounds take a number too.
        rounds: How many rounds have been finished.
        judge: Who judges this round or, between rounds, judged the last.
        answering: The seats that pass a card this round.
        question: The first panel; `None` between rounds.
        offer: The judge's three Responses.
        response: The second panel, once chosen from them.
        hands: Each seat's Compromises. A submitted card stays here until the round ends.
        played: The card that each seat has submitted, or is spending on a write-in.
        shown: The Compromises on the table, in shuffled order.
        votes: Those that are in, in seat order.
        points: The point cards in front of each seat.
        best_streak: Cooperative mode: the longest streak so far.
        last_round: The last finished comic.
        result: `None` until the end.
        decks: The cards that are left to draw.
        face_up: The discards that everyone has seen.
        face_down: The Compromises that each seat discarded unseen.
        write_ins: The cards that players wrote, and those that they spent on them.
        rejected: The Responses that each seat turned down.
        recycled: `None` until the Compromise deck first runs out.
        earlier: As `Seen.earlier`.
        memory: The rest of what the table has seen, for rematches and samples.
        chance: The source of every shuffle to come.
        pack: The cards in the box.
        zero_wins: Whether leaders win with no point, as in a game that was begun before 2.0.
    """

    names: tuple[str, ...]
    present: tuple[int, ...]
    away: tuple[int, ...] = ()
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
    votes: tuple[Pick, ...] = ()
    points: tuple[Pile, ...]
    best_streak: int
    last_round: Comic | None
    result: Result | None
    decks: Decks
    face_up: FaceUp
    face_down: tuple[Pile, ...]
    write_ins: Ledger = field(default=Ledger())
    rejected: tuple[Pile, ...]
    recycled: Recycled | None
    earlier: tuple[Ids, ...] = ()
    memory: Memory = field(default=Memory(), eq=False)
    chance: Chance
    pack: Pack
    zero_wins: bool = field(default=False, eq=False)

    _made = Maker()
    # Copying is much of a move's cost, so each copier is quickest for the fields that it names.
    _changed = Copier(*_EVERY_ROUND)
    _moved = Copier("to_move", "played", "turn", "phase", "response", "shown", only=True)

    @property
    def game(self) -> Literal["couple"]:
        """Which game this is."""
        return "couple"

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.result is not None

    @property
    def cooperative(self) -> bool:
        """Whether this is the mode for two, which nobody can join."""
        return len(self.names) == COOPERATIVE_PLAYERS

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that are present and not away: the next round is dealt to them."""
        if not self.away:
            return self.present
        return tuple(seat for seat in self.present if seat not in self.away)

    @property
    def voting(self) -> bool:
        """Whether the table votes for each round's winner. Partners never do."""
        return self.rules.judging == "vote" and not self.cooperative

    def _submissions(self) -> tuple[str | None, ...]:
        """What each seat has passed to the judge: the card that it played, or its write-in."""
        if not self.write_ins.writing:
            return self.played
        written = {entry.player: entry.card.id for entry in self.write_ins.writing}
        return tuple(written.get(seat, card) for seat, card in enumerate(self.played))

    def _faces(self) -> Mapping[str, Card]:
        """By id, the pack's cards and the write-ins that are on the table."""
        ledger = self.write_ins
        if not ledger.writing and not ledger.written:
            return self.pack._by_id
        cards = [*ledger.written, *[entry.card for entry in ledger.writing if self.shown]]
        return ChainMap({card.id: card for card in cards}, self.pack._by_id)

    def legal_actions(self, player: SupportsIndex | None = LEFT_OUT) -> tuple[Action, ...]:
        """A seat's moves, in a stable order; by default, those of `to_move[0]`.

        `None` is the spectator, who has none. Table actions are never listed.
        """
        if player is LEFT_OUT and self.to_move:
            seat = self.to_move[0]
        else:
            if player is None or player is LEFT_OUT:
                return ()
            seat = check_seat(player, self.names)
            if seat not in self.to_move:
                return ()
        if self.phase is SUBMIT:
            return submissions(seat, self.hands[seat])
        if self.phase is RESPONSE:
            return responses(seat, self.offer)
        if not self.shown:
            return redraws(seat, self.hands[seat])
        if self.played[seat] and (own := self._submissions()[seat]):
            return picks(seat, without(self.shown, own))  # C13: nobody votes for their own card.
        return picks(seat, self.shown)

    def apply(self, action: Action) -> "State":
        """The state after an action. This one is untouched.

        Raises:
            IllegalAction: Unless it is a listed move, or a table action that is allowed now.
        """
        play = _MOVES[self.phase].get(type(action))
        if play and type(seat := action.player) is int and seat in self.to_move:
            return play(self, action)
        return _out_of_turn(self, action)

    def why_not(self, action: Action) -> IllegalAction | None:
        """The error that `apply` would raise, or `None` if it would accept the action."""
        return refusal(self.apply, action)

    def view(self, player: SupportsIndex | None) -> View:
        """All that a seat may know, and no more. `None` is the spectator."""
        return _view(self, None if player is None else check_seat(player, self.names))

    def events(self, action: Action, player: SupportsIndex | None) -> tuple[Event, ...]:
        """What a seat sees happen when this action is applied to this state."""
        return _events.between(self.view(player), action, self.apply(action).view(player))

    def opening_events(self, player: SupportsIndex | None) -> tuple[Event, ...]:
        """What a seat sees of the opening deal; nothing after the first turn, or in mid-round."""
        return _events.opening(self.view(player))

    def __repr__(self) -> str:
        where = f"round {self.round}, {self.phase}, turn {self.turn}"
        return f"<couple.State {where}, to_move={self.to_move}>"

    def __deepcopy__(self, memo: object) -> "State":
        return self


def _out_of_turn(state: State, action: Action) -> State:
    """What is not an awaited seat's move: apply a table action, and refuse anything else."""
    kind = type(action)
    if kind not in get_args(Action):
        raise _seats.not_an_action(action, "Horrible Couple")
    if state.is_over:
        raise _seats.game_over()
    if kind in _TABLE_ACTIONS:
        if kind is not actions.Join:
            seating.check_present(state, action.player)
        return _TABLE_ACTIONS[kind](state, action)
    seating.check_playing(state, action.player)
    if kind not in _MOVES[state.phase]:
        if state.voting and state.phase is Phase.PICK:
            key = "couple.refusal.wrong_phase.vote"
            raise illegal(ErrorCode.WRONG_PHASE, key, phase=state.phase)
        raise _seats.wrong_phase("couple", state.phase)
    raise _seats.not_your_turn(state.to_move, state.names)


def _view(state: State, player: int | None) -> View:
    """Who sees what.

    A pickle shows which of its parts are one object, and so could tell how a state came about.
    Therefore a state holds only the pack's own strings, and no tuple is put into a view twice.
    """
    face, decks = state._faces().__getitem__, state.decks
    hand = () if player is None else state.hands[player]
    played = vote = None
    if player is not None and (own := state.played[player]):
        hand, played = without(hand, own), face(own)
    # C14: only its author knows that a submission is a write-in. C13: nobody sees another's vote.
    for entry in state.write_ins.writing:
        played = entry.card if entry.player == player else played
    for pick in state.votes:
        vote = face(pick.card) if pick.player == player else vote
    # C3: all see who has submitted.
    submitted, hand_sizes = [], list(map(len, state.hands))
    for seat, card in enumerate(state.played):
        if card:
            submitted.append(seat)
            hand_sizes[seat] -= 1
    return View._made(
        player=player,
        phase=state.phase,
        to_move=(*state.to_move,),
        turn=state.turn,
        names=state.names,
        present=state.present,
        away=state.away,
        cooperative=state.cooperative,
        rules=state.rules,
        round=state.round,
        rounds=state.rounds,
        judge=state.judge,
        answering=state.answering,
        question=face(state.question) if state.question else None,
        offer=tuple(map(face, state.offer)) if player == state.judge else (),  # C2
        response=face(state.response) if state.response else None,
        hand=tuple(map(face, hand)),
        played=played,
        submitted=tuple(submitted),
        shown=tuple(map(face, state.shown)) if state.shown else (),
        vote=vote,
        hand_sizes=tuple(hand_sizes),
        points=tuple([tuple(map(face, pile)) if pile else () for pile in state.points]),
        best_streak=state.best_streak,
        last_round=state.last_round,
        deck_sizes=(len(decks.questions), len(decks.responses), len(decks.compromises)),
        write_ins_left=0 if player is None else write_ins.left(state, player),
        seen=_seen(state, player),
        result=state.result,
        pack_digest=state.pack._digest,
        pack=state.pack,
    )


def _seen(state: State, player: int | None) -> Seen:
    tallies, handled = as_seen(state.memory.tallies, player) if state.memory.tallies else ((), ())
    return Seen._made(
        questions=tuple(state.face_up.questions),
        responses=tuple(state.face_up.responses),
        rejected=() if player is None else tuple(state.rejected[player]),  # C2
        rejected_counts=tuple(map(len, state.rejected)),
        compromises=tuple(state.face_up.compromises),
        discarded=() if player is None else tuple(state.face_down[player]),  # C6
        discarded_counts=tuple(map(len, state.face_down)),
        rebuild=state.recycled and _rebuild(state.recycled, player),
        earlier=state.earlier,
        reshuffled=state.memory.reshuffled,
        tallies=tallies,
        handled=handled,
        write_ins=_write_ins(state, player) if write_ins.allowed(state) else None,
    )


def _rebuild(recycled: Recycled, player: int | None) -> Rebuild:
    own = () if player is None else recycled.face_down[player]
    return Rebuild(
        times=recycled.times,
        known=recycled.face_up + own,
        unknown=sum(map(len, recycled.face_down)) - len(own),
        drawn=recycled.drawn,
    )


def _write_ins(state: State, player: int | None) -> WriteIns:
    own = [entry for entry in state.write_ins.writing if entry.player == player]
    shown = [state._faces()[id] for id in state.shown if id not in state.pack._by_id]
    on_table = shown or [entry.card for entry in own]
    return WriteIns(
        in_sight=tuple(card.id for card in (*state.write_ins.written, *on_table)),
        paid_for=len(state.write_ins.spent),
        spending=state.played[own[0].player] if own else None,
        spent=state.write_ins.spent_by(player),
        spent_count=state.write_ins.spent_count(),
    )
