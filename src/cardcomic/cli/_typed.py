"""What a player types, as an action: a token, or the numbers that the table puts on cards."""

import re
from typing import Any

from cardcomic import CardcomicError, ErrorCode, IllegalAction, couple
from cardcomic._words import Phrasebook


def help_for(view: Any, book: Phrasebook) -> str:
    name = book.say("terminal.help.name")
    commands = {"rules": "rules", "look": "look"}
    if view.game == "koop":
        commands["look 1"] = "rotations"
    if view.phase is couple.Phase.REDRAW:
        commands["1 4"] = "redraw"
    if view.game == "couple" and not view.cooperative:
        commands |= {f"join {name}": "join", "away": "away", f"back {name}": "back"}
        commands["leave"] = "leave"
    commands |= {f"rename {name}": "rename", "quit": "quit", "stop": "stop"}
    lines = [f"  {typed:<12} {book.say(f'terminal.help.{key}')}" for typed, key in commands.items()]
    return "\n".join([book.say("terminal.help"), *lines])


def typed_action(view: Any, line: str, book: Phrasebook) -> Any:
    verb, _, rest = line.partition(" ")
    verb = verb.lower()
    verbs = list(dict.fromkeys([move.token.split()[0] for move in view.legal_actions()]))
    cards = _numbered_cards(view)
    if _are_numbers(line):
        return _by_number(view, cards, line, book)
    # `submit 1` means a number too, unless a card has that id.
    are_ids = {card.id for card in cards} & {*rest.split()}
    if cards and verb in verbs and _are_numbers(rest) and not are_ids:
        return _by_number(view, cards, rest, book)
    if verb == "back" and view.game == "couple":
        return _back(view, rest, book)
    try:
        return view.parse(line)
    except IllegalAction as error:
        if error.code is not ErrorCode.BAD_TOKEN or verb in verbs:
            raise
        if verb == "rename" or (verb == "join" and view.game == "couple"):
            token = f"{verb} {book.say('terminal.help.name')}"
            raise CardcomicError(book.say("terminal.whole_move", token=token)) from None
        raise CardcomicError(book.say("terminal.not_a_move", verbs=", ".join(verbs))) from None


def _back(view: couple.View, name: str, book: Phrasebook) -> couple.Back:
    """A seat that is away is never asked, so whoever has the keyboard types this for it."""
    if not view.away:
        raise CardcomicError(book.say("terminal.not_away"))
    away = {seat: " ".join(view.names[seat].split()) for seat in view.away}
    name = " ".join(name.split())
    seats = [seat for seat in away if away[seat] == name] or [
        seat for seat in away if name.casefold() in ("", away[seat].casefold())
    ]
    if len(seats) != 1:
        raise CardcomicError(book.say("terminal.who_is_back", away=book.series(away.values())))
    return couple.Back(seats[0])


def _numbered_cards(view: Any) -> tuple[Any, ...]:
    cards: tuple[Any, ...] = view.choices or (view.hand if view.game == "couple" else ())
    return cards


def _by_number(view: Any, cards: tuple[Any, ...], words: str, book: Phrasebook) -> Any:
    if not cards:
        raise CardcomicError(book.say("terminal.whole_move", token=view.legal_actions()[0].token))
    numbers = [int(word) for word in re.findall("[0-9]+", words)]
    if not all(1 <= number <= len(cards) for number in numbers):
        raise CardcomicError(book.say("terminal.numbers", last=len(cards)))
    ids = [cards[number - 1].id for number in numbers]
    if view.phase is couple.Phase.REDRAW:
        return couple.Redraw(view.seat, ids)
    if len(ids) > 1:
        raise CardcomicError(book.say("terminal.one_card"))
    return next(move for move in view.legal_actions() if move.card == ids[0])


def _are_numbers(line: str) -> bool:
    return re.fullmatch(r"\[?[0-9]{1,9}\]?([ ,]+\[?[0-9]{1,9}\]?)*", line) is not None
