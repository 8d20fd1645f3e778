"""KÖ-ØP against a bot, for a TypeScript client that draws the table itself. In this folder:

cardcomic schema koop --typescript > koop.d.ts
tsc
python server.py --locale de
"""

import argparse
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock

from cardcomic import FormatError, IllegalAction, Match, bots, dumps, koop, loads, render

parser = argparse.ArgumentParser()
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--locale", default="en")
parser.add_argument("--seed", type=int)
options = parser.parse_args()

YOU, PARTNER = 0, 1
partner = bots.GreedyBuilder(seed=options.seed)
match = Match(koop.new_game(["Ana", "Bot"], seed=options.seed))
one_at_a_time = Lock()


def respond(sent: bytes | None) -> tuple[int, str]:
    global match
    try:
        if sent is not None:
            match = match.apply(loads(sent, expect=koop.Action), player=YOU)
    except IllegalAction as refusal:
        return 409, render.describe(refusal, locale=options.locale)
    except FormatError as error:
        return 400, str(error)
    while PARTNER in match.state.to_move:
        match = match.apply(partner.choose(match.state.view(PARTNER)))
    return 200, dumps(match.state.view(YOU), locale=options.locale)


class Handler(SimpleHTTPRequestHandler):
    # On Windows, the registry may call a script plain text, which browsers refuse to run.
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012

    def do_GET(self) -> None:
        if self.path == "/game":
            self.reply(None)
        else:
            super().do_GET()

    def do_POST(self) -> None:
        self.reply(self.rfile.read(int(self.headers.get("Content-Length", 0))))

    def reply(self, sent: bytes | None) -> None:
        with one_at_a_time:
            status, text = respond(sent)
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        if options.locale in render.LOCALES:
            self.send_header("Content-Language", options.locale)
        self.end_headers()
        self.wfile.write(text.encode())


handler = partial(Handler, directory=Path(__file__).parent)
with ThreadingHTTPServer(("127.0.0.1", options.port), handler) as server:
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
