import pytest

import cardcomic
from cardcomic import Match, couple, render
from cardcomic.cli import main
from tests.render import scenes


@pytest.fixture
def replay(tmp_path, capsys):
    def run(game, *options, code=0):
        path = tmp_path / "game.json"
        path.write_text(game if isinstance(game, str) else cardcomic.dumps(game), encoding="utf-8")
        assert main(["replay", str(path), *map(str, options)]) == code
        shown = capsys.readouterr()
        return shown.err if code else shown.out

    return run


@pytest.mark.parametrize("game", [scenes.contest, scenes.careful_build])
@pytest.mark.parametrize(
    ("options", "seat"), [((), None), (("--seat", 1), 1), (("--seat", "Ana"), 0)]
)
def test_every_table_and_event_of_one_seat(replay, game, options, seat):
    match = game()
    shown = replay(match, *options)
    assert all(render.text(moment.state.view(seat)) in shown for moment in match.replay())
    assert shown.count("\n> ") + 1 == len(match.events(seat))


def test_the_spectator_sees_no_hand(replay):
    match = scenes.contest()
    hand = match.state.view(0).hand
    watched, own = (" ".join(replay(match, *seat).split()) for seat in ((), ("--seat", 0)))
    assert all(card.text in own and card.text not in watched for card in hand)


def test_brief_draws_only_the_last_table(replay):
    shown = replay(scenes.careful_build(), "--brief")
    assert shown.count("KÖ-ØP ·") == 1
    assert shown.endswith(render.text(scenes.careful_build().state.view(None)) + "\n")


def test_a_state_is_one_table(replay):
    state = scenes.contest().undo().state
    assert replay(state, "--seat", 2).strip() == render.text(state.view(2))


def test_a_latecomer_watches_until_they_join(replay):
    match = Match(couple.new_game(3, seed=1)).apply(couple.Join("Dee\x1b"))
    shown = replay(match, "--seat", 3)
    assert shown.index("spectator") < shown.index(r"Dee\x1b joins") < shown.index(r"Dee\x1b's view")


def test_frames_replace_nothing_unasked(replay, tmp_path):
    match, folder = scenes.partners(), tmp_path / "new" / "frames"
    assert f"{match.action_count + 1} frames" in replay(match, "--svg", folder, "--seat", 0)
    frames = [render.svg(moment.state.view(0)) for moment in match.replay()]
    (folder / "notes.txt").write_text("mine")

    assert "--force" in replay(match.initial, "--svg", folder, code=1)
    assert [path.read_text("utf-8") for path in sorted(folder.glob("*.svg"))] == frames

    replay(match.initial, "--svg", folder, "--force")
    assert sorted(path.name for path in folder.iterdir()) == ["frame-0000.svg", "notes.txt"]


def test_bad_input_is_explained(replay, capsys, tmp_path):
    match = scenes.partners()
    assert "the seats are 0 (Ana), 1 (Bo)" in replay(match, "--seat", 2, code=1)
    assert "game.json: holds no match or state" in replay(match.state.view(0), code=1)
    assert "is not JSON" in replay(cardcomic.dumps(match)[:-9], code=1)
    assert main(["replay", str(tmp_path / "gone.json")]) == 1
    assert "gone.json" in capsys.readouterr().err
