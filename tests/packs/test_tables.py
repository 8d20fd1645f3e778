import pytest

from cardcomic import packs
from tests.packs.files import read, refusal, warned, write

CLEAN = 'kind,text\nquestion,"Why, Zoë?"\nresponse,"I said ""no""."\ncompromise,007\n'
CARDS = (["Why, Zoë?"], ['I said "no".'], ["007"])
SEMICOLONS = 'kind;text\nquestion;Why, Zoë?\nresponse;I said "no".\ncompromise;007\n'

ORDINARY = {
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last newline": CLEAN.rstrip(),
    "decomposed accent": CLEAN.replace("ë", "e\u0308"),
    "no-break space": CLEAN.replace("I said", "I\xa0said"),
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "pipes": SEMICOLONS.replace(";", "|"),
    "separator line": "sep=;\n" + SEMICOLONS,
    "title": "Game night,\nmade by Ana,version 2\n,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,\n\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "empty first column": "," + CLEAN.rstrip().replace("\n", "\n,"),
    "other headings": CLEAN.replace("kind,text", " Card_Type ,CAPTION (short)"),
    "other spellings": CLEAN.replace("question", " Questions").replace("response", "RESPONSE card"),
    "repeated header": CLEAN.replace("compromise", "kind,text\ncompromise"),
    "no header": CLEAN.removeprefix("kind,text\n"),
    "notes": CLEAN.replace("text", "text,notes").replace("007", "007,too dry"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "column per kind": 'Questions,Response cards,Compromise\n"Why, Zoë?","I said ""no"".",007',
    "remarks in headings": (
        'Questions - setup;Responses （short）;Compromises: last\nWhy, Zoë?;I said "no".;007'
    ),
    "sections": 'text;qty\nQuestions\nWhy, Zoë?;1\nResponses\nI said "no".\nCompromises\n007;1',
}


@pytest.mark.parametrize("content", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_file_gives_the_same_cards_and_ids_as_a_clean_one(content):
    assert read("deck.csv", content) == CARDS
    assert packs.load("deck.csv") == packs.load(write("clean.csv", CLEAN))


@pytest.mark.parametrize(
    ("cell", "copies"),
    [("", 1), ("0", 0), (" 2 ", 2), ("2.0", 2), ("2,0", 2), ("x3", 3), ("３", 3)],
)
def test_counts(cell, copies):
    content = f"kind;text;Qty\nquestion;Why?;{cell}\nresponse;No.;1"
    assert read("deck.csv", content) == (["Why?"] * copies, ["No."], [])


@pytest.mark.parametrize("cell", ["2.5", "-1", "two", "1.000", "1001", "NaN", "1e99"])
def test_a_count_that_is_none_is_refused(cell):
    (problem,) = refusal(write("deck.csv", f"kind,text,count\nquestion,Why?,{cell}"))
    assert problem.startswith("deck.csv:2: count:") and cell in problem


def test_ids_images_and_tags():
    rows = 'id,kind,text,image,tags,count\nq,question,Why?,art\\a.png,"food; in-laws",2'
    first, second = packs.load_couple(write("deck.csv", rows)).questions
    assert (first.id, second.id) == ("q", "q-2")
    assert (first.image, first.tags) == ("art/a.png", ("food", "in-laws"))


def test_each_kind_may_have_its_own_count():
    rows = "Questions,Qty,Responses,Qty\nWhy?,2,No.,1\n,,Yes.,2"
    assert read("deck.csv", rows) == (["Why?"] * 2, ["No.", "Yes.", "Yes."], [])


@pytest.mark.parametrize("header", ["text,count", "Text, Qty", "Ours\ntext,count"])
def test_rows_may_leave_off_their_empty_cells(header):
    rows = f"{header}\nWhy?\nHow?\nWhen?\nWho?,2"
    assert read("questions.csv", rows)[0] == ["Why?", "How?", "When?", "Who?", "Who?"]


def test_a_row_of_totals_is_no_card():
    rows = "kind,text,count\nquestion,Why?,2\nTotal,,2"
    assert read("deck.csv", rows) == (["Why?"] * 2, [], [])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("row", ['kind,text\nquestion,"{}"', 'Questions,Responses\n"{}",', '"{}"'])
def test_typed_line_breaks_stay_also_in_the_native_format(row, end):
    text = "Roses are red,\n\n  and why?"
    assert read("questions.csv", row.format(text).replace("\n", end))[0] == [text]
    for name in ("deck.toml", "deck.json"):
        packs.save(packs.load("questions.csv"), name)
        assert packs.load(name).questions[0].text == text


@pytest.mark.parametrize("heading", ["Duplication", "Copies", "How many", "@count"])
def test_headings_for_copies(heading):
    assert read("questions.csv", f"{heading},Text\n2,Why?")[0] == ["Why?", "Why?"]


def test_one_row_without_a_header():
    assert read("deck.csv", "question,Why?") == (["Why?"], [], [])


def test_every_problem_comes_at_once_with_its_line():
    rows = 'kind,text,n\nquestion,"Two\nlines?"\n\nrespnse,Typo.\n,Lost.\nresponse,\nresponse,#REF!'
    problems = refusal(write("deck.csv", rows))
    assert [problem.split(": ")[0] for problem in problems] == [f"deck.csv:{n}" for n in (5, 6, 8)]
    assert 'kinds={"respnse"' in problems[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("kind,text\nquestion,Why, though?", "deck.csv:2: 'though?' seems cut off"),
        ('kind,text\nquestion,"Why?\nresponse,No.', "deck.csv:2: the quote that opens"),
        ('kind,text\nquestion,"Why?\nresponse,No."', "swallows the row"),
        ('kind,text\nquestion,"Say \\"hi\\" now"', "backslash"),
        ("kind,text,caption\nquestion,Why?,How?", 'columns={"text": NUMBER}'),
        ("Questions,Answers\nWhy?,No.", 'kinds={"Answers"'),
        ("Questions,Responses,Qty\nWhy?,No.,2", "which kind's cards"),
        ("Questions,Responses,\nWhy?,No.,Lost.", "cut off"),
        ("text,count\nWhy?,2", 'kind="KIND"'),
        ("id,kind,text\n1,question,Why?\n1,response,No.", "is also the id of deck.csv:2"),
        ("kind,text\n", "holds no cards"),
        (b"PK\x03\x04", "is not plain text"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(content, words):
    assert words in refusal(write("deck.csv", content))[0]


GERMAN = "Art;Spruch;Anzahl\nFrage;Warum?;2\nEntwurf;Na ja.;1\nAusrede;Darum.;\n"


def test_unknown_headings_are_listed_with_the_option_that_settles_them():
    (problem,) = refusal(write("deck.csv", GERMAN))
    assert "'Art', 'Spruch', 'Anzahl'" in problem and "columns=" in problem


def test_options_name_columns_and_kinds():
    columns = {"kind": "art", "text": "Spruch", "count": 3}
    kinds = {"frage": "question", "Ausrede": "response", "Entwurf": None}
    assert read("deck.csv", GERMAN, columns=columns, kinds=kinds) == (
        ["Warum?"] * 2,
        ["Darum."],
        [],
    )


def test_numbers_name_the_columns_of_a_file_without_a_header():
    cards = read(
        "deck.csv", "2,Soup.\n1,Geese.", kind="compromise", columns={"count": 1, "text": 2}
    )
    assert cards == ([], [], ["Soup.", "Soup.", "Geese."])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"kind": "joke"}, "kind (--kind): must be"),
        ({"kinds": {"a": "joke"}}, "'a' must mean"),
        ({"kinds": ["a"]}, "must be a mapping"),
        ({"columns": {"colour": 1}}, "'colour' is not one of"),
        ({"columns": {"text": 0}}, "a number from 1"),
        ({"columns": {"text": "Joke"}}, "there is no column 'Joke'"),
        ({"encoding": "rot13"}, "not a known text encoding"),
    ],
)
def test_bad_options(options, words):
    assert words in refusal(write("deck.csv", CLEAN), **options)[0]


@pytest.mark.parametrize(
    "content",
    [
        "Questions,Responses\nWhy?,No.\n,Yes.\n1,2",
        "Questions,Responses\nWhy?,No.\nTotal: 1,Yes.\n,Total: 2",
        "#,Questions,Responses\n1,Why?,No.\n2,,Yes.\nTotal,1,2",
        "Questions,Qty,Responses,Qty\nWhy?,1,No.,1\n,,Yes.,1\nTotal,1,Total,2",
        "Questions\nWhy?\nTotal: 1\nResponses\nNo.\nYes.\nTotal = 2 cards",
    ],
)
def test_totals_under_each_kind_are_no_cards(content):
    assert read("deck.csv", content) == (["Why?"], ["No.", "Yes."], [])
    assert "is not read" in packs.check("deck.csv").warnings[0]


@pytest.mark.parametrize(
    ("content", "card", "is_doubted"),
    [
        ("Text,Qty\nFine.,1\nTotal.,1", "Total.", False),
        ("Questions,Responses\nWhy?,Fine.\n42,007", "007", False),
        ("Text,Qty\nFine.,2\nTotal,1", "Total", True),
        ("Fine.\nTotal: 9", "Total: 9", True),
        ("Fine.\n1", "1", True),
    ],
)
def test_what_may_be_a_card_is_not_dropped_as_a_total(content, card, is_doubted):
    assert read("responses.csv", content)[1][-1] == card
    assert ("if it is a total" in packs.check("responses.csv").warnings[0]) == is_doubted


@pytest.mark.parametrize(
    "content",
    [
        "Question,Qty\nWhy?,1\n\nResponse,Qty\nNo.,2",
        "Question,Author\nWhy?,Ana\nResponse,Author\nNo.,Bo\nNo.,Cy",
        "Question,Qty\nWhy?,1\nResponses:\nNo.,2",
        "Response,Qty\nNo.,1\nQuestion,Qty\nWhy?,1\nResponse,Qty\nNo.,1",
    ],
)
def test_tables_may_stand_one_below_the_other(content):
    assert read("deck.csv", content) == (["Why?"], ["No.", "No."], [])


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Answer,Author\nNo.,Bo", "'Answer' heads a table"),
        ("Response,Qty\nNo.,2", "a table with other columns starts here"),
        ("Responses\nNo.,Bo", "may be a heading or a card"),
    ],
)
def test_a_second_table_that_is_unclear_is_refused(rows, words):
    (problem,) = refusal(write("deck.csv", f"Question,Author\nWhy?,Ana\n{rows}"))
    assert problem.startswith("deck.csv:3:") and words in problem


def test_a_card_that_sounds_like_a_heading_in_a_file_without_a_header():
    assert read("deck.csv", "question,How many?\nresponse,Two.") == (["How many?"], ["Two."], [])


@pytest.mark.parametrize(
    "content",
    [
        "Type,Text,Set\nResponse,It was free., Garden box",
        '"Type","Text","Set"\n"Response","It was free."," Garden box"',
        'Type,Text,Set,By\nResponse,"It was free.", Garden box',
        "Type;Text;Tags\nResponse;It was free.; garden",
        'Type,Text,,Set\nResponse,"It was free.",x,Garden box',
        "Response,Set\nIt was free., Garden box",
    ],
)
def test_a_row_with_as_many_cells_as_its_header_is_trusted(content):
    cards, warnings = warned(write("deck.csv", content), kinds={"set": None})
    assert cards == ([], ["It was free."], []) and not any("quotes" in it for it in warnings)


def test_a_sentence_that_ends_in_the_next_cell_is_warned_of_or_in_a_short_row_refused():
    cards, (warning,) = warned(write("deck.csv", "Type,Text,Tags\nResponse,Fine, but no."))
    assert cards[1] == ["Fine"] and warning.startswith("deck.csv:2: 'but no.'")
    (problem,) = refusal(write("deck.csv", "Type,Text,Tags,By\nResponse,Fine, but no."))
    assert problem.startswith("deck.csv:2: 'but no.'")


@pytest.mark.parametrize(
    "title",
    [
        "Question deck,Author,Ana",
        "Question deck,Author,Ana\nVersion,2\n",
        "Question deck,Author,Ana\nMade for our wedding!",
        "Question deck,Ana",
        "Questions,Author,Ana,Date,May",
        "Questions,2024",
        "Question,Author",
        "Deck,Response cards,Status,Draft",
        "Type,Party game,Author,Ana",
    ],
)
@pytest.mark.parametrize(
    "table",
    [
        "kind,text\nquestion,Why?\nresponse,No.",
        "Text,Type,Qty\nWhy?,question,1\nNo.,response,1",
        "Questions,Responses\nWhy?,No.",
    ],
)
def test_a_title_of_familiar_words_is_neither_the_header_nor_a_card(title, table):
    cards, warnings = warned(write("deck.csv", f"{title}\n{table}"))
    assert cards == (["Why?"], ["No."], []) and warnings[0].startswith("deck.csv:1:")


@pytest.mark.parametrize("end", ["", "s"])
def test_sorting_may_put_cards_above_the_header(end):
    content = f"compromise{end},Soup\nkind,text\nquestion{end},Why?"
    assert warned(write("deck.csv", content)) == ((["Why?"], [], ["Soup"]), [])


@pytest.mark.parametrize("card", ['"Mind the goose!"', '"No," she said', '"Tis the season'])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.tsv", "kind\ttext\nresponse\t{}\nresponse\tFine, then."),
        ("deck.txt", "{}\tresponse\nFine, then.\tresponse"),
        ("deck.tab", "Questions\tResponses\n\t{}\n\tFine, then."),
        ("responses.tsv", "{}\nFine, then."),
    ],
)
def test_tabs_without_quoting_leave_a_card_its_quotes(name, content, card):
    assert warned(write(name, content.format(card))) == (([], [card, "Fine, then."], []), [])


@pytest.mark.parametrize(
    ("content", "cards", "is_doubted"),
    [
        ('"kind"\t"text"\n"response"\t"No."', ["No."], False),
        (
            'kind\ttext\nresponse\t"Compromise"\nresponse\tA "hi".',
            ['"Compromise"', 'A "hi".'],
            False,
        ),
        ('kind\ttext\n"response"\t"No."', ["No."], False),
        ('kind\ttext\nresponse\t"""Hi"""\nresponse\t"No."', ['"Hi"', "No."], False),
        ('kind\ttext\nresponse\t"No.\nNever."', ["No.\nNever."], False),
        ('kind\ttext\nresponse\t"No, sir."\nresponse\tYes.', ["No, sir.", "Yes."], True),
        ('kind\ttext\nresponse\t"A\nB"\nresponse\t"No."', ["A\nB", "No."], True),
        (
            'kind\ttext\nresponse\t"No, sir."\nresponse\tYes, sir.',
            ['"No, sir."', "Yes, sir."],
            False,
        ),
        ('kind\ttext\nresponse\t"Tis\nresponse\tSix feet 2"', ['"Tis', 'Six feet 2"'], False),
    ],
)
def test_quotes_between_tabs_go_only_if_a_program_may_have_set_them(content, cards, is_doubted):
    found, warnings = warned(write("deck.tsv", content))
    assert found[1] == cards and len(warnings) == is_doubted


def test_a_first_card_of_familiar_words_does_not_make_the_header_a_title():
    content = "Responses,Notes\nNo.,Compromise\nYes.,"
    assert read("deck.csv", content) == ([], ["No.", "Yes."], [])


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("deck.csv", "Question deck,Author,Ana"),
        ("deck.csv", "Question deck;Author;Ana\nVersion;2\n"),
        ("deck.csv", "Question cards,2026"),
        ("deck.csv", "Question deck"),
        ("deck.tsv", "Questions\tAuthor\tAna"),
        ("responses.csv", "Question deck,Author,Ana"),
        ("questions.csv", "Ana's deck,2026"),
        ("questions.csv", "Type,Party game,Author,Ana"),
        ("questions.txt", "For the wedding"),
    ],
)
@pytest.mark.parametrize("header", ["Text", "Caption (short)"])
def test_a_title_over_one_column_is_not_its_header(name, title, header):
    cards, (warning,) = warned(write(name, f"{title}\n{header}\nWhy?\nHow?"))
    assert cards == (["Why?", "How?"], [], []) and warning.startswith(f"{name}:1:")


@pytest.mark.parametrize("rows", ["Text,,\nWhy?,,", ",,\n,Text,\n,Why?,"])
def test_nor_as_a_spreadsheet_saves_it(rows):
    assert read("deck.csv", f"Question deck,Author,Ana\n{rows}") == (["Why?"], [], [])


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("deck.csv", "Question deck,Author,Ana\nFor our wedding!\nText\nWhy?", 3),
        ("deck.csv", "Question,Notes\nText\nWhy?,dull", 2),
        ("deck.txt", "Questions:\nText\nWhy?", 2),
        ("questions.txt", "Why?\nHow?\nText\nWho?", 3),
    ],
)
def test_a_card_that_may_be_a_header_is_kept_with_a_warning(name, content, line):
    cards, warnings = warned(write(name, content))
    assert "Text" in cards[0] and any(it.startswith(f"{name}:{line}: 'Text'") for it in warnings)


@pytest.mark.parametrize("header", ["Card", "Prompt", "Question", "Questions"])
def test_below_a_wider_title_any_familiar_word_heads_the_column(header):
    content = f"Question deck,Author,Ana\n{header}\nWhy?\nHow?"
    assert read("deck.csv", content) == (["Why?", "How?"], [], [])


def test_and_an_unknown_word_is_kept_with_a_warning():
    cards, (warning,) = warned(write("deck.csv", "Question deck,Author,Ana\nFrage\nWarum?\nWie?"))
    assert cards[0] == ["Frage", "Warum?", "Wie?"] and warning.startswith("deck.csv:2: 'Frage'")
