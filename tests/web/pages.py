"""People at the table, each with a browser of their own."""

import time

from cardcomic import couple, koop, render
from cardcomic.bots import GreedyBuilder, TasteBot
from examples.web.games import warnings

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PING = '{"ping":true}'


class Visitor:
    def __init__(self, browser, url, phone):
        self.phone, self.frames, self.sent, self.errors, self.fetched = phone, [], [], [], []
        self.page = page = browser.new_context(**PHONE if phone else DESKTOP).new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("websocket", self._listen)
        page.goto(url)

    def _listen(self, socket):
        socket.on("framereceived", lambda frame: self.frames.append(frame))
        socket.on("framesent", lambda frame: frame == PING or self.sent.append(frame))

    def wait_for(self, moves):
        self.page.wait_for_selector(f'#picture[data-moves="{moves}"][aria-busy="false"]')

    def read_comic(self):
        if self.page.is_visible("#comic"):
            self.page.click("#onward")

    def confirm(self):
        self.page.wait_for_selector('#picture[aria-busy="false"]')
        self.page.click("#confirm")

    def state(self, name):
        self.page.wait_for_selector(f'body[data-state="{name}"]')

    def hook(self, name, value):
        return self.page.locator(f'[data-{name}="{value}"]')

    def tap(self, name, value):
        self.hook(name, value).tap() if self.phone else self.hook(name, value).click()

    def play(self, view, action):
        """Makes a move by tapping the picture."""
        self.read_comic()
        match action:
            case koop.Place(_, slot, _, rotation):
                self.tap("slot", slot)
                self.tap("rotation", rotation)
            case koop.PlaceKey():
                self.tap("slot", "key")
            case couple.Redraw(_, cards):
                for slot, card in enumerate(view.hand):
                    if card.id in cards:
                        self.tap("slot", slot)
        self.tap("token", action.token)
        if warnings(view, action, "en"):
            self.confirm()

    def story(self):
        return self.page.locator("#story p").all_text_contents()


def story(match, seat):
    return [render.narrate(event, match.state.names) for event in match.events(seat)]


def settled(server, game, people, moves=0):
    """The stored match, once it has so many moves and waits for no bot."""
    for _ in range(1200):
        match = server.match(game)
        if match.action_count >= moves and set(match.state.to_move) <= set(people):
            return match
        time.sleep(0.05)
    raise AssertionError(f"The game is stuck: {match}")


def sensible(view):
    return (TasteBot if isinstance(view, couple.View) else GreedyBuilder)(view.turn).choose(view)


def play(server, game, visitors, until=lambda state: state.is_over, choose=sensible):
    """Taps move after move, and checks that each one is stored as it was meant."""
    match = settled(server, game, visitors)
    while not until(match.state):
        seat, moves = match.state.to_move[-1], match.action_count
        view = match.state.view(seat)
        action = choose(view)
        visitors[seat].wait_for(moves)
        visitors[seat].play(view, action)
        match = settled(server, game, visitors, moves + 1)
        assert match.actions[moves] == action
    for visitor in visitors.values():
        visitor.wait_for(match.action_count)
    return match
