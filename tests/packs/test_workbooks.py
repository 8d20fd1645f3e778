import datetime
import re
import sys
import zipfile

import pytest

from cardcomic import packs
from tests.packs.files import refusal, texts, warned, write

openpyxl = pytest.importorskip("openpyxl", reason="needs the xlsx extra")
pytest.importorskip("defusedxml", reason="needs the xlsx extra")


def workbook(style=None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if style:
            sheet["A1"].number_format = style
    book.save("deck.xlsx")
    return "deck.xlsx"


def test_one_table():
    rows = [["Ours"], [], [None, "Type", "Text", "Qty"], [None, "question", "Why?\nHow?", 2.0]]
    assert texts(packs.load(workbook(Cards=rows))) == (["Why?\nHow?"] * 2, [], [])


def test_a_sheet_per_kind_beside_notes():
    path = workbook(
        Questions=[["Why, though?"]],
        Responses=[["Text", "Copies"], ["No.", 2]],
        Notes=[["Print on Friday"]],
    )
    assert texts(packs.load(path)) == (["Why, though?"], ["No.", "No."], [])
    assert "deck.xlsx[Notes]: this sheet is not read" in packs.check(path).warnings


def test_a_sheet_of_no_kind_is_refused_until_it_is_explained():
    path = workbook(Questions=[["Why?"]], Ideas=[["Soup."]])
    assert refusal(path)[0].startswith("deck.xlsx[Ideas]:1: nothing says what kind")
    assert texts(packs.load(path, kinds={"ideas": None})) == (["Why?"], [], [])
    assert texts(packs.load(path, kinds={"ideas": "compromise"})) == (["Why?"], [], ["Soup."])


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (42, None, "42"),
        (7, "000", "007"),
        (0.5, "0%", "50%"),
        (1.5, "0.00", "1.50"),
        (True, None, "TRUE"),
    ],
)
def test_a_number_reads_as_it_is_shown(value, style, shown):
    assert texts(packs.load(workbook(style, Responses=[[value]])))[1] == [shown]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (datetime.date(2024, 1, 2), "the date"),
        ("=A2", "the formula"),
        ("#NAME?", "spreadsheet error"),
    ],
)
def test_a_cell_that_lost_what_was_typed_is_refused(value, words):
    (problem,) = refusal(workbook(Responses=[["No."], [value]]))
    assert problem.startswith("deck.xlsx[Responses]:2:") and words in problem


def test_a_damaged_workbook():
    assert "not a readable xlsx workbook" in refusal(write("deck.xlsx", "kind,text"))[0]


def test_a_failure_inside_openpyxl_is_told_as_it_is(monkeypatch):
    def fail(*_):
        raise AttributeError("no such thing")

    path = workbook(Questions=[["Why?"]])
    monkeypatch.setattr("openpyxl.reader.excel.ExcelReader.read", fail)
    (problem,) = refusal(path)
    assert "AttributeError('no such thing')" in problem and "password" not in problem


def test_a_workbook_that_unpacks_past_the_limit():
    with (
        zipfile.ZipFile("deck.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(129):
            part.write(bytes(2**20))
    assert refusal("deck.xlsx") == ["deck.xlsx: unpacks to more than the limit of 128 MiB"]


def test_too_many_rows_are_refused_before_the_workbook_is_opened():
    with zipfile.ZipFile("deck.xlsx", "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "<row><c><v>1</v></c></row>" * 200_002)
    assert "has too many rows" in refusal("deck.xlsx")[0]


def test_without_the_extra_the_message_names_it(monkeypatch):
    path = workbook(Questions=[["Why?"]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(ImportError, match=r"cardcomic\[xlsx\]"):
        packs.load(path)


def edited(path, edit):
    book = openpyxl.load_workbook(path)
    edit(book)
    book.save(path)
    return path


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
@pytest.mark.parametrize("rows", [[["Who?"]], [["Type", "Text"], ["junk", "=A1"]]])
def test_a_hidden_sheet_is_passed_over_with_a_warning(state, rows):
    path = workbook(Questions=[["Why?"]], OldQuestions=rows)
    edited(path, lambda book: setattr(book["OldQuestions"], "sheet_state", state))
    cards, (warning,) = warned(path)
    assert cards == (["Why?"], [], [])
    assert warning.startswith("deck.xlsx[OldQuestions]:") and "hidden" in warning


def test_a_sheet_beside_hidden_ones_is_read_as_the_only_one():
    path = workbook(Overview=[["Why?"]], Lists=[["Yes"]])
    edited(path, lambda book: setattr(book["Lists"], "sheet_state", "hidden"))
    assert texts(packs.load(path, kind="question")) == (["Why?"], [], [])


def test_if_all_cards_are_hidden_the_refusal_says_so():
    path = workbook(Questions=[["Why?"]])
    edited(path, lambda book: setattr(book["Questions"], "sheet_state", "hidden"))
    assert "hidden" in refusal(path)[-1]


def test_hidden_rows_are_read_with_a_warning():
    path = workbook(Questions=[["Why?"], ["How?"]])
    edited(path, lambda book: setattr(book["Questions"].row_dimensions[2], "hidden", True))
    cards, (warning,) = warned(path)
    assert cards[0] == ["Why?", "How?"] and "hidden" in warning and warning.endswith(": 2")


def test_so_are_hidden_columns():
    path = workbook(Cards=[["Questions", "Responses"], ["Why?", "No."]])
    edited(path, lambda book: setattr(book["Cards"].column_dimensions["B"], "hidden", True))
    cards, (warning,) = warned(path)
    assert cards[1] == ["No."] and "hidden columns" in warning and warning.endswith(": 2")


def respelt(path, *changes, more=()):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()} | dict(more)
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in members.items():
            for old, new in changes:
                xml = re.sub(old, new, xml)
            archive.writestr(name, xml)
    return path


def test_strict_open_xml():
    path = respelt(
        workbook(Cards=[["Type", "Text", "Qty"], ["question", "Why?", 2]]),
        (
            r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            r"purl.oclc.org/ooxml/\1",
        ),
        ("<workbook ", '<workbook conformance="strict" '),
    )
    assert warned(path) == ((["Why?"] * 2, [], []), [])


@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Hi _xD83D__xDE00_", "Hi 😀"),
        ("Caf_x00e9_ _x20AC_", "Café €"),
        ("A_x000D__x000A_B", "A\nB"),
        ("_x005F_x0041_", "_x0041_"),
        ("a_x12_b", "a_x12_b"),
    ],
)
def test_escapes_are_characters(written, text, is_shared):
    path, item = workbook(Responses=[["?"]]), f"<t>{written}</t>"
    if is_shared:
        main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        respelt(
            path,
            ('<c r="A1".*</c>', '<c r="A1" t="s"><v>0</v></c>'),
            (
                "</Types>",
                f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>',
            ),
            more={"xl/sharedStrings.xml": f'<sst xmlns="{main}"><si>{item}</si></sst>'},
        )
    else:
        respelt(path, ('<c r="A1".*</c>', f'<c r="A1" t="inlineStr"><is>{item}</is></c>'))
    assert texts(packs.load(path))[1] == [text]


def test_half_an_escaped_emoji_is_refused_at_its_row():
    assert refusal(workbook(Responses=[["Hi _xD83D_"]]))[0].startswith("deck.xlsx[Responses]:1:")


def test_a_merged_kind_or_count_holds_for_each_of_its_rows():
    def merge(book):
        for cells in ("A2:A4", "C3:C4", "A5:A6", "B5:B6"):
            book["Cards"].merge_cells(cells)

    rows = [["Type", "Text", "Qty"], ["Question", "Why?"], [None, "How?", 2], [None, "Who?"]]
    path = edited(workbook(Cards=[*rows, ["Response", "No."], [], ["Response", "Yes."]]), merge)
    assert texts(packs.load(path)) == (
        ["Why?", "How?", "How?", "Who?", "Who?"],
        ["No.", "Yes."],
        [],
    )


@pytest.mark.parametrize(
    "tally",
    [
        [["Type", "Count"], ["Question", 1], ["Total", "=B2"]],
        [["Questions", "Responses"], [1, 0]],
        [["Questions", 1], ["Responses", 0]],
    ],
)
def test_a_summary_is_passed_over(tally):
    path = workbook(Cards=[["Type", "Text"], ["Question", "Why?"]], Summary=tally)
    assert texts(packs.load(path)) == (["Why?"], [], [])
    assert packs.check(path).warnings[0] == "deck.xlsx[Summary]: this sheet is not read"


def test_a_sheet_that_makes_no_sense_is_first_offered_to_be_left_out():
    path = workbook(Questions=[["Why?"]], Tally=[["Type", "Count"], ["Question", 1]])
    assert refusal(path)[0].endswith('(--kinds "Tally=")')


def test_sheets_with_unknown_names_point_to_kinds_alone():
    problems = refusal(workbook(Fragen=[["Warum?"]], Antworten=[["Ja"]]))
    assert '--kinds "Fragen=KIND"' in problems[0] and '--kinds "Antworten=KIND"' in problems[1]
    assert "--kind " not in "".join(problems)
