"""The table in Chromium."""

import json

from cardcomic import couple, koop
from tests.web.leaks import leaks
from tests.web.pages import READY, is_asked_about, play, sensible, story

MARKUP = """<img src=x onerror="pwned=1"></title></svg><script>pwned=1</script>&amp;'--"""


def seated(visit, server, paths):
    """Even seats are on phones; odd seats and the spectator are at desks."""
    return {seat: visit(server, path, seat in (0, 2)) for seat, path in paths.items()}


def check_ending(server, game, paths, visitors):
    match = server.match(game)
    for seat, visitor in visitors.items():
        assert leaks(match, seat, visitor.frames) == set()
        assert visitor.page.inner_text("#status") == "Game over"
        assert visitor.story() == story(server.table(game), seat)
        width = visitor.page.evaluate("document.documentElement.scrollWidth")
        assert width <= visitor.page.viewport_size["width"]
        received = "".join(visitor.frames)
        assert not any(key.split("/")[-1] in received for key in [game, *paths.values()])
        assert '"type":"error"' not in received
    # The same check does find the secrets in somebody else's messages.
    assert leaks(match, 1, visitors[0].frames)
    assert leaks(match, None, visitors[1].frames)


def test_a_whole_contest_with_a_bot(server, visit):
    state = couple.new_game(["Ana", "Bo", "Cy", "Bot"], seed=1, rules=couple.Rules(points_to_win=2))
    game, paths = server.deal(state, people=[0, 1, 2])
    visitors = seated(visit, server, paths)
    match = play(server, game, visitors)
    assert match.state.result.ending == "won"
    check_ending(server, game, paths, visitors)


def test_a_whole_game_for_two(server, visit):
    state = couple.new_game(["Ana", "Bo"], seed=2, rules=couple.Rules(max_rounds=3))
    game, paths = server.deal(state)
    visitors = seated(visit, server, paths)
    match = play(server, game, visitors)
    assert any(isinstance(move, couple.Redraw) and len(move.cards) > 1 for move in match.actions)
    check_ending(server, game, paths, visitors)


def test_a_whole_game_of_koop_with_every_kind_of_move(server, visit):
    game, paths = server.deal(koop.new_game(["Ana", "Bo"], seed=17))
    visitors = seated(visit, server, paths)
    rare = [koop.PointHint, koop.CountHint, koop.FlipHint, koop.TakeBag]

    def choose(view):
        for move in view.legal_actions():
            if type(move) in rare:
                rare.remove(type(move))
                return move
        return sensible(view)

    match = play(server, game, visitors, choose=choose)
    assert match.state.result.ending == "heart_to_heart"
    assert set(map(type, match.actions)) == set(koop.Action.__args__) - {koop.Stop, koop.Rename}
    check_ending(server, game, paths, visitors)


def test_from_the_lobby_to_a_game_with_a_name_full_of_markup(server, visit):
    host = visit(server, "/", phone=True)
    page = host.page
    page.check("#koop")
    page.get_by_label("Seat 1").fill(MARKUP)
    page.tap("#deal")
    page.wait_for_selector("#links li")
    assert page.locator("#links b").all_text_contents() == [MARKUP, "Spectators"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    game = page.url.rpartition("/")[2]
    path = page.get_by_text("Sit down").get_attribute("href").removeprefix(server.url)

    player = visit(server, path, phone=True)
    match = play(server, game, {0: player}, until=lambda state: state.phase == "build")
    assert match.state.names == (MARKUP, "Bot 2")
    assert player.story() == story(server.table(game), 0)
    assert MARKUP in player.page.title()
    assert MARKUP in player.page.text_content("#picture")
    assert player.page.locator("body img, body script").count() == 0
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360

    player.push("#stop")
    player.confirm()
    player.page.wait_for_selector('[data-state="over"]')
    assert server.match(game).actions[-1] == koop.Stop(0)


def test_a_double_click_is_one_move(server, visit):
    state = koop.new_game(["Ana", "Bo"], seed=3)
    game, paths = server.deal(state.apply(state.legal_actions(1)[0]))
    ana, need = visit(server, paths[0], phone=False, hurry=False), state.legal_actions(0)[0]
    ana.wait_for(0)
    ana.stop_time()
    ana.tap("token", need.token)
    # The answer has come, and the second click lands on one of its cards.
    ana.find("#story >> text=Ana keeps")
    ana.page.clock.run_for(1)
    ana.page.locator('[data-token^="page "]').first.click()
    ana.page.clock.resume()
    ana.find(READY)
    assert [json.loads(frame)["move"] for frame in ana.sent] == [need.token]
    assert server.match(game).actions == (need,)


def test_a_card_stays_under_the_finger_while_another_seat_moves(server, visit):
    game, paths = server.deal(koop.new_game(["Ana", "Bo"], seed=3))
    ana, bo = visit(server, paths[0], False), visit(server, paths[1], False)
    state = server.match(game).state
    hers, his = state.legal_actions(0)[0], state.legal_actions(1)[0]
    ana.hook("token", hers.token).hover()
    ana.page.mouse.down()
    bo.tap("token", his.token)
    ana.page.wait_for_selector("#story >> text=Bo keeps a Need.")
    ana.page.mouse.up()
    ana.wait_for(2)
    assert server.match(game).actions == (his, hers)


def test_the_keyboard_places_a_hex_and_a_narrow_window_keeps_the_selection(server, visit):
    state = koop.new_game(["Ana", "Bo"], seed=3)
    while state.phase != "build":
        state = state.apply(sensible(state.view(state.to_move[0])))
    game, paths = server.deal(state)
    builder = visit(server, paths[state.to_move[0]], phone=False)
    move = next(m for m in state.legal_actions() if isinstance(m, koop.Place) and m.rotation == 2)
    builder.hook("slot", move.slot).press("Enter")
    builder.hook("rotation", 2).press(" ")
    builder.hook("token", move.token).wait_for()
    assert builder.page.evaluate("document.activeElement.dataset.rotation") == "2"
    builder.page.set_viewport_size({"width": 400, "height": 800})
    builder.page.wait_for_selector('#picture > svg[width="360"]')
    builder.hook("token", move.token).press("Enter")
    if is_asked_about(state.view(move.player), move):
        builder.confirm()
    builder.wait_for(1)
    assert server.match(game).actions == (move,)
    assert builder.page.locator("[data-rotation]").count() == 0


def test_a_reload_and_a_killed_server_lose_nothing(own_server, visit):
    server = own_server()
    state = couple.new_game(["Ana", "Bo", "Bot"], seed=4, rules=couple.Rules(max_rounds=2))
    game, paths = server.deal(state, people=[0, 1])
    visitors = seated(visit, server, paths)
    match = play(server, game, visitors, until=lambda state: state.phase == "pick")
    ana = visitors[0]
    before = ana.page.inner_html("#picture"), ana.story()

    ana.page.reload()
    ana.wait_for(match.action_count)
    assert (ana.page.inner_html("#picture"), ana.story()) == before

    server.kill()
    for visitor in visitors.values():
        visitor.page.wait_for_selector('[data-state="offline"]')
    ana.tap("token", match.state.legal_actions(0)[0].token)
    assert "no connection" in ana.page.wait_for_selector("#error").inner_text()
    server.start()
    for visitor in visitors.values():
        visitor.page.wait_for_selector('body:not([data-state="offline"])')
    assert (ana.page.inner_html("#picture"), ana.story()) == before
    play(server, game, visitors)
    check_ending(server, game, paths, visitors)


def test_own_cards_show_their_images(own_server, visit, tmp_path):
    (tmp_path / "a #1.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>'
    )
    rows = ["kind,text,image", "question,Why this?,a #1.svg"]
    rows += [f"{kind},{kind} {n}," for kind in ("response", "compromise") for n in range(15)]
    (tmp_path / "cards.csv").write_text("\n".join(rows))
    server = own_server("--pack", tmp_path / "cards.csv")
    _, answer = server.request("/games", {"game": "couple", "names": ["A", "B"], "rounds": None})
    page = visit(server, json.loads(answer)["url"]).page
    with page.expect_response("**/cards/*") as image:
        page.goto(page.get_by_text("Watch").get_attribute("href"))
    assert image.value.status == 200
    assert server.request("/cards/cards.csv")[0] == 404
