import datetime
import sys
import zipfile

import pytest

from cardcomic import packs
from tests.packs.files import refusal, texts, write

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


def test_what_is_hidden_is_read_with_a_warning():
    def hide(book):
        book["Questions"].row_dimensions[2].hidden = True
        book["OldQuestions"].sheet_state = "hidden"

    path = edited(workbook(Questions=[["Why?"], ["How?"]], OldQuestions=[["Who?"]]), hide)
    assert texts(packs.load(path))[0] == ["Why?", "How?", "Who?"]
    rows, sheet, _ = packs.check(path).warnings
    assert rows == "deck.xlsx[Questions]: hidden or filtered rows are read too: 2"
    assert "is hidden" in sheet and '--kinds "OldQuestions="' in sheet
    assert texts(packs.load(path, kinds={"OldQuestions": None}))[0] == ["Why?", "How?"]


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
