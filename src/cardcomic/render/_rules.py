"""How to play, under a table's house rules and Hardship."""

from collections.abc import Iterator

from attrs import fields

from cardcomic import couple, koop
from cardcomic._words import Phrasebook
from cardcomic._words.english import messages
from cardcomic.couple._internal import DECOYS, HAND_SIZE, RESPONSES_DRAWN
from cardcomic.koop._internal import NEED_MEATBALLS, ROUNDS, SLOTS, STEPS, effects_words


class _Sentences:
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
        key = f"{name}.{getattr(self._rules, name)}".lower()
        if f"{self._game}.rules.{key}" not in messages():
            return ""
        self.covered(name)
        return self(key)

    def covered(self, *names: str) -> None:
        """For house rules that other sentences state, or that have no bearing on this mode."""
        self._unsaid = [name for name in self._unsaid if name not in names]

    def other_house_rules(self) -> Iterator[str]:
        for name in self._unsaid:
            value = getattr(self._rules, name)
            rule = self.house_rule(name) or f"{name} = {value}"
            yield self.book.say("rules.house_rule", rule=rule)


def paragraphs(book: Phrasebook, view: couple.View | koop.View) -> Iterator[str]:
    if isinstance(view, couple.View):
        say = _Sentences(book, "couple", view.rules)
        yield from map(book.paragraph, _couple(say, view))
    else:
        say = _Sentences(book, "koop", view.rules)
        yield from map(book.paragraph, _koop(say, view))
    yield from say.other_house_rules()


def _couple(say: _Sentences, view: couple.View) -> Iterator[list[str]]:
    rules = view.rules
    say.covered("first_player", "points_to_win", "high_score", "max_rounds")
    begins = say("first_player", seat=rules.first_player + 1) if rules.first_player else ""
    yield [say("comic")]
    if view.cooperative:
        say.covered("next_judge", "redraw")
        play = say("partners.round", responses=RESPONSES_DRAWN, hand=HAND_SIZE, decoys=DECOYS)
        yield [play, say.house_rule("copies"), say("redraw.always"), begins]
        if rules.high_score is None:
            goal = say("partners.goal")
        else:
            goal = say("high_score", record=rules.high_score, streak=rules.high_score + 1)
    else:
        say.covered("copies")
        play = say("contest.round", responses=RESPONSES_DRAWN, hand=HAND_SIZE)
        yield [play, say.house_rule("redraw"), say.house_rule("next_judge"), begins]
        goal = say("contest.goal", points=rules.points_to_win)
    limit = say.book.count("couple.rules.max_rounds", rules.max_rounds) if rules.max_rounds else ""
    yield [goal, limit, say.house_rule("when_empty")]


def _koop(say: _Sentences, view: koop.View) -> Iterator[list[str]]:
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
