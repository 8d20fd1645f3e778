"""Whole games in the stock Firefox and WebKit. Playwright drives only its own builds of them."""

from cardcomic import couple, koop
from tests.web.pages import play, story

MARKUP = "<img src=x>&amp;"


def test_from_the_form_to_the_end_of_a_contest(server, driven):
    driven.open(server.url)
    driven.find("[name=seat0]").send_keys(MARKUP)
    driven.press("summary")
    driven.find("[name=max_rounds]").send_keys("2")
    driven.press("#deal")
    link = driven.find("#links a").get_attribute("href")
    game = driven.driver.current_url.rpartition("/")[2]
    driven.open(link)
    assert play(server, game, {0: driven}).state.names[0] == MARKUP
    driven.state("over")
    assert driven.story() == story(server.table(game), 0)
    assert driven.texts("body img") == []
    driven.read_comic()
    driven.push("#offer-rematch")
    driven.find("#last-game")


def test_partners_swap_cards(server, driven):
    game, paths = server.deal(couple.new_game(2, seed=2, rules=couple.Rules(max_rounds=2)), [0])
    driven.open(server.url + paths[0])
    assert couple.Redraw in map(type, play(server, game, {0: driven}).actions)
    driven.find("#meter")


def test_a_round_of_koop_and_an_undo(server, driven):
    game, paths = server.deal(koop.new_game(2, seed=17), people=[0])
    driven.open(server.url + paths[0])
    match = play(server, game, {0: driven}, until=lambda state: state.phase == "satisfaction")
    assert any(isinstance(move, koop.Place) and move.player == 0 for move in match.actions)
    driven.push("#undo")
    driven.find(f'#picture:not([data-moves="{match.action_count}"])')
    assert server.match(game).action_count < match.action_count
