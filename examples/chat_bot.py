"""Seat a chat model at both games.

python chat_bot.py                                         a stand-in, which needs no model
python chat_bot.py http://localhost:11434/v1 llama3.2      any OpenAI-style server

A server's key is read from CHAT_API_KEY. For another client, replace the body of `ask`.
"""

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

from cardcomic import GameState, couple, koop
from cardcomic.bots import Bot, GreedyBuilder, TasteBot, TextBot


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


def play(state: GameState, model: TextBot, partner: Bot[Any, Any]) -> None:
    """The model sits in seat 0, and is told what that seat sees happen."""
    model.observe(state.opening_events(0))
    while state.result is None:
        seat = state.to_move[0]
        move = (partner if seat else model).choose(state.view(seat))
        model.observe(state.events(move, 0))
        state = state.apply(move)
    print("Score:", state.result.payoffs[0], model.stats())


def main() -> None:
    if len(sys.argv) not in (1, 3):
        sys.exit(__doc__)
    model = ask if sys.argv[1:] else stand_in
    comics = couple.new_game(2, seed=1, rules=couple.Rules(max_rounds=4))
    play(comics, TextBot(model), TasteBot(seed=1))
    play(koop.new_game(2, seed=1), TextBot(model), GreedyBuilder(seed=1))


if __name__ == "__main__":
    main()
