"""A reverse proxy on loopback, which can also go silent as a lost network does."""

import re
import socket
from contextlib import suppress
from threading import Thread


class Proxy:
    """Serves `server` under `prefix`. Like nginx by default, it sends the server's own Host."""

    def __init__(self, server, prefix=""):
        self.server, self.prefix = server, prefix.encode()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}{prefix}"
        self.sockets, self.deaf, self.down, self.held = [], set(), False, []
        Thread(target=self._accept, daemon=True).start()

    def cut(self, only_answers=False):
        """Nothing more gets through the open connections, not even their closing."""
        self.down = True
        self.deaf.update(self.sockets[::2] if only_answers else self.sockets)

    def mend(self):
        """New connections work again."""
        self.down = False

    def deliver_late(self):
        for target, data in self.held:
            if target in self.sockets[1::2]:
                with suppress(OSError):
                    target.sendall(data)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                if self.down:
                    client.close()
                    continue
                upstream = socket.create_connection((self.server.host, self.server.port))
                self.sockets += client, upstream
                for ends in (client, upstream), (upstream, client):
                    Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if target in self.deaf:
                    self.held.append((target, data))
                else:
                    target.sendall(self._forwarded(data))
            if target not in self.deaf:
                target.shutdown(socket.SHUT_WR)

    def _forwarded(self, data):
        if not data.startswith((b"GET /", b"POST /")):
            return data
        host = f"Host: {self.server.host}:{self.server.port}\r\nX-Forwarded-For: 192.0.2.1"
        data = re.sub(rb"Host: [^\r]*", host.encode(), data, count=1)
        return data.replace(b" " + self.prefix + b"/", b" /", 1)

    def close(self):
        for each in self.listener, *self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
