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
}
