import gc
import sys
from functools import partial
from statistics import fmean

import pytest
from attrs import evolve

import cardcomic
from cardcomic import CardcomicError, Match, SetupError, bots, couple, koop
from cardcomic.arena import _entrants
from cardcomic.arena._internal import estimate
from cardcomic.bots import Bot, GreedyBuilder, RandomBot
from tests.arena.rivals import First, run_here

pytest.importorskip("joblib")
pytest.importorskip("tqdm")


def loaded(game):
    return cardcomic.loads(game.replay.read_text(encoding="utf-8"))


def test_every_entrant_gets_the_same_deals_and_any_game_replays(tmp_path):
    report = run_here("koop", ["RandomBot", First], deals=3, seed=40, save=True, folder=tmp_path)
    assert [(game.entrant, game.seed) for game in report.records] == [
        (name, seed) for name in ("RandomBot", "First") for seed in (40, 41, 42)
    ]
    for game in report.records:
        assert loaded(game).initial == koop.new_game(2, seed=game.seed)
        assert loaded(game).state.result.meatballs == game.parts["score"]


def test_one_deal_alone_repeats_its_game_of_a_longer_run():
    (alone,) = run_here("koop", [GreedyBuilder], deals=1, seed=3).records
    assert alone == run_here("koop", [RandomBot, GreedyBuilder], deals=5).records[8]


def test_the_parts_of_koop_are_those_of_the_game(tmp_path):
    report = run_here("koop", [GreedyBuilder], deals=12, save=True, folder=tmp_path)
    for game in report.records:
        match = loaded(game)
        result, offers = match.state.result, {}
        for moment in match.replay():
            for view in map(moment.state.view, moment.state.to_move):
                if view.phase == "pages":
                    offers[view.round, view.seat] = max(page.meatballs for page in view.choices)
        assert len(offers) == 6
        assert game.parts == {
            "score": result.meatballs,
            "from_pages": result.from_pages,
            "from_needs": result.from_needs,
            "from_baggage": result.from_baggage,
            "ceiling": sum(offers.values()) + 4,
            "gap": sum(offers.values()) + 4 - result.meatballs,
            "standing": sum(result.builds) / 3,
            "both_needs": result.needs_met == (True, True),
        }
        assert game.cpu_seconds >= 0
    assert 0 < report.mean("GreedyBuilder", part="both_needs").mean < 1


def test_means_and_differences_go_by_deal():
    report = run_here("koop", {"team": (GreedyBuilder, RandomBot), "solo": GreedyBuilder}, deals=6)
    scores = [game.parts["score"] for game in report.records]
    team, solo = [fmean(scores[at : at + 2]) for at in range(0, 12, 2)], scores[12:]
    assert report.mean("team") == estimate(team)
    assert report.difference("solo", "team") == estimate(
        [a - b for a, b in zip(solo, team, strict=True)]
    )
    with pytest.raises(CardcomicError, match="one of the names 'team', 'solo', not 'duo'"):
        report.mean("duo")
    with pytest.raises(CardcomicError, match="names 'team', 'solo', not the class RandomBot"):
        report.mean(RandomBot)
    with pytest.raises(CardcomicError, match=r"part is one of the names 'score', .* not 'wins'"):
        report.mean("team", part="wins")


@pytest.mark.parametrize("players", [2, 3, 5])
def test_seats_rotate_and_every_seat_has_a_new_bot(players):
    class Watcher(RandomBot):
        seat = None

        def choose(self, view):
            if self.seat is None:
                seats.append(view.seat)
            assert self.seat in (None, view.seat)
            self.seat = view.seat
            return super().choose(view)

    seats = []
    entrant = Watcher if players > 2 else (Watcher, "RandomBot")
    report = run_here("couple", [entrant], deals=2, players=players)
    assert seats == [game.seat for game in report.records] == [*range(players)] * 2


def test_a_competitor_is_scored_in_its_own_seat_against_the_opponent(tmp_path):
    report = run_here(
        "couple", [RandomBot, "TasteBot"], deals=10, players=4, save=True, folder=tmp_path
    )
    assert report.opponent == "TasteBot"
    assert report.mean("RandomBot").mean < report.mean("TasteBot").mean == 0.25
    for game in report.records[:8]:
        assert game.parts["points"] == loaded(game).state.result.scores[game.seat]
    own_kind = run_here("couple", [RandomBot], deals=5, players=4, opponent=RandomBot)
    assert own_kind.mean("RandomBot").mean == 0.25


def test_an_endless_game_is_capped_unless_the_rules_say_when():
    endless = couple.Rules(when_empty="reshuffle")
    report = run_here("couple", [RandomBot], deals=30, rules=endless)
    assert report.rules == evolve(endless, max_rounds=20)
    assert report.mean("RandomBot", part="rounds").mean == 20
    assert report.mean("RandomBot", part="guessed").mean == pytest.approx(1 / 3, abs=0.05)
    (game,) = run_here("couple", [RandomBot], deals=1, rules=evolve(endless, max_rounds=60)).records
    assert game.parts["rounds"] == 60


def test_a_changed_copy_of_a_shipped_pack_is_not_reported_as_that_pack():
    starter = koop.Pack.starter()
    changed = evolve(starter, hexes=starter.hexes[1:])
    ids = [run_here("koop", [RandomBot], deals=1, pack=pack).pack for pack in (starter, changed)]
    assert ids == [starter.id, f"{starter.id}-changed"]


def seeds_given(game="koop", **options):
    """By deal, then by seat."""
    given = []
    run_here(game, [lambda seed: given.append(seed) or First()], **{"deals": 3} | options)
    return given[1:]  # The first is the try-out's.


def test_a_bots_seed_follows_from_bot_seed_deal_and_seat_and_not_from_its_cards():
    usual = seeds_given()
    assert len({*usual, *seeds_given(bot_seed=1)}) == 12
    assert seeds_given(bot_seed=0) == seeds_given("couple") == usual
    assert seeds_given(seed=2, deals=1) == usual[4:]


def test_no_finished_game_stays_in_memory(tmp_path, request):
    def alive():
        gc.collect()
        return sum(type(thing) in kinds for thing in gc.get_objects())

    class Counting(First):
        def __init__(self):
            counts.append(alive())

    counts, kinds = [], {Match, koop.State, koop.View}
    gc.freeze()  # What other tests left need not be searched.
    request.addfinalizer(gc.unfreeze)
    report = run_here("koop", [Counting], deals=4, save=True, folder=tmp_path)
    assert len(report.records) == 4
    assert counts[-1] == counts[2]
    assert alive() == counts[0]


def test_only_the_chosen_games_are_saved_and_no_other_is_overwritten(tmp_path):
    def saved(bot):
        report = run_here("koop", {"../x": bot}, deals=3, save=[1], folder=tmp_path / "new")
        return [game.replay and game.replay.name for game in report.records]

    assert saved(RandomBot) == saved(RandomBot) == [None, "x-seed1-seat0.json", None]
    assert saved(First) == [None, "x-seed1-seat0-2.json", None]
    assert len(list(tmp_path.rglob("*.json"))) == 2


def test_entrants_in_every_form_play_alike():
    class Typed(Bot[koop.View, koop.Action]):
        choose = First.choose

    class Relayed(RandomBot):
        def __init__(self, **options):
            super().__init__(**options)

    def scores(*entrants):
        report = run_here("koop", entrants, deals=3)
        return {
            tuple(g.parts["score"] for g in report.records if g.entrant == name)
            for name in report.entrants
        }

    assert (
        len(scores("randombot", RandomBot, partial(RandomBot), Relayed, "cardcomic.bots:RandomBot"))
        == 1
    )
    assert len(scores(First, Typed, "tests.arena.rivals:First", lambda: First())) == 1


def test_every_built_in_bot_is_entered_by_its_name():
    names = {name for name in bots.__all__ if hasattr(getattr(bots, name), "choose")}
    assert names - {"Bot"} == set(_entrants._BUILT_IN)
    assert run_here("couple", ["StandIn"], deals=1).records


def test_options_reach_the_bot(monkeypatch):
    from tests.arena import rivals

    given = {}
    monkeypatch.setattr(rivals, "Spy", lambda **got: given.update(got) or First(), raising=False)
    text = (
        "tests.arena.rivals:Spy(a=-1, b='x:y+z', c=[None], d=RandomBot, e=tests.arena.rivals:First)"
    )
    assert run_here("koop", [text], deals=1).entrants == (text,)
    del given["seed"]
    assert given == {"a": -1, "b": "x:y+z", "c": [None], "d": RandomBot, "e": First}


@pytest.mark.parametrize(
    ("entrants", "message"),
    [
        ([], "at least one"),
        ("RandomBot", "entrants is a list"),
        (["RandomBot", RandomBot], "Two entrants are called 'RandomBot'"),
        ({1: RandomBot}, "name is text"),
        ([RandomBot(1)], "give its class"),
        (["tests.arena.rivals:MADE"], "give its class"),
        (["tests.arena.rivals:MADE(depth=1)"], "give its class"),
        (["tests.arena.rivals:UNLUCKY_SEED"], "a name, a class or a function, not 5"),
        (["tests.arena.rivals:choose"], "it needs view, but gets only a seed"),
        ([First().choose], "it needs view, but gets only a seed"),
        (["Planner(hints=false)"], "write False, not false"),
        (["SearchBot(rollout=null)"], "write None, not null"),
        ([7], "a name, a class or a function"),
        ([dict], r"needs a method choose\(view\)"),
        (["Nobody"], "not a built-in bot for koop; those are RandomBot, GreedyBuilder"),
        (["TasteBot"], "not a built-in bot for koop"),
        (["no_such_module:Bot"], "No module named 'no_such_module'"),
        (["json:Bot"], "has no attribute 'Bot'"),
        (["mine.py:Bot"], "without .py"),
        (["RandomBot("], "write Name or module:Class"),
        (["RandomBot*2"], "write Name or module:Class"),
        (["RandomBot(x=print(1))"], "options need their names"),
        (["RandomBot(seed=1)"], "gives each bot its seed"),
        (["RandomBot(depth=1)"], "unexpected keyword argument 'depth'"),
        (["SearchBot(budget=8, budget=9)"], "each option once"),
        (["SearchBot(budget=0)"], "budget is a number"),
        (["RandomBot+RandomBot+RandomBot"], "a team is two bots, not 3"),
        (["(" * 9000], "at most 500 characters"),
    ],
)
def test_a_bad_entrant_is_refused(entrants, message):
    with pytest.raises(SetupError, match=message):
        run_here("koop", entrants)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "chess"}, "game is 'couple' or 'koop'"),
        ({"deals": True}, "deals is a number"),
        ({"deals": 0}, "deals is a number"),
        ({"deals": 10**9}, "deals is a number"),
        ({"seed": "seven"}, "seed is a whole number"),
        ({"bot_seed": 1.5}, "bot_seed is a whole number"),
        ({"on_failure": "retry"}, "on_failure is"),
        *[({"move_seconds": bad}, "move_seconds is") for bad in (0, -1, True, "1", float("nan"))],
        ({"cross_play": "yes"}, "cross_play is"),
        ({"players": 3}, "takes 2 players"),
        ({"opponent": "RandomBot"}, "no opponent"),
        ({"rules": couple.Rules()}, "koop.Rules"),
        ({"pack": koop.Pack()}, "too small"),
        ({"workers": 0}, "workers is a number"),
        ({"workers": "many"}, "workers is a number"),
        ({"save": [100]}, "the seeds are 0 to 99"),
        ({"save": 3}, "save is a list"),
        ({"folder": __file__}, "not a folder"),
        ({"game": "couple", "players": 3, "entrants": ["RandomBot+TasteBot"]}, "is a team"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(SetupError, match=message):
        run_here(**{"game": "koop", "entrants": ["RandomBot"]} | options)


@pytest.mark.parametrize(
    ("module", "extra"), [("joblib", "arena"), ("tqdm", "arena"), ("distributed", "dask")]
)
def test_a_missing_extra_is_named(module, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=rf"cardcomic\[{extra}\]"):
        run_here("koop", ["RandomBot"], workers="tcp://127.0.0.1:1" if extra == "dask" else 1)


def test_numpy_integers_count_as_whole_numbers(tmp_path):
    np = pytest.importorskip("numpy")
    numbers = {
        "deals": 2,
        "seed": 255,
        "players": 3,
        "workers": 1,
        "bot_seed": 9,
        "move_seconds": 99,
    }
    given = {name: np.uint8(number) for name, number in numbers.items()}
    report = run_here("couple", [RandomBot], **given, save=np.array([256]), folder=tmp_path)
    assert report == run_here("couple", [RandomBot], **numbers)
    assert [bool(game.replay) for game in report.records] == [False] * 3 + [True] * 3
    assert '"players": 3' in report.to_json()


class Author:
    def choose(self, view):
        if view.may_write:
            return couple.WriteIn(view.seat, view.hand[0].id, "My own")
        return view.legal_actions()[0]


def test_a_bot_may_write_its_own_card_and_vote():
    rules = couple.Rules(write_ins=1, judging="vote", hand_size=3)
    report = run_here("couple", [Author], players=3, deals=2, rules=rules)
    assert report.records and not any(record.failed_moves for record in report.records)
