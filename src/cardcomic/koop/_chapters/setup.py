"""Setup."""

from collections.abc import Sequence
from typing import Final

from cardcomic.core import SetupError
from cardcomic.core._chance import Chance
from cardcomic.core._house_rules import checked_argument
from cardcomic.core._names import seat_names
from cardcomic.koop._cards.cards import terms
from cardcomic.koop._cards.effects import fired
from cardcomic.koop._cards.languages import NOTHING
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._rules import BAGS, KEYS, NEEDS, OFFER, ROUNDS, SEATS, SLOTS, STEPS, Rules
from cardcomic.koop._state import NEITHER, NO_BOARD, NO_SPOTS, Ledger, Round, State, Table

CARDS_NEEDED: Final = {
    "hexes": STEPS * SLOTS,
    "pages": ROUNDS * len(SEATS) * OFFER,
    "needs": len(SEATS) * OFFER,
    "hardships": 1,
}
_RULEBOOK: Final = Rules()


def new_game(
    players: int | Sequence[str],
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
    names = seat_names(players, range(2, 3), "KÖ-ØP takes 2 players")
    chance = Chance.seeded(seed, b"koop", shuffle)
    pack = Pack.starter() if pack is None else checked_argument("pack", pack, Pack)
    rules = _RULEBOOK if rules is None else checked_argument("rules", rules, Rules)
    check_size(pack)

    (hardship,) = chance.deal(pack.hardships, b"hardships", 1)
    needs = chance.deal(pack.needs, b"needs", CARDS_NEEDED["needs"])
    pages = chance.deal(pack.pages, b"pages", CARDS_NEEDED["pages"])
    table = Table(names, pack, rules, chance, hardship, terms(hardship, pack.baggage), needs, pages)
    dials, keys, bags = fired(hardship.effects, NOTHING, KEYS, BAGS)
    ledger = Ledger(NEITHER, dials, keys, bags, ((), ()), (0, 0), 0, NEITHER, (), ())
    round_ = Round(table, 1, NEITHER, None, (), ())
    return State(round_, ledger, 1, (), NO_BOARD, NO_SPOTS, NEEDS, SEATS, 0, None)


def check_size(pack: Pack) -> None:
    if short := [
        f"{needed} {kind if needed > 1 else kind[:-1]} (it has {len(getattr(pack, kind))})"
        for kind, needed in CARDS_NEEDED.items()
        if len(getattr(pack, kind)) < needed
    ]:
        raise SetupError(f"The pack is too small: a game needs {', '.join(short)}.")
