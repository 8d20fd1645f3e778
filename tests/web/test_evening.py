"""What newcomers meet in an evening, on phones of 360 by 640."""

import json
import re
import struct

import pytest

from cardcomic import Match, bots, couple, koop, packs, render
from examples.web.games import worth_asking
from tests.web.leaks import leaks
from tests.web.pages import (
    dealt,
    in_view,
    is_asked_about,
    play,
    sensible,
    settled,
    story,
    until,
)

FIVE = ["Ana", "Bo", "Cy", "Dee", "Eve"]
FOCUS = "({ ...document.activeElement.dataset, id: document.activeElement.id })"


@pytest.mark.parametrize("remedy", ["Set aside", "Let a bot play"])
def test_the_table_goes_on_without_someone_who_can_then_come_back(server, visit, remedy):
    game, paths = server.deal(until(couple.new_game(FIVE, seed=1), "submit"), people=[0, 1])
    ana, bo = visit(server, paths[0]), visit(server, paths[1])
    hand = settled(server, game, [0, 1]).state.view(1).hand
    ana.page.wait_for_selector('#players [data-presence="online"]:has-text("Bo")')
    assert ana.page.is_hidden("#missing")
    bo.page.close()
    ana.page.wait_for_selector('#missing [data-presence="offline"]:has-text("Bo")')
    button = ana.page.locator("#missing").get_by_text(remedy)
    assert in_view(button)
    ana.push(f"#missing >> text={remedy}")
    ana.confirm()
    ana.state("awaited")
    match = server.match(game)
    assert match.state.phase == "pick"
    assert leaks(match, 0, ana.frames) == set()

    bo = visit(server, paths[1])
    bo.page.wait_for_selector("#picture svg")
    assert in_view(bo.page.locator("#notice"))
    if remedy == "Set aside":
        assert match.state.view(1).hand == hand
    bo.push("#offer-back")
    ana.page.wait_for_selector('#players [data-presence="online"]:has-text("Bo")')
    moves = server.match(game).action_count
    match = play(server, game, {0: ana, 1: bo}, until=lambda state: state.view(1).round == 3)
    assert 1 in [action.player for action in match.actions[moves:]]


def test_a_latecomer_joins_under_a_name_of_their_own(server, visit):
    game, paths = server.deal(couple.new_game(FIVE[:3], seed=1), people=[0])
    late = visit(server, paths[None])
    for name in "Ana\u200b", "Dee":
        late.wait_for(0)
        late.page.get_by_label("Your name").fill(name)
        late.page.get_by_label("Your name").press("Enter")
        if name != "Dee":
            assert "Choose another" in late.page.wait_for_selector("#error").inner_text()
    late.state("waiting")
    people = {0: visit(server, paths[0]), 3: late}
    match = play(server, game, people, until=lambda state: 3 in state.view(None).submitted)
    assert match.state.names[3] == "Dee"
    assert json.loads(server.request(f"/host/{game}/links")[1])[-1]["url"] in late.page.url


def test_koop_explains_itself_and_asks_before_a_move_to_regret(server, visit):
    state = koop.position(phase="build", seed=7)
    seat = state.to_move[0]
    view = state.view(seat)
    game, paths = server.deal(state)
    player = visit(server, paths[seat])
    player.wait_for(0)
    assert player.page.inner_text("#bar #prompt") == render.prompt(view)
    player.push("#help")
    assert player.page.inner_text("#rules-text").split() == render.rules(view).split()
    player.push("#rules button")

    for code in "discards_cards", "dooms_build":
        move = next(m for m in view.legal_actions() if code in [c.code for c in view.cautions(m)])
        if isinstance(move, koop.Place):
            player.tap("slot", move.slot)
            player.tap("rotation", move.rotation)
        player.tap("token", move.token)
        assert str(view.cautions(move)[0]) in player.page.wait_for_selector("#caution").inner_text()
        player.wait_for(0)
        player.push("#cancel")
        # Scrolled, the next two taps would fall on one spot, and count as a double tap.
        player.page.evaluate("scrollTo(0, 0)")
        assert server.match(game).actions == ()
    player.tap("token", move.token)
    player.confirm()
    player.wait_for(1)
    assert server.match(game).actions == (move,)


@pytest.mark.parametrize("game", [couple, koop])
def test_a_rematch_keeps_every_link_and_the_house_rules(server, visit, game):
    if game is couple:
        state = couple.new_game(FIVE[:4], rules=couple.Rules(points_to_win=2))
        state = state.apply(couple.Leave(0))
    else:
        state = koop.new_game(FIVE[1:3], rules=koop.Rules(bags_per_round=2))
    bo, cy = state.names.index("Bo"), state.names.index("Cy")
    key, paths = server.deal(state.apply(game.Stop(bo)), people=[bo, cy])
    visitors = {0: visit(server, paths[bo]), 1: visit(server, paths[cy])}
    visitors[0].push("#offer-rematch")
    visitors[1].find("#offer-no")
    visitors[1].push("#offer-rematch")
    for seat, visitor in visitors.items():
        visitor.find("#last-game")
        assert visitor.story()[:2] == story(server.table(key), seat)[:2]
    new = server.match(key).state
    assert (new.names[:2], new.is_over) == (("Bo", "Cy"), False)
    assert (new.rules.points_to_win if game is couple else new.rules.bags_per_round) == 2
    assert "Bo" in visitors[0].page.title()


def test_everyone_sees_the_comic_and_the_next_judge_then_sees_the_question(server, visit):
    state = until(couple.new_game(FIVE, seed=1), "pick")
    game, paths = server.deal(state)
    visitors = {seat: visit(server, paths[seat]) for seat in (0, 1, None)}
    bo = visitors[1]
    bo.wait_for(0)
    bo.page.evaluate("scrollTo(0, 700)")
    view = play(server, game, visitors, until=lambda it: it.phase != "pick").state.view(1)
    for visitor in visitors.values():
        words = visitor.page.wait_for_selector("#comic").text_content()
        assert view.names[view.last_round.author] in words
        assert all(card.text in words for card in view.last_round.panels)
    with bo.page.expect_download() as download:
        bo.push("#save")
    png = download.value.path().read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (720,))
    assert len(png) > 10_000
    bo.push("#onward")
    assert view.judge == 1
    assert in_view(bo.page.locator("#picture g", has_text=view.question.text).last)


def test_enter_goes_to_the_next_name_and_only_the_last_link_is_marked_copied(server, visit):
    page = visit(server, "/").page
    page.get_by_label("Seat 1").focus()
    names = ["Alexandra Maria Smith", "Alexandra Maria Jones", "Alexandra Maria Brown"]
    for name in [*names, ""]:
        page.keyboard.type(name + "\n")
    assert page.evaluate(FOCUS) == {"id": "deal"}
    assert dealt(server, page).screen(None).view.names == (*names, "Bot 4")
    buttons = page.locator("#links .row button")
    for index in 0, 1:
        buttons.nth(index).tap()
    assert buttons.all_text_contents() == ["Copy", "Copied", "Copy", "Copy"]

    page.goto(page.get_by_text("Watch").get_attribute("href"))
    page.wait_for_selector("#players b")
    assert page.locator("#players b").all_inner_texts()[:3] == names
    drawn = " ".join(page.locator("#picture text").all_text_contents())
    assert all(name[-5:] in drawn for name in names)


def test_german_from_the_form_to_the_table(server, visit):
    page = visit(server, "/").page
    page.check("#koop")
    page.get_by_label("Seat 1").fill("Close")
    page.get_by_label("Language").select_option("de")
    page.wait_for_selector("#english-cards")
    page.get_by_text("Hausregeln").tap()
    page.get_by_label("Schlüssel außerhalb").select_option(label="Ja")
    view = dealt(server, page).screen(None).view
    assert view.rules == koop.Rules(keys_outside=True)
    page.goto(page.get_by_text("Platz nehmen").get_attribute("href"))
    page.wait_for_selector("#status >> text=Du bist dran")
    assert page.get_attribute("html", "lang") == "de"
    assert page.inner_text("#players b >> nth=0") == "Close"
    page.get_by_role("button", name="Regeln").tap()
    assert page.inner_text("#rules-text").split() == render.rules(view, locale="de").split()


def test_missing_pictures_are_warned_of_and_their_cards_show_words(own_server, visit, tmp_path):
    rows = ["kind,text,image", "question,Why this?,lost.png"]
    rows += [f"{kind},{kind} {n}," for kind in ("response", "compromise") for n in range(15)]
    (tmp_path / "cards.csv").write_text("\n".join(rows))
    server = own_server("--pack", tmp_path / "cards.csv")
    assert re.search("warning: .*lost.png", server.log.read_text())
    page = visit(server, "/").page
    page.check("#partners")
    page.get_by_label("Seat 1").fill("Ana")
    dealt(server, page)
    page.goto(page.get_by_text("Watch").get_attribute("href"))
    page.wait_for_selector("#picture text >> text=Why this?")
    assert page.locator("#picture image").count() == 0


def test_marked_discards_and_a_selected_hex_outlive_a_reload_and_a_restart(own_server, visit):
    server = own_server()
    _, paths = server.deal(couple.position(2, phase="redraw", seed=1))
    partner = visit(server, paths[0])
    partner.tap("slot", 1)
    partner.page.wait_for_selector('[data-token^="redraw "]')
    state = koop.position(phase="build", seed=7)
    builder = visit(server, server.deal(state)[1][state.to_move[0]])
    builder.tap("slot", 1)
    builder.tap("rotation", 4)
    builder.hook("token", "place 1 0,0 4").wait_for()
    before = [visitor.page.inner_html("#picture") for visitor in (partner, builder)]
    server.kill()
    server.start()
    for visitor, picture in zip((partner, builder), before, strict=True):
        visitor.page.reload()
        visitor.wait_for(0)
        assert visitor.page.inner_html("#picture") == picture


def test_partners_with_no_record_finish_plainly_and_see_their_rating(server, visit):
    _, paths = server.deal(couple.position(["Ana", "Bo"], streak=5, round=6, seed=1), people=[0])
    ana = visit(server, paths[0])
    ana.push("#stop >> text=Finish the game")
    ana.confirm()
    ana.state("over")
    assert "early" not in ana.page.text_content("body")
    assert in_view(ana.page.locator("#picture text", has_text="True Romance").first)
    assert ana.page.locator("#marks li").all_inner_texts() == [it.value for it in couple.Rating]
    assert ana.page.locator('#marks [aria-current="true"]').inner_text() == "True Romance"
    meter = ana.page.locator("#meter").bounding_box()
    assert 56 <= meter["y"] < ana.page.locator("#picture").bounding_box()["y"] - meter["height"]


def test_focus_stays_on_a_control_and_an_empty_cell_gives_help(server, visit):
    state = koop.position(phase="build", seed=7)
    builder = visit(server, server.deal(state)[1][state.to_move[0]])
    builder.hook("cell", "0,0").tap()
    builder.find("#tip >> text=Choose a card")
    builder.hook("slot", 0).press("Enter")
    builder.page.wait_for_selector("[data-rotation]")
    assert builder.page.evaluate(FOCUS)["slot"] == "0"
    builder.page.locator('[data-token^="place 0 0,0"]').press("Enter")
    builder.wait_for(1)
    assert builder.page.evaluate("document.activeElement.matches('#picture [role=button]')")


def test_a_saved_comic_has_its_cards_images(own_server, visit, tmp_path):
    image = pytest.importorskip("PIL.Image")
    image.new("RGB", (90, 90), (1, 2, 3)).save(tmp_path / "dark.png")
    rows = ["kind,text,image", "question,,dark.png"]
    rows += [f"{kind},{kind} {n}," for kind in ("response", "compromise") for n in range(15)]
    (tmp_path / "cards.csv").write_text("\n".join(rows))
    server = own_server("--pack", tmp_path / "cards.csv")
    state = until(couple.new_game(2, pack=packs.load(tmp_path / "cards.csv")), "pick")
    ana = visit(server, server.deal(state.apply(state.legal_actions()[0]))[1][0])
    ana.push("#again")
    ana.page.route("**/cards/*", lambda route: route.fulfill(status=404))
    ana.push("#save")
    ana.find("#unsaved >> text=could not be saved")
    ana.page.unroute("**/cards/*")
    with ana.page.expect_download() as download:
        ana.push("#save")
    with image.open(download.value.path()) as saved:
        colours = {colour: count for count, colour in saved.convert("RGB").getcolors(1 << 24)}
    assert colours[1, 2, 3] > 5000


@pytest.mark.parametrize("seed", [3, 7])
def test_a_whole_koop_move_is_in_view_and_a_tip_hides_no_control(server, visit, seed):
    state = koop.position(phase="build", seed=seed)
    builder = visit(server, server.deal(state)[1][state.to_move[0]])
    builder.page.locator("[data-cell]").first.tap()
    builder.find("#tip")
    assert in_view(builder.hook("token", koop.EndStep(0).token))
    tip = builder.page.locator("#tip").bounding_box()
    controls = builder.page.locator("#picture [role=button], [data-cell]").all()
    assert tip["y"] + tip["height"] <= 56
    assert all(it.bounding_box()["y"] >= 56 for it in controls)


def test_a_bag_is_asked_about_and_a_card_that_fits_nowhere_is_not():
    state, seen = koop.new_game(2, seed=17), set()
    while not state.is_over:
        view = state.view(state.to_move[0])
        moves = {type(move): move for move in view.legal_actions()}
        if koop.TakeBag in moves:
            assert is_asked_about(view, moves[koop.TakeBag])
            seen.add("bag")
        if koop.EndStep in moves and any(view.hand):
            assert worth_asking(view.cautions(moves[koop.EndStep])[-1]) == (koop.Place in moves)
            seen.add(koop.Place in moves)
        if koop.EndStep in moves and koop.Place not in moves:
            assert "Tap a card" not in render.svg(view)
            assert view.faults or "Fill" not in render.prompt(view)
        state = state.apply(sensible(view))
    assert seen == {"bag", True, False}


def test_a_table_of_three_offers_only_a_bot(server, visit):
    bo = visit(server, server.deal(couple.new_game(FIVE[:3], seed=1))[1][1])
    bo.find("#missing")
    assert bo.texts("#missing button") == ["Let a bot play"]


def test_a_move_is_taken_back_once_everyone_agrees(server, visit):
    state = couple.new_game(FIVE[:3], seed=1)
    game, paths = server.deal(state, people=[0, 1])
    ana, bo = visit(server, paths[0]), visit(server, paths[1])
    ana.tap("token", state.legal_actions(0)[0].token)
    ana.wait_for(2)
    for answer, moves in ("no", 2), ("undo", 0):
        ana.push("#undo")
        bo.find("#notice >> text=Ana")
        bo.push(f"#offer-{answer}")
        ana.page.wait_for_selector("#notice", state="hidden")
        ana.wait_for(moves)
    assert server.match(game).state.view(0).offer == state.view(0).offer
    assert bo.story()[-1] == story(server.table(game), 1)[-1]


def test_a_written_ending_wins_a_vote_and_stays_text(server, visit):
    rules = couple.Rules(judging="vote", write_ins=1)
    state = until(couple.new_game(FIVE[:3], seed=1, rules=rules), "submit")
    game, paths = server.deal(state)
    visitors = {seat: visit(server, paths[seat]) for seat in range(3)}
    bo, text = visitors[1], '<img src=x> & "all that"'
    bo.push("#write")
    bo.page.fill("#text", text)
    bo.page.select_option("#spent", index=2)
    bo.push("#written")
    bo.wait_for(1)
    assert server.match(game).actions == (couple.WriteIn(1, state.view(1).hand[2].id, text),)
    assert bo.page.is_hidden("#write")

    def choose(view):
        moves = view.legal_actions()
        return next((move for move in moves if move.card.startswith("written")), moves[0])

    match = play(server, game, visitors, until=lambda it: it.round == 2, choose=choose)
    assert [type(move) for move in match.actions[2:]] == [couple.Pick] * 3
    assert match.state.view(None).last_round.author == 1
    assert text in visitors[2].page.text_content("#strip")
    assert visitors[2].page.locator("body img").count() == 0


def test_after_koop_each_player_can_see_their_three_costliest_moves(server, visit):
    match = Match(koop.position(phase="build", seed=7))
    for _ in range(9):
        match = match.apply(match.state.legal_actions()[-1])
    match = match if match.state.is_over else match.apply(koop.Stop(0))
    _, paths = server.deal(match)
    ana = visit(server, paths[0])
    ana.push("#ask-review")
    notes = [render.describe(note) for note in bots.review(match, 0)[:3]]
    ana.find("#notes p")
    assert ana.texts("#notes p") == notes
    assert notes
