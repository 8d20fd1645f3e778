"""What text, menus and pictures say of a table, and the sentences of `render.describe`."""

from typing import Final

_SHARED: Final = {
    "caption.game_over": "Game over",
    "caption.your_hand": "Your hand",
    "caption.hand": "{player}'s hand",
    # Whose table this is.
    "caption.viewer": "{player}'s view",
    "caption.spectator": "spectator",
    # Each stands for a part of a typed move, as in "submit CARD". One word, in capitals.
    "syntax.CARD": "CARD",
    "syntax.NAME": "NAME",
    "syntax.TEXT": "TEXT",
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
    # A menu's buttons. {label} is a button's words, and {detail} helps to choose it.
    "menu.detail": "{label} · {detail}",
    # {caution} is one of the svg.caution messages.
    "menu.grave": "{label} ({caution})",
    "menu.back": "« Back",
    "menu.more": "More »",
}

_COUPLE: Final = {
    # The three panels of a comic, and the three kinds of card. At most 20 letters.
    "couple.panel.question": "Question",
    "couple.panel.response": "Response",
    "couple.panel.compromise": "Compromise",
    "couple.progress.partners": "Round {round} · shared streak {streak} · best {best}",
    # {points} is the score that wins.
    "couple.progress.contest": "Round {round} · first to {points}",
    # Each status stands beside a player's name, so keep it short. This one has left the game.
    "couple.status.left": "left",
    "couple.status.away": "away",
    # This one has just joined or come back.
    "couple.status.next_round": "next round",
    "couple.status.winner": "winner",
    "couple.status.choosing": "choosing",
    "couple.status.ready": "ready",
    "couple.status.guesser": "guesser",
    "couple.status.judge": "judge",
    "couple.status.submitted": "card in",
    "couple.status.voted": "voted",
    "couple.status.judge_voted": "judge, voted",
    # A task says what to do now. The reason with the same last word follows it.
    "couple.task.response": "Choose the Response.",
    "couple.task.submit": "Pass {judge} the best ending.",
    "couple.task.enter": "Play the best ending.",
    "couple.task.vote": "Vote for the best ending.",
    "couple.task.offer": "Pass {judge} an ending that is just like you.",
    "couple.task.pick": "Pick the best ending.",
    "couple.task.guess": "Which card is your partner's?",
    "couple.task.redraw": "Discard any cards that you do not want.",
    "couple.reason.response": "It is the comic's second panel, and the last is played to follow it.",
    "couple.reason.submit": "If the judge picks your card, you score a point.",
    "couple.reason.enter": "If your card wins the vote, you score a point.",
    "couple.reason.vote": "Votes are secret, and nobody can vote for their own card.",
    "couple.reason.offer": "If your partner can tell it from two decoys, your shared streak grows.",
    "couple.reason.pick": "Whoever played it scores a point.",
    "couple.reason.guess": "A right guess adds to your shared streak, and a wrong one ends it.",
    "couple.reason.redraw": "You draw as many new ones for the next round.",
    "couple.reason.left": "You have left the game.",
    "couple.reason.away": "You are sitting out. Come back to play from the next round.",
    "couple.reason.next_round": "You play from the next round.",
    # For a small button. {numbers} are the cards' places in the hand, such as "1,3".
    "couple.short_label.redraw": "Discard {numbers}",
    "couple.own_panel": "Your ending is in.",
    "couple.own_vote": "Your vote is in.",
    "couple.may_write.one": "Or write your own: you have {count} write-in left.",
    "couple.may_write.other": "Or write your own: you have {count} write-ins left.",
    # {players} is one name or several.
    "couple.waiting.response": "Waiting for {players} to choose a Response.",
    "couple.waiting.submit": "Waiting for {players} to pass a Compromise.",
    "couple.waiting.enter": "Waiting for {players} to play a Compromise.",
    "couple.waiting.vote": "Waiting for {players} to vote.",
    "couple.waiting.offer": "Waiting for {players} to pass a Compromise.",
    "couple.waiting.pick": "Waiting for {players} to pick the best ending.",
    "couple.waiting.guess": "Waiting for {players} to guess.",
    "couple.waiting.redraw": "Waiting for {players} to discard.",
    "couple.credit.picked": "Round {round}: {judge} picked {author}'s card.",
    "couple.credit.voted": "Round {round}: {author}'s card won the vote.",
    "couple.credit.right": "Round {round}: {judge} guessed {author}'s card.",
    "couple.credit.wrong": "Round {round}: {judge} guessed wrong. {author} played {card}",
    "text.couple.score": "{player}: {score}",
    # {seat} is a name, perhaps with a score.
    "text.couple.status": "{seat} ({status})",
    "text.couple.responses": "Responses",
    "text.couple.shown": "On the table",
    "text.couple.this_round": "This round",
    "text.couple.own_card": "Your card",
    # {form} shows how to type a write-in.
    "text.couple.write": "For your own words, type `{form:syntax}` with the number of a card to give up.",
    "menu.couple.write": "✎ Write your own ending",
    # {form} shows what to type, and {card} is the card that it gives up.
    "menu.couple.write.card": "Send “{form:syntax}”, in place of: {card}",
    # {token} is the word to type, which is the same in every language.
    "text.couple.redraw": "Write `{token}` and the cards to discard, or `{token}` alone to keep them all.",
}

_KOOP: Final = {
    "koop.progress.round": "Round {round} of {rounds}",
    "koop.progress.step": "Round {round} of {rounds} · step {step} of {steps}",
    # Each Love Language in one word, beside its dial. At most 9 letters.
    "koop.dial.touch": "Touch",
    "koop.dial.gifts": "Gifts",
    "koop.dial.words": "Words",
    "koop.dial.service": "Service",
    "koop.dial.time": "Time",
    # A task says what to do now. The reason with the same last word follows it.
    "koop.task.needs": "Keep one Need, in secret.",
    "koop.task.pages": "Keep one Manual Page.",
    "koop.task.arrange": "Say whose page goes on the left.",
    "koop.task.hint": "Give {partner} one hint.",
    "koop.task.build": "Place any cards, then end the step.",
    # No card or Key can be placed.
    "koop.task.build.end": "End the step.",
    "koop.task.build.key": "Only a Key can save the furniture now.",
    "koop.task.compromise": "Compromise: pick a dial to lower by {cost}.",
    "koop.task.compromise.again": "Another Compromise, for the next Key: pick a dial to lower by {cost}.",
    "koop.task.satisfaction": "Say when you are ready.",
    "koop.task.over": "{meatballs}: {rating}",
    "koop.reason.needs": "It earns Meatballs if the dials can pay its symbols at the end.",
    "koop.reason.pages": "Yours and your partner's make one piece of furniture, which earns their Meatballs if it stands.",
    "koop.reason.arrange": "That fixes the shape, and the left page's partner builds first.",
    "koop.reason.hint": "Only you see these cards' backs, and the backs of placed cards raise the dials for your Need.",
    "koop.reason.build": "Fill the shape, pegs in sockets: a card with X2 needs 2 connections. Cards that you do not place are discarded.",
    "koop.reason.key": "Place one, or the furniture falls. If it stands, the Key costs a Compromise.",
    "koop.reason.full": "The shape is full.",
    "koop.reason.doomed": "This furniture can no longer stand, so nothing placed on it will score.",
    "koop.reason.compromise": "You both pick in secret to pay for a Key, and a dial below 0 ends the game.",
    "koop.reason.next_round": "Then the next round begins.",
    "koop.reason.heart_to_heart": "Then the game ends, and the dials must pay for your Needs.",
    "koop.reason.bag": "First you may take a Bag: it raises a dial by 1, but its Baggage is worth {meatballs}.",
    # {players} is one name or several.
    "koop.waiting.needs": "Waiting for {players} to keep a Need.",
    "koop.waiting.pages": "Waiting for {players} to keep a Manual Page.",
    "koop.waiting.arrange": "Waiting for {players} to join the pages.",
    "koop.waiting.hint": "Waiting for {players} to give a hint.",
    "koop.waiting.build": "Waiting for {players} to build.",
    "koop.waiting.compromise": "Waiting for {players} to pick a dial.",
    "koop.waiting.satisfaction": "Waiting for {players} to be ready.",
    # What is known of the back of a hex card. "Told" means that both partners know it.
    "koop.back.told": "{symbols} (told)",
    "koop.back.bears": "has {symbols}",
    "koop.back.lacks": "not {symbols}",
    "koop.back.unknown": "back unknown",
    "koop.caption.hint": "Step {step}: {hint}",
    # {faults} is a list of the koop.fault messages.
    "koop.caption.doomed": "It is sure to fall: {faults}.",
    "koop.caption.stands": "The {name} stands.",
    # {dials} names one Love Language, or several.
    "koop.caption.argument.one": "The dial for {dials} would drop below 0, and the argument ends the game.",
    "koop.caption.argument.other": "The dials for {dials} would drop below 0, and the argument ends the game.",
    "koop.caption.needed": "{player} needed {symbols}.",
    # {name} is the furniture's made-up name.
    "koop.history.earned": "Round {round}: {name} stood, {meatballs}.",
    "koop.history.stood": "Round {round}: {name} stood.",
    "koop.history.fell": "Round {round}: {name} fell apart.",
    "koop.history.own_baggage": "Your Baggage: {count}, at {meatballs} each.",
    "koop.history.baggage": "{player}'s Baggage: {count}, at {meatballs} each.",
    "koop.history.compromise": "Compromise {number} of {total}.",
    "koop.history.pick": "You picked {language}.",
    # The three parts of the final score.
    "koop.score.pages": "Furniture",
    "koop.score.needs": "Needs",
    "koop.score.baggage": "Baggage",
    # For a small button: the card in {slot} goes on the cell {q},{r}, turned {rotation} times.
    "koop.short_label.place": "{slot} → {q},{r} ↺{rotation}",
    "describe.need": "This Need asks for {symbols}.",
    "describe.effect": "{effect}.",
    "describe.fault.missing": "There is nothing on {cell}.",
    "describe.fault.outside": "The piece on {cell} is outside the shape.",
    "describe.fault.clash": "The borders between {cell} and {other} clash.",
    # {connections} is such as "2 connections", and {made} a number.
    "describe.fault.connections.count": "The card on {cell} needs {connections}, has {made}.",
    "describe.fault.connections.exact": "The card on {cell} needs exactly {connections}, has {made}.",
    "describe.fault.connections.more": "The card on {cell} needs exactly {connections}, and will get more.",
    "menu.koop.card": "Place card {slot}",
    "menu.koop.key": "Place a Key",
    "menu.koop.cell": "On {cell}",
    # {rotation} is 0 to 5.
    "menu.koop.turn": "Turned {rotation}",
    "menu.koop.dial": "now {value}",
    "menu.koop.dial.needed": "now {value}, you need {needed}",
    "menu.koop.builder": "{player} builds first",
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
