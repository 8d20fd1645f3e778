"""The form for a new game, and the host's list of links."""

import pytest

from cardcomic import couple
from tests.web.pages import dealt, in_view


def marked(page):
    """The name of the field that is marked as wrong, and the words beside it."""
    words = page.wait_for_selector("label:has([aria-invalid]) + #error").inner_text()
    assert in_view(page.locator("#error"))
    return page.get_attribute("[aria-invalid]", "name"), words


def test_another_game_and_a_reload_forget_nothing(server, visit):
    page = visit(server, "/").page
    while page.wait_for_selector("#seats input") and page.is_enabled("#more"):
        page.tap("#more")
    for seat in 1, 8:
        page.fill(f"[name=seat{seat - 1}]", f"Guest {seat}")
    page.get_by_text("House rules").tap()
    page.get_by_label("First judge").select_option(label="Seat 7")
    page.get_by_label("Next judge").select_option(label="The winner")
    page.get_by_label("Time for a move").select_option(label="2 minutes")
    for mode in "koop", "partners", "contest":
        page.check(f"#{mode}")
    assert page.locator("#seats input").count() == 8
    page.reload()
    table = dealt(server, page)
    state = table.match.state
    assert (state.names[0], state.names[7]) == ("Guest 1", "Guest 8")
    assert state.rules == couple.Rules(first_player=6, next_judge="winner")
    assert table.deadline is None  # a bot judges first
    page.goto(page.get_by_text("Sit down").first.get_attribute("href"))
    page.wait_for_selector("#clock >> text=/^(2:00|1:\\d\\d)$/")


def test_each_mode_offers_its_own_rules_and_the_first_judge_is_one_of_the_seats(server, visit):
    page = visit(server, "/").page
    page.get_by_text("House rules").tap()
    judge = page.get_by_label("First judge")
    judge.select_option(label="Seat 4")
    page.tap("#fewer")
    assert page.is_disabled("#fewer")
    assert judge.locator("option").all_text_contents() == ["Seat 1", "Seat 2", "Seat 3"]
    assert judge.input_value() == "0"
    for mode, own, other in ("contest", "judging", "copies"), ("partners", "copies", "judging"):
        page.check(f"#{mode}")
        assert [page.locator(f"[name={rule}]").count() for rule in (own, other)] == [1, 0]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("", ["one name", "Choose another", "80 characters", "from 1 to 999"]),
        ("?lang=de", ["einen Namen", "Wähle einen anderen", "80 sichtbaren", "von 1 bis 999"]),
    ],
)
def test_an_error_marks_its_field_and_gives_the_remedy(server, visit, query, words):
    page = visit(server, "/" + query).page
    for (entries, field), remedy in zip(
        [
            ({}, "seat0"),
            ({"seat0": "Ana", "seat2": "A\u200bna"}, "seat2"),
            ({"seat2": "", "seat1": "x" * 81}, "seat1"),
            ({"seat1": "", "max_rounds": "1e30"}, "max_rounds"),
        ],
        words,
        strict=True,
    ):
        page.click("summary")
        for name, text in entries.items():
            page.fill(f"[name={name}]", text)
        page.click("summary")
        page.click("#deal")
        page.wait_for_selector(f"#error >> text={remedy}")
        assert marked(page)[0] == field
    page.fill("[name=max_rounds]", "5")
    assert dealt(server, page).match.state.rules == couple.Rules(max_rounds=5)


@pytest.mark.parametrize(
    ("address", "shown"), [("options", "#seats input"), ("links", "#links li")]
)
def test_a_list_that_does_not_arrive_says_so_and_can_be_fetched_again(
    server, visit, address, shown
):
    def fail_once(page):
        page.route(f"**/{address}", lambda route: route.fulfill(status=502), times=1)

    game, _ = server.deal(couple.new_game(3))
    host = visit(server, "/" if address == "options" else f"/host/{game}", before=fail_once)
    host.find("#error >> text=does not answer")
    host.press("#retry")
    host.find(shown)
    assert host.page.is_hidden("#error")
