"""Seat a chat model at both games.

python chat_bot.py                                         a stand-in, which needs no model
python chat_bot.py http://localhost:11434/v1 llama3.2      any OpenAI-style server

A server's key is read from CHAT_API_KEY. For another client, replace the body of `ask`.
"""

import json
import os
import sys
from urllib.request import Request, urlopen

from cardcomic import couple, koop
from cardcomic.bots import GreedyBuilder, TasteBot, TextBot


def ask(prompt: str) -> str:
    url, model = sys.argv[1:]
    body = {"model": model, "messages": [{"role": "user", "content": prompt}]}
    key = os.environ.get("CHAT_API_KEY", "none")
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    request = Request(f"{url}/chat/completions", json.dumps(body).encode(), headers)
    with urlopen(request, timeout=300) as response:
        reply: str = json.load(response)["choices"][0]["message"]["content"]
    return reply


def stand_in(prompt: str) -> str:
    """Takes the first of the moves, which the prompt lists in a paragraph near its end."""
    first = prompt.split("\n\n")[-2].splitlines()[1]
    return f"Let me think. I would play `{first}` here."


def main() -> None:
    if len(sys.argv) not in (1, 3):
        sys.exit(__doc__)
    model = ask if sys.argv[1:] else stand_in

    bot, taster = TextBot(model), TasteBot(seed=1)
    comics = couple.new_game(2, seed=1, rules=couple.Rules(max_rounds=4))
    while comics.result is None:
        view = comics.view(comics.to_move[0])
        comics = comics.apply(bot.choose(view) if view.seat == 0 else taster.choose(view))
    print("Best streak:", comics.result.best_streak, bot.stats())

    bot, builder = TextBot(model), GreedyBuilder(seed=1)
    furniture = koop.new_game(2, seed=1)
    while furniture.result is None:
        table = furniture.view(furniture.to_move[0])
        furniture = furniture.apply(bot.choose(table) if table.seat == 0 else builder.choose(table))
    print("Meatballs:", furniture.result.meatballs, bot.stats())


if __name__ == "__main__":
    main()
