"""The refusals and cautions that both games have."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    "refusal.not_an_action": "{game} has no such action: {found}.",
    "refusal.not_an_action.token": "{game} has no such action: {found}. view.parse turns a token into one.",
    "refusal.wrong_type.seat": "A seat is a whole number, not {found}.",
    "refusal.wrong_type.slot": "A slot is a whole number, not {found}.",
    "refusal.wrong_type.rotation": "A rotation is a whole number, not {found}.",
    "refusal.wrong_type.index": "An action index is a whole number, not {found}.",
    "refusal.wrong_type.cell": "A cell is a Hex of two whole numbers, not {found}.",
    "refusal.wrong_type.language": "A language is a member of koop.Language, not {found}.",
    "refusal.wrong_type.card": "A card is named by its id, a string, not {found}.",
    "refusal.wrong_type.cards": "The cards to discard are a list of ids, not {found}.",
    "refusal.wrong_type.name": "A name is a string, not {found}.",
    "refusal.game_over": "The game is over.",
    "refusal.unknown_seat": "There is no seat {found}: the seats are 0 to {last}.",
    "refusal.not_your_turn": "It is not your move: the game is waiting for {awaited:repr}.",
    "refusal.bad_token": "{found} is not a move. Write: {forms:syntax}.",
    "refusal.bad_name": "A name is text of 1 to {most} characters, not {found}.",
    "refusal.name_taken": "{name:repr} is already at the table.",
    "refusal.wrong_player": "That action is not yours to take.",
    "refusal.wrong_player.type": "That action is not yours to take. (A seat is a whole number, not {found}.)",
    "refusal.wrong_player.spectator": "A spectator has no moves.",
    "refusal.stale": "The game has moved on since you chose that.",
    "refusal.stale.type": "The game has moved on since you chose that. (A turn is a whole number, not {found}.)",
    "refusal.nothing_to_undo": "There is nothing to undo.",
    "caution.name_invisible": "Nobody could see that name.",
    "caution.name_looks_alike": "That name looks just like {other:repr}, who is at the table already.",
}
