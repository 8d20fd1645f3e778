"""People at the table, each with a browser of their own."""

import math
import re
import time

from cardcomic import couple, koop, render
from cardcomic.bots import GreedyBuilder, TasteBot
from examples.web.games import worth_asking

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 120_000  # Pyodide, on a loaded machine
PING = '{"ping":true}'

# A page takes no tap for a moment after it has changed. Most tests need not sit through that.
HURRY = """{
  const plain = setTimeout;
  setTimeout = (act, milliseconds) => plain(act, milliseconds === 900 ? 0 : milliseconds);
}"""
READY = '#picture[aria-busy="false"]'


def is_asked_about(view, action):
    return any(map(worth_asking, view.cautions(action)))


def until(state, phase):
    while state.phase != phase:
        state = state.apply(sensible(state.view(state.to_move[0])))
    return state


class Player:
    """What a person does at the table, in any browser that can `find`, `press` and give `texts`."""

    def wait_for(self, moves):
        self.find(f'{READY}[data-moves="{moves}"]')

    def state(self, name):
        self.find(f'body[data-state="{name}"]')

    def push(self, selector):
        """Presses something once it is there and the page takes taps."""
        self.find(selector)
        self.find(READY)
        self.press(selector)

    def tap(self, name, value):
        self.push(f'[data-{name}="{value}"]')

    def read_comic(self):
        if self.texts("#comic[open]"):
            self.push("#onward")

    def confirm(self):
        self.push("#confirm")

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
        if is_asked_about(view, action):
            self.confirm()

    def story(self):
        return self.texts("#story p")


class Visitor(Player):
    """In Chromium, through Playwright."""

    def __init__(self, browser, url, phone, hurry, before):
        self.phone, self.frames, self.sent, self.errors, self.fetched = phone, [], [], [], []
        self.page = page = browser.new_context(**PHONE if phone else DESKTOP).new_page()
        page.context.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("websocket", self._listen)
        if hurry:
            page.context.add_init_script(HURRY)
        if before:
            before(page)
        page.goto(url)

    def _listen(self, socket):
        socket.on("framereceived", lambda frame: self.frames.append(frame))
        socket.on("framesent", lambda frame: frame == PING or self.sent.append(frame))

    def find(self, selector):
        self.page.locator(selector).first.wait_for()

    def press(self, selector):
        self.page.tap(selector) if self.phone else self.page.click(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def hook(self, name, value):
        return self.page.locator(f'[data-{name}="{value}"]')

    def stop_time(self):
        """From here on, the page's timers run only when the test says so."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)


class Driven(Player):
    """In Firefox or WebKit, through Selenium."""

    def __init__(self, driver):
        self.driver, self.last_spot = driver, (0, 0)

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(HURRY)

    def find(self, selector):
        from selenium.webdriver.support.wait import WebDriverWait

        script = (
            "const it = document.querySelector(arguments[0]); return it?.checkVisibility() && it"
        )
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, poll_frequency=0.02)
        return wait.until(lambda driver: driver.execute_script(script, selector), selector)

    def press(self, selector):
        """With the mouse, since the drivers cannot `click` a part of an SVG."""
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        script = """
          arguments[0].scrollIntoView({ block: "center" });
          const { x, y, width, height } = arguments[0].getBoundingClientRect();
          return [x + width / 2, y + height / 2];"""
        actions = ActionBuilder(self.driver, duration=0)
        spot = self.driver.execute_script(script, self.find(selector))
        # Scrolling brings the next card under the mouse, and two clicks there are a double click.
        if math.dist(spot, self.last_spot) < 20:
            time.sleep(0.7)
        self.last_spot = spot
        actions.pointer_action.move_to_location(*map(int, spot)).click()
        actions.perform()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(it => it.textContent)"
        return self.driver.execute_script(script, selector)


def in_view(locator):
    box = locator.bounding_box()
    return box["y"] >= 56 and box["y"] + box["height"] <= 640


def dealt(server, page):
    """Sends the form, and gives the table that it made."""
    page.tap("#deal")
    page.wait_for_selector("#links li")
    return server.table(re.search("/host/([^?]+)", page.url)[1])


def story(table, seat):
    screen = table.screen(None if seat is None else table.users[seat])
    return [render.narrate(item, screen.view.names) for item in screen.news]


def settled(server, game, people, moves=0):
    """The stored match, once it has so many moves and waits for no bot."""
    for _ in range(3000):
        match = server.match(game)
        if match.action_count >= moves and set(match.state.to_move) <= set(people):
            return match
        time.sleep(0.02)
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
