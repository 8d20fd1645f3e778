import gettext
import re
import runpy
import struct
import subprocess
import sys
from collections import Counter
from importlib import import_module
from io import BytesIO
from pathlib import Path

import pytest

from cardcomic import CardcomicError, couple, koop, render
from cardcomic._words import catalogue, english, phrasebook

NAMES = ["Ana", "Bo", "Cy"]
SHIPPED = sorted(catalogue.SHIPPED.glob("*.po"))
POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n<10 || n>20) ? 1 : 2);\n"

msgctxt "couple.dealt"
msgid "{player} draws {cards}."
msgstr "{player} dobiera {cards}."

msgctxt "cards"
msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} kartę"
msgstr[1] "{count} karty"
msgstr[2] "{count} kart"

#, fuzzy
msgctxt "couple.left"
msgid "{player} leaves the table."
msgstr "{player} odchodzi?"
"""


@pytest.fixture
def tool():
    pytest.importorskip("babel")
    return runpy.run_path(str(Path(__file__).parents[2] / ".ci" / "catalogues.py"))


@pytest.fixture
def polish(tmp_path):
    pytest.importorskip("babel")
    path = tmp_path / "pl.po"
    path.write_text(POLISH, encoding="utf-8")
    return path


def drawn(locale, count=2):
    return render.narrate(couple.Dealt(0, count, ()), NAMES, locale=locale)


def test_no_key_is_in_two_files():
    files = [import_module(f"{english.__name__}.{file}") for file in english.FILES]
    keys = Counter([key for file in files for key in file.WORDS])
    assert [key for key, count in keys.items() if count > 1] == []
    found = {path.stem for path in Path(english.__file__).parent.glob("[!_]*.py")}
    assert found == set(english.FILES)


def test_the_template_is_fresh(tool):
    from babel.messages.pofile import read_po

    def entries(catalog):
        return [(m.context, m.id, " ".join(m.auto_comments).split()) for m in catalog if m.id]

    stored = read_po(BytesIO((catalogue.SHIPPED / "cardcomic.pot").read_bytes()))
    assert entries(stored) == entries(tool["template"]()), "Run python .ci/catalogues.py"


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_shipped_language_is_complete_and_compiled(tool, path):
    from babel.messages.pofile import read_po

    updated = tool["updated"](read_po(BytesIO(path.read_bytes())), tool["template"]())
    assert list(tool["unfinished"](updated)) == []
    source, compiled = catalogue.find(path), catalogue.find(path.stem)
    assert source.said == compiled.said, "Run python .ci/catalogues.py"
    for noun in english.counted_nouns():
        assert all(source.counted(noun, n) == compiled.counted(noun, n) for n in range(30))


def test_a_translation_is_checked_again_when_its_english_changes(tool):
    from babel.messages.pofile import read_po

    old = read_po(BytesIO(POLISH.replace("draws {cards}", "takes {cards}").encode()))
    message = tool["updated"](old, tool["template"]()).get(
        "{player} draws {cards}.", "couple.dealt"
    )
    assert message.fuzzy and message.string == "{player} dobiera {cards}."


def test_german_is_an_ordinary_catalogue_that_needs_no_babel():
    with (catalogue.SHIPPED / "de.mo").open("rb") as file:
        assert "model" in gettext.GNUTranslations(file).info()["last-translator"]
    script = """
import sys; sys.modules["babel"] = None
from cardcomic import couple, render
print(render.narrate(couple.Dealt(0, 2, ()), ["Ana"], locale="de"))
"""
    assert b"2 Karten" in subprocess.check_output([sys.executable, "-c", script])


@pytest.mark.parametrize("tag", ["de_DE", "de-AT", "DE", "de_CH.UTF-8", "de_DE@euro"])
def test_a_region_falls_back_on_its_language(tag):
    assert drawn(tag) == drawn("de") != drawn(None)


def test_english_by_name():
    assert drawn("en") == drawn("en_GB") == drawn(None)
    assert render.LOCALES[0] == "en" and "de" in render.LOCALES


@pytest.mark.parametrize("saved", ["as typed", "on Windows", "compiled"])
def test_a_translators_catalogue_has_its_own_plurals(polish, saved):
    if saved == "on Windows":
        polish.write_bytes(POLISH.lstrip().replace("\n", "\r\n").encode("utf-8-sig"))
    elif saved == "compiled":
        data, polish = catalogue.compiled(polish.read_bytes(), "pl.po"), polish.with_suffix(".mo")
        polish.write_bytes(data)
    for locale in polish, str(polish):
        endings = [drawn(locale, count).split()[-1] for count in (1, 2, 5, 22)]
        assert endings == ["kartę.", "karty.", "kart.", "karty."]
    for event in couple.Left(0), koop.SupplyChanged(1, 2):
        assert render.narrate(event, NAMES, locale=polish) == render.narrate(event, NAMES)


def test_an_edit_is_seen_at_once(polish):
    assert "dobiera" in drawn(polish)
    polish.write_text(POLISH.replace("dobiera", "bierze"), encoding="utf-8")
    assert "bierze" in drawn(polish)


def test_a_wrong_placeholder_is_named_before_it_is_needed(polish):
    polish.write_text(POLISH.replace("{count} karty", "{ile} karty"), encoding="utf-8")
    with pytest.raises(CardcomicError, match=r"pl\.po.*cards.*\{ile\}.*\{count\}"):
        render.narrate(couple.Left(0), NAMES, locale=polish)


@pytest.mark.parametrize("typed", ["{cards.", "cards}.", "{{cards}}."])
def test_a_stray_brace_is_named(polish, typed):
    polish.write_text(POLISH.replace("dobiera {cards}.", f"dobiera {typed}"), encoding="utf-8")
    with pytest.raises(CardcomicError, match=r"couple\.dealt.*brace"):
        drawn(polish)


@pytest.mark.parametrize("name", ["x.po", "x.mo"])
@pytest.mark.parametrize("data", [b"\xff\xfe\x00junk", b"just words", b"\xde\x12\x04\x95\0\0"])
def test_a_broken_catalogue_is_named(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(CardcomicError, match=name):
        drawn(tmp_path / name)


@pytest.mark.parametrize(
    ("locale", "named"),
    [("fr", "'fr'.*en, de"), ("", "en, de"), ("../de", "en, de"), ("no.po", "no.po"), (3, "int")],
)
def test_an_unknown_locale_is_named(locale, named):
    with pytest.raises(CardcomicError, match=named):
        drawn(locale)


def test_without_babel_a_po_file_says_what_to_do(polish, monkeypatch):
    monkeypatch.setitem(sys.modules, "babel.messages.mofile", None)
    with pytest.raises(CardcomicError, match=r"\.mo.*cardcomic\[translate\]"):
        drawn(polish)


@pytest.mark.parametrize("locale", render.LOCALES)
def test_a_message_keeps_to_the_length_in_its_note(tool, locale):
    book, too_long = phrasebook(locale), {}
    said = book.catalogue.said if book.catalogue else english.messages()
    for key, note in tool["notes"]().items():
        if most := re.search(r"[Aa]t most (\d+) letters", " ".join(note)):
            words = re.sub(r"\{.*?\}", "", said[key])
            too_long |= {key: words} if len(words) > int(most[1]) else {}
    assert not too_long


FRENCH = r"""# Traduit par José
msgid ""
msgstr ""
"Last-Translator: José Muñoz\n"
"PO-Revision-Date: 2026-03-01\n"
"Language: fr\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgctxt "couple.left"
msgid "{player} leaves the table."
msgstr "{player} s’en va, le cœur brisé."

#, fuzzy
#| msgid "{player} comes."
msgctxt "couple.joined"
msgid "{player} joins the table."
msgstr "{player} vient."

msgctxt "keys"
msgid "{count} Key"
msgid_plural "{count} Keys"
msgstr[0] ""
msgstr[1] ""

msgctxt "bags"
msgid "{count} Bag"
msgid_plural "{count} Bags"
msgstr[0] "{count} sac"
msgstr[1] ""

msgctxt "points"
msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "{count} point"
msgstr[1] "{count} points"

#, fuzzy
#~| msgctxt "gone"
#~| msgid "Gone long ago."
#~ msgctxt "gone"
#~ msgid "Gone."
#~ msgstr "Parti."
"""


def french(folder, data, suffix=".po"):
    pytest.importorskip("babel")
    (folder / f"fr{suffix}").write_bytes(data)
    return phrasebook(folder / f"fr{suffix}")


def mo_file(messages, encoding):
    """The messages just as they are, as any compiler may write them."""
    strings = [text.encode(encoding) for column in (messages, messages.values()) for text in column]
    count, table, start = len(messages), [], 28 + 8 * len(strings)
    for string in strings:
        table += [len(string), start]
        start += len(string) + 1
    numbers = [0x950412DE, 0, count, 28, 28 + 8 * count, 0, 0, *table]
    return struct.pack(f"<{len(numbers)}I", *numbers) + b"\0".join(strings) + b"\0"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("UTF-8", "utf-8"),
        ("CP1252", "cp1252"),
        ("windows-1252", "cp1252"),
        ("CHARSET", "utf-8"),
        ("CP1252", "utf-8-sig"),
        ("UTF-8", "utf-16"),
    ],
)
def test_a_catalogue_is_read_as_tools_and_editors_save_it(tmp_path, declared, encoding, newline):
    book = french(
        tmp_path, FRENCH.replace("UTF-8", declared).replace("\n", newline).encode(encoding)
    )
    assert book.say("couple.left", player="Bo") == "Bo s’en va, le cœur brisé."
    assert book.language == "fr"


@pytest.mark.parametrize(("declared", "named"), [("UTF-8", "line 1 .*UTF-8"), ("KOI-9", "KOI-9")])
def test_a_wrong_charset_is_named(tmp_path, declared, named):
    with pytest.raises(CardcomicError, match=rf"fr\.po.*{named}"):
        french(tmp_path, FRENCH.replace("UTF-8", declared).encode("cp1252"))


@pytest.mark.parametrize("suffix", [".po", ".mo"])
def test_an_untranslated_form_is_english_by_the_english_rule(tmp_path, suffix):
    compiled = {
        "": "Last-Translator: José\nContent-Type: text/plain; charset=CP1252\n"
        "Plural-Forms: nplurals=2; plural=(n > 1);\n",
        "keys\x04{count} Key\0{count} Keys": "\0",
        "bags\x04{count} Bag\0{count} Bags": "{count} sac\0",
        "points\x04{count} point\0{count} points": "{count} point\0{count} points",
        "couple.joined\x04{player} joins the table.": "",
    }
    book = french(
        tmp_path, FRENCH.encode() if suffix == ".po" else mo_file(compiled, "cp1252"), suffix
    )
    counted = {
        noun: [book.count(noun, n) for n in range(3)]
        for noun in ("keys", "bags", "points", "cards")
    }
    assert counted == {
        "keys": ["0 Keys", "1 Key", "2 Keys"],
        "bags": ["0 sac", "1 sac", "2 Bags"],
        # In a .mo, French that is spelled as the English cannot be told from what pybabel fills in.
        "points": ["0 point" if suffix == ".po" else "0 points", "1 point", "2 points"],
        "cards": ["0 cards", "1 card", "2 cards"],
    }
    assert book.say("couple.joined", player="Bo") == phrasebook().say("couple.joined", player="Bo")


def test_an_untranslated_plural_that_pybabel_compiled_is_english_by_the_english_rule(tmp_path):
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo

    catalog = Catalog(locale="fr")
    catalog.add(("{count} Key", "{count} Keys"), ("", ""), context="keys")
    with (tmp_path / "fr.mo").open("wb") as file:
        write_mo(file, catalog)
    book = phrasebook(tmp_path / "fr.mo")
    assert [book.count("keys", count) for count in range(3)] == ["0 Keys", "1 Key", "2 Keys"]
