"""What both the text and the picture of a KÖ-ØP table say."""

from collections.abc import Iterator
from typing import Final

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.koop import Phase, View
from cardcomic.koop._internal import ROUNDS, STEPS
from cardcomic.render._narration import koop_events as narration

TITLE: Final = "KÖ-ØP"


def progress(book: Phrasebook, view: View) -> str:
    if view.result:
        return book.say("caption.game_over")
    key = "koop.progress.round" if view.builder is None else "koop.progress.step"
    return book.say(key, round=view.round, rounds=ROUNDS, step=view.step, steps=STEPS)


def task(book: Phrasebook, view: View) -> str:
    """What this seat is to do, whom it waits for, or the final score."""
    if result := view.result:
        meatballs = book.count("meatballs", result.meatballs)
        return book.say("koop.task.over", meatballs=meatballs, rating=rating(book, result))
    if view.player not in view.to_move:
        awaited = book.listed(map(book.name, view.to_move))
        return book.say(f"koop.waiting.{view.phase}", players=awaited)
    if view.phase is Phase.BUILD and not can_lay(view, koop.Place, koop.PlaceKey):
        return book.say("koop.task.build.end")
    key = "koop.task.compromise.again" if repeats_compromise(view) else f"koop.task.{view.phase}"
    return book.say(key, partner=book.name(1 - view.seat), cost=view.compromise_cost)


def can_lay(view: View, *kinds: type[koop.Place | koop.PlaceKey]) -> bool:
    return any(isinstance(move, kinds) for move in view.legal_actions())


def reason(book: Phrasebook, view: View) -> str:
    """What the task is for, or why the game was cut short. It may be empty."""
    if view.result:
        return "" if scores(view) else _cut_short(book, view, view.result)
    if view.player not in view.to_move:
        return ""
    partner = book.name(1 - view.seat)
    if view.phase is Phase.SATISFACTION:
        may_take = any(isinstance(move, koop.TakeBag) for move in view.legal_actions())
        worth = book.count("meatballs", view.baggage_worth)
        last = "heart_to_heart" if view.round == ROUNDS else "next_round"
        bag = book.say("koop.reason.bag", meatballs=worth) if may_take else ""
        return book.paragraph([book.say(f"koop.reason.{last}"), bag])
    if view.builder is not None and _is_doomed(view):
        return book.say("koop.reason.doomed")
    if view.phase is Phase.BUILD and all(cell in view.build for cell in view.shape):
        return book.say("koop.reason.full")
    return book.say(f"koop.reason.{view.phase}", partner=partner)


def _is_doomed(view: View) -> bool:
    cautions = view.cautions(koop.EndStep(view.seat)) if view.phase is Phase.BUILD else ()
    return any(caution.details.get("already") for caution in cautions) or bool(view.lasting_faults)


def prompt(book: Phrasebook, view: View) -> str:
    if view.result and not scores(view):
        return book.paragraph([reason(book, view), task(book, view)])
    return book.paragraph([task(book, view), reason(book, view)])


def scores(view: View) -> bool:
    """False once an argument or a `Stop` has wiped out every Meatball."""
    return view.result is None or view.result.ending is koop.Ending.HEART_TO_HEART


def compromise_number(view: View) -> tuple[int, int]:
    """Which of this round's Compromises is being picked, and how many the round has."""
    keys = sum([tile.is_key for tile in view.build.values()])
    total = max(keys, view.compromises_owed)
    return total - view.compromises_owed + 1, total


def repeats_compromise(view: View) -> bool:
    return view.phase is Phase.COMPROMISE and compromise_number(view)[0] > 1


def rating(book: Phrasebook, result: koop.Result) -> str:
    return book.say(f"koop.rating.{result.rating.name.lower()}")


def short_name(book: Phrasebook, language: koop.Language) -> str:
    """One word, to stand beside a dial."""
    return book.say(f"koop.dial.{language}")


def hand_title(book: Phrasebook, view: View) -> str:
    if view.builder is None or view.builder == view.player:
        return book.say("caption.your_hand")
    return book.say("caption.hand", player=book.name(view.builder))


def worth(book: Phrasebook, pages: tuple[koop.Page, ...]) -> str:
    return book.count("meatballs", sum([page.meatballs for page in pages]))


def knowledge(book: Phrasebook, card: koop.DealtCard) -> str:
    """What this seat knows of a card's back, and whether both partners know it."""
    if card.back:
        back = narration.back(book, card.back)
        return book.say("koop.back.told", symbols=back) if card.told else back
    if card.bears:
        return book.say("koop.back.bears", symbols=narration.back(book, card.bears))
    if card.ruled_out:
        return book.say("koop.back.lacks", symbols=narration.back(book, card.ruled_out))
    return book.say("koop.back.unknown")


def hint(book: Phrasebook, given: koop.Hint) -> str:
    return book.say("koop.caption.hint", step=given.step, hint=narration.hint(book, given))


def hints(book: Phrasebook, view: View) -> list[str]:
    return [hint(book, given) for given in view.hints]


def furniture_note(book: Phrasebook, view: View) -> str:
    """The verdict on this round's furniture or, until then, why it is sure to fall. Or empty."""
    verdict = view.last_round
    if verdict is None or verdict.round != view.round:
        lasting = narration.faults(book, view.lasting_faults)
        return lasting and book.say("koop.caption.doomed", faults=lasting)
    if verdict.stands and not scores(view):
        return book.say("koop.caption.stands", name=verdict.name)
    return narration.verdict(book, verdict)


def history(book: Phrasebook, view: View) -> Iterator[str]:
    """Earlier furniture, Baggage, and this round's Compromises."""
    for verdict in view.verdicts:
        fate = ("earned" if scores(view) else "stood") if verdict.stands else "fell"
        earned = worth(book, verdict.pages)
        yield book.say(
            f"koop.history.{fate}", round=verdict.round, name=verdict.name, meatballs=earned
        )
    for seat, baggage in enumerate(view.baggage):
        if baggage and scores(view):
            key = "koop.history.own_baggage" if seat == view.player else "koop.history.baggage"
            each = book.count("meatballs", view.baggage_worth)
            yield book.say(key, player=book.name(seat), count=len(baggage), meatballs=each)
    if view.phase is Phase.COMPROMISE:
        if repeats_compromise(view) and view.compromises:
            yield narration.sentence(book, koop.Compromised(view.compromises[-1]))
        number, total = compromise_number(view)
        yield book.say("koop.history.compromise", number=number, total=total)
        if view.pick:
            yield book.say("koop.history.pick", language=narration.language_name(book, view.pick))


def score(book: Phrasebook, result: koop.Result) -> list[tuple[str, int]]:
    return [
        (book.say("koop.score.pages"), result.from_pages),
        (book.say("koop.score.needs"), result.from_needs),
        (book.say("koop.score.baggage"), result.from_baggage),
    ]


def _cut_short(book: Phrasebook, view: View, result: koop.Result) -> str:
    if dials := [narration.language_name(book, language) for language in view.overdrawn]:
        return book.count("koop.caption.argument", len(dials), dials=book.listed(dials))
    return book.say(f"koop.ending.{result.ending}")


def revealed_needs(book: Phrasebook, view: View, result: koop.Result) -> Iterator[str]:
    """Why the game ended, how each Need fared, and what it asked for."""
    yield from narration.ending(book, result) if scores(view) else [_cut_short(book, view, result)]
    for seat, need in enumerate(result.needs):
        if need:
            needed = narration.symbols(book, view.hardship.needed(need))
            yield book.say("koop.caption.needed", player=book.name(seat), symbols=needed)
