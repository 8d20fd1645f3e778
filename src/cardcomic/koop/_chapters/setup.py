"""Setup."""

from collections.abc import Sequence
from typing import Final, SupportsIndex

from cardcomic.core import SetupError
from cardcomic.core._chance import Chance
from cardcomic.core._errors import shown, worded
from cardcomic.core._house_rules import checked_argument
from cardcomic.core._names import StoredName, seat_names
from cardcomic.koop._cards.cards import Hardship, Need, Page
from cardcomic.koop._cards.effects import apply_effects
from cardcomic.koop._cards.languages import NOTHING
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters.pages import NO_BUILD
from cardcomic.koop._rules import (
    BAGS,
    CARDS,
    KEYS,
    NEEDS,
    NEITHER,
    OFFER,
    ROUNDS,
    RULEBOOK,
    SEATS,
    Rules,
)
from cardcomic.koop._state import State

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
    return set_up(
        names=names,
        rules=rules,
        pack=pack,
        chance=chance,
        hardship=chance.deal(pack.hardships, b"hardships", 1)[0],
        needs=chance.deal(pack.needs, b"needs", CARDS_NEEDED["needs"]),
        pages=chance.deal(pack.pages, b"pages", CARDS_NEEDED["pages"]),
    )


def rematch(state: State, *, seed: int | str | None = None) -> State:
    """A new game for the same partners, with the same pack and rules.

    Args:
        state: The last game, finished or not.
        seed: As for `new_game`.
    """
    if not isinstance(state, State):
        raise worded(SetupError, "koop.setup.rematch", found=shown(state))
    names = [StoredName(name) for name in state.names]
    return new_game(names, seed=seed, pack=state.pack, rules=state.rules)


def next_game(state: State) -> State:
    """A rematch that needs no seed: its shuffles follow, one way, from this game's secret."""
    return rematch(state, seed=str(state.chance.rolls(b"rematch", 4)))


def check_size(pack: Pack) -> None:
    short = []
    for deck, needed in CARDS_NEEDED.items():
        if (has := len(getattr(pack, deck))) < needed:
            short.append({"deck": deck, "needed": needed, "has": has})
    if short:
        raise worded(SetupError, "koop.setup.small_pack", short=short)


def set_up(
    *,
    names: tuple[str, ...],
    rules: Rules,
    pack: Pack,
    chance: Chance,
    hardship: Hardship,
    needs: tuple[Need, ...],
    pages: tuple[Page, ...],
) -> State:
    """The table before the first move. `needs` and `pages` are the tops of their decks."""
    return State._made(
        names=names,
        rules=rules,
        hardship=hardship,
        phase=NEEDS,
        to_move=SEATS,
        turn=0,
        round=1,
        step=1,
        need_offers=(needs[:2], needs[2:]),
        needs=NEITHER,
        page_offers=((pages[:2], pages[2:4]), (pages[4:6], pages[6:8]), (pages[8:10], pages[10:])),
        pages=NEITHER,
        left=None,
        dealt=(),
        build=NO_BUILD,
        hints=(),
        dials=apply_effects(hardship.effects, "dials", NOTHING),
        # K1: the Keys and Bags are for the whole game.
        keys=apply_effects(hardship.effects, "keys", KEYS),
        bags=apply_effects(hardship.effects, "bags", BAGS),
        baggage=((), ()),
        bags_taken=(0, 0),
        compromises_owed=0,
        picks=NEITHER,
        compromises=(),
        verdicts=(),
        result=None,
        chance=chance,
        pack=pack,
        head_start=None,
    )
