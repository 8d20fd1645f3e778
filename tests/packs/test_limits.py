import os

import pytest

from cardcomic import PackError, codec, couple, packs
from tests.packs.files import KINDS, refusal, write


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


def test_a_large_deck_in_another_script_loads_and_saves_with_a_game():
    rows = [f"{KINDS[n % 3]},{n} {'Почему ' * 280},10" for n in range(330)]
    pack = packs.load_couple(write("deck.csv", "\n".join(["kind,text,count", *rows])))
    assert len(codec.dumps(couple.new_game(3, pack=pack, seed=1))) > 32 * 2**20


@pytest.fixture
def small_saves(monkeypatch):
    monkeypatch.setattr("cardcomic.core._saving.MOST_PACK_BYTES", 20_000)


def test_copies_of_long_texts_are_refused_if_no_save_could_hold_them(small_saves):
    path = write("questions.csv", f"text,count\n{'я' * 500},10")
    (problem,) = refusal(path)
    assert problem.startswith("questions.csv:") and "limit" in problem
    assert packs.check(path).problems == (problem,)


def test_so_is_a_sum_of_packs_that_each_fit(small_saves):
    paths = [write(f"{kind}.txt", "я" * 2_000) for kind in KINDS[:2]]
    assert all(packs.check(path).ok for path in paths)
    assert "limit" in packs.check(*paths).problems[0]


def test_and_a_box_or_a_pack_from_no_file(small_saves):
    line = "я" * 2_000
    path = write("box.toml", f'[[needs]]\nsymbols = {{ time = 1 }}\nline = "{line}"\n' * 2)
    assert "limit" in refusal(path)[0]
    pack = couple.Pack.from_data({"questions": [line] * 2})
    assert not packs.check(pack).ok
    with pytest.raises(PackError, match="limit"):
        packs.save(pack, "pack.toml")
    assert os.listdir() == ["box.toml"]


@pytest.mark.parametrize("name", ["pack.toml", "pack.json"])
def test_what_save_writes_loads_again_though_its_ids_take_it_past_a_files_limit(name, monkeypatch):
    monkeypatch.setattr("cardcomic.packs._files.MAX_FILE_BYTES", 100)
    pack = packs.load(write("questions.txt", "".join(f"{n}?\n" for n in range(20))))
    packs.save(pack, name)
    assert os.path.getsize(name) > 100 and packs.load(name) == pack
