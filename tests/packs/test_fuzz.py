"""Any input gives a pack or a PackError, and what a program wrote comes back as it was."""

import csv
import io
import json
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from cardcomic import PackError, couple, packs
from tests.packs.files import KINDS, read, write

# Every example overwrites the same files, so they can share a folder.
fuzz = settings(suppress_health_check=list(HealthCheck))

WORDS = ["kind", "text", "count", "id", "image", "tags", "question", "Responses", "Notes", "Total"]
PIECES = [*WORDS, *',,;\t|"""\n\n\n\r :#[]\\\0\ufeff\xa0é²', "2", "2.5", "../", "Why?", "sep=;"]
soup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
cells = st.sampled_from([*WORDS, "", "", "2", "Why?", "a.png", " so", "Questions:"])
grids = st.lists(st.lists(cells, max_size=4).map(",".join), max_size=6).map("\n".join)
options = st.fixed_dictionaries(
    {},
    optional={
        "kind": st.just("response"),
        "kinds": st.dictionaries(st.sampled_from(WORDS), st.sampled_from(["question", None])),
        "columns": st.dictionaries(
            st.sampled_from(WORDS[:6]),
            st.sampled_from([None, 1, 2, 9, "text", "Notes", "Why?"]),
            max_size=2,
        ),
        "encoding": st.sampled_from(["cp850", "utf-16", "ascii"]),
    },
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 7) | st.floats() | cells | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*WORDS, *KINDS, "cards", "name"]), inner, max_size=3)
    ),
    max_leaves=10,
)


def survives(path, **options):
    """Loading and checking agree on what is wrong, and raise nothing else."""
    report = packs.check(path, **options)
    try:
        packs.load(path, **options)
    except PackError as error:
        assert error.problems and set(error.problems) <= set(report.problems)
        assert all(problem.startswith(str(path)) for problem in error.problems)


@fuzz
@given(st.sampled_from(["d.csv", "questions.tsv", "d.txt", "d.toml"]), soup | grids, options)
def test_any_text(name, content, options):
    survives(write(name, content), **options)


@fuzz
@given(st.sampled_from(["questions.csv", "d.json"]), st.binary(), options)
def test_any_bytes(name, content, options):
    survives(write(name, content), **options)


@fuzz
@given(st.sampled_from(["d.json", "questions.json"]), values, options)
def test_any_json(name, value, options):
    survives(write(name, json.dumps(value)), **options)


def slots(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from slots(inner)


@fuzz
@given(st.sampled_from(["couple", "koop"]), st.integers(0, 999), values)
def test_any_value_anywhere_in_a_native_pack(game, where, value):
    data = tomllib.loads(packs.template(game))
    places = list(slots(data))
    holder, key = places[where % len(places)]
    holder[key] = value
    survives(write("d.json", json.dumps(data)))


@fuzz
@given(st.integers(0, 9999), st.binary(min_size=1, max_size=4))
def test_any_damage_to_a_workbook(where, damage):
    openpyxl = pytest.importorskip("openpyxl", reason="needs the xlsx extra")
    pytest.importorskip("defusedxml", reason="needs the xlsx extra")
    if not Path("whole.xlsx").exists():
        book = openpyxl.Workbook()
        book.active.append(["Why?"])
        book.save("whole.xlsx")
    raw = bytearray(Path("whole.xlsx").read_bytes())
    raw[where % len(raw) : where % len(raw) + len(damage)] = damage
    with suppress(PackError):
        pack = packs.load_couple(write("questions.xlsx", bytes(raw)))
        assert [card.text for card in pack.questions] == ["Why?"]


captions = st.text("ab é🛶,;|\"'\n#=7", min_size=1).map(str.strip).filter(bool)
rows = st.lists(st.tuples(st.sampled_from(KINDS), captions), min_size=1, max_size=6)


@fuzz
@given(
    rows,
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_the_csv_module_writes_comes_back(rows, separator, quoting, encoding):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting).writerows([("kind", "text"), *rows])
    decks = tuple([text for said, text in rows if said == kind] for kind in KINDS)
    assert read("d.csv", out.getvalue().encode(encoding)) == decks


anything = st.text(st.characters(codec="utf-8") | st.sampled_from('e\u0301\u0303\n\xa0\x7f"\\'))


@fuzz
@given(
    st.lists(anything.filter(str.strip), max_size=4), anything, st.sampled_from(["toml", "json"])
)
def test_what_save_writes_comes_back(captions, name, suffix):
    cards = [{"text": text, "tags": [text], "count": 2} for text in captions]
    pack = couple.Pack.from_data({"name": name, "questions": cards})
    packs.save(pack, f"d.{suffix}", overwrite=True)
    assert packs.load(f"d.{suffix}") == pack
