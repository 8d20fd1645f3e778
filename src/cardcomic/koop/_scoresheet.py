"""Keeping score of a game on a real table."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final

from attrs import frozen

from cardcomic._numbers import whole
from cardcomic.core._copier import Copier, Maker
from cardcomic.core._errors import ErrorCode, IllegalAction, SetupError, illegal, shown, worded
from cardcomic.core._house_rules import checked_argument
from cardcomic.core._seats import game_over
from cardcomic.hexgrid import KEY, ORIGIN, Build, Hex, Shape, Tile
from cardcomic.koop._actions import cell_details, own_cell
from cardcomic.koop._cards.cards import (
    MAX_SYMBOLS,
    NO_HARDSHIP,
    Hardship,
    Need,
    Page,
    furniture,
    named,
)
from cardcomic.koop._cards.effects import MAX_AMOUNT, apply_effects
from cardcomic.koop._cards.languages import LANGUAGES, NOTHING, Back, Language, Tally
from cardcomic.koop._cards.pack import Pack
from cardcomic.koop._chapters import satisfaction
from cardcomic.koop._chapters.assembly import key_first
from cardcomic.koop._chapters.heart_to_heart import earned, forfeit, settle
from cardcomic.koop._chapters.pages import show
from cardcomic.koop._checker import is_within_reach
from cardcomic.koop._result import Ending, Result, Verdict, inspected
from cardcomic.koop._rules import BAGS, CARDS, KEYS, ROUNDS, RULEBOOK, SEATS, Rules

# On a sheet, the left page's partner counts as seat 0.
_LEFT: Final = 0


@frozen(init=False, repr=False, match_args=False)
class Scoresheet:
    """The dials, supply and score of a game played with a real box. The game's own rules keep it.

    It is immutable: `show`, `inspect`, `compromise` and `take_bag` each give the next sheet. They
    raise `IllegalAction` for an entry that is malformed, out of order or against the rules.

    A card may be any object, or the id or name of one in the pack. A language may be its word.

    Args:
        hardship: The game's Hardship, if it is to count.
        rules: House rules; by default, the rulebook's.
        pack: Where cards are looked up, and what Baggage is worth; by default, the starter pack.

    Attributes:
        pages: The left and the right page, from being shown until the inspection.
        dials: The five dials, before any Need is taken off them.
        keys: How many Keys are left.
        bags: How many Bags are left.
        baggage: The dial that each Bag raised, shared out between two partners.
        bags_taken: How many of those were taken this round.
        compromises_owed: How many Compromises are still to be entered this round.
        compromises: The two picks of each one entered.
        verdicts: Every inspected round. Each has the left page first.
        argued: Whether something would have taken a dial below 0. Then only `result` is left.

    Raises:
        SetupError: For a bad argument.
    """

    hardship: Hardship | None
    rules: Rules
    pages: tuple[Page, ...]
    dials: Tally
    keys: int
    bags: int
    baggage: tuple[tuple[Language, ...], ...]
    bags_taken: tuple[int, ...]
    compromises_owed: int
    compromises: tuple[tuple[Language, ...], ...]
    verdicts: tuple[Verdict, ...]
    argued: bool
    pack: Pack

    head_start: ClassVar[None] = None  # A sheet begins at the deal.

    _made = Maker()
    _changed = Copier()

    def __init__(
        self,
        hardship: Hardship | str | None = None,
        *,
        rules: Rules | None = None,
        pack: Pack | None = None,
    ) -> None:
        pack = Pack.starter() if pack is None else checked_argument("pack", pack, Pack)
        rules = RULEBOOK if rules is None else checked_argument("rules", rules, Rules)
        card = named(hardship, pack.hardships) if isinstance(hardship, str) else hardship
        if hardship is not None and not isinstance(card, Hardship):
            raise worded(SetupError, "koop.setup.hardship", found=shown(hardship))
        effects = card.effects if card else ()
        self.__attrs_init__(
            hardship=card,
            rules=rules,
            pages=(),
            dials=apply_effects(effects, "dials", NOTHING),
            keys=apply_effects(effects, "keys", KEYS),
            bags=apply_effects(effects, "bags", BAGS),
            baggage=((), ()),
            bags_taken=(0, 0),
            compromises_owed=0,
            compromises=(),
            verdicts=(),
            argued=False,
            pack=pack,
        )

    @property
    def compromise_cost(self) -> int:
        """What a Compromise takes from each picked dial."""
        return (self.hardship or NO_HARDSHIP)._compromise_cost

    @property
    def baggage_worth(self) -> int:
        """The Meatballs for each Personal Baggage."""
        return (self.hardship or NO_HARDSHIP)._baggage_worth(self.pack.baggage)

    @property
    def meatballs(self) -> int:
        """What pages and Baggage have earned so far. An argument loses it all."""
        return 0 if self.argued else sum(earned(self))

    @property
    def last_round(self) -> Verdict | None:
        """The latest inspection, with its faults."""
        return self.verdicts[-1] if self.verdicts else None

    @property
    def shape(self) -> Shape:
        """The cells that the latest pages ask for; empty before any are shown."""
        if self.pages:
            return furniture(*self.pages)
        return self.last_round.shape if self.last_round else Shape(())

    def show(self, left: Page | str, right: Page | str) -> "Scoresheet":
        """Begin a round with these two Manual Pages, whose effects happen at once."""
        self._check_next("pages")
        pages = self._page(left), self._page(right)
        if pages[0] == pages[1]:
            raise _refusal(ErrorCode.REPEATED_CARD, "same_page", name=pages[0].name)
        # K5: no page comes back. Of a page that is in no pack, the box may hold several.
        used = {page: verdict.round for verdict in self.verdicts for page in verdict.pages}
        for page in pages:
            if page in used and page in self.pack.pages:
                raise _refusal(
                    ErrorCode.REPEATED_CARD, "used_page", name=page.name, round=used[page]
                )
        sheet, argued = show(self, pages)
        return sheet._changed(pages=pages, bags_taken=(0, 0), argued=argued)

    def inspect(
        self, build: Mapping[Hex, Tile], backs: Mapping[Hex, Iterable[Language | str]]
    ) -> "Scoresheet":
        """End Assembly, and score the furniture if it stands. `last_round` is then the verdict.

        Args:
            build: Each card as it lies, and `hexgrid.KEY` for a Key. The grey hex is `Hex(0, 0)`.
            backs: The symbols on each card, listed or counted. Furniture that falls needs none.
        """
        self._check_next("build")
        pieces = _pieces(build)
        cards = [cell for cell, tile in pieces.items() if not tile.is_key]
        if len(cards) > CARDS:
            raise _refusal(ErrorCode.BAD_SLOT, "too_many_cards", count=len(cards), most=CARDS)
        keys_used = len(pieces) - len(cards)
        if keys_used > self.keys:
            raise _refusal(ErrorCode.NO_KEYS, "too_many_keys", used=keys_used, keys=self.keys)
        if self.rules.first_piece == "card" and pieces.get(ORIGIN) == KEY:  # K11
            raise key_first(ORIGIN)
        faults = inspected(self.shape, pieces, self.rules)
        turned = _backs(backs, cards, needed=not faults)
        verdict = Verdict(
            round=len(self.verdicts) + 1,
            pages=self.pages,
            left=_LEFT,
            shape=self.shape,
            build=pieces,
            faults=faults,
            backs=turned,
            hints=(),
        )
        sheet = self._changed(pages=(), keys=self.keys - keys_used)
        dials, keys, owed = satisfaction.after_inspection(sheet, verdict, keys_used)
        verdicts = (*self.verdicts, verdict)
        return sheet._changed(verdicts=verdicts, dials=dials, keys=keys, compromises_owed=owed)

    def compromise(self, first: Language | str, second: Language | str) -> "Scoresheet":
        """Pay for one Key, with the dials that the two partners pointed at."""
        self._check_next("compromise")
        picks, able = (_language(first), _language(second)), satisfaction.pickable(self)
        # K17: one partner may have picked before the other took this round's Bags.
        bags = [dial for s in SEATS for dial in self.baggage[s][::-1][: self.bags_taken[s]]]
        late, early = sorted(picks, key=lambda pick: pick not in able)
        satisfaction.check_pick(self, late)
        if early not in able:
            satisfaction.check_pick(self, early, before_bags=bags)
        sheet, argued = satisfaction.pay(self, picks)
        return sheet._changed(argued=argued)

    def take_bag(self, language: Language | str) -> "Scoresheet":
        """Either partner takes a Bag for a dial: after an inspection, and before the next pages."""
        self._check_next("bag")
        seat = max(SEATS, key=lambda seat: satisfaction.bags_for(self, seat))
        return satisfaction.with_bag(self, seat, _language(language))

    def result(
        self, needs: Sequence[Need | str | Mapping[Language, int] | Mapping[str, int]]
    ) -> Result:
        """The final score, after three rounds or an argument. The sheet stays as it is.

        Args:
            needs: The Need of round 3's left partner, then the other's. A mapping will do for
                one: its symbols as printed. The result has them in this order.
        """
        if not self.argued:
            self._check_next("needs")
        if isinstance(needs, str) or not isinstance(needs, Sequence) or len(needs) != len(SEATS):
            raise _refusal(ErrorCode.WRONG_TYPE, "two_needs")
        cards = tuple(map(self._need, needs))
        if cards[0] is cards[1] and any(isinstance(need, str) for need in needs):
            raise _refusal(ErrorCode.REPEATED_CARD, "same_need", card=cards[0].id)
        if self.argued:
            return forfeit(self, cards, Ending.ARGUMENT)
        return settle(self, cards, first=_LEFT)[1]

    def _check_next(self, entry: str) -> None:
        """That the sheet is waiting for this entry. A Bag may follow any inspection."""
        if self.argued:
            raise game_over()
        done = len(self.verdicts)
        if self.pages:
            awaits, number = "build", done + 1
        elif self.compromises_owed:
            awaits, number = "compromise", done
        else:
            awaits, number = ("pages", done + 1) if done < ROUNDS else ("needs", done)
        if entry != awaits and not (entry == "bag" and done and not self.pages):
            raise _refusal(ErrorCode.WRONG_PHASE, f"awaits.{awaits}", awaits=awaits, round=number)

    def _page(self, given: object) -> Page:
        page = named(given, self.pack.pages) if isinstance(given, str) else given
        if not isinstance(page, Page):
            raise _refusal(ErrorCode.CARD_NOT_OFFERED, "no_such_page", found=shown(given))
        return page

    def _need(self, given: object) -> Need:
        if isinstance(given, Mapping):
            counts = _counts(given)
            if not any(counts.values()):
                raise _refusal(ErrorCode.WRONG_TYPE, "blank_need")
            return Need("need", counts)
        need = named(given, self.pack.needs) if isinstance(given, str) else given
        if not isinstance(need, Need):
            raise _refusal(ErrorCode.CARD_NOT_OFFERED, "no_such_need", found=shown(given))
        return need

    def __repr__(self) -> str:
        done = f"{len(self.verdicts)} of {ROUNDS} rounds"
        return f"<koop.Scoresheet {done}, meatballs={self.meatballs}, dials={self.dials}>"


def _refusal(code: ErrorCode, key: str, /, **details: object) -> IllegalAction:
    return illegal(code, f"koop.sheet.{key}", **details)


def _language(given: object) -> Language:
    if not isinstance(given, str) or given.lower() not in LANGUAGES:
        words = ", ".join(LANGUAGES)
        raise _refusal(ErrorCode.WRONG_TYPE, "language", found=shown(given), words=words)
    return Language(given.lower())


def _counts(given: Mapping[object, Any]) -> dict[Language, int]:
    counts = {_language(language): whole(count) for language, count in given.items()}
    for count in counts.values():
        if type(count) is not int or not 0 <= count <= MAX_AMOUNT:
            raise _refusal(ErrorCode.WRONG_TYPE, "count", found=shown(count), most=MAX_AMOUNT)
    return counts


def _back(given: object) -> Back:
    """From one language, several, or a count for each."""
    if isinstance(given, Mapping):
        return tuple(Counter(_counts(given)).elements())
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(map(_language, given))
    return (_language(given),)


def _pieces(build: object) -> Build:
    if not isinstance(build, Mapping):
        raise _refusal(ErrorCode.WRONG_TYPE, "build", found=shown(build))
    for cell, tile in build.items():
        if not is_within_reach(own_cell(cell), len(build)):
            q, r = cell_details(cell)
            raise _refusal(ErrorCode.NOT_TOUCHING, "far_away", q=q, r=r)
        if not isinstance(tile, Tile):
            raise _refusal(ErrorCode.WRONG_TYPE, "build", found=shown(tile))
    return Build(build)


def _backs(backs: object, cards: Sequence[Hex], needed: bool) -> tuple[tuple[Hex, Back], ...]:
    """K3: each card with its back, if the furniture stands. Those given are checked anyway."""
    if not isinstance(backs, Mapping):
        raise _refusal(ErrorCode.WRONG_TYPE, "backs", found=shown(backs))
    found = {own_cell(cell): _back(given) for cell, given in backs.items()}
    for cell in [*found, *cards]:
        back, (q, r) = found.get(cell, ()), cell_details(cell)
        if back and cell not in cards:
            raise _refusal(ErrorCode.NO_CARD_TO_FLIP, "no_card", q=q, r=r)
        if len(back) > MAX_SYMBOLS:
            raise _refusal(ErrorCode.WRONG_TYPE, "long_back", q=q, r=r, most=MAX_SYMBOLS)
        if needed and not back and cell in cards:
            raise _refusal(ErrorCode.WRONG_TYPE, "no_back", q=q, r=r)
    return tuple((cell, found[cell]) for cell in cards) if needed else ()
