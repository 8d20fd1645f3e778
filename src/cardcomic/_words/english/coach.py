"""The notes of a review, and `cardcomic review`."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    "coach.round": "Round {round}",
    "coach.step": "Round {round}, step {step}",
    # `when` is coach.round or coach.step, `move` one of coach.move, and `cost` one of coach.cost.
    "coach.worse": "{when}: {move} cost {cost}.",
    "coach.dooms": "{when}: {move} doomed the furniture, and cost {cost}.",
    "coach.unfillable": "{when}: {move} left a cell that nothing fits, and cost {cost}.",
    "coach.ends_game": "{when}: {move} threw the game away, and cost {cost}.",
    # The first letter is made a capital.
    "coach.better": "{move} was better.",
    "coach.sound": "{move} kept the furniture sound.",
    "coach.move.card": "card {slot} on {q},{r} (turned {rotation})",
    "coach.move.key": "a Key on {q},{r}",
    "coach.move.end": "ending the step",
    # The words on the move's button.
    "coach.move.other": '"{label}"',
    "coach.cost": "about {meatballs:meatballs}",
    # `tenths` is one digit.
    "coach.cost.tenths": "about 0.{tenths} Meatballs",
    "coach.cost.slight": "a crumb of a Meatball",
    "coach.no_match": "A review takes a Match, not a {kind}.",
    "coach.wrong_game": "Only KÖ-ØP can be reviewed: in Horrible Couple, a move's worth is a matter of taste.",
    "coach.unfinished": "This game is not over, and a review names secrets. Add --seat to review one partner's moves.",
    "coach.no_moves": "There are no moves to review.",
    "coach.faultless": "No move had a better one.",
    "coach.heading": "The costliest moves, judged by what each partner knew:",
    "coach.line": "{name}, move {number}. {note}",
    "coach.others.one": "{count} more move cost less.",
    "coach.others.other": "{count} more moves cost less.",
    "coach.advice": "The best moves, with the Meatballs to expect at the end:",
    # A number with tenths.
    "coach.decimal": "{whole}.{tenths}",
    "coach.plot.x": "Move",
    "coach.plot.y": "Meatballs to expect",
    "coach.plot.cost": "Cost of the move",
    "coach.plot.score": "Final score",
}
