"""The words of `render.text`."""

from typing import Final

_SHARED: Final = {
    # Each stands for a part of a typed move, as in "submit CARD". One word, in capitals.
    "syntax.CARD": "CARD",
    "syntax.NAME": "NAME",
    "syntax.SEAT": "SEAT",
    "syntax.SLOT": "SLOT",
    "syntax.ROTATION": "ROTATION",
    "syntax.LANGUAGE": "LANGUAGE",
    # A heading over a list.
    "text.heading": "{title}:",
    "text.entry": "{title}: {words}",
    "text.moves": "Your moves:",
    "text.moves.either": "In a move, a|b means a or b.",
    # {words} pairs each word that is typed with its Love Language. It is shown in translations only.
    "text.moves.languages": "In a move: {words}.",
    "text.moves.dooms_build": "These doom the furniture:",
    "text.moves.risks_argument": "These end the game, unless your partner's page makes up for it:",
    "text.moves.ends_game": "These end the game:",
    "text.moves.other_placements": "Any other placement dooms the furniture.",
}

_COUPLE: Final = {
    "text.couple.score": "{player}: {score}",
    # {seat} is a name, perhaps with a score.
    "text.couple.status": "{seat} ({status})",
    "text.couple.responses": "Responses",
    "text.couple.shown": "On the table",
    "text.couple.this_round": "This round",
    "text.couple.own_card": "Your card",
    # {token} is the word to type, which is the same in every language.
    "text.couple.redraw": "Write `{token}` and the cards to discard, or `{token}` alone to keep them all.",
}

_KOOP: Final = {
    "text.koop.hardship": "Hardship: {name}. {text}",
    # These two head the rows of a table, so keep them short.
    "text.koop.dials": "Dials",
    "text.koop.need": "Your Need",
    "text.koop.shared_dials": "Your partner's Need draws on the same dials.",
    "text.koop.supply": "Supply: {keys:keys}, {bags:bags}",
    "text.koop.earned": "Earned so far: {meatballs:meatballs}",
    # A dial's name and where it stands.
    "text.koop.dial": "{language} {value}",
    # The furniture's made-up name, and its worth.
    "text.koop.furniture": "{name}, {meatballs}",
    "text.koop.joined": "{name}, {meatballs}; {player} builds first",
    "text.koop.kept": "You kept {page}",
    "text.koop.card": "card {slot}",
    "text.koop.card.played": "card {slot}: played",
    "text.koop.backs": "Backs on the table",
    "text.koop.rotations": "Card {slot} in each rotation:",
    # Over the next part of a drawing that is too wide.
    "text.koop.further_east": "Further east:",
    # Written on a Key in a drawing: at most 4 letters.
    "text.koop.key_mark": "KEY",
    "text.koop.place": "`{token} SLOT Q,R ROTATION` lays that card on that cell. A rotation turns it 1/6 anticlockwise.",
    "text.koop.legend": "+ is a peg, and - a socket.",
    # The rest describe hexes without a drawing.
    "text.koop.built": "Built",
    "text.koop.open": "Open cells",
    "text.koop.cells": "{title}; cells {cells}",
    # {faults} is a few of the koop.fault messages.
    "text.koop.many_faults.one": "It cannot stand, with {count} fault: {faults}.",
    "text.koop.many_faults.other": "It cannot stand, with {count} faults, among them: {faults}.",
    "text.koop.key": "Key",
    "text.koop.pegs.one": "peg {directions}",
    "text.koop.pegs.other": "pegs {directions}",
    "text.koop.sockets.one": "socket {directions}",
    "text.koop.sockets.other": "sockets {directions}",
    "text.koop.all_white": "all white",
    # What the neighbours of an open cell turn towards it.
    "text.koop.beside": "beside {borders}",
    "text.koop.beside.peg": "a peg to the {direction}",
    "text.koop.beside.socket": "a socket to the {direction}",
    "text.koop.beside.white": "white to the {direction}",
    "text.koop.beside.key": "a Key to the {direction}",
    # The six borders of a hex, anticlockwise.
    "text.koop.direction.0": "east",
    "text.koop.direction.1": "north-east",
    "text.koop.direction.2": "north-west",
    "text.koop.direction.3": "west",
    "text.koop.direction.4": "south-west",
    "text.koop.direction.5": "south-east",
}

WORDS: Final[dict[str, str]] = _SHARED | _COUPLE | _KOOP
