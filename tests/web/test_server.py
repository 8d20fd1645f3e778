"""The server without a browser: its options, the form, and the messages."""

import asyncio
import json
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from html import unescape

import attrs
import pytest

from cardcomic import Match, couple, koop, packs
from examples.web import form
from examples.web.games import Shelf, warnings
from examples.web.store import Store
from examples.web.table import Page, Table
from tests.web.pages import sensible, settled
from tests.web.server import COMMAND, ROOT

NAMES = ["Ana", "Bo", "Cy"]
KOOP = {"game": "koop", "names": ["Ana", ""], "rounds": None}


@pytest.fixture
def join(extra):
    from websockets.sync.client import connect

    with ExitStack() as stack:

        def joined(server, path):
            # Handing over a socket keeps any proxy in the environment out of it.
            own = socket.create_connection((server.host, server.port))
            return stack.enter_context(connect("ws" + server.url[4:] + path, sock=own))

        yield joined


def receive(client, *types):
    while (message := json.loads(client.recv(30)))["type"] not in types:
        pass
    return message


def ask(client, message):
    client.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return receive(client, "stored", "error")


def first_move(state, seat):
    return {"move": state.legal_actions(seat)[0].token, "turn": state.turn}


def closing_words(client):
    from websockets import ConnectionClosed

    with pytest.raises(ConnectionClosed) as closed:
        receive(client)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_it_listens_on_loopback_and_links_are_long_and_distinct(server):
    assert server.host == "127.0.0.1"
    host = json.loads(server.request("/games", {**KOOP, "names": NAMES[:2]})[1])["url"]
    links = json.loads(server.request(host + "/links")[1])
    assert [link["name"] for link in links] == ["Ana", "Bo", None]
    keys = {url.rpartition("/")[2] for url in [host, *(link["url"] for link in links)]}
    assert [len(key) for key in keys] == [22] * 4
    as_host = links[0]["url"].replace("table", "host")
    for path in as_host, as_host + "/links", host.replace("host", "table"), "/table/%27%ff":
        status, page = server.request(path)
        assert status == 404
        assert b"leads to no table" in page


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 400, "A new game is JSON"),
        (b"\xff{", 400, "A new game is JSON"),
        pytest.param(b"[" * 15_000, 400, "A new game is JSON", id="deep"),
        pytest.param(b" " * 17_000, 413, "too long", id="long"),
        ({**KOOP, "names": "Ana"}, 400, "A new game is JSON"),
        ({**KOOP, "names": ["Ana", 1]}, 400, "A new game is JSON"),
        ({**KOOP, "game": "chess"}, 400, "'couple' or 'koop'"),
        ({**KOOP, "names": NAMES}, 400, "takes 2 players, not 3"),
        ({**KOOP, "names": ["Ana", " Ana "]}, 400, "Two players are called 'Ana'"),
        ({**KOOP, "names": ["x" * 81, ""]}, 400, "1 to 80 characters"),
        ({**KOOP, "names": ["\ud800", ""]}, 400, "1 to 80 characters"),
        ({**KOOP, "rounds": 2}, 400, "Only Horrible Couple"),
        ({**KOOP, "game": "couple", "names": [""] * 9}, 400, "2 to 8 players, not 9"),
        ({**KOOP, "game": "couple", "rounds": 0}, 400, "max_rounds"),
        ({**KOOP, "game": "couple", "rounds": True}, 400, "max_rounds"),
        ({**KOOP, "game": "couple", "rounds": 1.5}, 400, "a whole number"),
        ({**KOOP, "rules": []}, 400, "A new game is JSON"),
        ({**KOOP, "rules": {"jokers": 2}}, 400, "jokers"),
        ({**KOOP, "rules": {"placement": [1]}}, 400, "placement"),
        ({**KOOP, "locale": "../de.po"}, 400, "A new game is JSON"),
        ({**KOOP, "names": ["Ana", "\u200b"]}, 400, "name"),
    ],
)
def test_a_bad_form_is_refused(server, body, status, words):
    answer = server.request("/games", body)
    assert answer[0] == status
    assert words in json.loads(answer[1])["error"]


def test_another_sites_form_starts_no_game(server):
    assert server.request("/games", KOOP, "text/plain")[0] == 415


def test_bad_messages_are_refused_and_change_nothing(server, join):
    state = couple.new_game(NAMES, seed=1)
    game, paths = server.deal(state)
    ana, bo, watcher = (join(server, paths[seat]) for seat in (0, 1, None))
    good = first_move(state, 0)
    for client, message, code in [
        (ana, "{", "bad_message"),
        (ana, "[" * 15_000, "bad_message"),
        (ana, b"\xff", "bad_message"),
        (ana, [], "bad_message"),
        (ana, {"move": good["move"]}, "bad_message"),
        (ana, {"slot": 9}, "bad_message"),
        (ana, {"slot": [0]}, "bad_message"),
        (ana, {"rotation": -1}, "bad_message"),
        (ana, {**good, "move": "dance \ud800"}, "bad_token"),
        (ana, {**good, "move": "respond nothing"}, "card_not_offered"),
        (ana, {**good, "turn": 7}, "stale"),
        (ana, {**good, "move": "join Eve"}, "wrong_player"),
        (bo, {**good, "player": 0, "seat": 0}, "not_your_turn"),
        (watcher, good, "wrong_player"),
        (watcher, {**good, "move": "stop"}, "wrong_player"),
        (watcher, {**good, "move": "join Eve"}, "bad_message"),
        (watcher, {"join": "Ana"}, "name_taken"),
        (watcher, {"without": 2, "by": "bot"}, "bad_message"),
        (watcher, {"rematch": True}, "bad_message"),
        (ana, {"join": "Eve"}, "bad_message"),
        (ana, {"without": 1, "by": "bot"}, "bad_message"),
        (ana, {"without": 9, "by": "aside"}, "bad_message"),
        (ana, {**good, "move": "rename B\u200bo"}, "bad_message"),
        (bo, {"check": good["move"], "since": 0}, "not_stored"),
    ]:
        assert ask(client, message)["code"] == code, message
    bo.send("x" * 20_000)
    assert closing_words(bo)[0] == 1009
    assert server.match(game) == Match(state)
    assert ask(ana, good) == {"type": "stored", "moves": 1}
    assert receive(ana, "table")["moves"] == 1
    assert ask(ana, good)["code"] == "stale"


def test_a_move_that_cannot_be_stored_is_not_played(server, join):
    state = couple.new_game(NAMES, seed=1)
    _, paths = server.deal(state)
    ana = join(server, paths[0])
    with closing(sqlite3.connect(server.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert ask(ana, first_move(state, 0))["code"] == "not_stored"
        assert receive(join(server, paths[1]), "table")["moves"] == 0
        assert server.request("/games", KOOP)[0] == 503
    assert ask(ana, first_move(state, 0)) == {"type": "stored", "moves": 1}


def test_an_acknowledged_move_survives_a_kill_and_the_bots_go_on(own_server, join):
    server, state = own_server("--pause", "60"), couple.new_game(NAMES, seed=1)
    game, paths = server.deal(state, people=[0])
    assert ask(join(server, paths[0]), first_move(state, 0))["type"] == "stored"
    server.kill()
    assert server.match(game).actions == state.legal_actions(0)[:1]
    server.options = ()
    server.start()
    join(server, paths[0])
    assert settled(server, game, [0]).state.phase == "pick"


def test_a_damaged_game_and_an_unknown_link_say_so(server, join):
    game, paths = server.deal(couple.new_game(NAMES, seed=1))
    with closing(sqlite3.connect(server.db)) as db, db:
        db.execute("INSERT INTO moves VALUES (?, 1, '{')", (game,))
    assert closing_words(join(server, paths[0])) == (4500, "The saved game is damaged.")
    assert closing_words(join(server, "/table/none")) == (4404, "This link leads to no table.")


@pytest.mark.parametrize(("game", "players"), [(couple, 2), (couple, 3), (koop, 2)])
def test_games_that_differ_only_in_secrets_send_the_same_bytes(server, join, game, players):
    def heard(state, seat, others_cards):
        client = join(server, server.deal(state)[1][seat])
        frames = [client.recv(30)]
        probes = [{"move": token, "turn": state.turn, "ask": True} for token in others_cards]
        probes += [{"check": token, "since": 0} for token in others_cards]
        for message in [{"slot": 0}, {"rotation": 1}, {"slot": "key"}, {"narrow": True}, *probes]:
            client.send(json.dumps(message))
            frames.append(client.recv(30))
        client.close()
        return frames

    state, phases = game.new_game(players, seed=5), set()
    while len(phases) < 7 and not state.is_over and state.turn < 40:
        if state.phase not in phases:
            phases.add(state.phase)
            for seat in 0, 1, None:
                twin = state.view(seat).sample(1)
                mover = [other for other in state.to_move if other != seat][:1]
                tokens = [state.legal_actions(other)[-1].token for other in mover]
                if seat in state.to_move:
                    own = {move.token for move in state.legal_actions(seat)}
                    tokens = [token for token in tokens if token not in own]
                assert twin != state
                assert heard(twin, seat, tokens) == heard(state, seat, tokens)
        state = state.apply(sensible(state.view(state.to_move[0])))
    assert len(phases) >= 3


def test_each_pack_goes_to_its_game(own_server, tmp_path):
    (tmp_path / "more.csv").write_text("kind,text\nquestion,Is this ours?\n")
    (tmp_path / "flat.toml").write_text(packs.template("koop"), encoding="utf-8")
    more, flat = tmp_path / "more.csv", tmp_path / "flat.toml"
    server = own_server("--pack", "starter", "--pack", more, "--pack", flat)
    for name, game, path in ("couple", couple, more), ("koop", koop, flat):
        url = json.loads(server.request("/games", {**KOOP, "game": name})[1])["url"]
        pack = server.match(url.rpartition("/")[2]).state.view(None).pack
        assert pack == game.Pack.starter() + packs.load(path)


def test_bad_options_are_explained(server, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 20)
    for options, words in [
        (["--pack", tmp_path / "none.csv"], "none.csv"),
        (["--db", notes], "not a database"),
        (["--pause", "-1"], "0 to 60 seconds"),
        (["--port", str(server.port)], f"cannot listen on 127.0.0.1, port {server.port}"),
    ]:
        command = [*COMMAND, "--db", tmp_path / "db", "--port", "0", *options]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
        assert done.returncode == 2
        assert words in done.stderr
    assert notes.read_text() == "Not a database. " * 20


@pytest.mark.parametrize("by", ["aside", "bot"])
def test_going_on_without_someone_sends_the_same_bytes_whatever_they_hold(own_server, join, by):
    def heard(state):
        client = join(server, server.deal(state)[1][0])
        first = client.recv(30)
        client.send(json.dumps({"without": 1, "by": by}))
        return first, client.recv(30), client.recv(30)

    server = own_server("--pause", "60")
    state = couple.position(4, phase="submit", judge=0, seed=1)
    twin = state.view(0).sample(1)
    assert twin.view(1).hand != state.view(1).hand
    assert heard(twin) == heard(state)


def test_a_database_of_1_0_0_opens_with_its_links(own_server, join, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as db:
        db.executescript((ROOT / "tests/web/tables-1.0.0.sql").read_text(encoding="utf-8"))
        links = db.execute("SELECT key, game, seat, name FROM links").fetchall()
        counts = dict(db.execute("SELECT game, count(*) FROM moves GROUP BY game"))
    server = own_server("--pause", "60")
    assert len(links) == 6
    for key, game, _, name in links:
        listed = json.loads(server.request(f"/host/{game}/links")[1])
        assert {"name": name, "url": f"/table/{key}"} in listed
        table = receive(join(server, f"/table/{key}"), "table")
        assert (table["name"], table["moves"]) == (name, counts[game])
    for key, game, seat, _ in links:
        if seat in (state := server.match(game).state).to_move:
            assert ask(join(server, f"/table/{key}"), first_move(state, seat))["type"] == "stored"
    assert all(server.match(game).action_count > count for game, count in counts.items())


def test_a_bad_query_is_ignored(server, join):
    _, paths = server.deal(koop.position(phase="build", seed=7))
    plain = receive(join(server, paths[0]), "table")
    for query in "lang=README.md", "selection=[", 'selection={"turn":0,"discards":[[]]}':
        assert receive(join(server, f"{paths[0]}?{query}"), "table") == plain


STUCK_PLANNER = """
import time, cardcomic.bots, examples.web.__main__ as web
cardcomic.bots.Planner.choose = lambda bot, view: time.sleep(600)
web.main()
"""


def test_slow_bots_hold_up_no_other_table(own_server, join):
    server = own_server(command=[sys.executable, "-c", STUCK_PLANNER])
    for _ in range(33):  # more than Python's shared pool ever has threads
        receive(join(server, server.deal(koop.new_game(2), people=[0])[1][0]), "table")
    game, paths = server.deal(couple.new_game(NAMES), people=[1])
    join(server, paths[1])
    assert settled(server, game, [1]).action_count == 2


def test_bots_leave_time_to_read_the_cards_and_the_comic(tmp_path, monkeypatch):
    waits = {}

    async def think(view):
        return sensible(view)

    async def run(table):
        async def sleep(seconds):
            view = table.match.state.view(None)
            waits[view.round, view.phase] = seconds

        monkeypatch.setattr(asyncio, "sleep", sleep)
        table.arrive("watcher", Page("key"))
        await table._bots

    state = couple.new_game(4, seed=1, rules=couple.Rules(max_rounds=2))
    with closing(Store(tmp_path / "db")) as store:
        asyncio.run(run(Table(store, store.create(state, []), 1, think)))
    assert waits[1, "response"] == waits[1, "submit"] == 1
    assert min(waits[1, "pick"], waits[2, "response"]) > 5


def test_connections_have_nagles_algorithm_off(extra):
    from examples.web.__main__ import listen

    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_furniture_that_is_doomed_already_is_not_asked_about_again():
    state = koop.position(phase="build", seed=7)
    view = state.view(state.to_move[0])
    cautions = lambda move: [(it.code, it.details.get("already")) for it in view.cautions(move)]  # noqa: E731
    for already in False, True:
        move = next(m for m in view.legal_actions() if cautions(m) == [("dooms_build", already)])
        assert bool(warnings(view, move, "en")) != already
        view = state.apply(move).view(view.seat) if not already else view


def test_a_new_house_rule_reaches_the_form():
    @attrs.frozen(kw_only=True)
    class More(koop.Rules):
        jokers: bool = False

    fields = form.house_rules(More())
    assert [field["name"] for field in fields] == list(attrs.fields_dict(More))
    assert fields[-1] == {"name": "jokers", "usual": False, "choices": (False, True)}
    assert form.options(Shelf([]))["seats"]["partners"] == [2]


def test_every_word_of_the_pages_is_in_german():
    static = ROOT / "examples/web/static"
    words = set(json.loads((static / "en.json").read_bytes()))
    words.update(rating.value for rating in couple.Rating)
    for file in static.glob("*.js"):
        words.update(re.findall(r'say\("(.+?)"[,)]', file.read_text(encoding="utf-8")))
    for file in static.glob("*.html"):
        texts = re.findall(">([^<]+)<", file.read_text(encoding="utf-8"))
        words.update(unescape(text).strip() for text in texts)
    german = json.loads((static / "de.json").read_bytes())
    assert words - set(german) == {"", "cardcomic", "LOVE-O-METER", "Horrible Couple", "KÖ-ØP"}
