"""Narration, and the words that every other message builds on."""

from typing import Final

_SHARED: Final = {
    # Joins the items of a list, but for the last.
    "list.comma": "{first}, {rest}",
    "list.and": "{first} and {last}",
    "list.semicolon": "{first}; {rest}",
    # A list with no item.
    "list.empty": "nothing",
    # Joins two sentences.
    "list.sentences": "{first} {rest}",
    # The words on a card.
    "quoted": "“{text}”",
    "renamed": "{old_name} is now called {name}.",
    # A card with no words. {image} is the picture's name, such as "sad cat".
    "picture": "[picture: {image}]",
    "cards.one": "{count} card",
    "cards.other": "{count} cards",
    "points.one": "{count} point",
    "points.other": "{count} points",
    # Meatballs are the points of KÖ-ØP.
    "meatballs.one": "{count} Meatball",
    "meatballs.other": "{count} Meatballs",
    # The All-In-One Key, a tool like an Allen key. It fills any cell.
    "keys.one": "{count} Key",
    "keys.other": "{count} Keys",
    # The Random Bag of Parts.
    "bags.one": "{count} Bag",
    "bags.other": "{count} Bags",
}

_COUPLE: Final = {
    # {cards} is a count, such as "2 cards".
    "couple.dealt": "{player} draws {cards}.",
    # {faces} is a list of quoted cards, which bring their own full stop.
    "couple.dealt.seen": "{player} draws {faces}",
    "couple.round_started": "Round {round}: {judge} turns over {question}",
    "couple.responses_offered": "{player} looks at three Responses.",
    "couple.responses_offered.seen": "{player} looks at {faces}",
    "couple.response_chosen": "{player} answers {card}",
    "couple.submitted": "{player} passes a card face down.",
    "couple.submitted.seen": "{player} passes {card}",
    # In Horrible Couple, a Compromise is a card that ends the comic.
    "couple.revealed": "The Compromises are turned over: {faces}",
    "couple.picked": "{judge} picks {author}'s card: {card}",
    "couple.voted": "{player} votes in secret.",
    "couple.voted.seen": "{player} votes for {card}",
    "couple.picked.voted": "{author}'s card wins the vote: {card}",
    # Cooperative mode: the guess is right.
    "couple.picked.right": "{judge} guesses {author}'s card: {card}",
    "couple.picked.wrong": "{judge} guesses {card}, but {author} played {true_card}",
    "couple.scored": "{player} scores, and has {points}.",
    "couple.scored.shared": "The partners' shared streak is now {streak}.",
    "couple.streak_broken": "The streak is broken, at a cost of {points}.",
    "couple.streak_broken.none": "The streak stays at 0.",
    "couple.discarded": "{player} discards {cards}.",
    "couple.discarded.seen": "{player} discards {faces}",
    "couple.discarded.none": "{player} keeps every card.",
    "couple.reshuffled.questions": "The Questions are shuffled into a new deck.",
    "couple.reshuffled.responses": "The Responses are shuffled into a new deck.",
    "couple.reshuffled.compromises": "The discarded Compromises are shuffled into a new deck.",
    "couple.joined": "{player} joins the table.",
    "couple.left": "{player} leaves the table.",
    "couple.went_away": "{player} sits out for a while.",
    "couple.came_back": "{player} is back at the table.",
    "couple.skipped": "{player} skips this Question.",
    "couple.round_voided": "Round {round} is called off.",
    "couple.stopped": "{player} stops the game.",
    "couple.ending.won": "The game is over.",
    "couple.ending.high_score": "That is a new record!",
    "couple.ending.max_rounds": "That was the last round.",
    "couple.ending.out_of_cards": "The cards have run out.",
    "couple.ending.stopped": "The game ends early.",
    # For two players, stopping is the usual way to end.
    "couple.ending.finished": "The partners finish their game.",
    "couple.ending.abandoned": "Too few players are left.",
    "couple.winner": "{player} wins with {points}!",
    "couple.winners": "{players} share the win, with {points} each.",
    "couple.no_winner": "No point was scored.",
    "couple.rated": "The best streak was {streak}, so the LOVE-O-METER reads “{rating}”.",
    # This and the next five are the marks on the LOVE-O-METER, from the lowest.
    "couple.rating.nothing_serious": "Nothing Serious",
    "couple.rating.getting_flirty": "Getting Flirty",
    "couple.rating.catching_feels": "Catching Feels",
    "couple.rating.hot_stuff": "Hot Stuff!",
    "couple.rating.true_romance": "True Romance",
    "couple.rating.soul_mates": "Soul Mates",
}

_KOOP: Final = {
    # The five Love Languages. Each has a dial, which counts its symbols.
    "koop.language.touch": "Physical Touch",
    "koop.language.gifts": "Gifts",
    "koop.language.words": "Words of Affirmation",
    "koop.language.service": "Acts of Service",
    "koop.language.time": "Quality Time",
    # So many symbols of a Love Language: "2 Quality Time".
    "koop.symbols": "{count} {language}",
    # A cell's coordinates.
    "koop.cell": "({q},{r})",
    # A Manual Page, which shows half a piece of furniture, with its worth.
    "koop.page": "{name} ({meatballs})",
    "koop.page.effects": "{name} ({meatballs}; {effects})",
    # {text} is the card's own words, and may be empty.
    "koop.hardship_revealed": "The Hardship is “{name}”. {text}",
    "koop.hardship_effects": "Its effect: {effects}.",
    "koop.needs_dealt": "{player} is dealt two Needs.",
    "koop.needs_dealt.seen": "{player} draws two Needs, printed as {first}; and as {second}.",
    "koop.need_kept": "{player} keeps a Need.",
    "koop.need_kept.seen": "{player} keeps the Need printed as {symbols}.",
    "koop.round_started": "Round {round} begins.",
    "koop.pages_dealt": "{player} draws two Manual Pages.",
    "koop.pages_dealt.seen": "{player} draws {pages}.",
    "koop.page_kept": "{player} keeps a page.",
    "koop.page_kept.seen": "{player} keeps {page}.",
    "koop.pages_revealed": "The pages are {pages}.",
    # {name} is the furniture's made-up name.
    "koop.arranged": "{player} joins the pages into the {name}, and {builder} builds first.",
    "koop.dealt": "Step {step}: {player} picks up {cards}.",
    "koop.dealt.seen": "Step {step}: {player} picks up {cards}. {backs}",
    "koop.dealt.back": "Card {slot} is {symbols}.",
    "koop.hinted.point": "{player} points at card {slot}: it is {symbols}.",
    "koop.hinted.count": "{player} counts {cards} with {language}.",
    "koop.hinted.flip": "{player} flips the card on {cell}: it is {symbols}.",
    "koop.placed": "{player} places card {slot} on {cell}.",
    "koop.key_placed": "{player} places an All-In-One Key on {cell}.",
    "koop.step_ended": "{player} ends step {step} and discards {cards}.",
    "koop.step_ended.none": "{player} ends step {step} with every card played.",
    "koop.inspected.stands": "The {name} stands, and earns {meatballs}!",
    # {faults} is a list of the koop.fault messages.
    "koop.inspected.falls": "The {name} falls apart: {faults}.",
    "koop.fault.missing": "nothing on {cells}",
    "koop.fault.outside": "{cells} outside the shape",
    "koop.fault.clash": "borders that clash at {cells}",
    # The border between two cells.
    "koop.fault.border": "{cell}/{other}",
    # {connections} is such as "2 connections", and {made} a number.
    "koop.fault.connections.count": "the card on {cell} needs {connections}, has {made}",
    "koop.fault.connections.exact": "the card on {cell} needs exactly {connections}, has {made}",
    "koop.fault.connections.more": "the card on {cell} needs exactly {connections}, and will get more",
    "koop.connections.one": "{count} connection",
    "koop.connections.other": "{count} connections",
    "koop.compromise_picked": "{player} secretly picks a dial.",
    "koop.compromise_picked.seen": "{player} secretly picks {language}.",
    # In KÖ-ØP, a Compromise is the price of a Key: each partner lowers a dial.
    "koop.compromised": "The Compromise: {picks}.",
    "koop.compromised.pick": "{player} gives up {language}",
    "koop.bag_taken": "{player} digs through a Bag for {language}, and finds Baggage too.",
    "koop.readied": "{player} is ready.",
    "koop.dial_changed.up": "{language} rises by {change} to {value}.",
    "koop.dial_changed.down": "{language} drops by {change} to {value}.",
    "koop.supply_changed": "The supply holds {keys} and {bags}.",
    "koop.stopped": "{player} stops the game.",
    "koop.ending.heart_to_heart": "It is time for a Heart to Heart.",
    "koop.ending.argument": "A dial would drop below 0, and the argument ends the game.",
    "koop.ending.abandoned": "The game ends early.",
    "koop.need_met": "{player}'s Need is met.",
    "koop.need_unmet": "{player}'s Need is not met.",
    "koop.need_unmet.line": "{player}'s Need is not met: {line}",
    "koop.contested": "There was enough for either Need, but not for both.",
    "koop.rated": "With {meatballs}, the relationship is rated “{rating}”.",
    # This and the next four rate the relationship as if it were furniture, from the worst.
    "koop.rating.fragile": "Fragile",
    "koop.rating.temporary": "Temporary",
    "koop.rating.comfortable": "Comfortable",
    "koop.rating.built_to_last": "Built to Last",
    "koop.rating.lifetime_guarantee": "Lifetime Guarantee",
}

WORDS: Final[dict[str, str]] = _SHARED | _COUPLE | _KOOP
