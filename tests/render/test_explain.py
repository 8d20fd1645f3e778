import pickle
import re

import pytest
from attrs import evolve, field, frozen

import cardcomic
from cardcomic import CardcomicError, couple, koop, render
from cardcomic._words import ENGLISH
from cardcomic.hexgrid import Hex, Tile, faults
from tests.render import scenes

TIME = koop.Language.TIME
KIND = koop.EffectKind


def under(*effects):
    """A view of a game whose Hardship has these effects and no text."""
    hardship = koop.Hardship("h", "Rain", effects=effects)
    return koop.new_game(2, seed=1, pack=evolve(koop.Pack.starter(), hardships=[hardship])).view(0)


def test_a_prompt_says_what_to_do_and_why_or_whom_to_wait_for():
    for match in scenes.contest(), scenes.partners(), scenes.careful_build():
        asked = {}
        for view in scenes.views(match):
            prompt = render.prompt(view)
            if view.player in view.to_move:
                assert len(re.findall(r"[.?](?: |$)", prompt)) >= 2
                assert asked.setdefault(prompt, view.phase) == view.phase
            else:
                assert all(view.names[seat] in prompt for seat in view.to_move)


def test_the_rules_are_the_same_for_every_seat_and_moment():
    for match in scenes.contest(), scenes.partners(), scenes.careful_build():
        (text,) = set(map(render.rules, scenes.one_per_phase(match)))
        assert len(text.split()) < 400


@pytest.mark.parametrize("locale", render.LOCALES)
@pytest.mark.parametrize(
    ("game", "players", "rule"),
    [
        (koop, 2, {"placement": "free"}),
        (koop, 2, {"connections": "exact"}),
        (koop, 2, {"keys_outside": True}),
        (koop, 2, {"first_piece": "any"}),
        (koop, 2, {"bags_per_round": 0}),
        (koop, 2, {"bags_per_round": 2}),
        (koop, 2, {"below_zero": "forbid"}),
        (couple, 3, {"points_to_win": 7}),
        (couple, 3, {"max_rounds": 7}),
        (couple, 3, {"when_empty": "reshuffle"}),
        (couple, 3, {"first_player": 2}),
        (couple, 3, {"next_judge": "winner"}),
        (couple, 3, {"redraw": "always"}),
        (couple, 3, {"judging": "vote"}),
        (couple, 3, {"write_ins": 2}),
        (couple, 3, {"hand_size": 8}),
        (couple, 2, {"hand_size": 3}),
        (couple, 2, {"copies": "distinct"}),
        (couple, 2, {"high_score": 0}),
    ],
)
def test_each_house_rule_is_explained(game, players, rule, locale):
    usual, bent = [
        render.rules(game.new_game(players, seed=1, rules=rules).view(0), locale=locale)
        for rules in (game.Rules(), game.Rules(**rule))
    ]
    assert usual != bent
    assert " = " not in bent


def test_a_house_rule_without_words_is_still_named():
    @frozen(kw_only=True)
    class Rules(koop.Rules):
        keys_stay_spent: bool = field(default=False)

    view = under()
    assert render.rules(evolve(view, rules=Rules())) == render.rules(view)
    bent = evolve(view, rules=Rules(keys_stay_spent=True))
    assert "keys_stay_spent = True" in render.rules(bent)


def test_the_rules_follow_the_hardship():
    usual = render.rules(under())
    pointing = ENGLISH.say("koop.rules.hint.point")
    assert all(word in usual for word in ("X2", "Key", "Bag", "Need", pointing))
    assert pointing not in render.rules(under(koop.Effect(KIND.BAN_HINT, hint=koop.HintKind.POINT)))
    assert ENGLISH.say("koop.rules.compromise", cost=7) in render.rules(
        under(koop.Effect(KIND.COMPROMISE_COST, 7))
    )
    dear = render.rules(under(koop.Effect(KIND.BAGGAGE, -9)))
    assert "-9 Meatballs" in dear and "-1 Meatball" not in dear
    for hardship in koop.Pack.starter().hardships:
        for effect in hardship.effects:
            assert render.describe(effect).rstrip(".") in render.rules(under(effect))


def test_a_fault_has_its_numbers():
    build = {Hex(0, 0): Tile("+-....", 2), Hex(1, 0): Tile("...-..", 0)}
    (short,) = faults(build, build)
    assert render.describe(short) == scenes.shortfall("describe.fault", 2, 1)
    assert scenes.shortfall("koop.fault", 2, 1) in " ".join(render.text(build).split())
    build[Hex(0, 0)] = Tile("+-....", 0)
    too_many = faults(build, build, exact=True)[0]
    assert render.describe(too_many) == scenes.shortfall("describe.fault", 0, 1, "exact")


def test_every_fault_names_its_cell_also_after_a_save():
    view = scenes.careless_build().state.view(0)
    loaded = cardcomic.loads(cardcomic.dumps(view))
    assert render.text(loaded) == render.text(view)
    for verdict, saved in zip(view.verdicts, loaded.verdicts, strict=True):
        for fault, saved_fault in zip(verdict.faults, saved.faults, strict=True):
            assert f"({fault.cell.q},{fault.cell.r})" in render.describe(fault)
            assert render.describe(saved_fault) == render.describe(fault)


def test_a_need_is_described_as_printed_or_after_the_hardship():
    need, view = koop.Need("n", {TIME: 2}), under(koop.Effect(KIND.MULTIPLY_NEED, 3, TIME))
    assert "2 Quality Time" in render.describe(need)
    assert "6 Quality Time" in render.describe(need, view=view)


def test_a_refusal_is_described_in_any_language():
    error = pickle.loads(
        pickle.dumps(couple.new_game(["Ana", "Bo", "Cy"]).why_not(couple.Join("Bo")))
    )
    assert render.describe(error) == str(error) != render.describe(error, locale="de")
    assert "Bo" in render.describe(error, locale="de")


@pytest.mark.parametrize("function", [render.prompt, render.rules, render.describe])
def test_a_state_is_refused(function):
    with pytest.raises(CardcomicError, match="not State"):
        function(koop.new_game(2))


def test_any_error_is_described_and_a_host_reads_it_in_their_language():
    with pytest.raises(cardcomic.SetupError) as refused:
        couple.new_game(["Ana", "Bo", "Ana"])
    assert render.describe(refused.value) == str(refused.value)
    german = render.describe(refused.value, locale="de")
    assert "Ana" in german and german != str(refused.value)
    assert render.describe(CardcomicError("For \x1bprogrammers."), locale="de").startswith(
        "For \\x1b"
    )
