from cardcomic import packs
from tests.packs.files import refusal, write


def test_file_size():
    with open("questions.txt", "wb") as file:
        file.truncate(32 * 2**20 + 1)
    assert refusal("questions.txt") == ["questions.txt: is larger than the limit of 32 MiB"]


def test_lines():
    (problem,) = refusal(write("deck.csv", "kind,text\n" + "question,Why?\n" * 200_001))
    assert problem == "deck.csv: has too many lines; a pack holds at most 200,000 cards"


def test_copies_count_towards_the_cards():
    (problem,) = refusal(write("deck.csv", "kind,text,count\n" + "question,Why?,1000\n" * 300))
    assert problem == "deck.csv:202: a pack holds at most 200,000 cards"


def test_text_length():
    (problem,) = refusal(write("questions.txt", "a" * 2_000 + "\n" + "b" * 2_001))
    assert problem == "questions.txt:2: text: has 2,001 characters; the limit is 2,000"


def test_width():
    assert "at most 16,384 cells" in refusal(write("deck.csv", "kind,text\n" + "a," * 20_000))[0]


def test_depth():
    write("deck/" + "a/" * 9 + "questions.txt", "Why?")
    assert "nested at most 8 deep" in refusal("deck")[0]


def test_thirty_thousand_cards_are_ordinary():
    pack = packs.load_couple(write("questions.txt", "".join(f"Why {n}?\n" for n in range(30_000))))
    assert len({card.id for card in pack.questions}) == 30_000
