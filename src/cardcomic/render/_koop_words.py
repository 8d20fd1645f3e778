"""KÖ-ØP in words: what narration, text, menus and pictures all say of its table.

Wherever a view is worded, `book` has that view's names.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Final, TypeVar

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.hexgrid import Fault, FaultKind, Hex, Shape, Tile
from cardcomic.hexgrid._internal import ANY, PEG, SOCKET, WHITE, opposite
from cardcomic.koop import Phase, View
from cardcomic.koop._internal import ROUNDS, STEPS, effects_words, need_words

A = TypeVar("A")

TITLE: Final = "KÖ-ØP"
_BORDERS: Final = {PEG: "peg", SOCKET: "socket", WHITE: "white", ANY: "key"}
_ARROWS: Final = "→↗↖←↙↘"


def moves(view: View, kind: type[A]) -> list[A]:
    """The legal moves of one kind."""
    return [move for move in view.legal_actions() if isinstance(move, kind)]


def hardship(book: Phrasebook, key: str, card: koop.Hardship, text: str) -> str:
    """With its effects, for a card's own words may be in another language, or say nothing."""
    told, effects = book.say(key, name=card.name, text=text).rstrip(), effects_words(card, book)
    return book.paragraph([told, effects and book.say("koop.hardship_effects", effects=effects)])


def compromised(book: Phrasebook, picks: Iterable[koop.Language]) -> str:
    given_up = [
        book.say("koop.compromised.pick", player=book.name(seat), language=name)
        for seat, name in enumerate([language_name(book, pick) for pick in picks])
    ]
    return book.say("koop.compromised", picks=book.listed(given_up))


def typed_cell(where: Hex) -> str:
    """As a token writes it."""
    return f"{where.q},{where.r}"


def cell(book: Phrasebook, where: Hex) -> str:
    return book.say("koop.cell", q=where.q, r=where.r)


def back(book: Phrasebook, languages: Iterable[koop.Language]) -> str:
    counts = Counter([language_name(book, language) for language in languages])
    return book.listed(
        name if count == 1 else book.say("koop.symbols", count=count, language=name)
        for name, count in counts.items()
    )


def pages(book: Phrasebook, shown: Iterable[koop.Page]) -> str:
    return book.listed([_page(book, page) for page in shown])


def _page(book: Phrasebook, page: koop.Page) -> str:
    key = "koop.page.effects" if page.effects else "koop.page"
    meatballs = book.count("meatballs", page.meatballs)
    return book.say(key, name=page.name, meatballs=meatballs, effects=effects_words(page, book))


def hint(book: Phrasebook, given: koop.Hint) -> str:
    say = partial(book.say, player=book.name(given.player))
    if given.language:
        cards = book.count("cards", given.count or 0)
        return say("koop.hinted.count", cards=cards, language=language_name(book, given.language))
    told = back(book, given.back or ())
    if given.cell:
        return say("koop.hinted.flip", cell=cell(book, given.cell), symbols=told)
    return say("koop.hinted.point", slot=given.slot, symbols=told)


def faults(book: Phrasebook, found: Iterable[Fault]) -> str:
    places: defaultdict[str, list[str]] = defaultdict(list)
    counted = []
    for fault in found:
        if fault.kind is FaultKind.CONNECTIONS:
            counted.append(connections(book, "koop.fault.connections", fault))
            continue
        place = cell(book, fault.cell)
        if fault.direction is not None:
            other = cell(book, fault.cell.neighbor(fault.direction))
            place = book.say("koop.fault.border", cell=place, other=other)
        places[fault.kind].append(place)
    listed = [book.say(f"koop.fault.{kind}", cells=book.listed(at)) for kind, at in places.items()]
    return book.clauses(listed + counted)


def connections(book: Phrasebook, key: str, fault: Fault) -> str:
    """A fault with its numbers, as in "needs 2 connections, has 1"."""
    needs, has = fault.needs, fault.has
    # A card that has enough is at fault only under `connections="exact"`: it has or will get more.
    form = "count" if has < needs else "exact" if has > needs else "more"
    needed = book.count("koop.connections", needs)
    return book.say(f"{key}.{form}", cell=cell(book, fault.cell), connections=needed, made=has)


def verdict(book: Phrasebook, found: koop.Verdict) -> str:
    if found.stands:
        meatballs = book.count("meatballs", found.meatballs)
        return book.say("koop.inspected.stands", name=found.name, meatballs=meatballs)
    return book.say("koop.inspected.falls", name=found.name, faults=faults(book, found.faults))


def ending(book: Phrasebook, result: koop.Result) -> Iterator[str]:
    """Why the game ended, and how each Need fared."""
    yield book.say(f"koop.ending.{result.ending}")
    if result.ending is not koop.Ending.HEART_TO_HEART:
        return
    for seat, line in enumerate(result.read_aloud):
        fate = "met" if result.needs_met[seat] else "unmet.line" if line else "unmet"
        aloud = book.say("quoted", text=line)
        yield book.say(f"koop.need_{fate}", player=book.name(seat), line=aloud)
    if result.contested:
        yield book.say("koop.contested")


def language_name(book: Phrasebook, language: koop.Language) -> str:
    return book.say(f"koop.language.{language}")


def progress(book: Phrasebook, view: View) -> str:
    if view.result:
        return book.say("caption.game_over")
    key = "koop.progress.round" if view.builder is None else "koop.progress.step"
    return book.say(key, round=view.round, rounds=ROUNDS, step=view.step, steps=STEPS)


def task(book: Phrasebook, view: View) -> str:
    """What this seat is to do, whom it waits for, or the final score."""
    if result := view.result:
        return rated(book, "koop.task.over", result)
    if view.player not in view.to_move:
        awaited = book.listed(map(book.name, view.to_move))
        return book.say(f"koop.waiting.{view.phase}", players=awaited)
    if view.phase is Phase.BUILD and all(type(m) is koop.EndStep for m in view.legal_actions()):
        return book.say("koop.task.build.end")
    if needs_key(view):
        return book.say("koop.task.build.key")
    again = view.phase is Phase.COMPROMISE and compromise_number(view)[0] > 1
    key = "koop.task.compromise.again" if again else f"koop.task.{view.phase}"
    return book.say(key, partner=book.name(1 - view.seat), cost=view.compromise_cost)


def reason(book: Phrasebook, view: View) -> str:
    """What the task is for, or why the game was cut short. It may be empty."""
    if view.result:
        return "" if scores(view) else _cut_short(book, view, view.result)
    if view.player not in view.to_move:
        return ""
    partner = book.name(1 - view.seat)
    if view.phase is Phase.SATISFACTION:
        worth = book.count("meatballs", view.baggage_worth)
        last = "heart_to_heart" if view.round == ROUNDS else "next_round"
        bag = book.say("koop.reason.bag", meatballs=worth) if moves(view, koop.TakeBag) else ""
        return book.paragraph([book.say(f"koop.reason.{last}"), bag])
    if is_doomed(view):
        return book.say("koop.reason.doomed")
    if needs_key(view):
        return book.say("koop.reason.key")
    if view.phase is Phase.BUILD and all(cell in view.build for cell in view.shape):
        return book.say("koop.reason.full")
    return book.say(f"koop.reason.{view.phase}", partner=partner)


def is_doomed(view: View) -> bool:
    """During Assembly, whether this seat has been told that the furniture can no longer stand."""
    if view.builder is None:
        return False
    # A hint has no cautions, so the hinter learns it from those of a Key.
    telling = [m for m in view.legal_actions() if isinstance(m, koop.EndStep | koop.PlaceKey)]
    cautions = view.cautions(telling[-1]) if telling else ()
    return any(caution.details.get("already") for caution in cautions) or bool(view.lasting_faults)


def needs_key(view: View) -> bool:
    """Whether every move of the builder's dooms the furniture, except laying a Key."""
    if view.phase is not Phase.BUILD:
        return False
    # From the end of the list: ending the step is usually safe, and settles it at once.
    cautions = ((move, view.cautions(move)) for move in reversed(view.legal_actions()))
    kinds = (type(move) for move, found in cautions if not any(one.grave for one in found))
    return next(kinds, None) is koop.PlaceKey and all(kind is koop.PlaceKey for kind in kinds)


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


def last_compromise(book: Phrasebook, view: View) -> str:
    """Who gave up what, from the moment that both have picked until the round ends. Or empty."""
    stands = view.last_round is not None and view.last_round.stands
    if view.phase not in (Phase.COMPROMISE, Phase.SATISFACTION) or not stands:
        return ""
    if compromise_number(view)[0] == 1 or not view.compromises:
        return ""
    return compromised(book, view.compromises[-1])


def rating(book: Phrasebook, result: koop.Result) -> str:
    return book.say(f"koop.rating.{result.rating.name.lower()}")


def rated(book: Phrasebook, key: str, result: koop.Result) -> str:
    meatballs = book.count("meatballs", result.meatballs)
    return book.say(key, meatballs=meatballs, rating=rating(book, result))


def short_name(book: Phrasebook, language: koop.Language) -> str:
    """One word, to stand beside a dial."""
    return book.say(f"koop.dial.{language}")


def hand_title(book: Phrasebook, view: View) -> str:
    if view.builder is None or view.builder == view.player:
        return book.say("caption.your_hand")
    return book.say("caption.hand", player=book.name(view.builder))


def worth(pages: Iterable[koop.Page]) -> int:
    return sum([page.meatballs for page in pages])


def knowledge(book: Phrasebook, card: koop.DealtCard) -> str:
    """What this seat knows of a card's back, and whether both partners know it."""
    if card.back:
        known = back(book, card.back)
        return book.say("koop.back.told", symbols=known) if card.told else known
    if card.bears:
        return book.say("koop.back.bears", symbols=back(book, card.bears))
    if card.ruled_out:
        return book.say("koop.back.lacks", symbols=back(book, card.ruled_out))
    return book.say("koop.back.unknown")


def known_backs(book: Phrasebook, view: View) -> dict[Hex, str]:
    """For each placed card of whose back this seat knows anything."""
    return {
        card.cell: knowledge(book, card)
        for card in view.dealt
        if card.cell and (card.back or card.bears or card.ruled_out)
    }


@lru_cache(maxsize=512)
def front(book: Phrasebook, tile: Tile, *, arrows: bool = False) -> str:
    """A card's X number and borders, whose directions are words or, on a button, arrows."""
    if tile.is_key:
        return book.say("text.koop.key")
    parts = []
    for kind, noun in (PEG, "text.koop.pegs"), (SOCKET, "text.koop.sockets"):
        if ways := [way for way in range(6) if tile.borders[way] == kind]:
            named = book.listed([book.say(f"text.koop.direction.{way}") for way in ways])
            directions = "".join([_ARROWS[way] for way in ways]) if arrows else named
            parts.append(book.count(noun, len(ways), directions=directions))
    return book.clauses([f"X{tile.connections}", *(parts or [book.say("text.koop.all_white")])])


def held(book: Phrasebook, card: koop.DealtCard, tile: Tile, *, arrows: bool = False) -> str:
    """Both sides of a card in the hand, whose front is turned as `tile`."""
    return book.clauses([front(book, tile, arrows=arrows), knowledge(book, card)])


def surroundings(book: Phrasebook, build: Mapping[Hex, Tile], where: Hex) -> str:
    """The borders that face an open cell. Empty if nothing is built beside it."""
    facing = [
        book.say(
            f"text.koop.beside.{_BORDERS[tile.borders[opposite(way)]]}",
            direction=book.say(f"text.koop.direction.{way}"),
        )
        for way, neighbor in enumerate(where.neighbors())
        if (tile := build.get(neighbor))
    ]
    return book.say("text.koop.beside", borders=book.listed(facing)) if facing else ""


def hint_caption(book: Phrasebook, given: koop.Hint) -> str:
    return book.say("koop.caption.hint", step=given.step, hint=hint(book, given))


def history(book: Phrasebook, view: View) -> Iterator[str]:
    """Earlier furniture, Baggage, and this round's Compromises."""
    for built in view.verdicts:
        fate = ("earned" if scores(view) else "stood") if built.stands else "fell"
        earned = book.count("meatballs", worth(built.pages))
        yield book.say(f"koop.history.{fate}", round=built.round, name=built.name, meatballs=earned)
    for seat, baggage in enumerate(view.baggage):
        if baggage and scores(view):
            key = "koop.history.own_baggage" if seat == view.player else "koop.history.baggage"
            each = book.count("meatballs", view.baggage_worth)
            yield book.say(key, player=book.name(seat), count=len(baggage), meatballs=each)
    if outcome := last_compromise(book, view):
        yield outcome
    if view.phase is Phase.COMPROMISE:
        number, total = compromise_number(view)
        yield book.say("koop.history.compromise", number=number, total=total)
        if view.pick:
            yield book.say("koop.history.pick", language=language_name(book, view.pick))


def score(book: Phrasebook, result: koop.Result) -> list[tuple[str, int]]:
    parts = {"pages": result.from_pages, "needs": result.from_needs, "baggage": result.from_baggage}
    return [(book.say(f"koop.score.{part}"), meatballs) for part, meatballs in parts.items()]


def arrangements(view: View) -> Iterator[tuple[str, Shape]]:
    """The name and shape of the furniture, with each seat's page in turn on the left."""
    for first, second in view.pages, view.pages[::-1]:
        yield first.name + second.name, koop.furniture(first, second)


def _cut_short(book: Phrasebook, view: View, result: koop.Result) -> str:
    if dials := [language_name(book, language) for language in view.overdrawn]:
        return book.count("koop.caption.argument", len(dials), dials=book.listed(dials))
    return book.say(f"koop.ending.{result.ending}")


def revealed_needs(book: Phrasebook, view: View, result: koop.Result) -> Iterator[str]:
    """Why the game ended, how each Need fared, and what it asked for."""
    yield from ending(book, result) if scores(view) else [_cut_short(book, view, result)]
    for seat, need in enumerate(result.needs):
        if need:
            needed = need_words(view.hardship.needed(need), book)
            yield book.say("koop.caption.needed", player=book.name(seat), symbols=needed)
