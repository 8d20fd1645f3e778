"""`koop.Scoresheet` scores a real table as the engine would, and refuses what it cannot score."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardcomic import FormatError, IllegalAction, SetupError, dumps, koop, loads
from cardcomic.hexgrid import KEY, Hex, Shape
from cardcomic.koop import Scoresheet, Tally
from tests.koop import playouts
from tests.koop.scenes import BLANK, EAST, GIFTS, ORIGIN, TIME, TOUCH, WEST, cost, dial, game

PACK = game().pack
ROW = {ORIGIN: BLANK, WEST: BLANK, EAST: KEY}
BACKS = {ORIGIN: [TOUCH, TOUCH], WEST: "gifts"}
FRESH = Scoresheet(pack=PACK)
SHOWN = FRESH.show("p0", "P1")
OWING = SHOWN.inspect(ROW, BACKS)
PAID = OWING.compromise(TOUCH, "touch")
DONE = PAID.show("p2", "p3").inspect({}, {}).show("p4", "p5").inspect({}, {})
ARGUED = OWING.compromise(TOUCH, TIME)


def copied(sheet, event, view):
    """The sheet after someone at the table wrote an event down."""
    match event:
        case koop.PagesRevealed(pages) if view.result:
            return sheet.show(*pages)
        case koop.Arranged(left=left):
            return sheet.show(view.pages[left], view.pages[1 - left])
        case koop.Inspected(verdict):
            return sheet.inspect(dict(verdict.build), dict(verdict.backs))
        case koop.Compromised(picks):
            return sheet.compromise(*picks)
        case koop.BagTaken(_, language):
            return sheet.take_bag(language)
    return sheet


@pytest.mark.parametrize("number", range(30))
def test_it_agrees_with_the_engine_all_through_a_game(number):
    match = playouts.finished(number)
    view = match.initial.view(None)
    sheet = Scoresheet(view.hardship, rules=view.rules, pack=view.pack)
    for after in list(match.replay())[1:]:
        view = after.state.view(None)
        for event in after.last_events(None):
            sheet = copied(sheet, event, view)
        if view.phase in ("compromise", "satisfaction"):
            for name in "dials", "keys", "bags", "meatballs", "compromises_owed", "shape":
                assert getattr(sheet, name) == getattr(view, name)
    assert loads(dumps(sheet), expect=Scoresheet) == sheet
    if view.result.ending != "abandoned":
        order = slice(None, None, -1 if view.left else 1)
        result = sheet.result(view.result.needs[order])
        assert result.needs_met == view.result.needs_met[order]
        for name in "ending", "meatballs", "rating", "builds", "contested":
            assert getattr(result, name) == getattr(view.result, name)


def test_a_round_scored_by_hand():
    assert (FRESH.shape, SHOWN.shape) == (Shape([]), Shape(ROW))
    assert (OWING.dials, OWING.keys, OWING.compromises_owed) == (Tally(touch=2, gifts=1), 1, 1)
    sheet = PAID.take_bag(TIME)
    assert (sheet.dials, sheet.bags, sheet.meatballs) == (Tally(1, 1, 0, 0, 1), 2, 2 - 1)
    assert FRESH.dials == Tally()


@pytest.mark.parametrize("back", [["Touch", "touch"], {"touch": 2}, Tally(touch=2)])
def test_a_back_may_be_listed_or_counted(back):
    assert SHOWN.inspect(ROW, BACKS | {ORIGIN: back}) == OWING


def test_k15_furniture_that_falls_needs_no_backs_and_gives_its_keys_back():
    sheet = SHOWN.inspect({WEST: KEY, EAST: BLANK}, {})
    assert (sheet.last_round.stands, sheet.keys, sheet.meatballs) == (False, 2, 0)
    assert loads(dumps(sheet)) == sheet


def test_k5_no_page_of_the_pack_comes_back():
    for again in ("p2", "p0"), (PACK.pages[1], "p2"):
        with pytest.raises(IllegalAction) as caught:
            PAID.show(*again)
        assert (caught.value.code, caught.value.details["round"]) == ("repeated_card", 1)
    own = koop.Page("own", "ÖWN", [WEST], 1)
    assert PAID.show(own, "p2").inspect({}, {}).show(own, "p3").pages[0] == own


def test_a_stored_sheet_on_which_a_page_came_back_opens_whole():
    document = json.loads(dumps(DONE))
    verdicts = document["scoresheet"]["verdicts"]
    verdicts[2]["pages"] = verdicts[0]["pages"]
    sheet = loads(json.dumps(document))
    assert sheet.verdicts[2].pages == sheet.verdicts[0].pages
    assert sheet.result(["n0", "n1"]) == DONE.result(["n0", "n1"])


def test_k11_a_key_on_the_grey_hex_takes_the_house_rule():
    build, backs = {ORIGIN: KEY, WEST: BLANK, EAST: BLANK}, {WEST: "time", EAST: "time"}
    with pytest.raises(IllegalAction) as caught:
        SHOWN.inspect(build, backs)
    assert caught.value.code == "not_touching"
    sheet = Scoresheet(pack=PACK, rules=koop.Rules(first_piece="any")).show("p0", "p1")
    assert sheet.inspect(build, backs).last_round.stands


def test_k19_the_first_need_is_the_left_partners():
    result = DONE.result([{TOUCH: 1}, {TOUCH: 1, GIFTS: 1}])
    assert (result.needs_met, result.contested, result.meatballs) == ((True, False), True, 4)


def test_k18_after_an_argument_only_the_result_is_left():
    assert (ARGUED.argued, ARGUED.dials, ARGUED.meatballs) == (True, OWING.dials, 0)
    assert ARGUED.result(["n0", "n1"]).ending == "argument"
    assert FRESH.show(koop.Page("x", "X", [WEST], 1, [dial(TIME, -1)]), "p0").argued


def test_k17_under_forbid_one_pick_may_date_from_before_a_bag():
    hardship = koop.Hardship("h", "H", effects=[cost(3)])
    sheet = Scoresheet(hardship, rules=koop.Rules(below_zero="forbid"), pack=PACK)
    sheet = sheet.show("p0", "p1").inspect(ROW, BACKS).take_bag(TOUCH)
    assert sheet.compromise(TIME, TOUCH).argued
    with pytest.raises(IllegalAction):
        sheet.compromise(TIME, GIFTS)


@pytest.mark.parametrize(
    ("sheet", "entry", "arguments", "code", "details"),
    [
        (FRESH, "inspect", (ROW, BACKS), "wrong_phase", {"awaits": "pages", "round": 1}),
        (FRESH, "take_bag", (TIME,), "wrong_phase", {"awaits": "pages"}),
        (SHOWN, "show", ("p2", "p3"), "wrong_phase", {"awaits": "build", "round": 1}),
        (SHOWN, "take_bag", (TIME,), "wrong_phase", {"awaits": "build"}),
        (OWING, "show", ("p2", "p3"), "wrong_phase", {"awaits": "compromise", "round": 1}),
        (PAID, "compromise", (TOUCH, TOUCH), "wrong_phase", {"awaits": "pages", "round": 2}),
        (PAID, "result", (["n0", "n1"],), "wrong_phase", {"awaits": "pages"}),
        (DONE, "show", ("p6", "p7"), "wrong_phase", {"awaits": "needs"}),
        (ARGUED, "show", ("p6", "p7"), "game_over", {}),
        (ARGUED, "take_bag", (TIME,), "game_over", {}),
        (FRESH, "show", ("p0", "n0"), "card_not_offered", {"found": "'n0'"}),
        (FRESH, "show", (None, "p0"), "card_not_offered", {"found": "None"}),
        (FRESH, "show", ("p0", "P0"), "repeated_card", {"name": "P0"}),
        (SHOWN, "inspect", (ROW, {ORIGIN: [TOUCH]}), "wrong_type", {"q": -1, "r": 0}),
        (SHOWN, "inspect", (ROW, BACKS | {WEST: []}), "wrong_type", {"q": -1, "r": 0}),
        (SHOWN, "inspect", (ROW, BACKS | {WEST: [TIME] * 7}), "wrong_type", {"most": 6}),
        (SHOWN, "inspect", (ROW, BACKS | {WEST: ["tea"]}), "wrong_type", {"found": "'tea'"}),
        (SHOWN, "inspect", (ROW, BACKS | {EAST: [TIME]}), "no_card_to_flip", {"q": 1}),
        (SHOWN, "inspect", (ROW, None), "wrong_type", {"found": "None"}),
        (SHOWN, "inspect", ([], {}), "wrong_type", {}),
        (SHOWN, "inspect", ({(0, 0): BLANK}, {}), "wrong_type", {"field": "cell"}),
        (SHOWN, "inspect", ({ORIGIN: "......"}, {}), "wrong_type", {"found": "'......'"}),
        (SHOWN, "inspect", ({Hex(10**9, 0): KEY}, {}), "not_touching", {"r": 0}),
        (SHOWN, "inspect", (dict.fromkeys(ROW, KEY), {}), "no_keys", {"used": 3, "keys": 2}),
        (SHOWN, "inspect", ({Hex(q, 0): BLANK for q in range(13)}, {}), "bad_slot", {"count": 13}),
        (OWING, "compromise", (TOUCH, 3), "wrong_type", {"found": "3"}),
        (PAID.take_bag(TIME).take_bag(TIME), "take_bag", (TIME,), "bag_limit", {"limit": 1}),
        (DONE, "result", (["n0", "n0"],), "repeated_card", {"card": "n0"}),
        (DONE, "result", ([{}, "n0"],), "wrong_type", {}),
        (DONE, "result", ([{TIME: True}, "n0"],), "wrong_type", {"found": "True"}),
        (DONE, "result", (["n0"],), "wrong_type", {}),
        (DONE, "result", (["n0", "p0"],), "card_not_offered", {"found": "'p0'"}),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(sheet, entry, arguments, code, details):
    with pytest.raises(IllegalAction) as caught:
        getattr(sheet, entry)(*arguments)
    assert caught.value.code == code
    assert details.items() <= caught.value.details.items()


@pytest.mark.parametrize("name", ["hardship", "rules", "pack"])
@pytest.mark.parametrize("value", ["nonsense", 3])
def test_a_bad_argument(name, value):
    with pytest.raises(SetupError, match=name):
        Scoresheet(**{name: value})


@pytest.mark.parametrize("sheet", [Scoresheet("the haircut"), SHOWN, OWING, DONE, ARGUED])
def test_it_saves_at_any_moment(sheet):
    assert loads(dumps(sheet)) == sheet


@pytest.mark.parametrize(
    ("sheet", "key", "change"),
    [
        (SHOWN, "pages", lambda pages: pages[:1]),
        (SHOWN, "compromises_owed", lambda _: 1),
        (DONE, "verdicts", lambda verdicts: verdicts[1:]),
        (DONE, "bags_taken", lambda _: [0]),
    ],
)
def test_a_damaged_save_is_refused(sheet, key, change):
    data = json.loads(dumps(sheet))
    data["scoresheet"][key] = change(data["scoresheet"][key])
    with pytest.raises(FormatError, match=key):
        loads(json.dumps(data))


def test_the_example_scores_typed_lines_and_carries_on_from_its_save(tmp_path):
    def typed(lines):
        script = Path(__file__).parents[2] / "examples" / "scoresheet.py"
        command = [sys.executable, "-X", "utf8", script, tmp_path / "sheet.json"]
        subprocess.run(command, input=lines, encoding="utf-8", check=True, capture_output=True)
        return loads((tmp_path / "sheet.json").read_bytes())

    assert typed("pages snug blab\nkey nowhere\ninspect\n").dials == Tally(touch=1, words=1)
    assert typed("bag tea\nbag time\n").dials == Tally(touch=1, words=1, time=1)
