import re

import pytest

import cardcomic
from cardcomic import Match, couple, koop
from cardcomic._words import phrasebook
from cardcomic.bots import Planner, RandomBot, review
from cardcomic.cli import _review, main
from tests.bots.playing import played_out

START = Match(koop.position(["_Ana $x^$", "Bo"], seed=1, round=3, phase="pages"))
GAME = played_out(START, RandomBot(1))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(match, *options):
        (tmp_path / "game.json").write_text(cardcomic.dumps(match), encoding="utf-8")
        code = main(["review", "game.json", *options])
        return code, *capsys.readouterr()

    return run


def numbers(out):
    return [int(number) - 1 for number in re.findall(r", (?:move|Zug) (\d+)\.", out)]


def test_it_prints_the_costliest_moves_or_all_or_one_seats(run, monkeypatch):
    monkeypatch.setattr(_review, "_MOST_NOTES", 1)
    notes = review(GAME)
    assert len(notes) > 1
    assert numbers(run(GAME)[1]) == [notes[0].at]
    assert numbers(run(GAME, "--all", "--locale", "de")[1]) == [note.at for note in notes]
    assert numbers(run(GAME, "--all", "--seat", "Bo")[1]) == [n.at for n in notes if n.player]


def test_an_unfinished_game_is_reviewed_for_one_seat_only(run):
    code, out, err = run(GAME.undo())
    assert (code, out) == (1, "")
    assert "--seat" in err
    assert run(GAME.undo(), "--seat", "0")[0] == 0


def test_the_other_game_is_refused(run):
    code, _, err = run(Match(couple.new_game(2, seed=1)))
    assert code == 1
    assert "KÖ-ØP" in err
    _, _, err = run(Match(couple.new_game(2, seed=1)), "--locale", "de")
    assert phrasebook("de").say("coach.wrong_game") in err


def test_a_save_without_moves_is_not_called_faultless(run):
    no_moves, stopped = phrasebook(None).say("coach.no_moves"), START.apply(koop.Stop(0))
    assert run(GAME.state)[:2] == run(stopped)[:2] == (0, f"{no_moves}\n")
    assert list(_review.report(stopped, None, None)) == [no_moves]
    faultless = START.apply(Planner(seed=1).choose(START.state.view(0)))
    assert list(_review.report(faultless, 0, None)) == [phrasebook(None).say("coach.faultless")]


def test_the_plot_follows_each_seat_and_replaces_no_file_unasked(run, tmp_path):
    pytest.importorskip("matplotlib")
    assert run(GAME, "--plot", "game.svg")[0] == 0
    assert "_Ana $x^$" in (drawn := (tmp_path / "game.svg").read_text(encoding="utf-8"))
    assert run(START, "--seat", "0", "--plot", "game.svg")[:2] == (1, "")
    assert run(GAME, "--plot", "game.txt")[:2] == (1, "")
    assert (tmp_path / "game.svg").read_text(encoding="utf-8") == drawn
    assert run(START, "--seat", "0", "--plot", "game.svg", "--force")[0] == 0


def test_advice_gives_the_best_moves_as_they_are_typed():
    view = koop.position(seed=1, round=3, step=3, phase="build", left=0).view(0)
    values = Planner(conventions=False).values(view)
    _, *lines = _review.advice(view, None)
    advised = [re.match(r" *(\S+)  (.*?):", line).groups() for line in lines]
    best = sorted(values.values(), reverse=True)[:3]
    assert [values[view.parse(token)] for _, token in advised] == best
    assert [float(value) for value, _ in advised] == pytest.approx(best, abs=0.051)
