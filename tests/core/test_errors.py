"""The errors that the library raises, and how it quotes a stranger's values in them."""

import copy
import pickle

import pytest

import cardcomic
from cardcomic import CardcomicError, ErrorCode, FormatError, IllegalAction, PackError, SetupError
from cardcomic.core._errors import quoted

ERRORS = [
    (CardcomicError("No."), "No.", {}),
    (SetupError("Too few."), "Too few.", {}),
    (IllegalAction(ErrorCode.STALE, "Too late."), "Too late.", {"code": "stale", "details": {}}),
    (PackError(iter(["a: x", "b: y"])), "a: x\nb: y", {"problems": ("a: x", "b: y")}),
    (PackError("a: x"), "a: x", {"problems": ("a: x",)}),
    (FormatError("Not a card.", "$.hand[2]"), "$.hand[2]: Not a card.", {"path": "$.hand[2]"}),
    (FormatError("Not JSON."), "$: Not JSON.", {"path": "$"}),
]


@pytest.mark.parametrize(("error", "message", "attributes"), ERRORS)
def test_an_error_keeps_its_message_and_attributes_across_processes(error, message, attributes):
    for each in error, pickle.loads(pickle.dumps(error)), copy.deepcopy(error):
        assert (type(each), str(each)) == (type(error), message)
        assert {name: getattr(each, name) for name in attributes} == attributes


def test_the_hierarchy():
    assert CardcomicError.__bases__ == (ValueError,)
    for kind in IllegalAction, SetupError, FormatError:
        assert kind.__bases__ == (CardcomicError,)
    assert PackError.__bases__ == (SetupError,)


def test_each_code_is_its_own_name_as_a_string():
    for name, code in ErrorCode.__members__.items():
        assert code == str(code) == name.lower()


class Unprintable:
    def __repr__(self):
        raise AssertionError("A stranger's repr must not run.")


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("Ana", "'Ana'"),
        ("\x1b[2J\n", "'\\x1b[2J\\n'"),
        ("x" * 60, f"'{'x' * 60}'"),
        ("x" * 61, f"'{'x' * 57}...'"),
        (ErrorCode.STALE, "'stale'"),
        (None, "None"),
        (True, "True"),
        (-3, "-3"),
        (2.5, "2.5"),
        (10**17, "100000000000000000"),
        (10**30, "10^30 or so"),
        (-(10**5000), "-10^5000 or so"),
        (int, "the class int"),
        ([1], "a value of type list"),
        (Unprintable(), "a value of type Unprintable"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_quoted_value_is_short_and_harmless(value, words):
    assert quoted(value) == words


def test_mixing_up_the_games_names_both():
    with pytest.raises(cardcomic.SetupError, match=r"a couple\.Rules or None, not .*koop\.Rules"):
        cardcomic.couple.new_game(2, rules=cardcomic.koop.Rules())
    assert "koop.Stop" in str(cardcomic.couple.new_game(2).why_not(cardcomic.koop.Stop(0)))


def test_a_token_in_place_of_an_action_points_to_parse():
    assert "view.parse" in str(cardcomic.koop.new_game(2).why_not("stop"))
