"""How to play.

A house rule needs only a sentence: `GAME.rules.NAME.VALUE` or, for a number, `GAME.rules.NAME.one`
and `.other`.
"""

from typing import Final

_SHARED: Final = {
    # {rule} is a sentence or, for a house rule that has none, its name and value in the program.
    "rules.house_rule": "A house rule comes before any rule above: {rule}",
}

_COUPLE: Final = {
    "couple.rules.comic": "Horrible Couple: each round makes a comic of three panels, a Question, a Response and a Compromise.",
    "couple.rules.contest.round": "The judge turns over a Question and keeps one of {responses} Responses. Everyone else passes one of their {hand} Compromises face down. The judge picks the best ending, and whoever played it scores a point. Hands are then refilled.",
    "couple.rules.contest.vote": "The judge turns over a Question and keeps one of {responses} Responses. Everyone else plays one of their {hand} Compromises face down. Then all vote in secret, the judge too, and nobody for their own card. Whoever played the card with most votes scores a point. A tie goes to the judge's choice if that is among the tied, and otherwise to chance. Hands are then refilled.",
    "couple.rules.write_ins.one": "Once in a game, you may give up a card and play words of your own instead. Nobody learns who wrote them unless they win.",
    "couple.rules.write_ins.other": "{count} times in a game, you may give up a card and play words of your own instead. Nobody learns who wrote them unless they win.",
    "couple.rules.next_judge.left": "The next seat judges the next round.",
    "couple.rules.next_judge.winner": "The round's winner judges the next round, or else the next seat.",
    # {seat} counts the players from 1.
    "couple.rules.first_player": "After a fresh deal, player number {seat} begins.",
    "couple.rules.contest.goal": "The first to reach {points:points} wins.",
    "couple.rules.partners.round": "You play together, and take turns to guess. The guesser turns over a Question and keeps one of {responses} Responses. Their partner passes one of their {hand} Compromises, which is shuffled with {decoys} decoys. If the guesser finds it, your shared streak grows by 1. If not, the streak goes back to 0.",
    "couple.rules.copies.alike": "A card with the same words and picture as the partner's is a right guess too.",
    "couple.rules.copies.distinct": "Only the partner's own card is a right guess, even if another looks just like it.",
    "couple.rules.redraw.always": "Between rounds, everyone may discard any cards and draw new ones.",
    "couple.rules.partners.goal": "Play for as long as you like: the LOVE-O-METER rates your best streak.",
    "couple.rules.high_score": "Beat the record of {record}: the game ends at a streak of {streak}, and the LOVE-O-METER rates your best streak.",
    "couple.rules.max_rounds.one": "The game ends after {count} round at the latest.",
    "couple.rules.max_rounds.other": "The game ends after {count} rounds at the latest.",
    "couple.rules.when_empty.end": "If the cards run out, the game ends.",
    "couple.rules.when_empty.reshuffle": "Questions and Responses are reshuffled when they run out.",
}

_KOOP: Final = {
    "koop.rules.goal": "KÖ-ØP: two partners build {rounds} pieces of furniture, one a round, and share one score in Meatballs.",
    "koop.rules.needs": "Needs. Each of you keeps a secret Need, which asks for symbols of the five Love Languages. Five shared dials count the symbols that you collect. At the end, each Need that the dials can pay in full earns {meatballs:meatballs}. Both draw on the same dials, so a symbol pays only once.",
    "koop.rules.pages": "Pages. Each round you both keep one Manual Page. Together they make the shape to fill, and say what it is worth. A page's effects happen as soon as both are shown.",
    "koop.rules.steps": "Building. A round has {steps} steps, and you take turns to build. The builder gets {cards} hex cards, whose backs bear symbols that only the partner sees. The partner gives one hint: {hints}. The builder then places any of the cards, turned any way, and discards the rest.",
    # The three kinds of hint, as the items of a list.
    "koop.rules.hint.point": "pointing at a card to tell its back",
    "koop.rules.hint.count": "counting the cards that bear one language",
    "koop.rules.hint.flip": "flipping a card placed earlier",
    "koop.rules.hint.or": "{first}, or {last}",
    "koop.rules.fitting": "Fitting. The first piece goes on (0,0), and each later one touches the build. A peg in a socket is a connection, and white may touch white; any other contact is a clash.",
    "koop.rules.connections.at_least": "A card marked X2 needs at least 2 connections, and so on.",
    "koop.rules.connections.exact": "A card marked X2 needs exactly 2 connections, and so on.",
    "koop.rules.placement.guided": "You cannot place a card that clashes or lies outside the shape.",
    "koop.rules.placement.free": "Nothing stops you placing a card that clashes or lies outside the shape, but the furniture then falls.",
    "koop.rules.inspection": "Inspection. If every cell is filled and every X number met, the furniture stands: it earns both pages' Meatballs, and the backs of its cards raise the dials. If not, it earns nothing.",
    "koop.rules.keys": "Keys. On your move while building, you may fill a cell with an All-In-One Key from the game's small supply. It fits every border.",
    "koop.rules.first_piece.card": "A Key cannot be the first piece.",
    "koop.rules.first_piece.any": "A Key may even be the first piece.",
    "koop.rules.keys_outside.true": "A Key may also hang outside the shape, to give a connection.",
    "koop.rules.compromise": "If the furniture stands, each Key is spent and costs a Compromise: you both secretly pick a dial, and each picked dial drops by {cost}, only once if you pick the same.",
    "koop.rules.below_zero.forbid": "You cannot pick a dial that is too low while another can pay.",
    "koop.rules.argument": "If anything would take a dial below 0, an argument ends the game with 0 Meatballs.",
    "koop.rules.bags.one": "Bags. After an inspection, each of you may take {count} Bag, while any are left. It raises a dial by 1 and becomes Baggage, worth {meatballs}.",
    "koop.rules.bags.other": "Bags. After an inspection, each of you may take up to {count} Bags, while any are left. Each raises a dial by 1 and becomes Baggage, worth {meatballs}.",
    "koop.rules.bags.none": "Bags. At this table, nobody may take a Bag.",
    "koop.rules.hardship": "Hardship. This game has “{name}”, which comes before any rule above: {effects}.",
    "koop.rules.hardship.none": "Hardship. This game has “{name}”, which changes no rule.",
}

WORDS: Final[dict[str, str]] = _SHARED | _COUPLE | _KOOP
