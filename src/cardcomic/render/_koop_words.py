"""KÖ-ØP in words: its events, and what text, menus and pictures all say of its table.

Wherever a view is worded, `book` has that view's names.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Final, assert_never

from cardcomic import koop
from cardcomic._words import Phrasebook
from cardcomic.hexgrid import Fault, FaultKind, Hex, Tile
from cardcomic.hexgrid._internal import ANY, PEG, SOCKET, WHITE, opposite
from cardcomic.koop import Phase, View
from cardcomic.koop._internal import ROUNDS, STEPS, effects_words, need_words

TITLE: Final = "KÖ-ØP"
_BORDERS: Final = {PEG: "peg", SOCKET: "socket", WHITE: "white", ANY: "key"}
_ARROWS: Final = "→↗↖←↙↘"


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
            meatballs = book.count("meatballs", result.meatballs)
            rated = say("rated", meatballs=meatballs, rating=rating(book, result))
            return book.paragraph([*ending(book, result), rated])
    assert_never(event)


def typed_cell(where: Hex) -> str:
    """As a token writes it."""
    return f"{where.q},{where.r}"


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
    if fault.kind is not FaultKind.CONNECTIONS:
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
    if needs_key(view):
        return book.say("koop.task.build.key")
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
    moves = reversed(view.legal_actions())
    safe = (move for move in moves if not any(caution.grave for caution in view.cautions(move)))
    kinds = map(type, safe)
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


def repeats_compromise(view: View) -> bool:
    return view.phase is Phase.COMPROMISE and compromise_number(view)[0] > 1


def last_compromise(book: Phrasebook, view: View) -> str:
    """Who gave up what, from the moment that both have picked until the round ends. Or empty."""
    stands = view.last_round is not None and view.last_round.stands
    if view.phase not in (Phase.COMPROMISE, Phase.SATISFACTION) or not stands:
        return ""
    if compromise_number(view)[0] == 1 or not view.compromises:
        return ""
    return sentence(book, koop.Compromised(view.compromises[-1]))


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


def front(book: Phrasebook, tile: Tile, *, arrows: bool = False) -> str:
    """A card's X number and borders, whose directions are words or, on a button, arrows."""
    if tile.is_key:
        return book.say("text.koop.key")
    parts = []
    for kind, noun in (PEG, "text.koop.pegs"), (SOCKET, "text.koop.sockets"):
        if ways := [way for way in range(6) if tile.borders[way] == kind]:
            named = book.listed([_direction(book, way) for way in ways])
            directions = "".join([_ARROWS[way] for way in ways]) if arrows else named
            parts.append(book.count(noun, len(ways), directions=directions))
    return book.clauses([f"X{tile.connections}", *(parts or [book.say("text.koop.all_white")])])


def surroundings(book: Phrasebook, build: Mapping[Hex, Tile], where: Hex) -> str:
    """The borders that face an open cell. Empty if nothing is built beside it."""
    facing = [
        book.say(
            f"text.koop.beside.{_BORDERS[tile.borders[opposite(way)]]}",
            direction=_direction(book, way),
        )
        for way, neighbor in enumerate(where.neighbors())
        if (tile := build.get(neighbor))
    ]
    return book.say("text.koop.beside", borders=book.listed(facing)) if facing else ""


def _direction(book: Phrasebook, direction: int) -> str:
    return book.say(f"text.koop.direction.{direction}")


def hint_caption(book: Phrasebook, given: koop.Hint) -> str:
    return book.say("koop.caption.hint", step=given.step, hint=hint(book, given))


def furniture_note(book: Phrasebook, view: View) -> str:
    """The verdict on this round's furniture or, until then, why it is sure to fall. Or empty."""
    last = view.last_round
    if last is None or last.round != view.round:
        lasting = faults(book, view.lasting_faults)
        return lasting and book.say("koop.caption.doomed", faults=lasting)
    if last.stands and not scores(view):
        return book.say("koop.caption.stands", name=last.name)
    return verdict(book, last)


def history(book: Phrasebook, view: View) -> Iterator[str]:
    """Earlier furniture, Baggage, and this round's Compromises."""
    for built in view.verdicts:
        fate = ("earned" if scores(view) else "stood") if built.stands else "fell"
        earned = worth(book, built.pages)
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
    return [
        (book.say("koop.score.pages"), result.from_pages),
        (book.say("koop.score.needs"), result.from_needs),
        (book.say("koop.score.baggage"), result.from_baggage),
    ]


def _cut_short(book: Phrasebook, view: View, result: koop.Result) -> str:
    if dials := [language_name(book, language) for language in view.overdrawn]:
        return book.count("koop.caption.argument", len(dials), dials=book.listed(dials))
    return book.say(f"koop.ending.{result.ending}")


def revealed_needs(book: Phrasebook, view: View, result: koop.Result) -> Iterator[str]:
    """Why the game ended, how each Need fared, and what it asked for."""
    yield from ending(book, result) if scores(view) else [_cut_short(book, view, result)]
    for seat, need in enumerate(result.needs):
        if need:
            needed = symbols(book, view.hardship.needed(need))
            yield book.say("koop.caption.needed", player=book.name(seat), symbols=needed)
