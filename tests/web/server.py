"""The example, started as a user starts it, on a free loopback port."""

import json
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from cardcomic.hosting import Table
from examples.web.store import Store

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-X", "utf8", "-m", "examples.web"]


class Server:
    def __init__(self, folder, *options, command=COMMAND):
        self.command = command
        self.db, self.log = folder / "tables.sqlite", folder / "server.log"
        self.options, self.port = options, 0
        self.start()

    def start(self):
        """After `kill`, it comes back on the same port."""
        options = ["--db", self.db, "--port", str(self.port), "--pause", "0", *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *options], cwd=ROOT, stdout=subprocess.PIPE, stderr=log, text=True
            )
        found = re.search(r"http://(.+):(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.host, self.port = found[0], found[1].strip("[]"), int(found[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def close(self):
        self.kill()
        assert "Traceback" not in self.log.read_text()

    def deal(self, state, people=None, **how):
        """Stores a state or match of the test's choosing. Gives its key, and paths by seat."""
        seats = range(len(getattr(state, "state", state).names))
        users = [f"user {seat}" if people is None or seat in people else None for seat in seats]
        table = Table.open(state, users, **how)
        with closing(Store(self.db)) as store:
            game = store.create(table)
            links = store.links(game)
        return game, {table.seat(link.user): f"/table/{link.key}" for link in links}

    def table(self, game):
        """As it is on disk."""
        with closing(Store(self.db)) as store:
            return store.table(game)

    def match(self, game):
        return self.table(game).match

    def request(self, path, body=None, kind="application/json", method=None):
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body)
        with closing(HTTPConnection(self.host, self.port, timeout=30)) as connection:
            connection.request(
                method or ("GET" if body is None else "POST"), path, body, {"Content-Type": kind}
            )
            response = connection.getresponse()
            return response.status, response.read()
