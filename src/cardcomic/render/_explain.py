"""The game in words: what to do now, what happened, what a value means, and how to play."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from attrs import fields

from cardcomic import couple, koop
from cardcomic._games import GameEvent
from cardcomic._words import Locale, Phrasebook, Worded, phrasebook
from cardcomic._words.catalogue import languages
from cardcomic._words.english import messages
from cardcomic.core import CardcomicError, GameView
from cardcomic.core._terminal import safe
from cardcomic.couple._internal import DECOYS, RESPONSES_DRAWN
from cardcomic.hexgrid import Fault
from cardcomic.koop._internal import (
    NEED_MEATBALLS,
    ROUNDS,
    SLOTS,
    STEPS,
    effect_words,
    effects_words,
)
from cardcomic.render import _couple_words, _koop_words
from cardcomic.render._subject import checked_view

LOCALES: Final[tuple[str, ...]] = languages()
"""The languages that the library ships, as values for `locale=`."""


def prompt(view: GameView[Any], *, locale: Locale = None) -> str:
    """What this seat should do now and why, whom it waits for, or how the game ended. One line."""
    seen = checked_view(view)
    book = phrasebook(locale, seen.names)
    if isinstance(seen, couple.View):
        return safe(_couple_words.prompt(book, seen))
    return safe(_koop_words.prompt(book, seen))


def rules(view: GameView[Any], *, locale: Locale = None) -> str:
    """How to play, under this table's house rules and Hardship.

    It is the same for every seat and moment of a game. Paragraphs are a blank line apart.
    """
    seen = checked_view(view)
    return "\n\n".join(map(safe, _paragraphs(phrasebook(locale), seen)))


def narrate(event: GameEvent | Worded, names: Sequence[str], *, locale: Locale = None) -> str:
    """An event as one line of plain text, safe to print. Escape it before it goes into HTML.

    Args:
        event: One of a seat's events, or a table's notice. It tells no more than that holds.
        names: The name on each seat, such as `view.names`.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    if isinstance(names, str):
        raise CardcomicError("names is a list with a name for each seat, such as view.names.")
    book = phrasebook(locale, names)
    if isinstance(event, couple.Event):
        return safe(_couple_words.sentence(book, event))
    if isinstance(event, koop.Event):
        return safe(_koop_words.sentence(book, event))
    if isinstance(event, Worded):
        return safe(event._said(book))
    raise CardcomicError(f"narrate takes an event, not {type(event).__name__}.")


def describe(
    x: Worded | Fault | koop.Effect | koop.Need,
    *,
    view: GameView[Any] | None = None,
    locale: Locale = None,
) -> str:
    """Words for any of the library's errors, a caution, a notice, a fault, an effect or a Need.

    Args:
        x: What to put into words.
        view: With it, a Need is described after the Hardship; without, as it is printed.
        locale: A language, such as `"de"`, or the path of a gettext catalogue.
    """
    seen = None if view is None else checked_view(view)
    book = phrasebook(locale, seen.names if seen else ())
    table = seen if isinstance(seen, koop.View) else None
    match x:
        case Worded():
            return safe(x._said(book))
        case Fault():
            return safe(fault(book, x))
        case koop.Effect():
            return safe(book.say("describe.effect", effect=effect_words(x, book)))
        case koop.Need():
            needed = table.hardship.needed(x) if table else x.symbols
            return safe(book.say("describe.need", symbols=_koop_words.symbols(book, needed)))
    raise CardcomicError(
        "describe takes a CardcomicError, a Caution, a notice, a Fault, an Effect or a Need, "
        f"not {type(x).__name__}."
    )


def fault(book: Phrasebook, found: Fault) -> str:
    cell = _koop_words.cell(book, found.cell)
    other = _koop_words.cell(book, found.cell.neighbor(found.direction or 0))
    counted = _koop_words.connections(book, "describe.fault.connections", found)
    return counted or book.say(f"describe.fault.{found.kind}", cell=cell, other=other)


class _RuleSentences:
    """One game's sentences. It notes which house rules they cover, so that none goes unsaid."""

    def __init__(self, book: Phrasebook, game: str, rules: couple.Rules | koop.Rules) -> None:
        self.book, self._game, self._rules = book, game, rules
        self._unsaid = [
            rule.name for rule in fields(type(rules)) if getattr(rules, rule.name) != rule.default
        ]

    def __call__(self, key: str, /, **values: object) -> str:
        return self.book.say(f"{self._game}.rules.{key}", **values)

    def house_rule(self, name: str) -> str:
        """The sentence for its value here. Empty if there is none, as for most defaults."""
        key, value = f"{self._game}.rules.{name}", getattr(self._rules, name)
        if (own := f"{key}.{value}".lower()) in messages():
            sentence = self.book.say(own)
        elif value and f"{key}.other" in messages():
            sentence = self.book.count(key, value)
        else:
            return ""
        self.covered(name)
        return sentence

    def covered(self, *names: str) -> None:
        """For house rules that other sentences state, or that have no bearing on this mode."""
        self._unsaid = [name for name in self._unsaid if name not in names]

    def other_house_rules(self) -> Iterator[str]:
        for name in self._unsaid:
            value = getattr(self._rules, name)
            rule = self.house_rule(name) or f"{name} = {value}"
            yield self.book.say("rules.house_rule", rule=rule)


def _paragraphs(book: Phrasebook, view: couple.View | koop.View) -> Iterator[str]:
    if isinstance(view, couple.View):
        say = _RuleSentences(book, "couple", view.rules)
        yield from map(book.paragraph, _couple_rules(say, view))
    else:
        say = _RuleSentences(book, "koop", view.rules)
        yield from map(book.paragraph, _koop_rules(say, view))
    yield from say.other_house_rules()


def _couple_rules(say: _RuleSentences, view: couple.View) -> Iterator[list[str]]:
    rules = view.rules
    say.covered("first_player", "points_to_win", "high_score", "hand_size", "judging")
    begins = say("first_player", seat=rules.first_player + 1) if rules.first_player else ""
    yield [say("comic")]
    if view.cooperative:
        say.covered("next_judge", "redraw", "write_ins")
        play = say("partners.round", responses=RESPONSES_DRAWN, hand=rules.hand_size, decoys=DECOYS)
        yield [play, say.house_rule("copies"), say("redraw.always"), begins]
        if rules.high_score is None:
            goal = say("partners.goal")
        else:
            goal = say("high_score", record=rules.high_score, streak=rules.high_score + 1)
    else:
        say.covered("copies")
        key = "contest.vote" if view.voting else "contest.round"
        play = say(key, responses=RESPONSES_DRAWN, hand=rules.hand_size)
        yield [
            play,
            say.house_rule("write_ins"),
            say.house_rule("redraw"),
            say.house_rule("next_judge"),
            begins,
        ]
        goal = say("contest.goal", points=rules.points_to_win)
    yield [goal, say.house_rule("max_rounds"), say.house_rule("when_empty")]


def _koop_rules(say: _RuleSentences, view: koop.View) -> Iterator[list[str]]:
    book, hardship = say.book, view.hardship
    *hints, last = [say(f"hint.{kind}") for kind in koop.HintKind if kind != view.banned_hint]
    allowed = say("hint.or", first=book.series(hints), last=last)
    yield [say("goal", rounds=ROUNDS)]
    yield [say("needs", meatballs=NEED_MEATBALLS)]
    yield [say("pages")]
    yield [say("steps", steps=STEPS, cards=SLOTS, hints=allowed)]
    yield [say("fitting"), say.house_rule("connections"), say.house_rule("placement")]
    yield [say("inspection")]
    yield [
        say("keys"),
        say.house_rule("first_piece"),
        say.house_rule("keys_outside"),
        say("compromise", cost=view.compromise_cost),
        say.house_rule("below_zero"),
        say("argument"),
    ]
    say.covered("bags_per_round")
    if bags := view.rules.bags_per_round:
        worth = book.count("meatballs", view.baggage_worth)
        yield [book.count("koop.rules.bags", bags, meatballs=worth)]
    else:
        yield [say("bags.none")]
    if hardship.effects:
        yield [say("hardship", name=hardship.name, effects=effects_words(hardship, book))]
    else:
        yield [say("hardship.none", name=hardship.name)]
