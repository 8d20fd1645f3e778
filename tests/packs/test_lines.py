import pytest

from cardcomic import packs
from tests.packs.files import read, refusal, warned, write

ODD = ["Soup, then geese", "NA", "1.50", "=1+1", "#1 fan", "10,000 bees", '"Yes" or "no"', "Text"]


@pytest.mark.parametrize(
    "name",
    ["compromises.txt", "Compromise.CSV", "Deck - compromise cards (2).tsv", "myCompromises"],
)
def test_a_card_a_line_stays_as_typed(name):
    assert read(name, "\n\n".join(ODD)) == ([], [], ODD)


def test_quotes_are_the_cards_own_in_a_text_file_but_not_in_a_table():
    assert read("responses.txt", '"No, sir."')[1] == ['"No, sir."']
    assert read("responses.csv", '"No, sir."')[1] == ["No, sir."]


@pytest.mark.parametrize("heading", ["Text", "Card text", "Question", "Prompt", "Ours\n\nText"])
def test_the_heading_of_a_single_column_is_no_card(heading):
    assert read("questions.csv", f"{heading}\nWhy, oh why?\nHow?")[0] == ["Why, oh why?", "How?"]


def test_a_first_line_that_stands_out_is_kept_with_a_warning():
    assert read("questions.txt", "Fragen\nWarum?\nWie?")[0] == ["Fragen", "Warum?", "Wie?"]
    assert "questions.txt:1: 'Fragen' is read as a card" in packs.check("questions.txt").warnings[0]


@pytest.mark.parametrize("style", ["{}", "{}:", "[{}]", "## {}", "== {} ==", "{}\n-----"])
def test_headings_give_the_kind(style):
    lines = ["Our deck", style.format("Questions"), "Why?", style.format("RESPONSES"), "No"]
    assert read("deck.txt", "\n".join(lines)) == (["Why?"], ["No"], [])


def test_a_line_may_start_with_its_kind():
    assert read("deck.txt", "Question: Why?\nresponse: No: never.") == (
        ["Why?"],
        ["No: never."],
        [],
    )


def test_with_a_kind_for_all_a_bare_kind_is_a_card():
    assert read("deck.txt", "Soup\nCompromise", kind="response")[1] == ["Soup", "Compromise"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("deck.txt", "Why?\nHow?", "deck.txt:1: nothing says what kind"),
        ("questions and responses.txt", "Why?", "nothing says what kind"),
        ("Form Responses 1.csv", "Why?", "nothing says what kind"),
        ("compromises.txt", "Soup\nCompromise", ":2: 'Compromise' may be a heading or a card"),
        ("compromises.txt", "The Question\nSoup", ":1: 'The Question' may be a heading or a card"),
        ("deck.txt", "Questions:\nWhy?\nAnswers:\nNo.", ":3: 'Answers:' looks like a heading"),
        ("deck.txt", "Questions\nWhy?\nResponces\nNo.", ":3: 'Responces' looks like a heading"),
        ("questions.txt", "Why?\t2\nHow?\t3", 'columns={"text": NUMBER}'),
        ("questions.tsv", "Why?\t2\nHow?\nWho?", 'columns={"text": NUMBER}'),
        ("questions.csv", 'Why?\n"How?","Who?"\nWhen?', ':2: \'"How?","Who?"\' holds several'),
        ("questions.docx", "Why?", "save it as .csv"),
    ],
)
def test_doubt_is_refused(name, content, words):
    assert words in refusal(write(name, content))[0]


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv"])
@pytest.mark.parametrize(
    "middle",
    ["Answers", "\nAnswers\n", "Replies (20)", "\nAusreden", "## Excuses", "Responses - the rude"],
)
def test_an_unknown_heading_is_refused_until_it_is_explained(name, middle):
    content = f"Questions\nWhy?\nHow?\n{middle}\nNo.\n\nCompromises\nSoup"
    (problem,) = refusal(write(name, content))
    assert f"'{middle.strip()}' looks like a heading" in problem
    kinds = {problem.split('kinds={"')[1].split('"')[0]: "response"}
    assert read(name, content, kinds=kinds) == (["Why?", "How?"], ["No."], ["Soup"])


@pytest.mark.parametrize("heading", ["Responses, part 2", "Responses continued"])
def test_a_heading_may_say_that_it_goes_on(heading):
    assert read("deck.txt", f"Questions:\nWhy?\n\n{heading}\nNo.") == (["Why?"], ["No."], [])


@pytest.mark.parametrize(
    "content",
    [
        "Questions\nWhy?\nAusreden\nNo.",
        "Responses\nNo.\nCompromises\nSoup.\nQuestions\nWhy?\n\nAusreden\nHow?",
    ],
)
def test_a_line_that_is_less_like_a_heading_is_kept_with_a_warning(content):
    assert "Ausreden" in read("deck.txt", content)[0]
    assert "'Ausreden' is read as a card" in packs.check("deck.txt").warnings[0]


@pytest.mark.parametrize(
    "heading",
    [
        "Responses we wrote last Christmas:",
        "COMPROMISE CARDS - 3rd panel",
        "Wild cards that we made up for the party last summer:",
        "\nWild cards that we made up for the party",
        "THINGS THAT WE SAID LATER",
        "Some more responses from Ana",
        "Responses we love!",
        "## What did we say then?",
        "Things that we said later\n-----",
    ],
)
@pytest.mark.parametrize("top", ["Questions:", "Responses:\nQuestions:"])
def test_a_long_heading_is_warned_of_and_the_advice_settles_it(top, heading):
    path = write("deck.txt", f"{top}\nWhy?\n{heading}\nI panicked.\nMe.")
    (offer,) = [warning for warning in warned(path)[1] if "kinds=" in warning]
    kinds = {offer.split('kinds={"')[1].split('"')[0]: "response"}
    assert warned(path, kinds=kinds) == ((["Why?"], ["I panicked.", "Me."], []), [])


def test_a_long_heading_at_the_top_is_offered_as_one():
    (problem,) = refusal(write("deck.txt", "Things that we ask:\nWhy?\nResponses:\nNo."))
    assert 'kinds={"Things that we ask:"' in problem


@pytest.mark.parametrize(
    "content",
    [
        "Questions\n=====\nWhy?\nHow?",
        "Questions\nMy worst habit is:\nThe thing I never say is:\nWhat I want now is:\nWhy?",
        "Responses\n\nIt was on sale\n\nAsk your own mother\n\nThe goat did it\n\nNot today",
        "RESPONSES\nNOT MY GOAT\nIT WAS ON SALE\nASK YOUR MOTHER",
    ],
)
def test_what_most_cards_have_makes_none_stand_out(content):
    assert warned(write("deck.txt", content))[1] == []


def test_short_cards_with_blank_lines_between_all_are_no_headings():
    content = "Responses\n\nWho, me?\n\nYes\n\nNo\n\nNever"
    assert read("deck.txt", content)[1] == ["Who, me?", "Yes", "No", "Never"]
    assert read("deck.txt", "Compromises\n\nBunk beds\n\nSoup\n\nGeese")[2] == [
        "Bunk beds",
        "Soup",
        "Geese",
    ]


@pytest.mark.parametrize(
    ("lines", "warns"), [("1. No\n2. Yes", True), ("- No\n- Yes", True), ("- No\nYes", False)]
)
def test_list_markers_are_kept_with_a_warning(lines, warns):
    assert read("deck.txt", f"Responses\n{lines}\nQuestions\nWhy?")[1] == lines.split("\n")
    assert ("list markers" in packs.check("deck.txt").warnings[0]) == warns


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["BMW or café?", "MZ is a naïve start."])
def test_utf8_that_starts_like_a_binary_file_is_no_guess(tmp_path, text):
    (tmp_path / "questions.txt").write_text(text, encoding="utf-8")
    assert [card.text for card in packs.load_couple(tmp_path / "questions.txt").questions] == [text]


def test_a_rule_between_sections_is_warned_of_but_not_the_card_above_it():
    (warning,) = warned(write("deck.txt", "Questions:\nWhy?\n\n---\n\nResponses:\nMe."))[1]
    assert warning.startswith("deck.txt:4:")


@pytest.mark.parametrize("top", ["Ours\n\nJoke", "# Ours\nJoke"])
def test_a_vague_heading_counts_below_a_title_that_is_set_apart(top):
    assert read("questions.txt", f"{top}\nWhy?")[0] == ["Why?"]


@pytest.mark.parametrize(
    ("name", "content", "cards"),
    [
        ("responses.txt", "Soup\nJoke\nNo.", ["Soup", "Joke", "No."]),
        ("responses.txt", "Yes.\nText\nNo.", ["Yes.", "Text", "No."]),
        ("deck.csv", "Responses\n\nJoke\nNo.", ["Joke", "No."]),
        ("deck.csv", "Questions,Responses\n,Text\n,No.", ["Text", "No."]),
        ("responses.csv", "Caption,Notes\nText\nNo.", ["Text", "No."]),
    ],
)
def test_below_a_card_or_a_sure_header_a_heading_word_is_a_card(name, content, cards):
    assert read(name, content) == ([], cards, [])
