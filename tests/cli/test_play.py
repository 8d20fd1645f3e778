import builtins
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cardcomic
from cardcomic import Match, couple, koop
from cardcomic._words import phrasebook
from cardcomic.bots import GreedyBuilder, RandomBot
from cardcomic.cli import _review, main

CLEAR = "\x1b[2J\x1b[3J"


def saved(name=None):
    [path] = [Path(name)] if name else Path().glob("*.json")
    return cardcomic.loads(path.read_bytes())


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Runs a command with these lines typed, or with a function that answers each prompt."""
    monkeypatch.chdir(tmp_path)

    def run(command, typed=(), code=0):
        lines = iter(typed if not callable(typed) else ())

        def answer(prompt):
            print(prompt)
            line = typed(prompt) if callable(typed) else next(lines, EOFError())
            if isinstance(line, BaseException):
                raise line
            return line

        monkeypatch.setattr(builtins, "input", answer)
        assert main(["play", *(command.split() if isinstance(command, str) else command)]) == code
        shown = capsys.readouterr()
        return shown.err if code == 1 else shown.out

    return run


def typist(bot):
    """Types a bot's move for whoever is asked. It finds the game in the file, which is current."""

    def answer(prompt):
        if prompt.startswith("Pass the keyboard"):
            return ""
        if prompt.endswith("[y/N] "):
            return "n" if "again" in prompt else "y"
        state = saved().state
        return bot.choose(state.view(state.names.index(prompt.removesuffix("> ")))).token

    return answer


@pytest.mark.parametrize(
    ("command", "bot", "seats"),
    [
        ("couple", RandomBot, 4),
        ("couple --bots 1 --rule max_rounds=4", RandomBot, 2),
        ("couple --players Ana Bo --bots 1", RandomBot, 3),
        ("koop", GreedyBuilder, 2),
        ("koop --players Ana Bo", GreedyBuilder, 2),
    ],
)
def test_a_whole_game(play, command, bot, seats):
    shown = play(command + " --seed 3", typist(bot(1)))
    state = saved().state
    assert state.is_over and len(state.names) == seats
    assert "Game over" in shown and "cardcomic replay" in shown
    assert (CLEAR in shown) == ("Bo" in command)
    if state.game == "koop":
        verdicts = state.view(None).verdicts
        assert verdicts and all(cardcomic.render.text(verdict) in shown for verdict in verdicts)


def test_no_screen_is_shared_by_two_seats(play):
    shown = play("couple --players Ana Bo Cy --seed 5", typist(RandomBot(1)))
    screens = shown.split(CLEAR)
    assert len(screens) > 6
    for screen in screens[:-1]:
        [name] = [name for name in ("Ana", "Bo", "Cy") if f"{name}'s view" in screen]
        public, _ = screen.split(f"Pass the keyboard to {name},")
        assert "Your hand" not in public and "draws" not in public
        assert all(f"{other} draws “" not in screen for other in {"Ana", "Bo", "Cy"} - {name})
    all_but_last = saved().state.view(None).rounds - 1
    assert (
        sum("┌─ Question" in screen.split("Pass the")[0] for screen in screens[:-1]) == all_but_last
    )
    assert "spectator" in screens[-1] and "'s view" not in screens[-1]


@pytest.mark.parametrize("leaving", ["quit", KeyboardInterrupt()])
def test_leaving_clears_a_shared_screen(play, leaving):
    shown = play("koop --players Ana Bo", ["", leaving], code=0 if leaving == "quit" else 130)
    assert shown.split(CLEAR)[-1].startswith("Saved.")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("nedd s1-n06", "is not a move. Your moves begin with: need."),
        ("need s1-n99", "not one of your two Needs"),
        ("end", "cannot be done now"),
        ("need", "Write: need CARD"),
        ("need 3", "numbered 1 to 2"),
        ("3", "numbered 1 to 2"),
        ("0", "numbered 1 to 2"),
        ("1 2", "Choose one card"),
        ("9" * 5000, "is not a move"),
        ("\x1b[31m", "is not a move"),
        ("", "show the table again"),
        (UnicodeDecodeError("utf-8", b"\xff", 0, 1, "bad"), "not text"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_mistyped_move_explains_itself_and_asks_again(play, line, reason):
    shown = play("koop --seed 1", [line, "2"])
    assert reason in " ".join(shown.split("Player> ")[1].split())
    assert "\x1b" not in shown
    match = saved()
    assert match.state.view(0).need == match.initial.view(0).choices[1]


@pytest.mark.parametrize("line", ["1 4", "4,1", "[1] [4]", "redraw 1 4"])
def test_numbers_choose_the_cards_that_bear_them(play, line):
    shown = play("couple --bots 1 --seed 1", ["respond 3", "2", line])
    moves = [
        (moment.state.view(0), move)
        for moment, move in zip(saved().replay(), saved().actions, strict=False)
        if move.player == 0
    ]
    (first, respond), (second, pick), (third, redraw) = moves
    assert f"[3] {respond.token} " in shown and respond.card == first.choices[2].id
    assert f"[2] {pick.token} " in shown and pick.card == second.choices[1].id
    assert redraw == couple.Redraw(0, [third.hand[0].id, third.hand[3].id])


TO_BUILD = ["1", "1", "left 0"]
FREE_AND_EASY = "koop --rule placement=free --rule first_piece=any"


@pytest.mark.parametrize(
    ("command", "before", "line", "warning"),
    [
        ("koop", [], "stop", "for good"),
        ("couple", [], "leave", "for good"),
        (FREE_AND_EASY, [*TO_BUILD, "key 0,0"], "place 0 0,1 0", "cannot stand"),
        ("koop", TO_BUILD, "place 2 (0, 0) 0", "cannot stand"),
    ],
)
@pytest.mark.parametrize("answer", ["", "n", "Y"])
def test_a_grave_move_is_confirmed(play, command, before, line, warning, answer):
    play(command + " --seed 1", before)
    count = saved().action_count
    assert warning in play("--resume", [line, answer]).split("Player> ")[1]
    assert (saved().action_count > count) == (answer == "Y")


def test_a_card_can_be_seen_turned(play):
    shown = play("koop --seed 1", [*TO_BUILD, "look 2"])
    assert cardcomic.render.text(saved().state.view(0), selected=2) in shown
    assert shown.count("Card 2 in each rotation") == 1


@pytest.mark.parametrize(
    ("command", "own"), [("koop", "look 1"), ("couple", "join NAME"), ("couple --bots 1", "")]
)
def test_help_fits_the_game(play, command, own):
    shown = play(command, ["help"]).split("Player> ")[1]
    assert [words for words in ("look 1", "join NAME") if words in shown] == [own] * bool(own)
    assert "rename NAME" in shown


def test_each_event_is_told_once(play):
    shown = play("couple --bots 1 --seed 1", ["look", "1", "1"])
    assert shown.count("Ada (bot) draws 5 cards.") == shown.count("> Player answers") == 1
    assert shown.count("Choose the Response.") == 2


@pytest.mark.parametrize(
    ("leaving", "code"), [("quit", 0), (EOFError(), 0), (KeyboardInterrupt(), 130)]
)
@pytest.mark.parametrize(
    "again", ["--resume", "koop --resume", "--resume koop", "--resume koop-1.json"]
)
def test_leaving_saves_and_resuming_goes_on(play, leaving, code, again):
    assert "--resume koop-1.json" in play("koop --seed 1", ["1", leaving], code)
    before = saved().actions
    assert koop.KeepNeed(0, "s1-n06") in before
    play(again, ["1"])
    after = saved().actions
    assert after[: len(before)] == before
    assert [move.player for move in after if isinstance(move, koop.KeepPage)] == [1, 0]


def test_a_new_game_never_replaces_a_file(play):
    play("koop --seed 1", ["1"])
    first = Path("koop-1.json").read_bytes()
    assert "koop-2.json" in play("koop --seed 2")
    assert "exists already" in play("couple --save koop-1.json", code=1)
    assert Path("koop-1.json").read_bytes() == first


def test_resume_takes_the_latest_unfinished_game(play):
    for number, typed in enumerate([(), (), ["stop", "y"]], 1):
        play("koop", typed)
        os.utime(f"koop-{number}.json", (number, number))
    assert "--resume koop-2.json" in play("--resume")


def test_a_failed_write_leaves_the_last_save_whole(play, monkeypatch):
    def answer(prompt):
        def full(handle):
            raise OSError(28, "No space left on device")

        answer.before = Path("koop-1.json").read_bytes()
        monkeypatch.setattr(os, "fsync", full)
        return "1"

    assert "No space left" in play("koop", answer, code=1)
    assert os.listdir() == ["koop-1.json"]
    assert Path("koop-1.json").read_bytes() == answer.before


def test_a_failed_first_save_leaves_nothing_in_the_way(play, monkeypatch):
    play("koop")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda handle: Path("/no/such/disk").read_bytes())
        assert "koop-2.json" in play("koop", code=1)
    assert os.listdir() == ["koop-1.json"]
    Path("koop-3.json").touch()
    assert "--resume koop-1.json" in play("--resume")


@pytest.mark.parametrize(("line", "code"), [("quit", 0), ("2", 1)])
def test_a_second_window_never_overwrites_the_first(play, line, code):
    play("koop --seed 1")
    newer = cardcomic.dumps(saved().apply(koop.KeepNeed(0, "s1-n06")))

    def answer(prompt):
        Path("koop-1.json").write_text(newer, encoding="utf-8")
        return line

    shown = play("--resume", answer, code)
    assert Path("koop-1.json").read_text(encoding="utf-8") == newer
    if code:
        assert "koop-1.json" in shown and "koop-1-copy-1.json" in shown
        copy = saved("koop-1-copy-1.json")
        assert copy.state.view(0).need == copy.initial.view(0).choices[1]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("", "Name a game"),
        ("koop --bots 2", "not 3. The table would be: Player, Ada (bot), Ben (bot)."),
        ("couple --players 3", "give names"),
        ("couple --players Ana,Bo", "give names"),
        ("couple --players Ana Ana", "Ana"),
        ("couple --players Ana A\u200bna", "Ana"),
        ("koop --locale xx", "xx"),
        (["couple", "--players", "Ana (bot)"], "only bots' names"),
        ("koop --rule nothing=1", "write NAME=VALUE"),
        ("koop --pack nowhere.toml", "nowhere.toml"),
        ("koop --save no/where.json", "no/where.json: No such file"),
        ("--resume", "no unfinished couple-N.json or koop-N.json"),
        ("--resume gone.json", "gone.json: No such file"),
        ("koop --resume --seed 0", "--seed sets up a new game"),
        ("--resume a.json --save b.json", "Drop --save"),
    ],
)
def test_a_bad_command_says_why_and_leaves_no_file(play, command, reason):
    assert reason in play(command, code=1)
    assert not os.listdir()


@pytest.mark.parametrize(
    ("content", "reason"),
    [("{", "game.json"), (cardcomic.dumps(Match(couple.new_game(3))), "the other game")],
    ids=["truncated", "other game"],
)
def test_a_file_that_cannot_be_resumed_is_left_alone(play, content, reason):
    Path("game.json").write_text(content, encoding="utf-8")
    assert reason in play("koop --resume game.json", code=1)
    assert Path("game.json").read_text(encoding="utf-8") == content


def test_a_newcomer_gets_the_keyboard(play):
    lines = iter(["join Zed"])
    answer = typist(RandomBot(1))
    shown = play("couple --seed 2", lambda prompt: next(lines, None) or answer(prompt))
    assert "Pass the keyboard to Zed" in shown and saved().state.is_over


def test_the_rules_are_shown_on_request(play):
    shown = play("koop --seed 1 --rule placement=free", ["rules"]).split("Player> ")[1]
    assert cardcomic.render.rules(saved().state.view(0)).split() == shown.split()


@pytest.mark.parametrize(
    ("command", "first", "second"),
    [
        ("couple --rule points_to_win=5", "couple-1.json", "couple-2.json"),
        ("koop --rule placement=free --save eve.json", "eve.json", "eve-1.json"),
    ],
)
def test_a_rematch_keeps_the_people_and_rules_and_gets_its_own_file(play, command, first, second):
    assert f"--resume {second}" in play(command + " --seed 1", ["stop", "y", "y"])
    old, new = saved(first), saved(second)
    assert old.state.is_over and not new.state.is_over
    assert (new.state.names, new.state.rules) == (old.state.names, old.state.rules)
    assert new.initial.view(0) != old.initial.view(0)
    assert old.state.game == "koop" or new.initial.view(0).judge == 1


def test_no_rematch_is_started_unasked(play):
    play("koop", ["stop", "y", ""])
    assert os.listdir() == ["koop-1.json"]


def test_somebody_sits_out_and_comes_back(play):
    play("couple --players Ana Bo Cy Di", ["", "away", "", "back Cy"])
    assert saved().state.view(None).away == (0,)
    play("--resume", ["back ana", "", "rename Bob"])
    assert saved().actions[1:] == (couple.Back(0), couple.Rename(1, "Bob"))


@pytest.mark.parametrize("command", ["couple", "couple --bots 2"])
def test_a_person_is_asked_before_leaving_the_game_to_bots(play, command):
    play(command, ["away", "n"])
    assert saved().actions == ()
    play("--resume", ["away", "y"])
    assert saved().state.result.ending == "won"


def test_a_bot_keeps_a_seat_that_was_left_when_the_game_is_resumed(play):
    play("koop --players Ana Bo --seed 1", ["", "leave", "y"])
    assert saved().state.names == ("Ana (bot)", "Bo")
    assert "Ana (bot)>" not in play("--resume", ["1"]) and saved().state.phase == "pages"


def test_an_undo_reaches_past_the_bots_and_is_saved(play):
    play("couple --seed 1", ["1", "undo", "2"])
    assert saved().actions[0] == saved().initial.legal_actions(0)[1]
    play("--resume", ["undo"])
    assert saved().actions == ()


def test_a_table_votes_on_write_ins_from_larger_hands(play):
    rules = "--rule judging=vote --rule write_ins=1 --rule hand_size=7 --rule first_player=1"
    shown = play(f"couple --seed 1 {rules}", ["help", "write 7 Soup \x1b[31m", "write 7 Soup."])
    view = saved().state.view(0)
    assert "write 1 TEXT" in shown and "\x1b" not in shown and view.played.text.startswith("Soup")
    own = view.shown.index(view.played)
    play("--resume", [str(own + 1), str((own + 1) % 3 + 1)])
    votes = [move for move in saved().actions if isinstance(move, couple.Pick) and move.player == 0]
    assert [vote.card for vote in votes] == [view.shown[(own + 1) % 3].id]


def test_a_judge_skips(play):
    assert "  skip " in play("couple --seed 1", ["help", "skip"])
    assert saved().actions[0] == couple.Skip(0)


def test_advice_and_a_review_are_on_offer(play):
    shown = play("koop --seed 1", [*TO_BUILD, "advice"])
    assert "\n".join(_review.advice(saved().state.view(0), None)) in shown
    shown = play("--resume", ["place 2 (0, 0) 0", "y", "stop", "y", "review", "y"])
    assert "\n".join(_review.report(saved("koop-1.json"), None, None)) in shown
    assert "cardcomic review koop-1.json" in shown and "--resume koop-2.json" in shown


@pytest.mark.parametrize("line", ["join Zoe\u0308", "join \u200b", "rename Me (bot)"], ids=ascii)
def test_a_name_that_would_confuse_is_refused(play, line):
    play("couple --players Zoë", [line, "y"])
    assert saved().actions == ()


@pytest.mark.parametrize(
    ("rule", "copies"), [("", "alike"), (" --rule copies=distinct", "distinct")]
)
def test_copies_count_alike_unless_the_table_says_otherwise(play, rule, copies):
    Path("more.csv").write_text("kind,text,count\ncompromise,Fine.,2\n", encoding="utf-8")
    play("couple --bots 1 --pack starter --pack more.csv" + rule)
    assert saved().state.rules.copies == copies


@pytest.mark.parametrize("name", ["hard", "hints"])
def test_a_shipped_pack_is_named(play, name):
    play(f"koop --pack starter:{name}")
    assert saved().state.pack == koop.Pack.shipped(name)


def test_a_game_in_german(play):
    shown = play("koop --seed 1 --locale de", ["stop", "j"])
    assert saved().state.is_over and "koop-1.json --locale de" in shown
    assert cardcomic.render.text(saved().state.view(0), locale="de") in shown


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_real_process_loses_no_move(tmp_path, name, code):
    with subprocess.Popen(
        [sys.executable, "-u", "-X", "utf8", "-m", "cardcomic", "play", "koop", "--seed", "1"],
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        # A test runner in the background ignores SIGINT, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        print("1", file=process.stdin, flush=True)
        assert any("Keep one Manual Page" in line for line in process.stdout)
        process.send_signal(getattr(signal, name))
        process.stdout.read()
    assert process.returncode == code
    assert saved(tmp_path / "koop-1.json").state.view(0).need.id == "s1-n06"


@pytest.mark.parametrize(
    ("game", "word", "key"),
    [
        ("couple", "advice", "no_advice"),
        ("couple", "review", "no_advice"),
        ("koop", "review", "review_later"),
    ],
)
def test_coaching_that_is_not_on_offer_is_explained(play, game, word, key):
    shown = " ".join(play(f"{game} --seed 1", [word]).split())
    assert phrasebook(None).say(f"terminal.{key}") in shown


def test_a_seat_that_may_write_is_told_so_after_a_slip(play):
    command = "couple --seed 1 --rule write_ins=1 --rule first_player=1"
    assert "submit, write" in play(command, ["wrte 1 Soup", "write 1 2"])
    assert couple.WriteIn in map(type, saved().actions)
