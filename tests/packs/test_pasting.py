"""Whatever words a deck uses, pasting the advice gives its cards, in Python and in a command."""

import ast
import csv
import io
import json
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from cardcomic import packs
from cardcomic.cli import main
from tests.packs.files import KINDS, texts, write

CARDS = (["Why is it here?", "Who asked?"], ["I did.", "It followed me."], ["We move.", "Soup."])
STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
OFFER = re.compile(rf"(kinds|columns)=(\{{(?:{STRING}): (?:{STRING})\}}) \((--\w+ (?:{STRING})+)\)")

# Each name has a word of its own, in what a shell, Python or the option itself could trip over.
marks = st.text("-=$`\\\"'%&*#:;,()[]{}“”🙂 \n", max_size=3)
tails = st.sampled_from(["", " 2", " (short)", " (" + "and so on " * 30 + "on the bus)", " प्रश्न"])
stems = st.permutations(["Fråga", "zin", "Ответ", "結末", "Green pile"])


@st.composite
def names(draw):
    return [f"{draw(marks)}{stem}{draw(tails)}{draw(marks)}x" for stem in draw(stems)]


def table(rows, title):
    out = io.StringIO()
    csv.writer(out).writerows([title, *rows])
    return out.getvalue()


def rows_of(words):
    return [(word, text) for word, deck in zip(words, CARDS, strict=True) for text in deck]


def kind_column(words, text, kind, title):
    return {"deck.csv": table([("Type", "Text"), *rows_of(words)], title)}


def own_headings(words, text, kind, title):
    return {"deck.csv": table([(kind, text), *rows_of(words)], title)}


def column_per_kind(words, text, kind, title):
    return {"deck.csv": table([words, *zip(*CARDS, strict=True)], title)}


def keys(words, text, kind, title):
    return {"deck.json": json.dumps({"name": "Ours", **dict(zip(words, CARDS, strict=True))})}


def objects(words, text, kind, title):
    return {"deck.json": json.dumps([{kind: word, text: card} for word, card in rows_of(words)])}


def list_of_packs(words, text, kind, title):
    sets = [
        {"name": f"Set {n}", **{w: [{text: deck[n]}] for w, deck in zip(words, CARDS, strict=True)}}
        for n in range(2)
    ]
    return {"deck.json": json.dumps(sets)}


def packs_by_name(words, text, kind, title):
    sets = {
        f"Set {n}": {"by": "Ana", **{w: [deck[n]] for w, deck in zip(words, CARDS, strict=True)}}
        for n in range(2)
    }
    return {"deck.json": json.dumps(sets)}


def folder(words, text, kind, title):
    rows = rows_of(words)
    return {
        "deck/a.csv": table([("Type", text), *rows[:3]], title),
        "deck/b.csv": table([("Type", "Text"), *rows[3:]], ()),
    }


def letters(name):
    return [char for char in name.casefold() if char.isalpha()]


def filled_in(problem, meanings, headings):
    """The first offer that the deck's author can use: in Python, and for the command line."""
    for option, literal, command in OFFER.findall(problem):
        ((key, value),) = ast.literal_eval(literal).items()
        flag, argument = shlex.split(command)
        if option == "kinds":
            meant = [kind for word, kind in meanings.items() if letters(word) == letters(key)]
            if meant:
                assert value == "KIND"
                return option, {key: meant[0]}, [flag, argument.removesuffix("KIND") + meant[0]]
        elif value not in ("HEADING", "KEY") and key in headings:
            assert letters(value) == letters(headings[key]), "the wrong column is offered"
            return option, {key: value}, [flag, argument]
        elif key in headings:
            assert repr(headings[key].strip()) in problem, "the heading to fill in is not shown"
            return option, {key: headings[key]}, [flag, f"{key}={headings[key]}"]
    pytest.fail(f"no usable advice in {problem}")


@pytest.mark.parametrize(
    "layout",
    [
        kind_column,
        own_headings,
        column_per_kind,
        keys,
        objects,
        list_of_packs,
        packs_by_name,
        folder,
    ],
)
@settings(max_examples=settings.default.max_examples // 3, suppress_health_check=list(HealthCheck))
@given(
    names(), st.sampled_from([(), ("Our deck",), ("Our deck", "version two"), ("a", "b", "c", "d")])
)
def test_pasting_the_advice_gives_the_cards(layout, names, title):
    *words, text, kind = names
    home, files = Path(mkdtemp(dir=".")), layout(words, text, kind, title)
    for name, content in files.items():
        write(home / name, content)
    path = home / Path(name).parts[0]
    meanings = dict(zip(words, KINDS, strict=True))
    headings = {} if layout is column_per_kind else {"text": text, "kind": kind}
    options, arguments = {"kinds": {}, "columns": {}}, []
    while problems := packs.check(path, **options).problems:
        option, entry, pasted = filled_in(problems[0], meanings, headings)
        assert entry.keys().isdisjoint(options[option]), "the advice goes round in a circle"
        options[option] |= entry
        arguments += pasted
    assert texts(packs.load(path, **options)) == CARDS
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        assert main(["pack", "convert", str(path), str(home / "out.toml"), *arguments]) == 0
    assert texts(packs.load(home / "out.toml")) == CARDS


@pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix shell")
@pytest.mark.parametrize(
    "word",
    ["$HOME", "`pwd`", "a\\", 'a"b', "it's", "Wow!", "-", "=", "$", '"', "\\", "❓", "7", ""],
)
def test_a_shell_hands_the_advice_over_as_it_stands(word):
    path = write("deck.csv", table([("Type", "Text"), (word, "Why?"), ("response", "No.")], ()))
    (problem,) = packs.check(path).problems
    _, literal, command = OFFER.findall(problem.replace("KIND", "question"))[0]
    shell = subprocess.run(
        ["sh", "-c", f"printf '%s\\n' {command}"], capture_output=True, encoding="utf-8", check=True
    )
    assert main(["pack", "convert", "deck.csv", *shell.stdout.splitlines()]) == 0
    in_python = packs.load(path, kinds=ast.literal_eval(literal))
    assert texts(packs.load("deck.toml")) == texts(in_python) == (["Why?"], ["No."], [])
