"""A command's exit code is its own, whatever has happened to its standard streams."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="closes POSIX file descriptors")


@pytest.fixture
def run(tmp_path):
    (tmp_path / "bad.csv").write_text("kind,text\nquestion,Why?\nnonsense,What?\n")
    (tmp_path / "good.csv").write_text("kind,text\nquestion,Why?\n")

    def run(command, flags=(), **options):
        return subprocess.run(
            [sys.executable, *flags, "-m", "cardcomic", *command.split()],
            cwd=tmp_path,
            text=True,
            timeout=120,
            **{"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options,
        )

    return run


@pytest.fixture
def unread():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("flags", [[], ["-u"]], ids=["buffered", "unbuffered"])
@pytest.mark.parametrize(
    ("command", "code"), [("pack check bad.csv", 1), ("schema koop", 0), ("--help", 0)]
)
def test_a_reader_that_has_gone_changes_no_exit_code(run, unread, command, code, flags):
    done = run(command, flags, stdout=unread)
    assert done.returncode == code
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    if code:  # Only a failure writes to both.
        assert run(command, flags, stdout=unread, stderr=unread).returncode == code


def test_a_game_that_nobody_can_see_takes_no_move(run, unread, tmp_path):
    run("play koop --players Ana Bo", stdout=unread, stdin=None, input="\n1\n")
    assert '"actions":[]' in (tmp_path / "koop-1.json").read_text()


@pytest.mark.parametrize(("stream", "named"), [(0, "input"), (1, "output")])
def test_a_closed_stream_is_named(run, tmp_path, stream, named):
    done = run("play koop", stdout=subprocess.DEVNULL, preexec_fn=lambda: os.close(stream))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert named in done.stderr
    assert not list(tmp_path.glob("*.json"))


def test_an_error_does_not_stray_into_the_output_when_stderr_is_closed(run):
    done = run("replay gone.json", stdout=subprocess.PIPE, preexec_fn=lambda: os.close(2))
    assert (done.returncode, done.stdout) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["schema koop", "--version"])
def test_output_that_cannot_be_written_is_a_failure(run, command):
    with open("/dev/full", "w") as full:
        done = run(command, stdout=full)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "standard output" in done.stderr
