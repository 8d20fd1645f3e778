"""How to play, under a table's house rules and Hardship."""

from collections.abc import Iterator
from typing import Final

from attrs import fields

from cardcomic import couple, koop
from cardcomic._words import Phrasebook
from cardcomic.couple import DECOYS, HAND_SIZE, RESPONSES_DRAWN
from cardcomic.koop import NEED_MEATBALLS, ROUNDS, SLOTS, STEPS
from cardcomic.render._narration.koop_events import effects

# The house rules that the paragraphs below take into account. Any other is named after them.
_EXPLAINED: Final = {
    "couple": ("first_player", "points_to_win", "high_score", "max_rounds", "when_empty"),
    "koop": ("placement", "connections", "keys_outside", "bags_per_round", "below_zero"),
}


def paragraphs(book: Phrasebook, view: couple.View | koop.View) -> Iterator[str]:
    if isinstance(view, couple.View):
        game, parts = "couple", _couple(book, view)
    else:
        game, parts = "koop", _koop(book, view)
    yield from map(book.paragraph, parts)
    for rule in fields(type(view.rules)):
        value = getattr(view.rules, rule.name)
        if rule.name not in _EXPLAINED[game] and value != rule.default:
            yield book.say("rules.house_rule", name=rule.name, value=value)


def _couple(book: Phrasebook, view: couple.View) -> Iterator[list[str]]:
    def say(key: str, /, **values: object) -> str:
        return book.say(f"couple.rules.{key}", **values)

    rules = view.rules
    yield [say("comic")]
    if view.cooperative:
        yield [
            say("partners.round", responses=RESPONSES_DRAWN, hand=HAND_SIZE, decoys=DECOYS),
            say("redraw"),
        ]
    else:
        yield [
            say("contest.round", responses=RESPONSES_DRAWN, hand=HAND_SIZE),
            say("next_judge.left"),
        ]
    if rules.first_player:
        yield [say("first_player", seat=rules.first_player + 1)]
    if not view.cooperative:
        goal = say("contest.goal", points=rules.points_to_win)
    elif rules.high_score is None:
        goal = say("partners.goal")
    else:
        goal = say("high_score", record=rules.high_score, streak=rules.high_score + 1)
    limit = book.count("couple.rules.max_rounds", rules.max_rounds) if rules.max_rounds else ""
    yield [goal, limit, say(f"when_empty.{rules.when_empty}")]


def _koop(book: Phrasebook, view: koop.View) -> Iterator[list[str]]:
    def say(key: str, /, **values: object) -> str:
        return book.say(f"koop.rules.{key}", **values)

    rules, hardship = view.rules, view.hardship
    *hints, last = [say(f"hint.{kind}") for kind in koop.HintKind if kind != view.banned_hint]
    allowed = say("hint.or", first=book.series(hints), last=last)
    yield [say("goal", rounds=ROUNDS)]
    yield [say("needs", meatballs=NEED_MEATBALLS)]
    yield [say("pages")]
    yield [say("steps", steps=STEPS, cards=SLOTS, hints=allowed)]
    yield [
        say("fitting"),
        say(f"connections.{rules.connections}"),
        say(f"placement.{rules.placement}"),
    ]
    yield [say("inspection")]
    yield [
        say("keys"),
        say("keys_outside") if rules.keys_outside else "",
        say("compromise", cost=view.compromise_cost),
        say("below_zero.forbid") if rules.below_zero == "forbid" else "",
        say("argument"),
    ]
    if rules.bags_per_round:
        worth = book.count("meatballs", view.baggage_worth)
        yield [book.count("koop.rules.bags", rules.bags_per_round, meatballs=worth)]
    else:
        yield [say("bags.none")]
    if hardship.effects:
        yield [say("hardship", name=hardship.name, effects=effects(book, hardship))]
    else:
        yield [say("hardship.none", name=hardship.name)]
