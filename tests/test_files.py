"""The one writer of files."""

import ast
import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import cardcomic
from cardcomic._files import FileChangedError, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "old.txt").write_bytes(b"old")
    return tmp_path / "old.txt"


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize(("name", "overwrite"), [("old.txt", True), ("new.txt", False)])
def test_a_failure_changes_nothing_and_names_the_file(path, monkeypatch, step, name, overwrite):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    monkeypatch.setattr(os, step, failing(errno.ENOSPC))
    with pytest.raises(OSError) as caught:
        write(path.with_name(name), b"new", overwrite=overwrite)
    assert (caught.value.errno, caught.value.filename) == (errno.ENOSPC, str(path.with_name(name)))
    assert contents(path.parent) == {"old.txt": b"old"}


@pytest.mark.parametrize("links", [True, False])
def test_a_new_file_takes_no_others_place(path, monkeypatch, links):
    if not links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    write(path.with_name("new.txt"), b"new", overwrite=False)
    with pytest.raises(FileExistsError):
        write(path, b"new", overwrite=False)
    assert contents(path.parent) == {"old.txt": b"old", "new.txt": b"new"}


def test_a_file_that_changed_meanwhile_stays(path):
    write(path, b"mine", expected=b"old")
    with pytest.raises(FileChangedError):
        write(path, b"theirs", expected=b"old")
    assert contents(path.parent) == {"old.txt": b"mine"}


@posix
def test_links_are_followed_and_permissions_kept(path):
    path.chmod(0o640)
    (link := path.with_name("link")).symlink_to(path)
    write(link, b"new", private=True)
    write(secret := path.with_name("secret"), b"", private=True)
    assert link.is_symlink() and path.read_bytes() == b"new"
    assert [stat.S_IMODE(file.stat().st_mode) for file in (path, secret)] == [0o640, 0o600]


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe, b"through")
        assert reader.read() == b"through"
    assert pipe.is_fifo()


@posix
@pytest.mark.parametrize("name", ["/dev/fd/{}", "/proc/self/fd/{}", "link"])
def test_a_file_that_is_named_by_its_descriptor_is_added_to(path, name, monkeypatch):
    monkeypatch.chdir(path.parent)
    with path.open("ab") as log:
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")
        if not os.path.exists(name := name.format(log.fileno())):
            pytest.skip("this system has no such name")
        write(name, b", new", overwrite=False)
        log.write(b", later")
    assert path.read_bytes() == b"old, new, later"


@posix
@pytest.mark.parametrize(("mode", "kept"), [("ab", b"old"), ("wb", b"")])
def test_redirected_output_keeps_its_file_and_its_order(path, mode, kept):
    code = (
        "import sys; from cardcomic._files import write; print(1); write('/dev/stdout', b'2');"
        "write('/dev/stderr', b'3'); write(sys.argv[1], b'4'); print(5)"
    )
    with path.open(mode) as log:
        subprocess.run([sys.executable, "-c", code, path], stdout=log, stderr=log, check=True)
    assert path.read_bytes() == kept + b"1\n2345\n"


def writes_a_file(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    modes = [str(it.value) for it in call.args if isinstance(it, ast.Constant) and name == "open"]
    return name in ("write_text", "write_bytes", "copyfile", "copy2", "touch") or any(
        set(mode) & set("wxa") for mode in modes
    )


def test_nothing_else_in_the_library_writes_a_file():
    writers = {
        path.name
        for path in Path(cardcomic.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and writes_a_file(node)
    }
    # The other two write no user's file: the null device, and a journal in a scratch folder.
    assert writers == {"_files.py", "_main.py", "_workers.py"}
