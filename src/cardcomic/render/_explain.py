"""The game in words: what to do now, what a value means, and how to play."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Final

from attrs import fields, fields_dict

from cardcomic import couple, koop
from cardcomic._words import Locale, Phrasebook, Worded, phrasebook
from cardcomic._words.catalogue import languages
from cardcomic._words.english import messages
from cardcomic.core import CardcomicError, GameView
from cardcomic.core._terminal import safe
from cardcomic.couple._internal import DECOYS, RESPONSES_DRAWN
from cardcomic.hexgrid import Fault, FaultKind
from cardcomic.koop import _internal as koop_internal
from cardcomic.koop._internal import NEED_MEATBALLS, ROUNDS, SLOTS, STEPS
from cardcomic.render import _couple_words, _koop_words
from cardcomic.render._subject import opened

LOCALES: Final[tuple[str, ...]] = languages()
"""The languages that the library ships, as values for `locale=`."""

# Any other house rule gets a paragraph of its own, so that none goes unsaid.
_EXPLAINED: Final = {
    *("first_player", "points_to_win", "high_score", "max_rounds", "when_empty", "next_judge"),
    *("redraw", "copies", "judging", "write_ins", "hand_size"),
    *("connections", "placement", "first_piece", "keys_outside", "below_zero", "bags_per_round"),
}


def prompt(view: GameView[Any], *, locale: Locale = None) -> str:
    """What this seat should do now and why, whom it waits for, or how the game ended. One line."""
    book, seen = opened(view, locale)
    if isinstance(seen, couple.View):
        return safe(_couple_words.prompt(book, seen))
    return safe(_koop_words.prompt(book, seen))


def rules(view: GameView[Any], *, locale: Locale = None) -> str:
    """How to play, under this table's house rules and Hardship.

    It is the same for every seat and moment of a game. Paragraphs are a blank line apart.
    """
    book, seen = opened(view, locale)
    told = _couple_rules(book, seen) if isinstance(seen, couple.View) else _koop_rules(book, seen)
    paragraphs = list(map(book.paragraph, told))
    for rule in fields(type(seen.rules)):
        if rule.name not in _EXPLAINED and getattr(seen.rules, rule.name) != rule.default:
            sentence = _house_rule(book, seen.rules, rule.name)
            paragraphs.append(book.say("rules.house_rule", rule=sentence))
    return "\n\n".join(map(safe, paragraphs))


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
    book, seen = (phrasebook(locale), None) if view is None else opened(view, locale)
    match x:
        case Worded():
            return safe(x._said(book))
        case Fault(kind=FaultKind.CONNECTIONS):
            return safe(_koop_words.connections(book, "describe.fault.connections", x))
        case Fault():
            cell = _koop_words.cell(book, x.cell)
            other = _koop_words.cell(book, x.cell.neighbor(x.direction or 0))
            return safe(book.say(f"describe.fault.{x.kind}", cell=cell, other=other))
        case koop.Effect():
            return safe(book.say("describe.effect", effect=koop_internal.effect_words(x, book)))
        case koop.Need():
            needed = seen.hardship.needed(x) if isinstance(seen, koop.View) else x.symbols
            return safe(book.say("describe.need", symbols=koop_internal.need_words(needed, book)))
    raise CardcomicError(
        "describe takes a CardcomicError, a Caution, a notice, a Fault, an Effect or a Need, "
        f"not {type(x).__name__}."
    )


def _house_rule(book: Phrasebook, rules: couple.Rules | koop.Rules, name: str) -> str:
    """The sentence for its value. Without one, a default goes unsaid, and any other is named."""
    game, value = "couple" if isinstance(rules, couple.Rules) else "koop", getattr(rules, name)
    key = f"{game}.rules.{name}"
    if (own := f"{key}.{value}".lower()) in messages():
        return book.say(own)
    if value and f"{key}.other" in messages():
        return book.count(key, value)
    return "" if value == fields_dict(type(rules))[name].default else f"{name} = {value}"


def _couple_rules(book: Phrasebook, view: couple.View) -> Iterator[list[str]]:
    def say(key: str, /, **values: object) -> str:
        return book.say(f"couple.rules.{key}", **values)

    rules, house_rule = view.rules, partial(_house_rule, book, view.rules)
    begins = say("first_player", seat=rules.first_player + 1) if rules.first_player else ""
    cards = {"responses": RESPONSES_DRAWN, "hand": rules.hand_size, "decoys": DECOYS}
    yield [say("comic")]
    if view.cooperative:
        yield [say("partners.round", **cards), house_rule("copies"), say("redraw.always"), begins]
        if rules.high_score is None:
            goal = say("partners.goal")
        else:
            goal = say("high_score", record=rules.high_score, streak=rules.high_score + 1)
    else:
        play = say("contest.vote" if view.voting else "contest.round", **cards)
        yield [play, *map(house_rule, ("write_ins", "redraw", "next_judge")), begins]
        goal = say("contest.goal", points=rules.points_to_win)
    yield [goal, house_rule("max_rounds"), house_rule("when_empty")]


def _koop_rules(book: Phrasebook, view: koop.View) -> Iterator[list[str]]:
    def say(key: str, /, **values: object) -> str:
        return book.say(f"koop.rules.{key}", **values)

    house_rule = partial(_house_rule, book, view.rules)
    *hints, last = [say(f"hint.{kind}") for kind in koop.HintKind if kind != view.banned_hint]
    allowed = say("hint.or", first=book.series(hints), last=last)
    yield [say("goal", rounds=ROUNDS)]
    yield [say("needs", meatballs=NEED_MEATBALLS)]
    yield [say("pages")]
    yield [say("steps", steps=STEPS, cards=SLOTS, hints=allowed)]
    yield [say("fitting"), house_rule("connections"), house_rule("placement")]
    yield [say("inspection")]
    keys = say("keys"), house_rule("first_piece"), house_rule("keys_outside")
    price = say("compromise", cost=view.compromise_cost), house_rule("below_zero")
    yield [*keys, *price, say("argument")]
    bags, worth = view.rules.bags_per_round, book.count("meatballs", view.baggage_worth)
    yield [book.count("koop.rules.bags", bags, meatballs=worth) if bags else say("bags.none")]
    effects = koop_internal.effects_words(view.hardship, book)
    key = "hardship" if view.hardship.effects else "hardship.none"
    yield [say(key, name=view.hardship.name, effects=effects)]
