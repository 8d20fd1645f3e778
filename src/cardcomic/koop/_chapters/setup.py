"""Setup."""

from collections.abc import Sequence
from typing import Final, SupportsIndex

from cardcomic.core import SetupError
from cardcomic.core._chance import Chance
from cardcomic.core._house_rules import checked_argument
from cardcomic.core._names import StoredName, seat_names
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.scoring import Ledger
from cardcomic.koop._rules import CARDS, OFFER, ROUNDS, RULEBOOK, SEATS, Phase, Rules
from cardcomic.koop._state import NO_BOARD, NO_SPOTS, Round, State, Table

CARDS_NEEDED: Final = {
    "hexes": CARDS,
    "pages": ROUNDS * len(SEATS) * OFFER,
    "needs": len(SEATS) * OFFER,
    "hardships": 1,
}


def new_game(
    players: SupportsIndex | Sequence[str],
    *,
    seed: int | str | None = None,
    pack: Pack | None = None,
    rules: Rules | None = None,
    shuffle: bool = True,
) -> State:
    """Shuffle, reveal the Hardship, and deal the Needs.

    Args:
        players: Two distinct names, or 2.
        seed: The same seed deals the same game. Leave it out when people play: what one seat
            sees is enough to find a small seed by trying them all.
        pack: The cards; by default, the starter pack.
        rules: House rules; by default, the rulebook's.
        shuffle: `False` deals in pack order, two Needs or pages to a seat, and the same twelve
            hexes with their own backs every round.

    Raises:
        SetupError: For a bad argument, or a pack too small to play.
    """
    names = seat_names(players, range(2, 3), "setup.players.koop")
    chance = Chance.seeded(seed, b"koop", shuffle)
    pack = Pack.starter() if pack is None else checked_argument("pack", pack, Pack)
    rules = RULEBOOK if rules is None else checked_argument("rules", rules, Rules)
    check_size(pack)

    (hardship,) = chance.deal(pack.hardships, b"hardships", 1)
    table = Table.made(
        names=names,
        pack=pack,
        chance=chance,
        hardship=hardship,
        needs=chance.deal(pack.needs, b"needs", CARDS_NEEDED["needs"]),
        pages=chance.deal(pack.pages, b"pages", CARDS_NEEDED["pages"]),
    )
    return State._made(
        round=Round(table=table),
        ledger=Ledger.opening(hardship, pack.baggage, rules),
        step=1,
        hints=(),
        board=NO_BOARD,
        spots=NO_SPOTS,
        phase=Phase.NEEDS,
        to_move=SEATS,
        turn=0,
        result=None,
    )


def check_size(pack: Pack) -> None:
    if short := [
        f"{needed} {kind if needed > 1 else kind[:-1]} (it has {len(getattr(pack, kind))})"
        for kind, needed in CARDS_NEEDED.items()
        if len(getattr(pack, kind)) < needed
    ]:
        raise SetupError(f"The pack is too small: a game needs {', '.join(short)}.")


def rematch(state: State, *, seed: int | str | None = None) -> State:
    """A new game for the same partners, with the same pack and rules.

    Args:
        state: The last game, finished or not.
        seed: As for `new_game`.
    """
    state = checked_argument("state", state, State)
    names = [StoredName(name) for name in state.names]
    return new_game(names, seed=seed, pack=state.pack, rules=state.rules)


def next_game(state: State) -> State:
    """A rematch that needs no seed: its shuffles follow, one way, from this game's secret."""
    secret = state._round.table.chance.rolls(b"rematch", 4)
    return rematch(state, seed=str(secret))
