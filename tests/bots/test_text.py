"""`TextBot`, with scripted models."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from cardcomic import CardcomicError, Match, SetupError, couple, koop, render
from cardcomic.bots import GreedyBuilder, RandomBot, TextBot
from tests.bots.playing import finish, first_view, turns


class Script:
    """Gives these replies in turn, and then the last one for ever."""

    def __init__(self, *replies):
        self.replies, self.prompts = list(replies), []

    def __call__(self, prompt):
        self.prompts.append(prompt)
        return self.replies.pop(0) if self.replies[1:] else self.replies[0]


def koop_view(phase):
    state = koop.new_game(["Ana", "Bo"], seed=1)
    return first_view(state, [GreedyBuilder(1)] * 2, lambda view: view.phase == phase)


def couple_view(phase):
    state = couple.new_game(["Ana", "Bo"], seed=1)
    return first_view(state, [RandomBot(1)] * 2, lambda view: view.phase == phase)


def understood(view, reply):
    bot = TextBot(Script(reply), retries=0)
    move = bot.choose(view)
    return None if bot.stats()["fallbacks"] else move


@pytest.mark.parametrize(
    "reply",
    [
        "place 1 0,0 2",
        "  `Place 1 (0, 0) 2`.\n",
        "I think place 1 0,0 2 is best, and then I will end the step.",
        "In the end: place card 1 on 0,0, turned 2!",
        "At first place 0 0,0 0 looked good, but I prefer place 1 0,0 2.",
        "I play **place 1 0,0 2**, since place 0 0,0 0 would leave a hole.",
        "place 1 0,0 2\nThat beats place 0 0,0 0.",
        "place 1 0,0 2\nplace 0 1,0 0\nend",
        "- place 0 0,0 0\n- end\nBoth are poor.\n**Move:** place 1 0,0 2\nLater, `end`.",
        "My final answer is place 1 0,0 2, not place 0 0,0 0.",
        "<think>Move: end</think>\n```\nplace 1 0,0 2\n```",
        "<move>place 1 0,0 2</move>",
        '{"why": "it fits", "move": "place 1 0,0 2"}',
        "place " * 100_000 + "1 0,0 2",
    ],
    ids=lambda reply: reply[:30],
)
def test_it_finds_the_move_in_a_wordy_reply(reply):
    assert understood(koop_view("build"), reply).token == "place 1 0,0 2"


@pytest.mark.parametrize(
    ("reply", "token"),
    [
        ("Nothing fits, so I end the step.", "end"),
        ("In the end I do not know.", None),
        ("I shall place 1 5,5 2 and then end.", None),
        ("We recommend spending time together.", None),
        ("I will play end because nothing fits.", "end"),
        ("I want to stop. Please end the game.", None),
        ("I will not play key 0,0.", None),
        ("I won't play `key 0,0`.", None),
        ("Either key 0,0 or place 1 0,0 2.", None),
        ("I lay the key 0,0 because place 1 0,0 2 is dull.", "key 0,0"),
        ("stop", None),
        ("", None),
        (None, None),
    ],
)
def test_a_plain_word_is_a_move_only_where_it_is_meant_as_one(reply, token):
    move = understood(koop_view("build"), reply)
    assert (move and move.token) == token


def test_a_card_may_be_named_by_its_id_or_its_text():
    view = couple_view("submit")
    card = view.hand[3]
    assert understood(view, f"{card.id} or {view.hand[0].id}") is None
    for reply in (
        "[4]",
        card.id,
        f"It has to be “{card.text.upper()}”",
        f"I submit card {card.id}, yes.",
    ):
        assert understood(view, reply) == couple.Submit(view.seat, card.id)


def test_a_redraw_takes_every_card_that_is_named_and_no_wrong_one():
    view = couple_view("redraw")
    a, b, *_ = [card.id for card in view.hand]
    assert set(understood(view, f"I redraw {b} and {a}, which are dull.").cards) == {a, b}
    assert understood(view, "I say redraw, as all are good.").cards == ()
    assert understood(view, "I will redraw the first two") is None
    assert understood(view, f"I redraw {a} s1-c999") is None


def test_the_prompt_has_the_rules_the_table_and_every_move():
    for view in koop_view("build"), couple_view("redraw"):
        TextBot(ask := Script(""), retries=0).choose(view)
        (prompt,) = ask.prompts
        assert render.rules(view) in prompt
        assert render.text(view, style="plain") in prompt
        assert {move.token for move in view.legal_actions()} <= set(prompt.splitlines())


def test_it_asks_again_with_the_reason():
    view = koop_view("build")
    bot = TextBot(ask := Script("place 0 1,0 0", "ready", "place 0 0,0 0"))
    assert bot.choose(view).token == "place 0 0,0 0"
    first, *later = ask.prompts
    for prompt, token in zip(later, ["place 0 1,0 0", "ready"], strict=True):
        assert prompt.startswith(first)
        assert str(view.why_not(view.parse(token))) in prompt.removeprefix(first)
    assert bot.stats() == {"moves": 1, "retries": 2, "fallbacks": 0}


def test_it_falls_back_on_the_default_or_on_another_bot():
    view = koop_view("build")
    bot = TextBot(ask := Script("Hmm."), retries=3)
    assert (bot.choose(view), len(ask.prompts)) == (view.default_action(), 4)
    assert bot.stats() == {"moves": 1, "retries": 3, "fallbacks": 1}
    assert TextBot(ask, fallback=RandomBot(1)).choose(view) == RandomBot(1).choose(view)
    moves = [TextBot(ask, fallback=RandomBot, seed=seed).choose(view) for seed in (1, 1, 2, 3)]
    assert moves[0] == moves[1]
    assert len(set(moves)) > 1


class Quitter:
    def choose(self, view):
        return view.parse("stop")


@pytest.mark.parametrize("reply", ["stop", "Move: leave", "`away`", "rename Zed", "join Zed"])
def test_it_sends_no_table_action(reply):
    for state in couple.new_game(4, seed=1), koop.new_game(2, seed=1):
        bots = [TextBot(Script(reply), retries=0, fallback=Quitter) for _ in state.names]
        assert finish(state, bots).ending not in ("stopped", "abandoned")


def test_it_tells_the_events_that_it_observes_in_its_locale():
    match = Match(koop.new_game(["Ana", "Bo"], seed=1))
    bot = TextBot(ask := Script(""), retries=0, locale="de")
    bot.observe(events := match.state.opening_events(0))
    bot.choose(match.state.view(0))
    story = [render.narrate(event, ["Ana", "Bo"], locale="de") for event in events]
    assert "\n".join(story) in ask.prompts[0]


@pytest.mark.parametrize(
    ("state", "kinds"),
    [
        (koop.new_game(2, seed=3), (koop.Hinted, koop.Placed, koop.Inspected, koop.Compromised)),
        (couple.new_game(2, seed=1, rules=couple.Rules(max_rounds=3)), (couple.Picked,)),
    ],
)
def test_without_events_it_tells_what_its_views_show(state, kinds):
    ask, partner = Script(""), GreedyBuilder if state.game == "koop" else RandomBot
    bot, unread, told = TextBot(ask, retries=0, fallback=partner(1)), [], set()
    for view, move, after in turns(state, [bot, partner(2)]):
        if view.seat == 0:
            for event in unread:
                assert render.narrate(event, state.names) in ask.prompts[-1]
            told, unread = told | set(map(type, unread)), []
        events = [event for event in state.events(move, 0) if isinstance(event, kinds)]
        unread += [event for event in events if view.seat or type(event) is not koop.Placed]
        state = after
    assert told == set(kinds)


def test_one_bot_in_both_seats_keeps_their_secrets_apart():
    state, bot = koop.new_game(2, seed=1), TextBot(ask := Script(""), retries=0)
    kept = bot.choose(state.view(0))
    state = state.apply(kept)
    state = state.apply(bot.choose(state.view(1)))
    bot.choose(state.view(1))
    bot.choose(state.view(0))
    assert [kept.token in prompt for prompt in ask.prompts] == [True, False, False, True]


def test_a_new_game_starts_a_new_story():
    state, bot = koop.new_game(2, seed=1), TextBot(ask := Script(""), retries=0)
    finish(state, [bot, RandomBot(1)])
    bot.choose(state.view(0))
    assert ask.prompts[-1] == ask.prompts[0]


def test_the_arena_tells_it_the_events_and_collects_its_counts():
    pytest.importorskip("joblib")
    from cardcomic import arena

    ask = Script("")
    report = arena.run("koop", {"model": lambda: TextBot(ask, retries=1)}, deals=1)
    stats = report.stats("model")
    assert stats["moves"] == stats["retries"] == stats["fallbacks"] == len(ask.prompts) / 2
    state = koop.new_game(report.players, seed=0)
    assert render.narrate(state.opening_events(0)[0], state.names) in ask.prompts[0]


@pytest.mark.parametrize(
    "options", [{"ask": "gpt"}, {"retries": -1}, {"retries": True}, {"fallback": 3}, {"seed": 1.5}]
)
def test_a_bad_argument_is_named(options):
    with pytest.raises(SetupError, match=next(iter(options))):
        TextBot(**{"ask": str, **options})


def test_a_broken_model_is_not_hidden():
    async def later(prompt):
        return "end"

    with pytest.raises(SetupError, match="async"):
        TextBot(later)
    with pytest.raises(ZeroDivisionError):
        TextBot(lambda prompt: 1 / 0).choose(koop_view("hint"))
    with pytest.raises(CardcomicError, match="ask"):
        TextBot(lambda prompt: {"text": "end"}).choose(koop_view("hint"))


def test_the_example_plays_both_games_through_a_chat_server():
    bodies = []

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            move = bodies[-1]["messages"][0]["content"].split("\n\n")[-2].splitlines()[-1]
            self.send_response(200 if self.path == "/v1/chat/completions" else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": move}}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Chat) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        example = Path(__file__).parents[2] / "examples" / "chat_bot.py"
        command = [sys.executable, example, f"http://127.0.0.1:{server.server_port}/v1", "tiny"]
        try:
            shown = subprocess.check_output(command, text=True, env=os.environ | {"no_proxy": "*"})
        finally:
            server.shutdown()
    assert shown.count("'retries': 0, 'fallbacks': 0") == 2
    assert {body["model"] for body in bodies} == {"tiny"}
