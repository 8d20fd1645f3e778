import pytest
from attrs import evolve

from cardcomic import SetupError, couple, koop, packs
from tests.packs.files import link, write

STARTER = couple.Pack.starter()


@pytest.mark.parametrize("pack", [STARTER, koop.Pack.starter()], ids=repr)
def test_the_starter_packs_pass_clean(pack):
    report = packs.check(pack)
    assert report.ok and str(report).endswith("\n0 problems, 0 warnings.")


@pytest.mark.parametrize("game", ["couple", "koop"])
def test_the_templates_are_only_too_small(game):
    report = packs.check(write("pack.toml", packs.template(game)))
    (warning,) = report.warnings
    assert report.ok and "too small" in warning and report.players == ()


def test_what_cannot_be_read_and_what_can_are_reported_together():
    write("here.png")
    rows = [
        "kind,text,image,count",
        "question,Why?,,3",
        "qestion,How?",
        "response,  WHY? ",
        "response,No.,gone.png,2",
        "response,No.,here.png",
        "response,CafÃ©",
    ]
    report = packs.check(write("d.csv", "\n".join(rows)))
    assert not report.ok
    assert report.facts[0] == "Horrible Couple: 3 Questions, 5 Responses, 0 Compromises."
    assert report.problems[0].startswith("d.csv:3: 'qestion'")
    assert report.problems[1:] == ("d.csv:5: image: 'gone.png' is missing",)
    assert report.warnings[1:] == (
        "d.csv:4: 'WHY?' repeats d.csv:2",
        "d.csv:7: 'CafÃ©' seems garbled by some program",
    )


def test_copies_need_no_house_rule():
    report = packs.check(STARTER, write("compromises.csv", "text,count\nSoup.,2"))
    assert report.ok and not report.warnings and "alike" not in str(report)


def test_a_missing_file_is_a_report_too():
    assert "cannot be read" in packs.check("nowhere.csv").problems[0]


def starts(players, pack):
    try:
        couple.new_game(players, pack=pack, seed=1)
    except SetupError:
        return False
    return True


@pytest.mark.parametrize("compromises", [11, 12, 20, 21, 28, 55, 56])
def test_the_table_sizes_are_those_at_which_a_game_starts(compromises):
    pack = evolve(STARTER, compromises=STARTER.compromises[:compromises])
    assert packs.check(pack).players == tuple(n for n in range(2, 9) if starts(n, pack))


def test_it_says_what_the_next_table_needs():
    report = packs.check(evolve(STARTER, questions=STARTER.questions[:7]))
    assert report.facts[1] == (
        "Enough for 2 to 3 players; 4 players need 9 Questions, 27 Responses, 28 Compromises."
    )


def test_the_images_of_a_loaded_pack_are_looked_for_in_its_folder():
    pack = couple.Pack.from_data({"questions": [{"image": "a.png", "count": 2}]})
    assert "not looked for" in packs.check(pack).warnings[0]
    write("deck/b.png")
    assert packs.check(pack, folder="deck").problems == (
        "pack: questions[0]: image: 'a.png' is missing",
    )
    link("deck/a.png", write("private.png"))
    assert "leads outside" in packs.check(pack, folder="deck").problems[0]


def test_expansions_are_added_and_clashes_name_both_places():
    path = write("more.csv", "id,kind,text\ns1-q02,response,No.\nmine,question,Why?")
    report = packs.check(STARTER, path)
    (problem,) = report.problems
    assert problem.startswith("more.csv:2:") and "couple-starter-1: questions[1]" in problem
    assert "No." in problem and STARTER.questions[1].text in problem
    assert "58 Questions, 140 Responses" in report.facts[0]


def test_a_card_that_several_packs_have_is_kept_once():
    a = write("a.csv", "kind,text,count,tags\nquestion,Why?,2,food\nresponse,No.")
    b = write("b.csv", "kind,text,count\nquestion,Why?,3\nresponse,Yes.")
    report = packs.check(a, b, a)
    assert report.ok and "3 Questions, 2 Responses" in str(report)
    assert not any("repeats" in warning and "No." in warning for warning in report.warnings)


def test_a_box_added_to_itself_is_the_same_box():
    box = koop.Pack.starter()
    report = packs.check(box, box)
    assert report.ok and report.facts[1:] == packs.check(box).facts


def test_the_two_games_do_not_add():
    assert "is for KÖ-ØP, but" in packs.check(STARTER, koop.Pack.starter()).problems[0]


def test_a_report_cannot_steer_a_terminal():
    assert "\x1b" not in str(packs.check(couple.Pack(name="\x1b[2J")))
