"""The server without a browser: its options, the form, and the messages."""

import json
import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import pytest

from cardcomic import Match, couple, koop, packs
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
        probes = [{"move": token, "turn": state.turn} for token in others_cards]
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
