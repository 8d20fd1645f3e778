"""Needs: how to spell one in hints, and which the partner is likely to hold.

The first two counts of the game spell the Need: the language that it asks most of twice, or else
two of its languages. Where counts are banned, the slots of the first three points spell it.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import Final, NamedTuple

from cardcomic.bots._planner.box import Box
from cardcomic.bots._planner.outlook import Outlook, Wants
from cardcomic.koop import Hardship, Hint, HintKind, Language, Need, Tally, View
from cardcomic.koop._internal import LANGUAGES, NEED_MEATBALLS, NOTHING, ROUNDS, SLOTS

Letter = Language | int
Word = tuple[Letter, ...]

_COUNTS: Final = 2
_POINTS: Final = 3

# The chance, before any hint, that a partner follows the conventions; and that it simply counts
# the languages that it needs.
_SPELLS: Final = 0.9
_SPEAKS_PLAINLY: Final = 0.05
# The chance that a partner who spells flips a card. A Planner never does, and others often.
_SLIP: Final = 0.1
# The chance that a wanted card is laid, as the partner is taken to reckon when keeping a Need.
_LAID: Final = 0.72
# How many times the seats answer each other's leanings, up to seat 0's last answer.
_REPLIES: Final = 5
# Added to how often a Need is kept, which is 1 on average.
_WHIM: Final = 0.3


@lru_cache(maxsize=16)
def words(box: Box, by_slot: bool) -> dict[Tally, Word]:
    """The word for each Need, by its printed symbols."""
    table: dict[Tally, Word] = {}
    for number, need in enumerate(box.needs):
        if by_slot:
            table[need.symbols] = tuple([number // SLOTS**n % SLOTS for n in range(_POINTS)])
        else:
            fitting = list(_fitting_words(need.symbols))
            table[need.symbols] = next((w for w in fitting if w not in table.values()), fitting[0])
    return table


def _fitting_words(symbols: Tally) -> Iterator[Word]:
    most, second, *_ = ranked = sorted(LANGUAGES, key=lambda language: -symbols[language])
    if symbols[most] > symbols[second] or not symbols[most]:
        yield (most,) * _COUNTS
    yield from permutations([language for language in ranked if symbols[language]], _COUNTS)


def next_letter(view: View, box: Box) -> Letter | None:
    """What this seat must count or point at to go on spelling; `None` once it has finished."""
    assert view.need
    by_slot = _by_slot(view)
    unlisted = () if by_slot else next(_fitting_words(view.need.symbols))
    word = words(box, by_slot).get(view.need.symbols, unlisted)
    rest = word[len(_letters(_hints_by(view, view.seat), by_slot)) :]
    return rest[0] if rest else None


class Heard(NamedTuple):
    """The partner's letters so far, and how often it has strayed from the conventions."""

    letters: Word = ()
    by_slot: bool = False
    slips: int = 0


def heard(view: View) -> Heard:
    by_slot, hints = _by_slot(view), _hints_by(view, 1 - view.seat)
    letters = _letters(hints, by_slot)[: _POINTS if by_slot else _COUNTS]
    return Heard(tuple(letters), by_slot, sum([hint.kind is HintKind.FLIP for hint in hints]))


def likelihoods(box: Box, heard: Heard) -> dict[Need, tuple[float, float]]:
    """For each Need: how well it explains the partner's hints if the partner spells, and if not."""
    said, by_slot, slips = heard
    spells, alphabet = _SPELLS * _SLIP**slips, SLOTS if by_slot else len(LANGUAGES)
    by_chance = float(alphabet) ** -len(said)
    found = {}
    for need in box.needs:
        plainly = 1.0
        for letter in said:
            if isinstance(letter, Language):
                plainly *= need.symbols[letter] / max(1, sum(need.symbols.values()))
            else:
                plainly /= alphabet
        found[need] = (
            spells * (words(box, by_slot)[need.symbols][: len(said)] == said),
            _SPEAKS_PLAINLY * plainly + (1 - _SPELLS - _SPEAKS_PLAINLY) * by_chance,
        )
    return found


def _by_slot(view: View) -> bool:
    return view.banned_hint is HintKind.COUNT


def _hints_by(view: View, seat: int) -> list[Hint]:
    earlier = [hint for past in view.verdicts if past.round < view.round for hint in past.hints]
    return [hint for hint in (*earlier, *view.hints) if hint.player == seat]


def _letters(hints: list[Hint], by_slot: bool) -> list[Letter]:
    letters = [hint.slot if by_slot else hint.language for hint in hints]
    return [letter for letter in letters if letter is not None]


@lru_cache(maxsize=64)
def _kept(box: Box, hardship: Hardship, seat: int | None) -> dict[Need, float]:
    """How often a seat keeps each Need that it is offered; for `None`, one without conventions.

    Two like Needs are the hardest to meet, so each seat leans away from what the other keeps.
    """
    if seat is None:
        return _lighter(box, hardship, dict.fromkeys(box.needs, 1.0))
    # Something must part the seats: seat 0 first leans away from the pack's last Need.
    kept = {box.needs[-1]: 1.0}
    for _ in range(_REPLIES + seat):
        kept = _lighter(box, hardship, kept)
    return kept


def _lighter(box: Box, hardship: Hardship, partners: dict[Need, float]) -> dict[Need, float]:
    """How often each Need is the lighter of two, beside a partner who holds one of these."""
    theirs: Counter[Tally] = Counter()
    for need, weight in partners.items():
        theirs[hardship.needed(need)] += round(weight * len(box.needs))
    worths = {}
    for need in box.needs:
        outlook = Outlook.of(Wants(hardship.needed(need), theirs), NOTHING, NEED_MEATBALLS / 2)
        worths[need] = round(outlook.after_rounds(box, ROUNDS, _LAID).value(), 9)
    return {
        need: sum([(ours > other) + (ours >= other) for other in worths.values()]) / len(worths)
        for need, ours in worths.items()
    }


def wants(view: View, box: Box, conventions: bool, keeping: Need | None = None) -> Wants:
    """This seat's Need, or one that it thinks of `keeping`, and the partner's likely one."""
    own = (view.need, view.rejected_need) if keeping is None else view.choices
    needed = view.needed if keeping is None else view.hardship.needed(keeping)
    # Where Needs repeat, the partner may hold a copy of one that this seat has seen.
    seen = own if len(box.needs) == len(view.pack.needs) else ()
    partner, said = (1 - view.seat, heard(view)) if conventions else (None, Heard())
    return _wants(box, view.hardship, needed, seen, partner, said)


@lru_cache(maxsize=64)
def _wants(
    box: Box,
    hardship: Hardship,
    ours: Tally,
    seen: tuple[object, ...],
    seat: int | None,
    heard: Heard,
) -> Wants:
    theirs: dict[Tally, float] = {}
    for need, (spelling, otherwise) in likelihoods(box, heard).items():
        if need not in seen:
            # A partner need not keep the Need that the Planner would.
            weight = (spelling + otherwise) * (_kept(box, hardship, seat)[need] + _WHIM)
            needed = hardship.needed(need)
            theirs[needed] = theirs.get(needed, 0.0) + weight
    return Wants(ours, theirs)
