import errno
import os
from pathlib import Path

import pytest

from cardcomic import koop, packs, render
from cardcomic.cli import main
from tests.packs.files import texts, write


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pack(*args):
    return main(["pack", *args])


@pytest.mark.parametrize("game", ["couple", "koop"])
def test_a_new_template_passes_but_not_strictly(game):
    assert pack("new", game) == 0
    assert Path(f"{game}.toml").read_text(encoding="utf-8") == packs.template(game)
    assert pack("check", f"{game}.toml") == 0
    assert pack("check", "--strict", f"{game}.toml") == 1


@pytest.mark.parametrize("name", ["hard", "hints"])
def test_the_other_shipped_packs_can_be_checked_converted_and_printed(name):
    assert [pack(job, f"starter:{name}") for job in ("check", "convert", "sheet")] == [0, 0, 0]
    assert packs.load(f"starter-{name}.toml") == koop.Pack.shipped(name)


@pytest.mark.parametrize("args", [("new", "koop"), ("convert", "starter:koop")])
def test_a_full_disk_names_the_file_and_does_not_block_a_second_try(args, monkeypatch, capsys):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert pack(*args, "out.toml") == 1
    assert "out.toml: No space" in capsys.readouterr().err and not os.listdir()
    assert pack(*args, "out.toml") == 0


@pytest.mark.parametrize("game", ["couple", "koop"])
def test_the_starter_packs_pass_strictly(game, capsys):
    assert pack("check", "--strict", f"starter:{game}") == 0
    assert capsys.readouterr().out.endswith("0 problems, 0 warnings.\n")


@pytest.mark.parametrize(
    "args",
    [
        ("new", "koop", "out.toml"),
        ("convert", "questions.txt", "out.json"),
        ("sheet", "questions.txt", "out.html"),
    ],
)
def test_nothing_is_overwritten_without_force(args, capsys):
    write("questions.txt", "Why?")
    output = write(args[-1], "mine")
    assert pack(*args) == 1
    assert "--force" in capsys.readouterr().err and output.read_text() == "mine"
    assert pack(*args, "--force") == 0
    assert output.read_bytes() != b"mine"


def test_convert_takes_the_reader_options_and_tells_what_it_passed_over(capsys):
    write("d.csv", "Art;Spruch;Wer\nFrage;Schön?;Ana\nAlt;Nö.;Bo".encode("cp850"))
    options = "--columns kind=Art --columns text=2 --kinds Frage=question --kinds Alt="
    assert pack("convert", "d.csv", *options.split(), "--encoding", "cp850") == 0
    assert texts(packs.load("d.toml")) == (["Schön?"], [], [])
    assert "the column 'Wer' is not read" in capsys.readouterr().err


@pytest.mark.parametrize("output", [(), ("elsewhere/deck.toml",)])
def test_a_converted_folder_still_finds_its_images(output):
    write("deck/a.png")
    assert pack("convert", "deck", *output, "--kind", "question") == 0
    report = packs.check(*output or ["deck.toml"])
    assert report.ok and "1 Question" in report.facts[0]


def test_a_starter_pack_can_be_written_out_to_edit():
    assert pack("convert", "starter:koop") == 0
    assert packs.load("starter-koop.toml") == koop.Pack.starter()


def test_a_sheet_is_in_the_language_that_is_asked_for():
    assert pack("sheet", "starter:koop", "de.html", "--locale", "de") == 0
    assert Path("de.html").read_bytes() == render.sheet(koop.Pack.starter(), locale="de").encode()
    assert pack("sheet", "starter:koop", "xx.html", "--locale", "nowhere") == 1


def test_a_sheet_shows_texts_and_images():
    write("deck/questions.txt", "<b>Why?")
    write("deck/responses/a.png")
    assert pack("sheet", "deck") == 0
    page = Path("deck.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Why?" in page and "data:image/" in page


@pytest.mark.parametrize("job", ["check", "convert", "sheet"])
def test_a_bad_file_gives_all_its_problems_and_writes_nothing(job, capsys):
    write("d.csv", "kind,text\nqestion,Why?\nresponse,")
    assert pack(job, "d.csv") == 1
    said = "".join(capsys.readouterr())
    assert "d.csv:2:" in said and "d.csv:3:" in said
    assert list(Path().iterdir()) == [Path("d.csv")]


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        ((), 2, "required"),
        (("sheet", "starter"), 1, "starter:couple or starter:koop"),
        (("check", "d.csv", "--kinds", "vraag"), 2, "needs an equals sign"),
        (("check", "d.csv", "--kind", "joke"), 1, "must be question, response or compromise"),
        (("new", "koop", "box.json"), 1, "must end in .toml"),
        (("sheet", "starter:koop", "box.pdf"), 1, "must end in .html"),
    ],
)
def test_bad_arguments(args, code, words, capsys):
    assert pack(*args) == code
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("others", "counts"),
    [
        ((), ["57 Questions", "20 hexes"]),
        (("questions.txt",), ["58 Questions"]),
        (("box.toml",), ["21 hexes"]),
    ],
)
def test_a_bare_starter_is_that_of_the_other_packs_game(others, counts, capsys):
    write("questions.txt", "Why?")
    write("box.toml", 'hexes = [{ borders = "+-....", connections = 1, back = ["time"] }]')
    assert pack("check", "starter", *others) == 0
    said = capsys.readouterr().out
    assert said.count("0 problems") == len(counts) and all(count in said for count in counts)


def test_a_new_box_keeps_each_back_with_its_front():
    assert pack("new", "koop") == 0
    assert packs.load_koop("koop.toml").pairing == "fixed"


@pytest.mark.parametrize("job", ["check", "convert", "sheet"])
def test_the_hard_pack_comes_with_its_rule(job, capsys):
    for argument in ("--help", "starter:hard"):
        assert pack(job, argument) == 0
        assert "connections=exact" in capsys.readouterr().out
