"""Nobody gets stuck or lost: people idle, leave, come late, and disagree."""

import sys

import pytest

from cardcomic import couple, koop, render
from tests.web.pages import in_view, until

FIVE = ["Ana", "Bo", "Cy", "Dee", "Eve"]
IMPATIENT = """
import examples.web.room, examples.web.__main__ as web
examples.web.room.IDLE_SECONDS = 0
web.main()
"""


def test_a_guest_goes_on_without_an_idle_host_and_a_restart_keeps_the_bot(own_server, visit):
    server = own_server("--pause", "60", command=[sys.executable, "-c", IMPATIENT])
    game, paths = server.deal(couple.new_game(FIVE[:3], seed=1), people=[0, 1])
    ana, bo = visit(server, paths[0]), visit(server, paths[1])
    bo.push('#missing [data-presence="idle"] >> text=Let a bot play')
    bo.confirm()
    ana.find("#offer-back")
    server.kill()
    server.options = ()
    server.start()
    bo.state("awaited")
    assert server.table(game).screen(None).stand_ins == (0,)
    ana.push("#offer-back")
    bo.find('#players [data-presence="online"]:has-text("Ana")')


def test_a_stop_needs_consent_and_a_rematch_is_without_those_who_have_gone(server, visit):
    game, paths = server.deal(couple.new_game([*FIVE, "Flo"], seed=1), people=[0, 1, 2, 3])
    ana, bo, cy = (visit(server, paths[seat]) for seat in range(3))
    cy.push("#leave")
    cy.confirm()
    cy.state("waiting")
    cy.find("#join")
    ana.push('#players .player:has-text("Dee") >> text=Remove')
    ana.confirm()
    bo.wait_for(2)
    bo.push("#stop")
    bo.confirm()
    ana.find("#notice >> text=Bo")
    assert not server.match(game).state.is_over
    ana.push("#offer-stop")
    ana.confirm()
    for player in ana, bo:
        player.push("#offer-rematch")
        bo.find("#offer-no" if player is ana else "#last-game")
    assert server.match(game).state.names == ("Ana", "Bo", "Eve", "Flo")


def test_a_leaked_link_is_replaced(server, visit):
    game, paths = server.deal(couple.new_game(FIVE[:3], seed=1))
    thief, host = visit(server, paths[0]), visit(server, f"/host/{game}")
    thief.wait_for(0)
    host.page.on("dialog", lambda dialog: dialog.accept())
    host.page.get_by_text("Replace this link").first.tap()
    thief.find("#picture >> text=no table")
    assert thief.texts("#picture svg, #story p, main button:visible") == []
    host.page.wait_for_selector(f'#links a[href$="{paths[0]}"]', state="detached")
    host.page.goto(host.page.get_by_text("Sit down").first.get_attribute("href"))
    host.state("awaited")


def test_a_latecomers_browser_finds_its_seat(server, visit):
    game, paths = server.deal(couple.new_game(FIVE[:3], seed=1))
    ana = visit(server, paths[0])
    ana.push("#invite")
    ana.find("#link")
    assert ana.page.input_value("#link") == server.url + paths[None]
    lost = []

    def lose_the_first_answer(socket):
        def from_server(message):
            if '"joined"' in message and not lost:
                lost.append(socket.close())
            else:
                socket.send(message)

        socket.connect_to_server().on_message(from_server)

    late = visit(
        server, paths[None], before=lambda page: page.route_web_socket("**", lose_the_first_answer)
    )
    late.page.get_by_label("Your name").fill("Dee")
    late.push("#join button")
    late.find('#players [data-presence="online"]:has-text("Dee")')
    late.page.wait_for_url(lambda url: paths[None] not in url)
    own = late.page.url
    late.page.goto(server.url + paths[None], wait_until="commit")
    late.page.wait_for_url(own)
    late.find("#leave")
    assert lost
    assert server.match(game).state.names == (*FIVE[:3], "Dee")


@pytest.mark.parametrize(
    "state",
    [couple.new_game(8), couple.new_game(3).apply(couple.Stop(0)), koop.new_game(2)],
    ids=["full", "finished", "koop"],
)
def test_a_latecomer_is_told_why_there_is_no_seat(server, visit, state):
    game, paths = server.deal(state)
    late = visit(server, paths[None])
    late.find("#notice")
    assert (
        render.describe(server.table(game).why_not("new", "join Zed")) in late.texts("#notice")[0]
    )
    assert late.page.is_hidden("#join")


def test_a_finished_comic_leaves_the_keyboard_with_someone_who_is_typing(server, visit):
    state = until(couple.new_game(FIVE[:3], seed=1), "pick")
    _, paths = server.deal(state)
    ana, late = visit(server, paths[0]), visit(server, paths[None])
    late.find("#join")
    late.page.get_by_label("Your name").press_sequentially("De")
    ana.tap("token", state.legal_actions(0)[0].token)
    late.wait_for(1)
    late.page.keyboard.type("e")
    assert late.page.get_by_label("Your name").input_value() == "Dee"


def test_play_again_leaves_the_result_with_the_others_and_carries_the_record(server, visit):
    state = until(couple.new_game(FIVE[:2], seed=1, rules=couple.Rules(high_score=0)), "pick")
    right = next(move for move in state.legal_actions() if state.apply(move).is_over)
    game, paths = server.deal(state)
    guesser, partner = (visit(server, paths[seat]) for seat in (right.player, 1 - right.player))
    partner.wait_for(0)
    guesser.play(state.view(right.player), right)
    guesser.push("#onward")
    guesser.push("#offer-rematch")
    partner.find("#offer-no")
    assert partner.page.is_visible("#meter")
    with partner.page.expect_download() as download:
        partner.push("#save")
    assert download.value.suggested_filename == "comic-1.png"
    partner.push("#onward")
    partner.push("#offer-rematch")
    guesser.find("#last-game")
    assert server.match(game).state.rules.high_score == 1


def test_setting_the_judge_aside_asks_first(server, visit):
    state = until(couple.new_game(FIVE, seed=1), "pick")
    game, paths = server.deal(state, people=[0, 1])
    bo = visit(server, paths[1])
    bo.push("#missing >> text=Set aside")
    bo.find("#caution")
    cost = render.describe(state.view(0).cautions(couple.Away(0))[0])
    assert bo.texts("#warnings p") == ["Go on without Ana for now?", cost]
    assert server.match(game).actions == ()
    bo.confirm()
    bo.find('#players [data-presence="away"]')
    assert server.match(game).actions[0] == couple.Away(0)


@pytest.mark.parametrize("phase", ["submit", "pick"])
def test_a_phone_shows_the_question_and_a_card_to_tap(server, visit, phase):
    rules = couple.Rules(judging="vote", write_ins=1)
    state = until(couple.new_game(FIVE, seed=1, rules=rules), phase)
    _, paths = server.deal(state)
    bo = visit(server, paths[1])
    bo.wait_for(0)
    card = bo.page.locator("#picture [data-token]").first.bounding_box()
    dock = bo.page.locator("#dock").bounding_box()
    assert card["y"] + card["height"] <= (dock["y"] if dock else 640)
    assert in_view(bo.page.locator("#picture g", has_text=state.view(1).question.text).last)


def test_the_answer_to_an_undo_is_announced_once(server, visit):
    state = couple.new_game(FIVE[:3], seed=1)
    game, paths = server.deal(state, people=[0, 1])
    ana, bo = visit(server, paths[0]), visit(server, paths[1])
    ana.tap("token", state.legal_actions(0)[0].token)
    for answer in "no", "undo":
        ana.push("#undo")
        bo.push(f"#offer-{answer}")
        ana.find("#news")
        notice = server.table(game).screen(None).notices[-1]
        assert ana.texts("#news") == [render.describe(notice)]
    ana.page.reload()
    ana.state("awaited")
    assert ana.page.is_hidden("#news")


def test_a_german_browser_gets_german_unless_english_is_chosen(server, visit):
    def german(page):
        page.add_init_script("Object.defineProperty(navigator, 'language', { value: 'de-AT' })")

    _, paths = server.deal(couple.new_game(FIVE[:3], seed=1))
    late = visit(server, paths[None], before=german)
    late.page.get_by_label("Dein Name").fill("ana")
    late.push("#join button")
    late.find("#error >> text=Jemand hat diesen Namen")
    late.page.goto(server.url)
    late.page.select_option("#language", "en")
    late.page.wait_for_url("**/?lang=en")
    late.page.reload()
    late.find("#seats >> text=Seat 1")
