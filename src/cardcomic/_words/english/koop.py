"""KÖ-ØP's refusals, cautions, labels and effects."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    "koop.refusal.wrong_phase.needs": "That cannot be done now: the partners are choosing their Needs.",
    "koop.refusal.wrong_phase.pages": "That cannot be done now: the partners are choosing Manual Pages.",
    "koop.refusal.wrong_phase.arrange": "That cannot be done now: one page must first be put on the left.",
    "koop.refusal.wrong_phase.hint": "That cannot be done now: this step is waiting for its hint.",
    "koop.refusal.wrong_phase.build": "That cannot be done now: the hint has been given, and the builder is building.",
    "koop.refusal.wrong_phase.compromise": "That cannot be done now: a Key must be paid for with a Compromise.",
    "koop.refusal.wrong_phase.satisfaction": "That cannot be done now: the partners may take a Bag, or say that they are ready.",
    "koop.refusal.not_a_page": "That card is not one of your two Manual Pages.",
    "koop.refusal.not_a_need": "That card is not one of your two Needs.",
    # In every effect, {sign} is "+" or nothing, since a negative number brings its own sign.
    "koop.effect.add_need": "{sign}{amount} {language} on Needs",
    "koop.effect.multiply_need": "{language} ×{amount} on Needs",
    "koop.effect.dial": "{sign}{amount} {language}",
    "koop.effect.keys": "{sign}{keys}",
    "koop.effect.bags": "{sign}{bags}",
    "koop.effect.ban_hint.point": "No point hints",
    "koop.effect.ban_hint.count": "No count hints",
    "koop.effect.ban_hint.flip": "No flip hints",
    "koop.effect.compromise_cost": "A Compromise costs {amount}",
    "koop.effect.baggage": "Baggage is worth {meatballs}",
    # Labels are the words on buttons. {card} is what a Need asks for.
    "koop.label.keep": "Keep {card}",
    "koop.label.page": "Keep {name} ({worth:meatballs})",
    "koop.label.page.effects": "Keep {name} ({worth:meatballs}; {effects})",
    "koop.label.left": "Put {name} on the left",
    "koop.label.left.unseen": "Put {player}'s page on the left",
    "koop.label.point": "Point at card {slot}",
    "koop.label.count": "Count {language:koop.language}",
    "koop.label.flip": "Flip the card on {q},{r}",
    "koop.label.place": "Place card {slot} on {q},{r}, turned {rotation}",
    "koop.label.key": "Place a Key on {q},{r}",
    "koop.label.end": "End the step",
    "koop.label.compromise": "Give up {language:koop.language}",
    "koop.label.compromise.too_low": "Give up {language:koop.language} (too low: ends the game)",
    "koop.label.bag": "Take a Bag for {language:koop.language}",
    "koop.label.ready": "Ready",
    "koop.label.stop": "Stop the game",
}
