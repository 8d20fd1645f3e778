"""From a spreadsheet of your own jokes to a played game."""

import tempfile
from pathlib import Path

from cardcomic import couple, packs
from cardcomic.bots import RandomBot

SPREADSHEET = """\
Type,Text,Qty
Question,Why is the bathtub full of lemons?,
Question,"Why, exactly, does the mayor have our spare key?",
Response,I panicked at the auction.,
Response,You said to surprise you.,
Compromise,"Fine, but I get to name it.",10
Compromise,We take turns being the reasonable one.,10
"""

with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "ours.csv")
    file.write_text(SPREADSHEET, encoding="utf-8")
    # Too few cards for a game, so check them, and then play them, as an expansion.
    print(packs.check(couple.Pack.starter(), file), end="\n\n")
    ours = packs.load_couple(file)
    # The native form keeps each card's id, so a typo can be mended without changing it.
    packs.save(ours, Path(folder, "ours.toml"))

# Without shuffling, the cards of the first pack come up first.
state = couple.new_game(
    ["Ana", "Bo", "Cy"], pack=ours + couple.Pack.starter(), seed=1, shuffle=False
)
bot = RandomBot(seed=1)
while (result := state.result) is None:
    state = state.apply(bot.choose(state.view(state.to_move[0])))
print(f"Scores after {result.rounds} rounds: {result.scores}")
