"""What a player types, as an action: a token, or the numbers that the table puts on cards."""

import re
from typing import Any

from cardcomic import CardcomicError, ErrorCode, IllegalAction, couple, koop


def help_for(view: Any) -> str:
    commands = {"look": "show the table again"}
    if isinstance(view, koop.View):
        commands["look 1"] = "show card 1 of the hand in its six rotations"
    elif view.cooperative:
        commands["1 4"] = "discard those cards, between rounds"
    else:
        commands |= {"join NAME": "add a person to the table", "leave": "give up your seat"}
    commands |= {"quit": "save, to go on later", "stop": "end the game for good, for everyone"}
    lines = [f"  {command:<11}{meaning}" for command, meaning in commands.items()]
    return "\n".join(["Type a move as the table writes it, or just a card's [number].", *lines])


def typed_action(view: Any, line: str) -> Any:
    verb, _, rest = line.partition(" ")
    verbs = dict.fromkeys([move.token.split()[0] for move in view.legal_actions()])
    cards = _numbered_cards(view)
    if _are_numbers(line):
        return _by_number(view, cards, line)
    # `submit 1` means a number too, unless a card has that id.
    are_ids = {card.id for card in cards} & {*rest.split()}
    if cards and verb.lower() in verbs and _are_numbers(rest) and not are_ids:
        return _by_number(view, cards, rest)
    if isinstance(view, koop.View):
        # Sentences write a cell as (0,0).
        line = re.sub(r"\(?(-?[0-9]+) ?, ?(-?[0-9]+)\)?", r"\1,\2", line[:200])
    try:
        return view.parse(line)
    except IllegalAction as error:
        if error.code is not ErrorCode.BAD_TOKEN or verb.lower() in verbs:
            raise
        raise CardcomicError(
            f"That is not a move. Your moves begin with: {', '.join(verbs)}."
        ) from None


def second_thought(before: Any, action: object, after: Any) -> str | None:
    """Why a player might regret an action, from their own views before and after it."""
    if isinstance(action, couple.Stop | koop.Stop):
        return "That ends the game for good; quit would save it for later."
    if isinstance(action, couple.Leave):
        return "That gives up your seat for good."
    placed = isinstance(action, koop.Place | koop.PlaceKey)
    if placed and after.lasting_faults and not before.lasting_faults:
        return "After that, the furniture is sure to fall apart."
    return None


def _numbered_cards(view: Any) -> tuple[Any, ...]:
    cards: tuple[Any, ...] = view.choices or (view.hand if isinstance(view, couple.View) else ())
    return cards


def _by_number(view: Any, cards: tuple[Any, ...], words: str) -> Any:
    if not cards:
        raise CardcomicError(f"Type the whole move here, such as: {view.legal_actions()[0].token}.")
    numbers = [int(word) for word in re.findall("[0-9]+", words)]
    if not all(1 <= number <= len(cards) for number in numbers):
        raise CardcomicError(f"The cards are numbered 1 to {len(cards)}.")
    ids = [cards[number - 1].id for number in numbers]
    if view.phase is couple.Phase.REDRAW:
        return couple.Redraw(view.seat, ids)
    if len(ids) > 1:
        raise CardcomicError("Choose one card.")
    return next(move for move in view.legal_actions() if move.card == ids[0])


def _are_numbers(line: str) -> bool:
    return re.fullmatch(r"\[?[0-9]{1,9}\]?([ ,]+\[?[0-9]{1,9}\]?)*", line) is not None
