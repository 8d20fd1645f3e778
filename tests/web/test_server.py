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

from cardcomic import Match, couple, dumps, koop, loads, packs
from cardcomic.hosting import Table
from examples.web import form, schema
from examples.web.connection import REMEDIES
from examples.web.games import Shelf, worth_asking
from examples.web.room import Room
from examples.web.store import Store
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
            return stack.enter_context(
                connect("ws" + server.url[4:] + path, sock=own, max_queue=None, close_timeout=0.1)
            )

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
        ({**KOOP, "move_seconds": 0}, 400, "move_seconds"),
        ({**KOOP, "move_seconds": "60"}, 400, "move_seconds"),
        ({**KOOP, "names": NAMES, "locale": "de"}, 400, "nicht 3"),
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
        (ana, {**good, "move": "join Eve"}, "already_seated"),
        (bo, {**good, "player": 0, "seat": 0}, "not_your_turn"),
        (watcher, good, "wrong_player"),
        (watcher, {**good, "move": "stop"}, "wrong_player"),
        (watcher, {**good, "move": "join Eve"}, "wrong_player"),
        (watcher, {"join": "Ana"}, "name_taken"),
        (watcher, {"without": 2, "by": "bot"}, "bad_message"),
        (watcher, {"rematch": True}, "bad_message"),
        (ana, {"join": "Eve"}, "bad_message"),
        (bo, {"without": 0, "by": "bot"}, "bad_message"),
        (bo, {"without": 2, "by": "kick"}, "bad_message"),
        (bo, {**good, "move": "kick 0"}, "not_host"),
        (ana, {"without": -1, "by": "bot"}, "bad_message"),
        (ana, {**good, "stamp": []}, "stale"),
        (ana, {"review": True}, "bad_message"),
        (watcher, {"invite": True}, "bad_message"),
        (ana, {"without": 9, "by": "aside"}, "bad_message"),
        (ana, {**good, "move": "rename B\u200bo"}, "name_looks_alike"),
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
        db.execute("UPDATE tables SET saved = '{' WHERE key = ?", (game,))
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


OLD_DATABASES = ["tests/web/tables-1.0.0.sql", "tests/golden/1.1.0/tables.sql"]


def old_database(folder, dump):
    db = sqlite3.connect(folder / "tables.sqlite")
    db.executescript((ROOT / dump).read_text(encoding="utf-8"))
    return closing(db)


@pytest.mark.parametrize("dump", OLD_DATABASES)
def test_an_earlier_database_opens_with_its_links(own_server, join, tmp_path, dump):
    with old_database(tmp_path, dump) as db:
        links = db.execute("SELECT key, game, seat, name FROM links").fetchall()
        starts = dict(db.execute("SELECT * FROM games"))
        moves = db.execute("SELECT game, action FROM moves ORDER BY number").fetchall()
    server = own_server("--pause", "60")
    with closing(sqlite3.connect(server.db)) as db:
        past = dict(db.execute("SELECT * FROM past"))
    assert past.keys() == starts.keys() - {link[1] for link in links}
    matches = {game: loads(past[game]) if game in past else server.match(game) for game in starts}
    for game, match in matches.items():
        assert match.initial == loads(starts[game])
        assert [it.token for it in match.actions] == [
            loads(action).token for owner, action in moves if owner == game
        ]
    for key, game, seat, name in links:
        listed = json.loads(server.request(f"/host/{game}/links")[1])
        assert {"name": name, "url": f"/table/{key}"} in listed
        table = receive(join(server, f"/table/{key}"), "table")
        assert table["name"] == (None if seat is None else name)
        assert table["moves"] == matches[game].action_count
    for key, game, seat, _ in links:
        if seat in (state := server.match(game).state).to_move:
            assert ask(join(server, f"/table/{key}"), first_move(state, seat))["type"] == "stored"
    assert sum(server.match(game) != matches[game] for game in starts.keys() - past.keys()) >= 2


def test_a_database_of_hosted_tables_opens_with_its_links(own_server, join, tmp_path):
    with old_database(tmp_path, "tests/golden/2.0.0/tables.sql") as db:
        links = db.execute("SELECT key, name FROM links").fetchall()
    server = own_server("--pause", "60")
    assert len(links) == 8
    for key, name in links:
        assert receive(join(server, f"/table/{key}"), "table")["name"] == name


def test_a_conversion_that_is_cut_short_changes_nothing(tmp_path, monkeypatch):
    with old_database(tmp_path, OLD_DATABASES[1]) as db:
        before, written = list(db.iterdump()), []

        def failing(table):
            if written:
                raise KeyboardInterrupt
            written.append(table)
            return dumps(table)

        monkeypatch.setattr(schema, "dumps", failing)
        with pytest.raises(KeyboardInterrupt):
            schema.upgrade(db)
        assert list(db.iterdump()) == before
        assert db.execute("PRAGMA user_version").fetchone() == (0,)


def test_a_damaged_old_game_is_kept_and_holds_up_no_other(tmp_path):
    with old_database(tmp_path, OLD_DATABASES[0]) as db, db:
        (bad, start), (good, _) = db.execute("SELECT * FROM games")
        db.execute("UPDATE moves SET action = '{torn' WHERE game = ? AND number = 2", (bad,))
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        assert store.table(good).match.action_count == 8
        assert store.saved(bad).splitlines()[:3:2] == [start, "{torn"]


def test_the_documented_messages_and_what_a_rematch_stores(server, join):
    game, paths = server.deal(couple.new_game(NAMES, seed=1))
    ana, bo, late = (join(server, paths[seat]) for seat in (0, 1, None))
    ana.send('{"ping": true}')
    assert receive(ana, "pong")
    ana.send(json.dumps({"move": "stop", "turn": 0, "ask": True}))
    assert receive(ana, "caution")["warnings"]
    late.send('{"join": "Dee"}')
    dee = join(server, receive(late, "joined")["url"])
    assert ask(bo, {"without": 2, "by": "bot"})["type"] == "stored"
    sizes, stamp = [], receive(dee, "table")["stamp"]
    for message in [{"move": "stop", "turn": 0}, {"rematch": True}] * 4:
        assert [ask(client, message)["type"] for client in (ana, bo, dee)] == ["stored"] * 3
        sizes.append(len(dumps(server.table(game))))
    assert sizes[-1] < 1.05 * sizes[1]
    # A move that was chosen in an earlier game is stale, although turns begin again.
    assert ask(ana, {"move": "respond 1", "turn": 0, "stamp": stamp})["code"] == "stale"
    assert ask(ana, {"rematch": True})["type"] == "stored"
    assert server.table(game).screen(None).proposal is None
    with closing(sqlite3.connect(server.db)) as db:
        past = db.execute("SELECT saved FROM past WHERE game = ?", (game,)).fetchall()
    assert [loads(saved).state.is_over for (saved,) in past] == [True] * 4


def test_a_link_is_withdrawn_only_by_its_own_host(server, join):
    (game, paths), (other, _) = (server.deal(couple.new_game(NAMES, seed=1)) for _ in range(2))
    thief, key = join(server, paths[1]), paths[1].removeprefix("/table")
    receive(thief, "table")
    assert server.request(f"/host/{other}/links{key}", method="DELETE")[0] == 404
    links = json.loads(server.request(f"/host/{game}/links{key}", method="DELETE")[1])
    assert closing_words(thief)[0] == 4404
    assert server.request(paths[1])[0] == 404
    assert receive(join(server, links[1]["url"]), "table")["name"] == "Bo"


def test_a_missed_deadline_is_played_and_an_empty_room_waits(server, join):
    game, paths = server.deal(couple.new_game(NAMES, seed=1), move_seconds=60)
    assert server.table(game).deadline == 60  # long past
    assert 30 < receive(join(server, paths[1]), "table")["seconds"] <= 60
    game, paths = server.deal(couple.new_game(NAMES, seed=1), move_seconds=0.1)
    bo = join(server, paths[1])
    while not receive(bo, "table")["moves"]:
        pass
    assert server.table(game).screen(None).notices[0].kind == "timed_out"


def test_a_bot_takes_no_persons_name():
    table = form.read({**KOOP, "game": "couple", "names": ["", "bot 1", ""]}, Shelf([]))
    assert table.match.state.names == ("Bot 2", "bot 1", "Bot 3")


def test_it_listens_on_an_ipv6_address(own_server):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6 on loopback")
    server = own_server("--host", "::1")
    assert server.url.startswith("http://[::1]:")
    assert server.request("/")[0] == 200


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

    async def think(work):
        return work()

    async def run(store, game):
        async def sleep(seconds):
            view = room.table.match.state.view(None)
            waits[view.round, view.phase] = seconds

        room = Room(store, game, 1, think)
        room._clock.cancel()
        monkeypatch.setattr(asyncio, "sleep", sleep)
        while not room.table.match.state.is_over:
            await room._bots
            if 2 in (state := room.table.match.state).to_move:
                token, stamp = state.legal_actions(2)[0].token, room.table.stamp
                room.keep(room.table.send("cy", token, stamp=stamp, now=0))

    state = couple.new_game(4, seed=1, rules=couple.Rules(max_rounds=2))
    with closing(Store(tmp_path / "db")) as store:
        asyncio.run(run(store, store.create(Table.open(state, [None, None, "cy", None]))))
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
        assert any(map(worth_asking, view.cautions(move))) != already
        view = state.apply(move).view(view.seat) if not already else view


def test_a_new_house_rule_reaches_the_form():
    @attrs.frozen(kw_only=True)
    class More(koop.Rules):
        jokers: bool = False

    fields = form.house_rules(More())
    assert [field["name"] for field in fields] == list(attrs.fields_dict(More))
    assert fields[-1] == {"name": "jokers", "usual": False, "only": None, "choices": (False, True)}
    assert form.options()["seats"]["partners"] == [2]


def test_every_word_of_the_pages_is_in_german():
    static = ROOT / "examples/web/static"
    words = set(json.loads((static / "en.json").read_bytes()))
    words.update(rating.value for rating in couple.Rating)
    for file in static.glob("*.js"):
        words.update(re.findall(r'say\("(.+?)"[,)]', file.read_text(encoding="utf-8")))
    for file in static.glob("*.html"):
        texts = re.findall(">([^<]+)<", file.read_text(encoding="utf-8"))
        words.update(unescape(text).strip() for text in texts)
    for file in *static.parent.glob("*.py"), *(ROOT / "examples/browser").glob("*.js"):
        spoken = r'(?:_error\("\w+", |quit\(|closed: |NO_[A-Z]+ = (?:\d+, )?|return \[)"([A-Z].+?)"'
        words.update(re.findall(spoken, file.read_text(encoding="utf-8")))
    words.update(question for _, question in REMEDIES.values())
    for rule in (rule for rules in form.options()["rules"].values() for rule in rules):
        for word in rule["name"], *rule.get("choices", ()):
            assert str(word).lower().replace("_", " ") in words
    german = json.loads((static / "de.json").read_bytes())
    assert words - set(german) == {"", "cardcomic", "LOVE-O-METER", "Horrible Couple", "KÖ-ØP"}


def test_bots_wait_while_people_decide_on_an_undo(tmp_path):
    async def think(work):
        return work()

    async def run(store, game):
        room = Room(store, game, 0, think)
        for user, text in ("ana", "respond 1"), ("ana", "undo"):
            room.keep(room.table.send(user, text, stamp=room.table.stamp, now=0))
        await room._bots
        waiting = room.table.match.action_count
        room.keep(room.table.send("bo", "no", stamp="", now=0))
        await room._bots
        return waiting, room.table.match.action_count

    with closing(Store(tmp_path / "db")) as store:
        game = store.create(Table.open(couple.new_game(NAMES, seed=1), ["ana", "bo", None]))
        assert asyncio.run(run(store, game)) == (1, 2)
