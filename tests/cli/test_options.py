import argparse

import pytest

import cardcomic
from cardcomic import PackError, SetupError, couple, koop
from cardcomic.cli import _options as options, main


def test_the_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"cardcomic {cardcomic.__version__}\n"


def test_a_command_is_required(capsys):
    assert main([]) == 2
    assert "COMMAND" in capsys.readouterr().err


@pytest.mark.parametrize(("text", "seed"), [("7", 7), ("-7", -7), ("7a", "7a"), ("٧", "٧")])
def test_a_seed_is_a_number_where_it_can_be(text, seed):
    assert options.seed(text) == seed


def test_rules_are_read_by_type():
    args = argparse.Namespace(rule=["placement=free", "keys-outside = TRUE"])
    assert options.chosen_rules(args, "koop") == koop.Rules(placement="free", keys_outside=True)
    args = argparse.Namespace(rule=["points_to_win=5", "max_rounds=none"])
    assert options.chosen_rules(args, "couple") == couple.Rules(points_to_win=5, max_rounds=None)


@pytest.mark.parametrize("rule", ["points_to_win", "points=5", "points_to_win=many"])
def test_a_bad_rule_names_the_real_one(rule):
    with pytest.raises(SetupError, match="points_to_win"):
        options.chosen_rules(argparse.Namespace(rule=[rule]), "couple")


def test_packs_add_up_and_go_to_their_game(tmp_path):
    path = tmp_path / "questions.txt"
    path.write_text("Why is there a goat in the lift?\n", encoding="utf-8")
    args = argparse.Namespace(pack=["starter", str(path)], game=None)
    pack = options.chosen_pack(args, "couple")
    assert len(pack.questions) == len(couple.Pack.starter().questions) + 1
    assert options.chosen_pack(args, "koop") == koop.Pack.starter()
    args.game = "koop"
    with pytest.raises(PackError, match="the other game's cards"):
        options.chosen_pack(args, "koop")


def test_a_file_that_needs_options_points_to_convert(tmp_path, capsys):
    path = tmp_path / "jokes.txt"
    path.write_text("Why is there a goat in the lift?\n", encoding="utf-8")
    assert main(["demo", "couple", "--pack", str(path)]) == 1
    assert "cardcomic pack convert" in capsys.readouterr().err


def test_a_starter_may_name_its_game():
    args = argparse.Namespace(pack=["starter:koop"], game=None)
    assert options.chosen_pack(args, "koop") == koop.Pack.starter()
    assert options.chosen_pack(args, "couple") is None


def test_the_readers_warnings_are_told_once(tmp_path, capsys):
    path = tmp_path / "questions.csv"
    path.write_bytes("Text,Anzahl\nKde je čaj?,2".encode("cp1250"))
    args = argparse.Namespace(pack=["starter", str(path)], game=None)
    for game in options.GAMES:
        options.chosen_pack(args, game)
    said = capsys.readouterr()
    code_page, column = said.err.splitlines()
    assert "aj?'" in code_page and "--encoding" in code_page
    assert column.startswith(f"warning: {path}: ") and "'Anzahl'" in column and not said.out


@pytest.mark.parametrize("name", ["hard", "hints"])
def test_a_built_in_packs_bare_name_points_to_it_unless_it_is_a_path(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PackError, match=f"starter:{name}"):
        options.chosen_pack(argparse.Namespace(pack=[name], game="koop"), "koop")
    (tmp_path / name).mkdir()
    (tmp_path / name / "questions.txt").write_text("Why the goat?\n", encoding="utf-8")
    assert len(options.read_pack(name).pack.questions) == 1


def test_packs_whose_ids_clash_point_to_convert(tmp_path):
    paths = [tmp_path / f"{name}.csv" for name in ("goat", "llama")]
    for path in paths:
        path.write_text(f"id,kind,text\n1,question,Why the {path.stem}?\n", encoding="utf-8")
    with pytest.raises(PackError, match="cardcomic pack convert"):
        options.chosen_pack(argparse.Namespace(pack=list(map(str, paths)), game=None), "couple")
