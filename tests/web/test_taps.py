"""A tap does what was meant, or says why it does nothing."""

import json

import pytest

from cardcomic import couple, koop, render
from tests.web.pages import READY, sensible, until

THREE = ["Ana", "Bo", "Cy"]


def touch(visitor, selector):
    """Taps where something is, whether or not the page is ready for it."""
    visitor.page.locator(selector).first.tap(force=True)


def moves_sent(visitor):
    visitor.page.evaluate("0")  # so that Playwright has heard of every frame
    return [sent["move"] for sent in map(json.loads, visitor.sent) if "move" in sent]


def test_a_second_tap_on_go_on_plays_no_response(server, visit):
    state = until(couple.new_game(THREE, seed=1), "pick")
    state = state.apply(state.legal_actions()[0])
    bo = visit(server, server.deal(state)[1][1], hurry=False)
    bo.push("#again")
    bo.find(READY)
    bo.stop_time()
    touch(bo, "#onward")
    bo.page.clock.run_for(700)
    touch(bo, "[data-token]")
    bo.page.clock.resume()
    wanted = state.legal_actions(1)[-1].token
    bo.tap("token", wanted)
    bo.wait_for(1)
    assert moves_sent(bo) == [wanted]


def test_buttons_that_the_partners_move_has_just_brought_take_no_tap(server, visit):
    state = koop.position(phase="build", seed=7)
    while (
        after := state.apply(last := sensible(state.view(state.to_move[0])))
    ).phase != "satisfaction":
        state = after
    _, paths = server.deal(state)
    builder, hinter = (
        visit(server, paths[last.player]),
        visit(server, paths[1 - last.player], hurry=False),
    )
    hinter.wait_for(0)
    hinter.stop_time()
    builder.play(state.view(last.player), last)
    hinter.find('[data-token^="bag "]')
    hinter.page.clock.run_for(700)
    touch(hinter, '[data-token^="bag "]')
    hinter.page.clock.resume()
    hinter.tap("token", "ready")
    hinter.wait_for(2)
    assert moves_sent(hinter) == ["ready"]


def test_nothing_that_covers_the_picture_lets_a_tap_through(server, visit):
    state = koop.position(phase="build", seed=7)
    builder = visit(server, server.deal(state, people=state.to_move)[1][state.to_move[0]])
    builder.push("#undo")  # there is nothing to take back
    builder.find("#error")
    builder.page.evaluate("scrollTo(0, 0)")
    hit = """banner => {
      const { x, y, width, height } = banner.getBoundingClientRect();
      const touched = document.elementFromPoint(x + width / 2, y + height / 2);
      return [touched === banner, y + height <= 56];
    }"""
    assert builder.page.locator("#error").evaluate(hit) == [True, True]


def test_a_confirmation_waits_for_the_discard_that_was_marked(server, visit):
    held = []

    def slow(socket):
        def from_server(message):
            held.append((socket, message)) if '"taps":1' in message and not held else socket.send(
                message
            )

        socket.connect_to_server().on_message(from_server)

    state = couple.position(2, phase="redraw", seed=1)
    game, paths = server.deal(state)
    ana = visit(server, paths[0], before=lambda page: page.route_web_socket("**", slow))
    ana.tap("slot", 1)
    touch(ana, '[data-token="redraw"]')
    while not held:
        ana.find("#picture")
    held[0][0].send(held[0][1])
    ana.push('[data-token^="redraw "]')
    ana.wait_for(1)
    assert server.match(game).actions == (couple.Redraw(0, (state.view(0).hand[1].id,)),)


def test_a_question_names_the_dial_and_says_when_the_partner_has_overtaken_it(server, visit):
    state = koop.position(phase="satisfaction", seed=1)
    game, paths = server.deal(state)
    ana, bo = visit(server, paths[0]), visit(server, paths[1])
    ana.tap("token", "bag time")
    ana.find("#caution")
    view = state.view(0)
    assert ana.texts("#warnings b") == [render.label(view, view.parse("bag time"))]
    bo.play(state.view(1), state.view(1).parse("bag words"))
    ana.find("#error >> text=nothing was played")
    assert ana.page.is_hidden("#caution")
    assert server.match(game).action_count == 1


@pytest.mark.parametrize(
    ("phase", "role", "words"),
    [
        ("hint", "mover", "You give the hint"),
        ("hint", "partner", "not your move"),
        ("build", "partner", "not your move"),
        ("build", "spectator", "You are watching"),
    ],
)
def test_an_empty_cell_gives_each_role_its_reason(server, visit, phase, role, words):
    state = koop.position(phase="build", seed=7)
    state = until(state.apply(sensible(state.view(state.to_move[0]))), phase)
    seat = {"mover": state.to_move[0], "partner": 1 - state.to_move[0], "spectator": None}[role]
    visitor = visit(server, server.deal(state)[1][seat])
    visitor.page.locator("[data-cell]").first.tap()
    assert words in visitor.page.wait_for_selector("#tip").inner_text()


def test_a_cell_that_no_turn_can_reach_gives_the_rule(server, visit):
    state = koop.position(phase="build", seed=7)
    view = state.view(state.to_move[0])
    builder = visit(server, server.deal(state)[1][view.seat])
    builder.tap("slot", 0)
    builder.find("[data-rotation]")
    cell = builder.page.locator("[data-cell]").first
    refusal = view.why_not(view.parse(f"place 0 {cell.get_attribute('data-cell')} 0"))
    cell.tap()
    assert builder.page.wait_for_selector("#tip").inner_text() == render.describe(refusal)


@pytest.mark.parametrize("locale", render.LOCALES)
def test_a_card_that_was_pointed_at_is_labelled_in_full(server, visit, locale):
    state = koop.position(phase="hint", seed=7)
    hint = next(move for move in state.legal_actions() if isinstance(move, koop.PointHint))
    _, paths = server.deal(state.apply(hint))
    builder = visit(server, f"{paths[1 - hint.player]}?lang={locale}")
    builder.wait_for(0)
    assert [text for text in builder.texts("#picture text") if "…" in text] == []
    assert builder.texts("#picture text")


def test_the_moves_of_others_hold_up_no_button_outside_the_picture(server, visit):
    state = couple.new_game(THREE, seed=1)
    _, paths = server.deal(state)
    ana, bo = visit(server, paths[0]), visit(server, paths[1], hurry=False)
    ana.wait_for(0)
    bo.page.wait_for_selector('#missing:has-text("Ana")', state="detached")
    bo.push("#help")
    bo.find(READY)
    bo.stop_time()
    ana.tap("token", state.legal_actions(0)[0].token)
    bo.find("#picture.settling")
    touch(bo, "#rules button")
    bo.page.wait_for_selector("#rules", state="hidden")
