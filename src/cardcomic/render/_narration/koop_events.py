"""KÖ-ØP's events as sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import assert_never

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.hexgrid import Fault, FaultKind, Hex
from cardcomic.koop._internal import effects_words, need_words


def sentence(book: Phrasebook, event: koop.Event) -> str:
    def say(key: str, seat: int | None = None, /, **values: object) -> str:
        if seat is not None:
            values["player"] = book.name(seat)
        return book.say(f"koop.{key}", **values)

    match event:
        case koop.HardshipRevealed(hardship):
            told = [say("hardship_revealed", name=hardship.name, text=hardship.text).rstrip()]
            if hardship.effects:
                told.append(say("hardship_effects", effects=effects_words(hardship, book)))
            return book.paragraph(told)
        case koop.NeedsDealt(seat, (one, other)):
            first, second = symbols(book, one.symbols), symbols(book, other.symbols)
            return say("needs_dealt.seen", seat, first=first, second=second)
        case koop.NeedsDealt(seat):
            return say("needs_dealt", seat)
        case koop.NeedKept(seat, need):
            if need is None:
                return say("need_kept", seat)
            return say("need_kept.seen", seat, symbols=symbols(book, need.symbols))
        case koop.RoundStarted(number):
            return say("round_started", round=number)
        case koop.PagesDealt(seat, ()):
            return say("pages_dealt", seat)
        case koop.PagesDealt(seat, drawn):
            return say("pages_dealt.seen", seat, pages=pages(book, drawn))
        case koop.PageKept(seat, page):
            if page is None:
                return say("page_kept", seat)
            return say("page_kept.seen", seat, page=pages(book, [page]))
        case koop.PagesRevealed(shown):
            return say("pages_revealed", pages=pages(book, shown))
        case koop.Arranged(seat, left, name):
            return say("arranged", seat, name=name, builder=book.name(left))
        case koop.Dealt(seat, step, tiles, backs):
            cards = book.count("cards", len(tiles))
            if not backs:
                return say("dealt", seat, step=step, cards=cards)
            seen = [say("dealt.back", slot=n, symbols=back(book, b)) for n, b in enumerate(backs)]
            return say("dealt.seen", seat, step=step, cards=cards, backs=book.paragraph(seen))
        case koop.Hinted(given):
            return hint(book, given)
        case koop.Placed(seat, slot, where):
            return say("placed", seat, slot=slot, cell=cell(book, where))
        case koop.KeyPlaced(seat, where):
            return say("key_placed", seat, cell=cell(book, where))
        case koop.StepEnded(seat, step, ()):
            return say("step_ended.none", seat, step=step)
        case koop.StepEnded(seat, step, slots):
            return say("step_ended", seat, step=step, cards=book.count("cards", len(slots)))
        case koop.Inspected(found):
            return verdict(book, found)
        case koop.CompromisePicked(seat, pick):
            if pick is None:
                return say("compromise_picked", seat)
            return say("compromise_picked.seen", seat, language=language_name(book, pick))
        case koop.Compromised(picks):
            given_up = [
                say("compromised.pick", seat, language=language_name(book, pick))
                for seat, pick in enumerate(picks)
            ]
            return say("compromised", picks=book.listed(given_up))
        case koop.BagTaken(seat, language):
            return say("bag_taken", seat, language=language_name(book, language))
        case koop.Readied(seat):
            return say("readied", seat)
        case koop.DialChanged(language, change, value):
            key = "dial_changed.up" if change > 0 else "dial_changed.down"
            return say(key, language=language_name(book, language), change=abs(change), value=value)
        case koop.SupplyChanged(keys, bags):
            return say(
                "supply_changed", keys=book.count("keys", keys), bags=book.count("bags", bags)
            )
        case koop.Renamed(_, name, old_name):
            return book.say("renamed", name=name, old_name=old_name)
        case koop.Stopped(seat):
            return say("stopped", seat)
        case koop.GameEnded(result):
            rating = say(f"rating.{result.rating.name.lower()}")
            rated = say("rated", meatballs=book.count("meatballs", result.meatballs), rating=rating)
            return book.paragraph([*ending(book, result), rated])
    assert_never(event)


def cell(book: Phrasebook, where: Hex) -> str:
    return book.say("koop.cell", q=where.q, r=where.r)


def symbols(book: Phrasebook, tally: koop.Tally) -> str:
    return need_words(tally, book)


def back(book: Phrasebook, languages: Iterable[koop.Language]) -> str:
    return book.listed(
        [
            language_name(book, language) if n == 1 else _counted(book, language, n)
            for language, n in Counter(languages).items()
        ]
    )


def pages(book: Phrasebook, shown: Iterable[koop.Page]) -> str:
    return book.listed([_page(book, page) for page in shown])


def _page(book: Phrasebook, page: koop.Page) -> str:
    values = {"name": page.name, "meatballs": book.count("meatballs", page.meatballs)}
    if page.effects:
        return book.say("koop.page.effects", **values, effects=effects_words(page, book))
    return book.say("koop.page", **values)


def hint(book: Phrasebook, given: koop.Hint) -> str:
    player = book.name(given.player)
    if given.language:
        cards, language = book.count("cards", given.count or 0), language_name(book, given.language)
        return book.say("koop.hinted.count", player=player, cards=cards, language=language)
    told = back(book, given.back or ())
    if given.cell:
        where = cell(book, given.cell)
        return book.say("koop.hinted.flip", player=player, cell=where, symbols=told)
    return book.say("koop.hinted.point", player=player, slot=given.slot, symbols=told)


def faults(book: Phrasebook, found: Iterable[Fault]) -> str:
    places: defaultdict[str, list[str]] = defaultdict(list)
    counted = []
    for fault in found:
        shortfall = connections(book, "koop.fault.connections", fault)
        if shortfall:
            counted.append(shortfall)
            continue
        place = cell(book, fault.cell)
        if fault.direction is not None:
            other = cell(book, fault.cell.neighbor(fault.direction))
            place = book.say("koop.fault.border", cell=place, other=other)
        places[fault.kind].append(place)
    listed = [book.say(f"koop.fault.{kind}", cells=book.listed(at)) for kind, at in places.items()]
    return book.clauses(listed + counted)


def connections(book: Phrasebook, key: str, fault: Fault) -> str:
    """A fault with its numbers, as in "needs 2 connections, has 1". Empty if it has none."""
    needs, has = fault.needs, fault.has
    if fault.kind is not FaultKind.CONNECTIONS or needs is None or has is None:
        return ""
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
        player = book.name(seat)
        if result.needs_met[seat]:
            yield book.say("koop.need_met", player=player)
        elif line:
            quoted = book.say("quoted", text=line)
            yield book.say("koop.need_unmet.line", player=player, line=quoted)
        else:
            yield book.say("koop.need_unmet", player=player)
    if result.contested:
        yield book.say("koop.contested")


def language_name(book: Phrasebook, language: koop.Language) -> str:
    return book.say(f"koop.language.{language}")


def _counted(book: Phrasebook, language: koop.Language, count: int) -> str:
    return book.say("koop.symbols", count=count, language=language_name(book, language))
