import json
import re

from cardcomic import koop
from cardcomic.cli import main
from tests.render import scenes


def demo(capsys, *options):
    assert main(["demo", *map(str, options)]) == 0
    return capsys.readouterr().out


def saved(pack, path):
    path.write_text(json.dumps(pack.to_data()))
    return path


def test_both_games_are_played_to_the_end_in_short(capsys):
    shown = demo(capsys, "--seed", 1)
    words = " ".join(shown.split())
    assert re.search(r"(Ana|Bo|Cy) wins with 2 points!", words)
    meatballs, rating = re.search(r"With (\d+) Meatballs, .* rated “(.*?)”", words).groups()
    assert koop.Rating.of(int(meatballs)) == rating
    assert shown.count("┌─ Question") == words.count("scores, and has")
    assert len(re.findall(r"\|  0,0  \|", shown)) == 3
    assert max(map(len, shown.splitlines())) <= 80
    assert len(shown.splitlines()) < 160


def test_the_seed_that_it_prints_plays_the_same_game(capsys):
    first = demo(capsys, "couple")
    seed = re.search(r"--seed (\d+)", first)[1]
    assert demo(capsys, "couple", "--seed", seed) == first
    assert "KÖ-ØP" not in first


def test_another_seed_plays_another_game(capsys):
    first, second = [demo(capsys, "couple", "--seed", s).split("That was")[0] for s in ("a", "b")]
    assert first != second


def test_each_pack_goes_to_its_own_game(capsys, tmp_path):
    comics = saved(scenes.comic_pack("Our joke."), tmp_path / "comics.json")
    furniture = saved(scenes.furniture_pack("ØUR"), tmp_path / "furniture.json")
    shown = demo(capsys, "--seed", 1, "--pack", furniture, "--pack", comics)
    assert "Our joke." in shown
    assert "ØURØUR" in shown


def test_a_pack_that_is_too_small_is_refused_before_any_game(capsys, tmp_path):
    small = saved(koop.Pack(pages=koop.Pack.starter().pages), tmp_path / "small.json")
    assert main(["demo", "--pack", str(small)]) == 1
    shown = capsys.readouterr()
    assert not shown.out
    assert shown.err.startswith("cardcomic: ")
