"""Horrible Couple's refusals, cautions and labels."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    "couple.refusal.wrong_phase.response": "That cannot be done now: the judge is choosing a Response.",
    "couple.refusal.wrong_phase.submit": "That cannot be done now: Compromises are being passed to the judge.",
    "couple.refusal.wrong_phase.pick": "That cannot be done now: the judge is picking a Compromise.",
    "couple.refusal.wrong_phase.redraw": "That cannot be done now: the partners are choosing what to discard.",
    "couple.refusal.not_shown": "That card is not among the Compromises shown.",
    "couple.refusal.not_a_response": "That card is not one of your three Responses.",
}
