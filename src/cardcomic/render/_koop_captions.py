"""What both the text and the picture of a KÖ-ØP table say."""

from collections.abc import Iterator
from typing import Final

from cardcomic import koop
from cardcomic._words import ENGLISH, Phrasebook
from cardcomic.koop import ROUNDS, STEPS, EffectKind, Phase, View
from cardcomic.render._narration import koop_events as narration

TITLE: Final = "KÖ-ØP"


def progress(view: View) -> str:
    if view.result:
        return "Game over"
    step = "" if view.builder is None else f" · step {view.step} of {STEPS}"
    return f"Round {view.round} of {ROUNDS}{step}"


def prompt(view: View) -> str:
    if view.result:
        return f"{ENGLISH.count('meatballs', view.result.meatballs)}: {view.result.rating}"
    own, awaited = {
        Phase.NEEDS: ("Keep one Need, in secret.", "keep a Need"),
        Phase.PAGES: ("Keep one Manual Page.", "keep a Manual Page"),
        Phase.ARRANGE: ("Say whose page goes on the left.", "join the pages"),
        Phase.HINT: ("Give one hint.", "give a hint"),
        Phase.BUILD: ("Place any cards, then end the step.", "build"),
        Phase.COMPROMISE: (
            f"Compromise: pick a dial to lower by {view.compromise_cost}.",
            "pick a dial",
        ),
        Phase.SATISFACTION: ("Say when you are ready.", "be ready"),
    }[view.phase]
    if view.player in view.to_move:
        return own
    return (
        f"Waiting for {ENGLISH.listed([view.names[seat] for seat in view.to_move])} to {awaited}."
    )


def holder(view: View, seat: int) -> str:
    return "Your" if seat == view.player else f"{view.names[seat]}'s"


def worth(pages: tuple[koop.Page, ...]) -> str:
    return ENGLISH.count("meatballs", sum([page.meatballs for page in pages]))


def knowledge(card: koop.DealtCard) -> str:
    """What this seat knows of a card's back."""
    if card.back:
        return narration.back(ENGLISH, card.back)
    if card.bears:
        return f"has {narration.back(ENGLISH, card.bears)}"
    if card.ruled_out:
        return f"not {narration.back(ENGLISH, card.ruled_out)}"
    return "back unknown"


def effect(printed: koop.Effect) -> str:
    amount, language = printed.amount, printed.language.full_name if printed.language else ""
    return {
        EffectKind.MULTIPLY_NEED: f"{language} ×{amount} on Needs",
        EffectKind.ADD_NEED: f"{amount:+} {language} on Needs",
        EffectKind.DIAL: f"{amount:+} {language}",
        EffectKind.KEYS: "+" * (amount > 0) + ENGLISH.count("keys", amount),
        EffectKind.BAGS: "+" * (amount > 0) + ENGLISH.count("bags", amount),
        EffectKind.BAN_HINT: f"No {printed.hint} hints",
        EffectKind.COMPROMISE_COST: f"A Compromise costs {amount}",
        EffectKind.BAGGAGE: f"Baggage is worth {ENGLISH.count('meatballs', amount)}",
    }[printed.kind]


def effects(card: koop.Page | koop.Hardship) -> str:
    return ", ".join(map(effect, card.effects))


def hints(view: View) -> list[str]:
    book = Phrasebook(view.names)
    return [f"Step {hint.step}: {narration.hint(book, hint)}" for hint in view.hints]


def history(view: View) -> Iterator[str]:
    """Earlier furniture, Baggage, and the Compromises still to come."""
    for verdict in view.verdicts:
        fate = f"stood, {worth(verdict.pages)}" if verdict.stands else "fell apart"
        yield f"Round {verdict.round}: {verdict.name} {fate}."
    for seat, baggage in enumerate(view.baggage):
        if baggage:
            each = ENGLISH.count("meatballs", view.baggage_worth)
            yield f"{holder(view, seat)} Baggage: {len(baggage)}, at {each} each."
    if view.compromises_owed:
        yield f"Compromises to resolve: {view.compromises_owed}."
    if view.pick:
        yield f"You picked {view.pick.full_name}."


def score(result: koop.Result) -> list[tuple[str, int]]:
    return [
        ("Furniture", result.from_pages),
        ("Needs", result.from_needs),
        ("Baggage", result.from_baggage),
    ]


def revealed_needs(view: View, result: koop.Result) -> Iterator[str]:
    yield from narration.ending(Phrasebook(view.names), result)
    for name, need in zip(view.names, result.needs, strict=True):
        if need:
            yield f"{name} needed {narration.symbols(ENGLISH, view.hardship.needed(need))}."
