"""The words of a game at the terminal. What a player types, such as `quit`, is not translated."""

from typing import Final

WORDS: Final[dict[str, str]] = {
    # The name of somebody who gave none.
    "terminal.player": "Player",
    "terminal.welcome": "Type rules to learn how to play, or help for what you can type.",
    "terminal.pass": "Pass the keyboard to {player}, then press Enter.",
    "terminal.refused": "{reason} (Type help, or try again.)",
    "terminal.not_text": "That was not text in this terminal's encoding.",
    "terminal.not_a_move": "That is not a move. Your moves begin with: {verbs}.",
    "terminal.whole_move": "Type the whole move here, such as: {token}.",
    "terminal.numbers": "The cards are numbered 1 to {last}.",
    "terminal.one_card": "Choose one card.",
    "terminal.not_away": "Nobody of that name is away.",
    "terminal.stop": "That ends the game for good; quit would save it for later.",
    "terminal.leave": "That gives up your seat for good.",
    "terminal.only_bots": "The bots would then finish the game by themselves.",
    "terminal.confirm": "{warning} Go ahead? [y/N]",
    "terminal.rematch": "Play again with the same people? [y/N]",
    # The answers that mean yes, with spaces between them. The English ones always work too.
    "terminal.yes": "y yes",
    "terminal.saved": "Saved. To go on: {command}",
    "terminal.saved.over": "Saved. To see it again: {command}",
    "terminal.help": "Type a move as the table writes it, or just a card's [number].",
    "terminal.help.rules": "explain how to play",
    "terminal.help.look": "show the table again",
    "terminal.help.rotations": "show card 1 of the hand in its six rotations",
    "terminal.help.redraw": "discard those cards, between rounds",
    "terminal.help.join": "add a person to the table",
    "terminal.help.away": "sit out, and keep your hand and points",
    "terminal.help.back": "bring back somebody who sat out",
    "terminal.help.leave": "give up your seat",
    "terminal.help.rename": "change your name",
    "terminal.help.quit": "save, to go on later",
    "terminal.help.stop": "end the game for good, for everyone",
    # Stands for a player's name in a command, as in "join NAME".
    "terminal.help.name": "NAME",
    "terminal.replay.move": "Move {number} of {total}",
    "terminal.demo.couple": "One player starts a comic, and the others compete to end it. First to {points} wins.",
    "terminal.demo.picked": "Round {round}: {judge} judges, and likes {author}'s ending best.",
    "terminal.demo.koop": "{players} build furniture from hex cards, and hint at their secret Needs. Pegs (+) go into sockets (-), and a card marked X2 needs two such connections.",
    "terminal.demo.seed": "That was {option}.",
    "terminal.demo.play": "Take a seat yourself: {command}",
}
