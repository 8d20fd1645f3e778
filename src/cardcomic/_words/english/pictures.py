"""The words in pictures and on printed sheets."""

from typing import Final

_SHARED: Final = {
    # A picture's title. {progress} is such as "Round 1 of 3".
    "svg.table": "{game}: {progress}",
    # A control's tooltip: its label, and then sentences that say what the move costs.
    "svg.cautioned": "{move} – {cautions}",
    # Each stands under a button's label, or on a card. At most 20 letters.
    "svg.caution.dooms_build": "dooms the furniture",
    "svg.caution.discards_cards": "throws cards away",
    "svg.caution.risks_argument": "may end the game",
    # This one also stands on a dial. At most 10 letters.
    "svg.caution.ends_game": "ends game",
}

_COUPLE: Final = {
    # {kind} is Question, Response or Compromise.
    "svg.panel": "{kind}: {words}",
    "svg.panel.gap": "{kind}?",
    "svg.panel.not_chosen": "{kind}: not chosen yet",
    "svg.seat": "{player}, score {score}",
    # Under a finished comic, after the sentence that says whose card was picked.
    "svg.scored.author": "{player} scores a point.",
    "svg.scored.partners": "They share a point.",
    "svg.scored.nobody": "Nobody scores.",
    # Over the card that the guesser should have found.
    "svg.true_card": "Round {round}: {judge} guessed wrong. {author} played this:",
    "svg.last_shown": "Last round's cards",
    "svg.redraw.one": "Discard {count} and draw",
    "svg.redraw.other": "Discard {count} and draw",
    # A tag on a card that is marked to be discarded.
    "svg.discard": "discard",
    # This and the next mark cards that are being voted on. At most 20 letters.
    "svg.own_card": "your card",
    "svg.own_vote": "your vote",
    "svg.to_discard": "To discard: {words}",
}

_KOOP: Final = {
    # {faults} is a list of the koop.fault messages.
    "furniture.falls": "It falls apart: {faults}.",
    "furniture.stands": "It stands.",
    # As it is printed on a hex card: the card needs {count} connections. At most 4 letters.
    "svg.x_number": "X{count}",
    "svg.key.name": "All-In-One Key",
    "svg.key.take": "Take a Key",
    "svg.plan": "Cells {cells}",
    "svg.cell": "{cell}: {piece}",
    "svg.cell.empty": "{cell}: empty",
    "svg.card": "Card {slot}: {card}",
    "svg.card.point": "Point at card {slot}: {card}",
    "svg.card.played": "Card {slot}: played",
    # Under a card of the hand. At most 12 letters.
    "svg.played": "played",
    "svg.back.unknown": "back ?",
    # Beside a card's symbols, which both partners know. At most 7 letters.
    "svg.told": "told",
    # Before a symbol that the card's back is known to have. At most 6 letters.
    "svg.back.has": "has",
    # Before a symbol that the card's back is known to lack. At most 6 letters.
    "svg.back.not": "not",
    "svg.turn.sound": "Rotation {rotation}: fits",
    "svg.turn.doomed": "Rotation {rotation}: dooms the furniture wherever it goes",
    "svg.turn.nowhere": "Rotation {rotation}: fits nowhere",
    # Each advice is one line over the six turns of a card. At most 55 letters.
    "svg.advice.place": "Turn it, then tap a cell with a tick",
    "svg.advice.turn": "This turn will not do: tap one with a tick",
    "svg.advice.doomed": "Wherever this card goes, the furniture falls",
    "svg.advice.rescue": "This card will not do: tap the Key",
    "svg.advice.nowhere": "This card fits nowhere now",
    # A line about the dials. At most 60 letters.
    "svg.dials": "The dials count the symbols that you both collect.",
    # The same, once they show a Need. At most 60 letters.
    "svg.dials.need": "Your Need and your partner's share the dials.",
    "svg.dial": "{language}: {value}",
    "svg.dial.needed": "{language}: {value}; your Need asks for {needed}",
    # On a dial: how many symbols your Need asks for. At most 9 letters.
    "svg.need": "need {count}",
    # On the dial that you picked for a Compromise. At most 10 letters.
    "svg.dial.picked": "your pick",
    # On the dial that would have dropped below 0. At most 10 letters.
    "svg.dial.overdrawn": "ran out",
    "svg.compromise": "Compromise {number} of {total}: tap a dial to lower it by {cost}.",
    "svg.supply": "{keys} and {bags} left; {meatballs} so far",
    # Headings of one line. At most 55 letters.
    "svg.needs": "Needs, after the Hardship",
    "svg.pages": "Manual Pages",
    "svg.kept": "You kept",
    "svg.arrangements": "Two ways to join the pages",
    "svg.hardship": "Hardship",
    "svg.hints": "Hints",
    "svg.history": "So far",
    "svg.legend": "How to read the table",
    # Over a button for each Love Language. At most 55 letters.
    "svg.count": "Count the cards that bear a language",
    # Over a button for each dial. {meatballs} is what the Baggage is worth. At most 55 letters in all.
    "svg.bag": "Take a Bag? +1 on a dial, for {meatballs}",
    # Two short lines over the furniture. {fault} is one of the koop.fault messages.
    "svg.doomed": "Doomed: {fault}.",
    "svg.doomed.too_few": "Doomed: the cards and Keys that are left cannot finish it.",
    "svg.no_hint": "No hint in this step yet.",
    # A small button. At most 14 letters besides the name.
    "svg.builds_first": "{player} starts",
    "svg.arrangement": "{name}: {player} builds first",
    # Each lesson stands beside the sign that it explains. At most 110 letters.
    "svg.lesson.at_least": "A card with X2 needs at least 2 connections. A peg (+) in a socket (-) is one.",
    "svg.lesson.exact": "A card with X2 needs exactly 2 connections. A peg (+) in a socket (-) is one.",
    "svg.lesson.place": "Tap a card, then a turn, then a cell.",
    "svg.lesson.rescue": "Tap the Key, then a cell with a tick.",
    "svg.lesson.end": "No card can be placed now.",
    "svg.lesson.lost": "This furniture can no longer stand.",
    # At most 200 letters.
    "svg.lesson.key": "A Key fills a cell and fits every border. If the furniture stands, it costs a Compromise: you each lower a dial.",
    # This one may be long.
    "svg.lesson.need": "Your Need earns {meatballs} if the dials can pay it at the end. They rise by the symbols on the backs of furniture that stands, and pay for your partner's secret Need too.",
    "svg.lesson.sound": "After this move, the furniture may still stand.",
    "svg.lesson.doomed": "After this one it cannot, whatever cards come.",
    # One of the ways to give a hint.
    "svg.lesson.hint": "Tap a card of the hand, to tell its back.",
    # One of the ways to give a hint.
    "svg.lesson.flip": "Tap a placed card, to show its back.",
}

_SHEETS: Final = {
    "sheet.title": "{game} · {pack}",
    # The top of a page, such as "Needs 1–12 of 20". {title} names the game and the pack.
    "sheet.heading": "{deck} {first}–{last} of {total} · {title}",
    "sheet.deck.questions": "Questions",
    "sheet.deck.responses": "Responses",
    "sheet.deck.compromises": "Compromises",
    "sheet.deck.hexes": "Hex cards",
    "sheet.deck.pages": "Manual Pages",
    "sheet.deck.needs": "Needs",
    "sheet.deck.hardships": "Hardships",
    "sheet.deck.keys": "Keys",
    "sheet.deck.bags": "Bags",
    "sheet.deck.dials": "Dials",
    # The kinds of card, at the foot of each. At most 20 letters.
    "sheet.kind.page": "Manual Page",
    "sheet.kind.need": "Need",
    "sheet.kind.hardship": "Hardship",
    "sheet.kind.bag": "Bag",
    "sheet.kind.compromise": "Compromise",
    "sheet.on_the_left": "on the left",
    "sheet.on_the_right": "on the right",
    "sheet.fold": "Cut out each pair in one piece, fold it where the two touch, and glue it.",
    "sheet.shuffle": "In this pack any back can go with any front. Cut them apart, and before each round shuffle the backs and clip one under each front, unseen. Gluing them works too, but then a good memory can tell a back from its front.",
    "sheet.spares": "Start with {count}; effects may bring in any others.",
    "sheet.dials": "Keep count with a coin.",
    "sheet.compromise": "Each of you secretly picks a dial. Both picks go down; the same dial only once.",
    "sheet.bag": "Raise any dial by 1, then keep this card as Personal Baggage, worth {meatballs}.",
    "sheet.images": "Images that are left out",
    # {path} is an image's file.
    "sheet.image.missing": "{path}: no such file",
    "sheet.image.outside": "{path}: leads outside the pack's folder",
    "sheet.image.format": "{path}: is not an image in one of the formats {formats}",
    "sheet.image.damaged": "{path}: is damaged or incomplete",
    "sheet.image.pixels": "{path}: has more than {megapixels} million pixels",
    "sheet.image.large": "{path}: is larger than {mebibytes} MiB",
    # {cause} is the operating system's own message.
    "sheet.image.unreadable": "{path}: cannot be read ({cause})",
}

WORDS: Final[dict[str, str]] = _SHARED | _COUPLE | _KOOP | _SHEETS
