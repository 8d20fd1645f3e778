"""Seat a chat model at both games.

python chat_bot.py                                         a stand-in, which needs no model
python chat_bot.py http://localhost:11434/v1 llama3.2      any OpenAI-style server

A server's key is read from CHAT_API_KEY. For another client, replace the body of `ask`.
"""

import json
import os
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from cardcomic import GameState, __version__, couple, koop
from cardcomic.bots import Bot, GreedyBuilder, TasteBot, TextBot

ATTEMPTS = 4
BUSY = (429, 500, 502, 503, 504)


class ChatError(Exception):
    """The server gave no reply."""


def ask(prompt: str) -> str | None:
    url, model = sys.argv[1:]
    body = {"model": model, "messages": [{"role": "user", "content": prompt}]}
    # Some hosts turn away urllib's own user agent.
    headers = {"Content-Type": "application/json", "User-Agent": f"cardcomic/{__version__}"}
    try:
        request = Request(f"{url.rstrip('/')}/chat/completions", json.dumps(body).encode(), headers)
        if key := os.environ.get("CHAT_API_KEY", "").strip():
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        answer = post(request)
    except (OSError, ValueError, HTTPException) as error:
        raise ChatError(f"No answer from {url}: {error}") from error
    try:
        choice = json.loads(answer)["choices"][0]
        # A reply that was cut off may end on a move that the model was only weighing.
        return None if choice.get("finish_reason") == "length" else choice["message"]["content"]
    except (ValueError, LookupError, TypeError):
        raise ChatError(f"The server sent no reply: {shown(answer)}") from None


def post(request: Request, attempt: int = 1) -> bytes:
    try:
        with urlopen(request, timeout=300) as response:
            answer: bytes = response.read()
            return answer
    except HTTPError as error:
        if error.code not in BUSY or attempt == ATTEMPTS:
            raise ChatError(f"HTTP {error.code}: {shown(error.read())}") from None
        wait = error.headers.get("Retry-After", "")
        time.sleep(min(int(wait), 60) if wait.isdecimal() else attempt)
    return post(request, attempt + 1)


def shown(answer: bytes) -> str:
    """Servers put their message under different keys, so this is all of it, fit for a terminal."""
    text = " ".join(answer.decode(errors="replace").split())
    return "".join(filter(str.isprintable, text))[:1000]


def stand_in(prompt: str) -> str:
    """Takes the first of the moves, which the prompt lists in a paragraph near its end."""
    first = prompt.split("\n\n")[-2].splitlines()[1]
    return f"Let me think.\n{first}"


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
    try:
        play(comics, TextBot(model), TasteBot(seed=1))
        play(koop.new_game(2, seed=1), TextBot(model), GreedyBuilder(seed=1))
    except ChatError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
