"""Horrible Couple's refusals, cautions and labels."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    "couple.refusal.wrong_phase.response": "That cannot be done now: the judge is choosing a Response.",
    "couple.refusal.wrong_phase.submit": "That cannot be done now: Compromises are being passed to the judge.",
    "couple.refusal.wrong_phase.pick": "That cannot be done now: the judge is picking a Compromise.",
    "couple.refusal.wrong_phase.redraw": "That cannot be done now: the players are choosing what to discard.",
    "couple.refusal.not_shown": "That card is not among the Compromises shown.",
    "couple.refusal.not_a_response": "That card is not one of your three Responses.",
    "couple.refusal.card_not_in_hand": "That card is not in your hand.",
    "couple.refusal.repeated_card": "A card can be discarded only once.",
    "couple.refusal.seat_left": "You have left this game.",
    "couple.refusal.seat_away": "You are away. Come back first.",
    "couple.refusal.not_away": "You are not away.",
    # {fewest} is 2 or 3.
    "couple.refusal.too_few_players": "Nobody can sit out now: the game needs {fewest} players.",
    "couple.refusal.no_joining": "Nobody can join a couple's cooperative game.",
    "couple.refusal.table_full": "The table is full: it seats {most} players.",
    "couple.refusal.no_seat_left": "The table is full: this game has handed out all its {most} seats.",
    "couple.caution.ends_game.won": "This ends the game: someone wins.",
    "couple.caution.ends_game.high_score": "This ends the game: you beat your record.",
    "couple.caution.ends_game.max_rounds": "This ends the game: it is the last round.",
    "couple.caution.ends_game.out_of_cards": "This ends the game: the cards run out.",
    "couple.caution.ends_game.stopped": "This ends the game for everyone.",
    "couple.caution.ends_game.abandoned": "This ends the game: too few players would be left.",
    # The game is certain to end, but the player cannot know in which way.
    "couple.caution.ends_game": "This ends the game.",
    "couple.caution.discards": "This throws away {count:cards} from your hand.",
    "couple.caution.voids_round": "This calls off the round, and throws away the comic on the table.",
    "couple.caution.too_few_cards": "The pack is too small for {players} players: the cards may run out before anyone wins.",
    # The words on buttons.
    "couple.label.keep_all": "Keep every card",
    # {cards} is the text of one or more cards.
    "couple.label.discard": "Discard: {cards}",
    "couple.label.stop": "Stop the game",
    "couple.label.leave": "Leave the table",
    "couple.label.away": "Sit out for a while",
    "couple.label.back": "Come back to the game",
    "couple.label.join": "Join as {name}",
    "couple.label.rename": "Change your name to {name}",
}
