"""The whole game at one moment, every transition from it, and the only way from it to a view.

    needs -> pages -> arrange -> (hint -> build) x 4 -> compromise x Keys -> satisfaction
               ^------------------------ three rounds ----------------------------'

`State.apply` checks the phase and the seat. The rulebook's chapter then checks the rest, and does
whatever follows without a decision.
"""

from collections.abc import Callable
from typing import Any, Final, Literal

from attrs import frozen

from cardcomic.core import IllegalAction, _seats
from cardcomic.core._chance import Chance
from cardcomic.core._copier import Copier, Maker
from cardcomic.core._errors import refusal
from cardcomic.core._names import new_name
from cardcomic.core._seats import LEFT_OUT, check_seat
from cardcomic.hexgrid import Hex
from cardcomic.hexgrid._internal import Board
from cardcomic.koop import _actions as act
from cardcomic.koop._cards.cards import C, Hardship, Need, Page, RoundCard
from cardcomic.koop._cards.languages import Back, Language, Tally
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters import assembly, heart_to_heart, needs, pages, satisfaction
from cardcomic.koop._chapters.pages import shape_of, shown
from cardcomic.koop._events import Event, opening
from cardcomic.koop._knowledge import Hint
from cardcomic.koop._result import Ending, Result, Verdict, told_cards
from cardcomic.koop._rules import HAND, NEEDS, PAGES, SLOTS, Phase, Rules, hinter
from cardcomic.koop._view import View

_TRANSITIONS: Final[dict[Phase, dict[type, Callable[["State", Any], "State"]]]] = {
    Phase.NEEDS: {act.KeepNeed: needs.keep},
    Phase.PAGES: {act.KeepPage: pages.keep},
    Phase.ARRANGE: {act.ChooseLeft: pages.arrange},
    Phase.HINT: {
        act.PointHint: assembly.point,
        act.CountHint: assembly.count,
        act.FlipHint: assembly.flip,
        act.PlaceKey: assembly.place_key,
    },
    Phase.BUILD: {
        act.Place: assembly.place,
        act.PlaceKey: assembly.place_key,
        act.EndStep: assembly.end_step,
    },
    Phase.COMPROMISE: {act.Compromise: satisfaction.compromise, act.TakeBag: satisfaction.take_bag},
    Phase.SATISFACTION: {act.Ready: satisfaction.ready, act.TakeBag: satisfaction.take_bag},
    Phase.OVER: {},
}

# An awaited seat's moves.
_MOVES: Final[dict[Phase, Callable[["State", int], tuple[act.Action, ...]]]] = {
    Phase.NEEDS: needs.moves,
    Phase.PAGES: pages.moves,
    Phase.ARRANGE: pages.arrangements,
    Phase.HINT: assembly.hint_moves,
    Phase.BUILD: assembly.build_moves,
    Phase.COMPROMISE: satisfaction.compromise_moves,
    Phase.SATISFACTION: satisfaction.moves,
}


@frozen(kw_only=True, repr=False, match_args=False)
class State:
    """A game of KÖ-ØP at one moment. Get one from `new_game` or `position`; show players `view`s.

    Its fields are the keys of a save, secrets included.

    Attributes:
        names: The partners' names, by seat.
        rules: The house rules.
        hardship: This game's Hardship.
        phase: What the game is waiting for.
        to_move: The seats that it is waiting for, ascending; empty only at the end.
        turn: Rises with every move, except a simultaneous answer while the other is awaited.
        round: From 1 to 3.
        step: From 1 to 4. It is 1 before Assembly, and stays at 4 after it.
        need_offers: Secret: by seat, the two Needs that it was dealt.
        needs: Secret: by seat, the Need that it kept.
        page_offers: Secret: by round and seat, the two Manual Pages that it draws.
        pages: By seat, the page that it kept this round. Secret until both have one.
        left: The seat whose page is on the left, once said.
        dealt: Secret: the round's twelve hex cards, by step and slot, once `left` is known.
        build: The pieces on the table, already turned, in the order of placing.
        hints: This round's hints.
        dials: The five dials. The Heart to Heart takes met Needs off them.
        keys: How many Keys are left.
        bags: How many Bags are left.
        baggage: By seat, the dial that each of its Bags raised.
        bags_taken: By seat, how many Bags it took this round.
        compromises_owed: How many Compromises are still to be resolved this round.
        picks: Secret: by seat, the dial that it picked for the open Compromise.
        compromises: The picks, by seat, of every Compromise resolved in this game.
        verdicts: Every inspected round.
        result: `None` until the end.
        chance: Secret: what decides every shuffle.
        pack: The cards in the box.
        head_start: In a game that began at a `position`, the Meatballs that no verdict or
            Baggage accounts for. `None` in a game played from the deal.
    """

    names: tuple[str, ...]
    rules: Rules
    hardship: Hardship
    phase: Phase
    to_move: tuple[int, ...]
    turn: int
    round: int
    step: int
    need_offers: tuple[tuple[Need, ...], ...]
    needs: tuple[Need | None, ...]
    page_offers: tuple[tuple[tuple[Page, ...], ...], ...]
    pages: tuple[Page | None, ...]
    left: int | None
    dealt: tuple[RoundCard, ...]
    build: Board
    hints: tuple[Hint, ...]
    dials: Tally
    keys: int
    bags: int
    baggage: tuple[tuple[Language, ...], ...]
    bags_taken: tuple[int, ...]
    compromises_owed: int
    picks: tuple[Language | None, ...]
    compromises: tuple[tuple[Language, ...], ...]
    verdicts: tuple[Verdict, ...]
    result: Result | None
    chance: Chance
    pack: Pack
    head_start: int | None = None

    _made = Maker()
    _changed = Copier("turn", "phase", "to_move", "pages", "dials")
    _moved = Copier("turn", "phase", "to_move", "step", "dealt", "build", "hints", only=True)

    def __attrs_post_init__(self) -> None:
        # A build that was loaded, or given by hand, does not know yet what the pages ask for.
        object.__setattr__(self, "build", Board.of(shape_of(self.pages, self.left), self.build))

    @property
    def game(self) -> Literal["koop"]:
        """Which game this is."""
        return "koop"

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.result is not None

    @property
    def compromise_cost(self) -> int:
        """What a Compromise takes from each picked dial."""
        return self.hardship._compromise_cost

    @property
    def baggage_worth(self) -> int:
        """The Meatballs for each Personal Baggage."""
        return self.hardship._baggage_worth(self.pack.baggage)

    def legal_actions(self, player: int | None = LEFT_OUT) -> tuple[act.Action, ...]:
        """A seat's moves, in a stable order; by default, those of `to_move[0]`.

        `None` is the spectator, who has none. `Stop` and `Rename` are never listed.
        """
        if player is LEFT_OUT and self.to_move:
            return _MOVES[self.phase](self, self.to_move[0])
        if player is None or player is LEFT_OUT:
            return ()
        seat = check_seat(player, self.names)
        return _MOVES[self.phase](self, seat) if seat in self.to_move else ()

    def apply(self, action: act.Action) -> "State":
        """The state after an action. This one is untouched.

        Raises:
            IllegalAction: Unless it is a listed move, or `Stop` or `Rename` before the end.
        """
        move = _TRANSITIONS[self.phase].get(type(action))
        if move is None:
            return _out_of_phase(self, action)
        if type(action.player) is not int or action.player not in self.to_move:
            check_seat(action.player, self.names)
            raise _seats.not_your_turn(self.to_move, self.names)
        return move(self, action)

    def why_not(self, action: act.Action) -> IllegalAction | None:
        """The error that `apply` would raise, or `None` if it would accept the action."""
        return refusal(self.apply, action)

    def view(self, player: int | None) -> View:
        """All that a seat may know, and no more. `None` is the spectator."""
        return _view(self, None if player is None else check_seat(player, self.names))

    def events(self, action: act.Action, player: int | None) -> tuple[Event, ...]:
        """What a seat sees happen when this action is applied to this state."""
        return self.view(player)._events_until(action, self.apply(action).view(player))

    def opening_events(self, player: int | None) -> tuple[Event, ...]:
        """What a seat sees of the opening deal; nothing once the Needs are kept."""
        return opening(self.view(player))

    def __repr__(self) -> str:
        where = f"round {self.round}, step {self.step}, {self.phase}, turn {self.turn}"
        return f"<koop.State {where}, to_move={self.to_move}>"

    def __deepcopy__(self, memo: object) -> "State":
        return self


def _out_of_phase(state: State, action: act.Action) -> State:
    """Either seat may send `Stop` or `Rename` in any phase. Anything else is refused here."""
    if type(action) not in act.KINDS:
        raise _seats.not_an_action(action, "KÖ-ØP")
    if state.is_over:
        raise _seats.game_over()
    seat = check_seat(action.player, state.names)
    match action:
        case act.Stop():
            return heart_to_heart.cut_short(state, Ending.ABANDONED)
        case act.Rename(_, name):
            name = new_name(name, seat, others={1 - seat: state.names[1 - seat]})
            return state._changed(names=_seats.replaced(state.names, seat, name))
    raise _seats.wrong_phase("koop", state.phase)


def _view(state: State, player: int | None) -> View:
    """Who sees what (K3, K5)."""
    choices: tuple[Need, ...] | tuple[Page, ...] = ()
    need = rejected_need = kept_page = pick = None
    rejected_pages = []
    moves: tuple[act.Action, ...] = ()
    if player is not None:
        need, kept_page, pick = state.needs[player], state.pages[player], state.picks[player]
        if need:
            rejected_need = _other(state.need_offers[player], need)
        elif state.phase is NEEDS:
            choices = state.need_offers[player]
        for verdict in state.verdicts:
            if verdict.round < state.round:
                offer = state.page_offers[verdict.round - 1][player]
                rejected_pages.append(_other(offer, verdict.pages[player]))
        offer = state.page_offers[state.round - 1][player]
        if kept_page:
            rejected_pages.append(_other(offer, kept_page))
        elif state.phase is PAGES:
            choices = offer
        if player in state.to_move:
            moves = _MOVES[state.phase](state, player)
    # The cards of later steps wait face down.
    fronts, cells = [], []
    for card in state.dealt[: SLOTS * state.step]:
        fronts.append(card.tile)
        cells.append(card.cell)
    spots, hardship = tuple(cells), state.hardship
    # In the order of the fields: Python is slow to match so many names.
    return View._made(
        player,
        state.phase,
        state.to_move,
        state.turn,
        state.names,
        state.rules,
        hardship,
        hardship._banned_hint,
        hardship._compromise_cost,
        hardship._baggage_worth(state.pack.baggage),
        state.round,
        state.step,
        choices,
        need,
        rejected_need,
        kept_page,
        tuple(rejected_pages),
        shown(state.pages),
        state.left,
        state.build.shape,
        state.build.plain,
        state.hints,
        state.dials,
        state.keys,
        state.bags,
        state.baggage,
        state.bags_taken,
        state.compromises_owed,
        pick,
        state.compromises,
        state.verdicts,
        state.result,
        tuple(fronts),
        _known_backs(state, player, spots),
        spots,
        moves,
        state.pack._digest,
        state.pack,
        state.head_start,
    )


def _other(offer: tuple[C, ...], kept: C) -> C:
    return offer[1] if offer[0].id == kept.id else offer[0]


def _known_backs(
    state: State, player: int | None, spots: tuple[Hex | None, ...]
) -> tuple[Back | None, ...]:
    """A hinter sees the hand's backs and remembers them. The rest must be told."""
    if state.left is None:
        return ()
    seen = told_cards(state.hints, spots, state.verdicts, state.round)
    if player is not None:
        # The partners take turns to hint.
        for step in range(1 if player == hinter(state.left, 1) else 2, state.step + 1, 2):
            seen += HAND[step]
    known: list[Back | None] = [None] * len(spots)
    for card in seen:
        known[card] = state.dealt[card].back
    return tuple(known)
