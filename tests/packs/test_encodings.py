"""From bytes to text, and the warnings that reach a caller in Python."""

import inspect
import subprocess
import sys

import pytest

from cardcomic import PackWarning, packs
from tests.packs.files import refusal, warned, write


def deck(*questions):
    return "kind;text\r\n" + "".join(f"question;{text}\r\n" for text in questions)


@pytest.mark.parametrize(
    ("encoding", "text", "word"),
    [
        ("cp1252", "What’s that smell?", "What’s"),
        ("cp1252", "Où est le canapé de ta mère ?", "canapé"),
        ("cp1252", "Wer hat die Tür geöffnet?", "Tür"),
        ("cp1250", "Gdzie są moje klucze, żabko?", "żabko?"),
        ("cp1251", "Почему в ванной лодка?", "Почему"),
        ("cp1254", "Anahtarlarım nerede, aşkım?", "aşkım?"),
        ("shift_jis", "なぜですか", "なぜですか"),
    ],
)
def test_a_code_page_is_guessed_and_the_warning_shows_its_words(encoding, text, word):
    path = write("deck.csv", deck(text).encode(encoding))
    cards, (warning,) = warned(path)
    assert cards[0] == [text] and word in warning and "encoding=" in warning
    assert warned(path, encoding=encoding) == (cards, [])


@pytest.mark.parametrize(("encoding", "text"), [("cp850", "Crème?"), ("mac_roman", "It’s “OK”?")])
def test_a_wrong_guess_is_warned_of_and_the_option_mends_it(encoding, text):
    path = write("deck.csv", deck(text).encode(encoding))
    assert "encoding=" in warned(path)[1][0]
    assert warned(path, encoding=encoding) == (([text], [], []), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_needs_no_warning(encoding):
    assert warned(write("deck.csv", deck("Où?").encode(encoding))) == ((["Où?"], [], []), [])


@pytest.mark.parametrize("text", ["BMW or me, Zoë?", "OTTO!", "Is <meta charset=koi8-r> naïve?"])
def test_utf_8_that_starts_like_another_format(text):
    assert warned(write("questions.txt", text))[0][0] == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    cards = [*["Why is it so very " + "late " * 300 + "?"] * 200, "What’s a fiancé?"]
    assert warned(write("deck.csv", deck(*cards).encode(encoding)))[0][0] == cards


def test_a_byte_order_mark_outranks_the_option():
    assert warned(write("questions.txt", "Où?".encode("utf-16")), encoding="cp850")[0][0] == ["Où?"]


def test_bytes_that_the_named_encoding_lacks_are_refused_at_their_line():
    path = write("deck.csv", deck("Why?", "Où?").encode("cp1252"))
    assert refusal(path, encoding="utf-8")[0].startswith("deck.csv:3:")


@pytest.mark.parametrize(
    ("load", "game"),
    [
        (packs.load, "couple"),
        (packs.load, "koop"),
        (packs.load_couple, "couple"),
        (packs.load_koop, "koop"),
    ],
)
def test_every_loader_warns_at_its_callers_line(load, game):
    path = write("pack.toml", f'game = "{game}"\nname = "Our fiancé’s cards"'.encode("cp1252"))
    with pytest.warns(PackWarning, match="fiancé") as caught:
        _, line = load(path), inspect.currentframe().f_lineno
    assert [(it.filename, it.lineno) for it in caught] == [(__file__, line)]


def test_a_loader_warns_of_all_that_the_commands_do():
    _, (column, image) = warned(write("d.csv", "kind,text,image,by\nquestion,Why?,gone.png,Ana"))
    assert "'by'" in column and "gone.png" in image


def test_check_reports_instead_of_warning(recwarn):
    assert "'by'" in packs.check(write("d.csv", "kind,text,by\nquestion,Why?,Ana")).warnings[0]
    assert not recwarn


def test_chardet_is_imported_only_to_read_a_file():
    code = (
        "import sys; from cardcomic import couple, packs; packs.check(couple.Pack.starter()); "
        "sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


POLISH = ["Dlaczego w łóżku leży żółta łódź?", "Gdzie są moje klucze, kochanie?", "Coś się stało?"]
CZECH = ["Proč je ve vaně žlutá loďka?", "Kde máš naše klíče, miláčku?", "Chceš ještě šťávu?"]


@pytest.mark.parametrize("encoding", ["iso8859-2", "cp1250"])
@pytest.mark.parametrize("cards", [POLISH, CZECH], ids=["pl", "cs"])
def test_related_code_pages_are_told_apart(cards, encoding):
    assert warned(write("deck.csv", deck(*cards).encode(encoding)))[0][0] == cards


def test_the_warning_shows_the_words_that_the_guess_decides_however_late_they_come():
    alike = [
        f"Czy to mój {thing}?"
        for thing in ["stół", "wóz", "nóż", "róg", "sól", "lód", "miód", "król"]
    ]
    _, (warning,) = warned(write("deck.csv", deck(*alike, *POLISH[1:]).encode("iso8859-2")))
    assert "'są'" in warning and "'Coś'" in warning
