"""What a player types, as an action: a token, or the numbers that the table puts on cards."""

import re
from typing import Any, Final

from cardcomic import CardcomicError, couple

HELP: Final = """\
Type a move as the table writes it, or just the [number] of a card.
To discard several cards, type their numbers: 1 4.

  look   show the table again
  quit   save, to go on later
  stop   end the game now, for everyone"""


def typed_action(view: Any, line: str) -> Any:
    redrawing = view.phase is couple.Phase.REDRAW
    verb, _, rest = line.partition(" ")
    # `redraw 1 4` means numbers too, unless the hand has cards with those ids.
    if redrawing and verb.lower() == "redraw" and _are_numbers(rest):
        line = line if {card.id for card in view.hand} & {*rest.split()} else rest
    if not _are_numbers(line):
        return view.parse(line)
    numbers = [int(word) for word in re.findall("[0-9]+", line)]
    by_card = {move.card: move for move in view.legal_actions() if hasattr(move, "card")}
    if not (by_card or redrawing):
        example = view.legal_actions()[0].token
        raise CardcomicError(f"Type the whole move here, such as: {example}.")
    cards = view.choices or view.hand
    if not all(1 <= number <= len(cards) for number in numbers):
        raise CardcomicError(f"The cards are numbered 1 to {len(cards)}.")
    ids = [cards[number - 1].id for number in numbers]
    if redrawing:
        return couple.Redraw(view.seat, ids)
    if len(ids) > 1:
        raise CardcomicError("Choose one card.")
    return by_card[ids[0]]


def _are_numbers(line: str) -> bool:
    return re.fullmatch(r"\[?[0-9]{1,9}\]?([ ,]+\[?[0-9]{1,9}\]?)*", line) is not None
