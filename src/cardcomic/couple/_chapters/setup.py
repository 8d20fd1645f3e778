"""Setup."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from cardcomic.core import SetupError
from cardcomic.core._chance import Chance
from cardcomic.core._house_rules import checked_argument
from cardcomic.core._names import seat_names
from cardcomic.couple._cards.cards import Pack
from cardcomic.couple._chapters.rounds import open_round
from cardcomic.couple._rules import (
    COOPERATIVE_PLAYERS,
    DECOYS,
    HAND_SIZE,
    MOST_PRESENT,
    RESPONSES_DRAWN,
    Rules,
)
from cardcomic.couple._state import Past, Round, State, Table

PLAYER_COUNTS: Final = range(COOPERATIVE_PLAYERS, MOST_PRESENT + 1)
_RULEBOOK: Final = Rules()


def new_game(
    players: int | Sequence[str],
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
    names = seat_names(players, PLAYER_COUNTS, "Horrible Couple takes 2 to 8 players")
    chance = Chance.seeded(seed, b"couple", shuffle)
    pack = Pack.starter() if pack is None else checked_argument("pack", pack, Pack)
    rules = _RULEBOOK if rules is None else checked_argument("rules", rules, Rules)
    seats = len(names)
    if rules.first_player >= seats:
        raise SetupError(
            f"first_player is seat {rules.first_player}, but the seats are 0 to {seats - 1}."
        )
    _check_size(pack, seats, rules)

    questions, responses, compromises = pack._ids
    before_play = Round(
        Table(names, tuple(range(seats)), seats == COOPERATIVE_PLAYERS, pack, rules, chance),
        _no_past(seats),
        0,
        rules.first_player - 1,
        (),
        None,
        (),
        ((),) * seats,
        chance.deck(questions, b"questions", seats),
        chance.deck(responses, b"responses", 3 * seats),
        chance.deck(compromises, b"compromises", 7 * seats),
    )
    return open_round(before_play, before_play.past, list(before_play.hands), 0)


@lru_cache(maxsize=8)
def _no_past(seats: int) -> Past:
    empty = ((),) * seats
    return Past(0, 0, None, empty, (), (), empty, (), empty, None)


def cards_needed(players: int, rules: Rules) -> tuple[int, int, int]:
    """The Questions, Responses and Compromises for one cooperative round, or any whole contest."""
    if players == COOPERATIVE_PLAYERS:
        return 1, RESPONSES_DRAWN, players * HAND_SIZE + DECOYS
    # At worst, everyone comes within a point of winning before the last round.
    rounds = players * (rules.points_to_win - 1) + 1
    if rules.max_rounds is not None:
        rounds = min(rounds, rules.max_rounds)
    fresh = 1 if rules.when_empty == "reshuffle" else rounds
    return fresh, fresh * RESPONSES_DRAWN, players * HAND_SIZE + rounds - 1


def _check_size(pack: Pack, players: int, rules: Rules) -> None:
    questions, responses, compromises = cards_needed(players, rules)
    has = len(pack.questions), len(pack.responses), len(pack.compromises)
    if has[0] < questions or has[1] < responses or has[2] < compromises:
        raise SetupError(
            f"The pack is too small: {players} players need {questions} "
            f"Question{'s' * (questions > 1)}, {responses} Responses and {compromises} "
            f"Compromises under these rules, and it has {has[0]}, {has[1]} and {has[2]}."
        )
