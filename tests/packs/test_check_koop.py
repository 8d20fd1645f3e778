from itertools import combinations

import pytest
from attrs import evolve
from hypothesis import given, strategies as st

from cardcomic import koop, packs
from cardcomic.hexgrid import Hex, Tile
from cardcomic.packs._check_koop import _best
from tests.packs.files import refusal, write

STARTER = evolve(koop.Pack.starter(), id="box")
# Small pages keep the solver's work small.
SMALL = evolve(STARTER, pages=STARTER.pages[:2])
TIME = [koop.Language.TIME]


def deck(borders, connections, count=12):
    return [koop.HexCard(Tile(borders, connections), TIME)] * count


def page(*cells, right=None, meatballs=1, effects=()):
    right = right and [Hex(*cell) for cell in right]
    return koop.Page("new", "NEW", [Hex(*cell) for cell in cells], meatballs, effects, right)


def about(findings, words):
    return [finding for finding in findings if words in finding]


def test_the_starter_pack_in_figures():
    report = packs.check(STARTER)
    assert (report.players, report.highest_score) == ((2,), 30)
    assert "Borders: 30 pegs and 30 sockets." in report.facts
    assert "Furniture: 210 of 210 page pairs stand without a Key." in report.facts


def test_an_x_above_the_black_borders():
    (problem,) = packs.check(
        SMALL + koop.Pack(deck("+-....", 2, 1) + deck("+-....", 3, 2))
    ).problems
    assert problem.startswith("box: hexes[21]: X3 is above the card's 2 black borders")


def test_pegs_and_sockets_out_of_balance():
    report = packs.check(SMALL + koop.Pack(deck("++....", 1, 4)))
    assert about(report.warnings, "38 pegs and 30 sockets are out of balance")


def test_a_page_that_falls_apart_is_blamed_once_for_all_its_pairs():
    (problem,) = packs.check(SMALL + koop.Pack(pages=[page((-9, 0))])).problems
    assert problem.startswith("box: pages[2]: 'NEW' falls apart") and "in 4 pairs" in problem


def test_pages_that_overlap_one_way_round():
    (problem,) = packs.check(SMALL + koop.Pack(pages=[page((-1, 0), right=[(0, -1)])])).problems
    assert "overlaps the other page in 1 pair: 'SNÜG'+'NEW'" in problem


def test_what_the_deck_cannot_build():
    pack = evolve(SMALL, hexes=deck("++++++", 1), needs=())
    assert about(packs.check(pack).problems, "cannot be built from the deck, even with the Keys")
    # The same from part of a deck may be mended by the rest.
    report = packs.check(evolve(pack, hexes=deck("++++++", 1, 11)))
    assert report.ok and about(report.warnings, "even with the Keys")


def test_what_takes_a_key_depends_on_the_keys_that_the_pages_leave():
    # A row of three, from cards whose black borders are never opposite.
    pages = [page((-1, 0)), evolve(page((-1, 0)), id="other")]
    pack = koop.Pack(deck("+-....", 1), pages)
    report = packs.check(pack)
    assert report.ok and about(report.warnings, "without a Key in 2 pairs")
    pages[0] = page((-1, 0), effects=[koop.Effect(koop.EffectKind.KEYS, -2)])
    assert about(packs.check(evolve(pack, pages=pages)).problems, "even with the Keys")


def test_a_key_cannot_begin_the_furniture():
    # In a row of three, these cards stand only at the ends, each against a Key in the middle.
    hexes = deck("+.....", 1)
    one_key = [koop.Effect(koop.EffectKind.KEYS, -1)]
    left, other = page((-1, 0), effects=one_key), evolve(page((-1, 0)), id="other")
    report = packs.check(koop.Pack(hexes, [left, other]))
    assert about(report.problems, "even with the Keys, in 2 pairs")
    # The same row, but the grey hex is at its end.
    pages = [page((-1, 0), (-2, 0), effects=one_key), evolve(page(), id="other")]
    report = packs.check(koop.Pack(hexes, pages))
    assert report.ok and about(report.warnings, "without a Key in 2 pairs")


def hardship_warnings(*effects):
    data = {"hardships": [{"name": "Rain", "text": "Lose a Key.", "effects": list(effects)}]}
    return about(packs.check(koop.Pack.from_data(data)).warnings, "hardships[0]")


@pytest.mark.parametrize(
    ("kind", "idle", "more"),
    [
        ("keys", 0, {}),
        ("bags", 0, {}),
        ("baggage", -1, {}),
        ("compromise_cost", 1, {}),
        ("dial", 0, {"language": "time"}),
        ("add_need", 0, {"language": "time"}),
        ("multiply_need", 1, {"language": "time"}),
    ],
)
def test_a_hardship_whose_effect_changes_nothing(kind, idle, more):
    assert len(hardship_warnings({"kind": kind, "amount": idle, **more})) == 1
    assert not hardship_warnings({"kind": kind, "amount": idle + 1, **more})


def test_a_hardship_with_no_effect():
    assert "'Rain'" in hardship_warnings()[0]
    assert hardship_warnings({"kind": "keys", "amount": 1}, {"kind": "keys", "amount": -1})
    assert not hardship_warnings({"kind": "ban_hint", "hint": "flip"})


def test_a_round_has_only_twelve_cards():
    row = page(*[(-q, 0) for q in range(1, 8)])
    pack = koop.Pack(deck("+..-..", 1, 20), [row, evolve(row, id="other")])
    assert about(packs.check(pack).problems, "even with the Keys")


def with_need(**symbols):
    return packs.check(evolve(STARTER, needs=[koop.Need("n", symbols)])).problems


def test_a_need_out_of_reach_under_one_hardship():
    # Five symbols a round, a page's bonus and three Bags make 19.
    assert with_need(touch=9) == ()
    assert with_need(touch=10) == (
        "box: needs[0]: is out of reach under the Hardship 'The Boiler Has Died' "
        "(it asks for 20 touch, and a game gives at most 19)",
    )


def test_languages_that_are_in_reach_alone_but_not_together():
    (problem,) = with_need(**dict.fromkeys(koop.Language, 11))
    assert "under every Hardship" in problem


def test_fronts_that_give_their_backs_away():
    fixed = evolve(SMALL, pairing="fixed")
    assert not about(packs.check(fixed).warnings, "give their backs away")
    # The first is a turned copy of a front with other backs.
    more = koop.Pack(deck(".+-...", 1, 1) + deck("+--+..", 1, 1), pairing="fixed")
    (warning,) = about(packs.check(fixed + more).warnings, "give their backs away")
    assert "1 of 22 fronts" in warning and "(hexes[21])" in warning
    shuffled = evolve(fixed + more, pairing="shuffled")
    assert not about(packs.check(shuffled).warnings, "give their backs away")


@pytest.mark.parametrize(
    ("pack", "score"),
    [
        (STARTER + koop.Pack(pages=[page((-1, 0), meatballs=5)]), 31),
        (STARTER + koop.Pack(pages=[page((-9, 0), meatballs=5)]), 30),
        (evolve(STARTER, baggage=2), 36),
        (evolve(STARTER, needs=[koop.Need(str(n), {"time": 99}) for n in range(4)]), 26),
    ],
    ids=["a dear page", "one that cannot stand", "welcome Baggage", "no Need in reach"],
)
def test_the_highest_score(pack, score):
    report = packs.check(pack)
    assert report.highest_score == score
    assert bool(about(report.warnings, "no game can earn a better rating")) == (score < 30)


@given(
    st.lists(st.integers(0, 5), min_size=9, max_size=9),
    st.sets(st.sampled_from(list(combinations(range(9), 2)))),
)
def test_the_best_pairs_are_those_of_trying_all(meatballs, pairs):
    worths = sorted([(meatballs[a] + meatballs[b], {a, b}) for a, b in pairs], key=lambda p: -p[0])
    assert _best(worths, 3) == max(
        sum(meatballs[page] for page in pages)
        for size in range(4)
        for some in combinations(pairs, size)
        if len(pages := {page for pair in some for page in pair}) == 2 * size
    )


def test_past_the_limit_it_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr("cardcomic.packs._check_koop.MAX_COMPARED", 2)
    report = packs.check(STARTER)
    assert [warning.split(": ")[1] for warning in report.warnings] == [
        "pages",
        "needs",
        "hardships",
    ]
    assert report.highest_score is None


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_pages_the_one_with_the_detached_cell_is_blamed(order):
    pages = [STARTER.pages[0], page((-9, 0))][::order]
    (problem,) = packs.check(evolve(STARTER, pages=pages)).problems
    assert "'NEW' falls apart" in problem


def test_hexes_with_the_default_pairing_join_a_fixed_box():
    box, more = evolve(SMALL, pairing="fixed"), koop.Pack(deck("+-....", 1, 1))
    assert (box + more).pairing == (more + box).pairing == "fixed"
    assert (SMALL + more).pairing == (SMALL + koop.Pack(pairing="fixed")).pairing == "shuffled"
    assert packs.check(box, more).ok


def test_baggage_that_is_a_reward():
    assert about(packs.check(evolve(SMALL, baggage=1)).warnings, "for a penalty, write -1")
    assert not about(packs.check(evolve(SMALL, baggage=0)).warnings, "baggage")


def test_the_same_need_in_two_packs_is_one_unless_it_has_an_id_of_its_own():
    need = "[[needs]]\nsymbols = { time = 2 }\n"
    once = packs.check(write("a.toml", need), write("b.toml", need))
    twice = packs.check("a.toml", write("b.toml", need + 'id = "again"'))
    assert once.ok and "1 Need," in str(once) and "2 Needs" in str(twice)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.toml", "format = 1\n[needs]\nsymbols = { time = 2 }", "write [[needs]]"),
        ("a.toml", "format = 1\n[needs]\n[[needs]]", "write [[needs]]"),
        ("a.toml", "format = 1\nname = “Ours”", "not curly ones"),
        ("a.json", '{"format": 1,\n“name”: "Ours"}', "not curly ones"),
    ],
)
def test_slips_in_typing_get_a_hint(name, content, words):
    problem = refusal(write(name, content))[-1]
    assert problem.startswith(f"{name}:2:") and words in problem
