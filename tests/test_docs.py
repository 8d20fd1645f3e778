"""The manual's code runs.

Each page is read from top to bottom in one namespace, in an empty folder. A block with
`title="name"` is written as that file, `python` is executed, `pycon` is a doctest, and the
`$ cardcomic` lines of `console` must succeed. `<!-- needs: module -->` skips a page without it.
"""

import doctest
import re
import shlex
import subprocess
import sys
import types
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def run_page(text, name, namespace):
    for block in BLOCK.finditer(text):
        _, language, attributes, code = block.groups()
        code, line = dedent(code), text.count("\n", 0, block.start()) + 1
        if title := re.search(r'title="([^"]+)"', attributes):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile("\n" * line + code, name, "exec"), namespace)
        elif language == "pycon":
            run_doctest(code, name, line, namespace)
        elif language == "console":
            for command in re.findall(r"^\$ cardcomic (.*)", code.replace("\\\n", " "), re.M):
                run_command(shlex.split(command, comments=True))


def run_doctest(code, name, line, namespace):
    test = doctest.DocTestParser().get_doctest(code, {}, name, name, line)
    test.globs, report = namespace, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)


def run_command(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "cardcomic", *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, f"cardcomic {shlex.join(arguments)}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_code_on_a_page_runs(page, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    for needed in " ".join(re.findall(r"<!-- needs: (.*?) -->", text)).split():
        pytest.importorskip(needed)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    module = types.ModuleType("manual")
    monkeypatch.setitem(sys.modules, "manual", module)
    run_page(text, str(page), vars(module))


@pytest.mark.parametrize(
    "block",
    ["python\nassert 1 == 2", "pycon\n>>> 1 + 1\n3", "console\n$ cardcomic no-such-command"],
)
def test_a_wrong_block_fails(block):
    with pytest.raises(AssertionError):
        run_page(f"Text\n\n```{block}\n```\n", "page", {})
