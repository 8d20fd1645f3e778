"""Setup: who plays, and shuffling and dealing."""

from collections.abc import Sequence
from typing import Final, SupportsIndex

from cardcomic.core import SetupError
from cardcomic.core._chance import Chance, Deck
from cardcomic.core._house_rules import checked_argument
from cardcomic.core._names import seat_names
from cardcomic.couple._cards.cards import Pack
from cardcomic.couple._chapters.between_rounds import next_round
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    DECOYS,
    HAND_SIZE,
    MOST_PRESENT,
    RESPONSES_DRAWN,
    Phase,
    Rules,
)
from cardcomic.couple._state import Past, Round, Setup, State

PLAYER_COUNTS: Final = range(COOPERATIVE_PLAYERS, MOST_PRESENT + 1)
_RULEBOOK: Final = Rules()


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
        players: Distinct names, or a count. Two cooperate; three to eight compete.
        seed: The same seed deals the same game. Leave it out when people play: one hand is
            enough to find a small seed by trying them all.
        pack: The cards; by default, the starter pack.
        rules: House rules; by default, the rulebook's.
        shuffle: `False` deals in pack order, five cards to a seat. Submissions are still mixed.

    Raises:
        SetupError: For a bad argument, or a pack too small for this table.
    """
    setup = checked_setup(players, Chance.seeded(seed, b"couple", shuffle), pack, rules)
    judge, seats = first_judge(setup), len(setup.names)
    questions, responses, compromises = setup.pack._ids
    state = before_play(
        setup,
        judge=judge,
        questions=setup.chance.deck(questions, b"questions", soon=seats),
        responses=setup.chance.deck(responses, b"responses", soon=5 * seats),
        compromises=setup.chance.deck(compromises, b"compromises", soon=seats * (seats + 7)),
    )
    return next_round(state, state._round.past, state._round.hands)


def checked_setup(
    players: SupportsIndex | Sequence[str], chance: Chance, pack: Pack | None, rules: Rules | None
) -> Setup:
    # C1: two players cooperate, and three to eight compete.
    names = seat_names(players, PLAYER_COUNTS, "setup.players.couple")
    pack = Pack.starter() if pack is None else checked_argument("pack", pack, Pack)
    rules = _RULEBOOK if rules is None else checked_argument("rules", rules, Rules)
    _check_size(pack, len(names), rules)
    return Setup.made(
        names=names,
        present=tuple(range(len(names))),
        away=(),
        cooperative=len(names) == COOPERATIVE_PLAYERS,
        pack=pack,
        rules=rules,
        chance=chance,
        earlier=(),
    )


def first_judge(setup: Setup) -> int:
    """C1: the table picks a player to go first."""
    seat, last = setup.rules.first_player, len(setup.names) - 1
    if seat > last:
        raise SetupError(f"first_player is seat {seat}, but the seats are 0 to {last}.")
    return seat


def before_play(
    setup: Setup, *, judge: int, questions: Deck[str], responses: Deck[str], compromises: Deck[str]
) -> State:
    """The bare table from which `next_round` deals round 1, at turn 0, to this judge."""
    seats = len(setup.names)
    nothing = ((),) * seats
    past = Past.made(
        rounds=0,
        best_streak=0,
        comic=None,
        points=nothing,
        questions=(),
        responses=(),
        rejected=nothing,
        face_up=(),
        face_down=nothing,
        rebuild=None,
    )
    round_ = Round.made(
        setup=setup,
        past=past,
        number=0,
        judge=judge - 1,
        answering=(),
        question=None,
        offer=(),
        hands=nothing,
        questions=questions,
        responses=responses,
        compromises=compromises,
    )
    return State._made(
        round=round_,
        response=None,
        played=(None,) * seats,
        shown=(),
        phase=Phase.REDRAW,
        to_move=(),
        turn=-1,
        result=None,
    )


def cards_needed(players: int, rules: Rules) -> tuple[int, int, int]:
    """The Questions, Responses and Compromises for one cooperative round, or any whole contest."""
    if players == COOPERATIVE_PLAYERS:
        return 1, RESPONSES_DRAWN, players * HAND_SIZE + DECOYS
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
    return fresh, fresh * RESPONSES_DRAWN, len(scores) * HAND_SIZE + rounds - 1


def _check_size(pack: Pack, players: int, rules: Rules) -> None:
    """C8: a pack too small to finish the game is refused, with the numbers needed."""
    questions, responses, compromises = cards_needed(players, rules)
    has = len(pack.questions), len(pack.responses), len(pack.compromises)
    if has[0] < questions or has[1] < responses or has[2] < compromises:
        raise SetupError(
            f"The pack is too small: {players} players need {questions} "
            f"Question{'s' * (questions > 1)}, {responses} Responses and {compromises} "
            f"Compromises under these rules, and it has {has[0]}, {has[1]} and {has[2]}."
        )
