"""Setup: who plays, shuffling and dealing, and playing again."""

from collections.abc import Collection, Sequence
from typing import Final, SupportsIndex

from attrs import evolve

from cardcomic.core import SetupError
from cardcomic.core._chance import Chance, Deck
from cardcomic.core._errors import shown, worded
from cardcomic.core._house_rules import checked_argument
from cardcomic.core._names import StoredName, seat_names
from cardcomic.couple import _state
from cardcomic.couple._cards import Pack
from cardcomic.couple._chapters.between_rounds import next_round, seat_after
from cardcomic.couple._chapters.endings import fewest_players
from cardcomic.couple._counting import seen_again
from cardcomic.couple._piles import Decks, FaceUp, Ids
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    DECOYS,
    MOST_PRESENT,
    RESPONSES_DRAWN,
    Phase,
    Rules,
)
from cardcomic.couple._state import State

# C1: two players cooperate, and three to eight compete.
PLAYER_COUNTS: Final = range(COOPERATIVE_PLAYERS, MOST_PRESENT + 1)
_RULEBOOK: Final = Rules()
_NO_DISCARDS: Final = FaceUp()


def new_game(
    players: SupportsIndex | Sequence[str],
    *,
    seed: int | str | None = None,
    pack: Pack | None = None,
    rules: Rules | None = None,
    shuffle: bool = True,
) -> State:
    """Shuffle, deal, and open the first round.

    Args:
        players: Names that nobody could mix up, or a count. Two cooperate; three to eight compete.
        seed: The same seed deals the same game. Leave it out when people play: one hand is
            enough to find a small seed by trying them all.
        pack: The cards; by default, the starter pack.
        rules: House rules; by default, the rulebook's.
        shuffle: `False` deals in pack order, a whole hand at a time. Submissions are still mixed.

    Raises:
        SetupError: For a bad argument, or a pack too small for this table.
    """
    state = bare_table(players, Chance.seeded(seed, b"couple", shuffle), pack, rules)
    check_first_player(state)
    return next_round(state)


def bare_table(
    players: SupportsIndex | Sequence[str], chance: Chance, pack: Pack | None, rules: Rules | None
) -> State:
    """The moment before the deal, from which `next_round` opens round 1 at turn 0."""
    names = seat_names(players, PLAYER_COUNTS, "setup.players.couple")
    pack = Pack.starter() if pack is None else checked_argument("pack", pack, Pack)
    rules = _RULEBOOK if rules is None else checked_argument("rules", rules, Rules)
    seats, (questions, responses, compromises) = len(names), pack._ids
    _check_size(pack, seats, rules)
    nothing = ((),) * seats
    # Called through its module, a method takes this many keywords without building a dict.
    return _state.State._made(
        names=names,
        present=tuple(range(seats)),
        rules=rules,
        phase=Phase.REDRAW,
        to_move=(),
        turn=-1,
        round=0,
        rounds=0,
        judge=rules.first_player - 1,
        answering=(),
        question=None,
        offer=(),
        response=None,
        hands=nothing,
        played=(None,) * seats,
        shown=(),
        points=nothing,
        best_streak=0,
        last_round=None,
        result=None,
        decks=Decks._made(
            questions=chance.deck(questions, b"questions", soon=seats + 3),
            responses=chance.deck(responses, b"responses", soon=5 * seats),
            compromises=chance.deck(compromises, b"compromises", soon=seats * (seats + 7)),
        ),
        face_up=_NO_DISCARDS,
        face_down=nothing,
        rejected=nothing,
        recycled=None,
        chance=chance,
        pack=pack,
    )


def check_first_player(state: State) -> None:
    """C1: the table picks a player to go first."""
    seat, last = state.rules.first_player, len(state.names) - 1
    if seat > last:
        raise worded(SetupError, "couple.setup.first_player", seat=seat, last=last)


def _check_size(pack: Pack, players: int, rules: Rules) -> None:
    """C8: a pack too small to finish the game is refused, with the numbers needed."""
    needs = cards_needed(players, rules)
    has = len(pack.questions), len(pack.responses), len(pack.compromises)
    if has[0] < needs[0] or has[1] < needs[1] or has[2] < needs[2]:
        raise worded(
            SetupError,
            "couple.setup.pack_too_small",
            players=players,
            questions=needs[0],
            responses=needs[1],
            compromises=needs[2],
            has_questions=has[0],
            has_responses=has[1],
            has_compromises=has[2],
        )


def cards_needed(players: int, rules: Rules) -> tuple[int, int, int]:
    """The Questions, Responses and Compromises for one cooperative round, or any whole contest."""
    if players == COOPERATIVE_PLAYERS:
        return 1, RESPONSES_DRAWN, players * rules.hand_size + DECOYS
    return cards_to_finish([0] * players, 0, rules)


def cards_to_finish(
    scores: Sequence[int], rounds_played: int, rules: Rules
) -> tuple[int, int, int]:
    """The same for the rest of a contest among players with these scores, their hands included."""
    # At worst, everyone comes within a point of winning before the last round.
    rounds = len(scores) * (rules.points_to_win - 1) - sum(scores) + 1
    if rules.max_rounds is not None:
        rounds = min(rounds, rules.max_rounds - rounds_played)
    fresh = 1 if rules.when_empty == "reshuffle" else rounds
    return fresh, fresh * RESPONSES_DRAWN, len(scores) * rules.hand_size + rounds - 1


def rematch(state: State, *, seed: int | str | None = None, rules: Rules | None = None) -> State:
    """A new game for the people who are present, with the same pack and rules.

    They keep their order, so the old seat `s` becomes `state.present.index(s)`, and nobody is away.
    The seat after the last judge begins. Cards that the whole table has seen come last.

    Args:
        state: The last game, finished or not.
        seed: As for `new_game`.
        rules: Other house rules, such as a new `high_score`. `first_player` is not used.

    Raises:
        SetupError: If only one player is left, or the pack is too small for those present.
    """
    if not isinstance(state, State):
        raise worded(SetupError, "couple.setup.rematch", found=shown(state))
    chance = Chance.seeded(seed, b"couple rematch", state.chance.shuffle)
    return _played_again(state._changed(away=()), chance, state.rules if rules is None else rules)


def next_game(
    state: State, *, leaving: Collection[int] = (), away: Collection[int] = ()
) -> tuple[State, tuple[int, ...]]:
    """The rematch of a hosted table, and the old seat of each of its seats.

    Seats are dropped or set aside as far as enough are left to play. Partners have their record to
    beat. The shuffles follow from the last game's secret, so the call is pure.
    """
    spare = max(0, len(state.present) - fewest_players(state.cooperative))
    dropped = [seat for seat in state.present if seat in leaving][:spare]
    seats = tuple(seat for seat in state.present if seat not in dropped)
    resting = tuple(seat for seat in seats if seat in away)[: spare - len(dropped)]
    rules = state.rules
    if state.best_streak > (rules.high_score or 0):
        rules = evolve(rules, high_score=state.best_streak)
    chance = Chance.seeded(state.chance.key.hex(), b"couple next game", state.chance.shuffle)
    return _played_again(state._changed(present=seats, away=resting), chance, rules), seats


def _played_again(last: State, chance: Chance, rules: Rules) -> State:
    """C11: the same people, and first the cards that they have not seen."""
    names = [StoredName(last.names[seat]) for seat in last.present]
    earlier, (questions, responses, compromises) = _seen_by_all(last), last.pack._ids
    table = bare_table(names, chance, last.pack, rules)._changed(
        away=tuple(map(last.present.index, last.away)),
        judge=last.present.index(seat_after(last.judge, last.playing)) - 1,
        earlier=earlier,
        decks=Decks(
            questions=unseen_first(questions, earlier, chance, b"questions", secret=False),
            responses=unseen_first(responses, earlier, chance, b"responses"),
            compromises=unseen_first(compromises, earlier, chance, b"compromises"),
        ),
    )
    return next_round(table)


def _seen_by_all(state: State) -> tuple[Ids, ...]:
    """By game, each card under the last one in which it was seen, the longest unseen first."""
    face_up = state.face_up
    discards = [*face_up.questions, *face_up.responses, *face_up.compromises]
    # Point cards lie face up until the end.
    on_table = [card for card in (state.question, state.response, *state.shown) if card]
    on_table += [card for pile in state.points for card in pile]
    recycled = state.recycled.face_up if state.recycled else ()
    printed = [card for card in on_table if card in state.pack._by_id]
    latest = seen_again(state.memory.reshuffled, [*recycled, *discards, *printed])
    again = set(latest)
    before = [tuple(card for card in game if card not in again) for game in state.earlier]
    return tuple(game for game in (*before, latest) if game)


def unseen_first(
    cards: Ids, earlier: tuple[Ids, ...], chance: Chance, label: bytes, *, secret: bool = True
) -> Deck[str]:
    """A deck of these cards: the unseen ones shuffled, and under them each earlier game's.

    Where cards are dealt in secret, each game's are shuffled too. In a known order, they would
    tell the table what a hand or an offer holds.
    """
    wanted, seen = set(cards), set().union(*earlier)
    order = list(chance.deck(tuple([card for card in cards if card not in seen]), label))
    for number, game in enumerate(earlier):
        again = tuple([card for card in game if card in wanted])
        order += chance.deck(again, b"%b of game %d" % (label, number)) if secret else again
    return Deck.stacked(tuple(order))
