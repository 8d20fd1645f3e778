"""Text that is not a document, or not the one expected. Each refusal says where the fault is."""

import json
import pickle
from functools import cache
from typing import Any

import pytest

from cardcomic import (
    CardcomicError,
    FormatError,
    GameAction,
    GameResult,
    GameState,
    GameView,
    Match,
    codec,
    couple,
    dumps,
    koop,
    loads,
)
from cardcomic.hexgrid import Hex
from tests.codec.documents import (
    GONE,
    at,
    evening,
    every_kind,
    matches,
    nodes,
    one_of_each,
    put,
    refusal,
    tampered,
)

both_games = pytest.mark.parametrize("game", [couple, koop], ids=["couple", "koop"])

PLACE = koop.Place(0, 1, Hex(-1, 0), 2)
TEXT = dumps(PLACE)


def written(path):
    return "$" + "".join(f"[{step}]" if type(step) is int else f".{step}" for step in path)


@cache
def places(game, shown=True):
    """A document and a path in it, once for each key that is read in each kind of object."""
    found, schema = {}, codec.json_schema(game.__name__.split(".")[1])["$defs"]
    records = [part["properties"] for part in schema.values() if "properties" in part]
    values = [*one_of_each(game), *every_kind(game)]
    for value in values + [value for match in evening(game) for value in (match, match.state)]:
        data = json.loads(text := dumps(value))
        if not shown and data["kind"] in ("view", "event", "events", "result"):
            continue
        ignored = []
        for path, node in nodes(data):
            if any(path[: len(start)] == start for start in ignored):
                continue
            last = max(n for n, step in enumerate(path) if type(step) is str)
            owner = at(data, path[:last])
            # Only an embedded pack's objects leave keys out.
            key = min((it for it in records if it.keys() >= owner.keys()), key=len)[path[last]]
            if key.get("readOnly"):
                ignored.append(path)
            else:
                place = *owner, owner.get("type"), path[last], len(path) - last, type(node)
                found.setdefault(place, (text, path, node, "default" in key))
    return found.values()


def changed(text, path, value):
    data = json.loads(text)
    put(data, path, value)
    return json.dumps(data)


@both_games
def test_a_value_of_the_wrong_type_is_refused_wherever_it_is(game):
    lookalikes = {
        int: lambda n: [str(n), float(n), bool(n)],
        float: lambda x: [str(x), True],
        bool: lambda b: [int(b), str(b).lower()],
        str: lambda s: [0, [s]],
        list: lambda _: ["", {}],
        dict: lambda d: [list(d.items())],
        type(None): lambda _: [0.5],
    }
    for text, path, node, _ in places(game):
        for wrong in lookalikes[type(node)](node):
            assert refusal(changed(text, path, wrong)).path == written(path)


@both_games
def test_a_missing_key_is_refused_wherever_it_is(game):
    for text, path, _, has_default in places(game):
        if type(path[-1]) is str and not has_default:
            assert refusal(changed(text, path, GONE)).path == written(path)


@both_games
def test_an_unknown_key_is_refused_wherever_play_depends_on_it(game):
    for text, path, node, _ in [*places(game, shown=False), (TEXT, (), {}, False)]:
        if type(node) is dict:
            error = refusal(changed(text, (*path, "extra"), 1))
            assert error.path == f"{written(path)}.extra"


def test_text_cut_off_anywhere():
    for length in range(len(TEXT)):
        assert str(refusal(TEXT[:length])).startswith("$: is not JSON")


@both_games
def test_a_save_cut_off_is_called_that_and_not_too_deep(game):
    text = dumps(matches(game)[0])
    for length in range(0, len(text), 137):
        assert "is not JSON" in str(refusal(text[:length]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT + TEXT, "$: is not JSON: Extra data (line 1, column 116)"),
        (b'{"format":"\xff"}', "$: is not UTF-8 at byte 11"),
        (TEXT.encode("utf-16"), "$: is not UTF-8 at byte 0"),
        (None, "$: must be JSON as str or bytes, not None"),
        (json.loads(TEXT), "$: must be JSON as str or bytes, not a value of type dict"),
        ("[]", "$: must be an object, not an array"),
        ("null", "$: must be an object, not null"),
        ("{}", "$.format: is missing"),
        (TEXT.replace('"slot":1', '"slot":1,"slot":2'), "$.action: has the key 'slot' twice"),
        (TEXT.replace('"slot":1', '"slot":NaN'), "$.action.slot: is NaN, which JSON does not have"),
        (
            TEXT.replace('"slot":1', '"slot":1e999'),
            "$.action.slot: must be a whole number, not inf",
        ),
        (TEXT.replace('"slot":1', '"slot":-1'), "$.action.slot: must be 0 or more, not -1"),
        (
            TEXT.replace('"slot":1', '"slot":null'),
            "$.action.slot: must be a whole number, not null",
        ),
        (TEXT.replace("[-1,0]", "[-1,0,1]"), "$.action.cell: must have 2 entries, not 3"),
        (TEXT.replace('"place"', '"Place"'), "$.action.type: must be one of keep_need, "),
        (TEXT.replace('"koop"', '"couple"'), "$.action.type: must be one of choose_response, "),
        (TEXT.replace('"koop"', '"chess"'), "$.game: must be one of couple, koop, not 'chess'"),
        (TEXT.replace('"koop"', "null"), "$.game: may be null only for an empty list of events"),
        (TEXT.replace('"kind":"action"', '"kind":"event"'), "$.action: is not a known key"),
        (TEXT.replace('"format":2', '"format":0'), "$.format: this release reads formats 1 and 2"),
        (dumps(couple.Join("x")).replace('"x"', '"\\ud800"'), "$.action.name: holds a lone "),
        (dumps(couple.Join("x")).replace('"x"', '"\ud800"'), "$.action.name: holds a lone "),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and value.startswith("$") else "",
)
def test_what_is_said(text, message):
    assert str(refusal(text)).startswith(message)


def test_a_newer_format_is_named_whatever_else_has_changed():
    error = refusal('{"shape":"new","format":3}', expect=koop.State)
    assert error.path == "$.format"
    assert "a newer release" in str(error)


@pytest.mark.parametrize("words", ["\x1b[2J\n\u202e", "x" * 10_000])
def test_a_strangers_text_cannot_take_over_a_message(words):
    twice = TEXT.replace('"slot":1', f"{json.dumps(words)}:1,{json.dumps(words)}:1")
    as_key = changed(TEXT, ("action", words), 1)
    as_pack = tampered(koop.new_game(2), {"pack": words})
    for text in twice, as_key, as_pack, tampered(PLACE, {"slot": words}):
        message = str(refusal(text))
        assert message.isprintable() and len(message) < 200


def test_an_error_pickles_with_its_path():
    error = refusal(tampered(PLACE, {"cell[1]": "0"}))
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.path, str(copy)) == ("$.action.cell[1]", str(error))
    # Once Dask is imported, an error is pickled with its whole context.
    while error := error.__context__:
        assert type(error) is FormatError


@both_games
def test_expect_accepts_its_own_kind_and_game_alone(game):
    def expectations(game):
        kinds = game.State, game.View, game.Action, game.Event, tuple[game.Event, ...]
        return [*kinds, game.Result, Match[game.State]]

    other = koop if game is couple else couple
    for n, value in enumerate(every_kind(game)):
        text = dumps(value)
        for m, (own, foreign) in enumerate(zip(*map(expectations, (game, other)), strict=True)):
            assert refusal(text, expect=foreign).path == ("$.game" if n == m else "$.kind")
            if n == m:
                assert loads(text, expect=own) == loads(text, expect=foreign | own) == value
            else:
                assert refusal(text, expect=own).path == "$.kind"


def test_expect_can_be_narrower_or_wider():
    assert refusal(TEXT, expect=koop.PlaceKey | koop.Stop).path == "$.action"
    assert refusal(dumps([koop.Readied(0)]), expect=tuple[koop.Stopped, ...]).path == "$.events"
    assert refusal(dumps([]), expect=koop.Action).path == "$.kind"
    for game in couple, koop:
        assert loads(dumps(matches(game)[0]), expect=Match) == matches(game)[0]


@both_games
def test_expect_takes_the_protocols_of_code_that_serves_both_games(game):
    state, view, action, *_, result, match = values = every_kind(game)
    either = GameState[Any, GameView[Any], Any]
    own = GameState[game.Action, game.View, game.Event]
    accepts = [
        (state, [GameState, either, own]),
        (view, [GameView, GameView[Any], GameView[GameAction], GameView[game.Action]]),
        (action, [GameAction]),
        (result, [GameResult]),
        (match, [Match[Any], Match[either], Match[own], Match[couple.State | koop.State]]),
    ]
    for value, expectations in accepts:
        for expect in expectations:
            assert loads(dumps(value), expect=expect) == value
            others = [other for other in values[:-1] if other is not value]
            assert {refusal(dumps(other), expect=expect).path for other in others} == {"$.kind"}
    other = koop if game is couple else couple
    assert refusal(dumps(view), expect=GameView[other.Action]).path == "$.game"


@pytest.mark.parametrize(
    "options",
    [
        *[{"expect": wrong} for wrong in (None, "action", dict, [], koop.Pack, PLACE)],
        *[{"expect": wrong} for wrong in (list[koop.Event], tuple[koop.Action, ...])],
        {"expect": Match[koop.View]},
        {"expect": koop.Action | None},
        *[{"packs": wrong} for wrong in (None, "pack.toml", koop.Pack.starter(), [{}])],
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_callers_mistake_is_not_blamed_on_the_text(options):
    with pytest.raises(CardcomicError, match=f"^{next(iter(options))} is ") as caught:
        loads(TEXT, **options)
    assert not isinstance(caught.value, FormatError)


@pytest.mark.parametrize(
    "value",
    [
        None,
        {},
        "text",
        koop.Pack.starter(),
        koop.Place,
        [PLACE],
        [koop.Stopped(0), couple.Stopped(0)],
        koop.Ready(True),
        koop.Ready("0"),
        koop.Ready(-1),
        koop.Ready(2**53),
        koop.PlaceKey(0, (0, 0)),
        koop.CountHint(0, "semaphore"),
        koop.CountHint(0, "time"),
        koop.Readied(-1),
        couple.Submit(0, None),
        couple.Redraw(0, [1]),
        couple.Join("\ud800"),
        couple.Left("0"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_dumps_refuses_what_would_not_come_back(value):
    with pytest.raises(FormatError):
        dumps(value)


def test_an_editors_byte_order_mark_is_passed_over():
    assert loads("\ufeff" + TEXT) == loads(TEXT.encode("utf-8-sig")) == PLACE
