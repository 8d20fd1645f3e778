import json
import re
from pathlib import Path
from typing import get_args

import pytest
from attrs import evolve

from cardcomic import CardcomicError, couple, koop, render
from cardcomic.hexgrid import Fault, FaultKind, Hex
from tests.render import scenes

NAMES = ["Ana", "Bo", "Cy"]
CARD, OTHER = couple.Card("a", "Soup."), couple.Card("b", image="art/sad-cat.png")
COMIC = couple.Comic(1, 0, CARD, CARD, (CARD, OTHER), CARD, 1, None, True)
TIME, GIFTS = koop.Language.TIME, koop.Language.GIFTS
NEED = koop.Need("n", {TIME: 2, GIFTS: 1}, "Oh.")
WON = couple.Result(couple.Ending.WON, (1,), (0, 3, 1), 0, 4, None, (0, 1, 0))
RATED = koop.Result(koop.Ending.HEART_TO_HEART, 20, 2, -1, (), (NEED, NEED), (True, False), True)
NEW_EVENTS = ("WentAway", "CameBack", "Renamed")
OTHER_EFFECTS = (
    koop.Effect(koop.EffectKind.ADD_NEED, 1, TIME),
    koop.Effect(koop.EffectKind.BAGS, 1),
    koop.Effect(koop.EffectKind.BAN_HINT, hint=koop.HintKind.FLIP),
)

SAID = {
    couple.Dealt(0, 1, ()): "Ana draws 1 card.",
    couple.Dealt(0, 2, (CARD, OTHER)): "Ana draws “Soup.” and [picture: sad cat]",
    couple.Submitted(2, None): "Cy passes a card face down.",
    couple.Picked(COMIC): "Ana picks Bo's card: “Soup.”",
    couple.Picked(evolve(COMIC, true_card=CARD)): "Ana guesses Bo's card: “Soup.”",
    couple.Picked(evolve(COMIC, true_card=OTHER, scored=False)): (
        "Ana guesses “Soup.”, but Bo played [picture: sad cat]"
    ),
    couple.StreakBroken(0): "The streak stays at 0.",
    couple.StreakBroken(2): "The streak is broken, at a cost of 2 points.",
    couple.Discarded(1, 0, ()): "Bo keeps every card.",
    couple.Joined(3, "Dee"): "Dee joins the table.",
    couple.Left(1): "Bo leaves the table.",
    couple.WentAway(1): "Bo sits out for a while.",
    couple.CameBack(1): "Bo is back at the table.",
    couple.Renamed(1, "Bo", "Dee"): "Dee is now called Bo.",
    couple.Stopped(1): "Bo stops the game.",
    couple.RoundVoided(2): "Round 2 is called off.",
    couple.GameEnded(WON): "The game is over. Bo wins with 3 points!",
    couple.GameEnded(evolve(WON, winners=(0, 1, 2), scores=(1, 1, 1))): (
        "The game is over. Ana, Bo and Cy share the win, with 1 point each."
    ),
    couple.GameEnded(evolve(WON, winners=())): "The game is over. No point was scored.",
    koop.NeedKept(0, NEED): "Ana keeps the Need printed as 1 Gifts and 2 Quality Time.",
    koop.Hinted(koop.Hint(1, 1, koop.HintKind.COUNT, language=TIME, count=0)): (
        "Bo counts 0 cards with Quality Time."
    ),
    koop.Hinted(koop.Hint(1, 1, koop.HintKind.POINT, 0, (GIFTS, GIFTS, TIME), slot=0)): (
        "Bo points at card 0: it is 2 Gifts and Quality Time."
    ),
    koop.Hinted(koop.Hint(2, 0, koop.HintKind.FLIP, 0, (TIME,), cell=Hex(0, 0))): (
        "Ana flips the card on (0,0): it is Quality Time."
    ),
    koop.DialChanged(TIME, -2, 1): "Quality Time drops by 2 to 1.",
    koop.SupplyChanged(1, 0): "The supply holds 1 Key and 0 Bags.",
    koop.Renamed(0, "Ana", "Dee"): "Dee is now called Ana.",
    koop.Stopped(0): "Ana stops the game.",
    koop.GameEnded(RATED): (
        "It is time for a Heart to Heart. Ana's Need is met. Bo's Need is not met: “Oh.” "
        "There was enough for either Need, but not for both. "
        "With 21 Meatballs, the relationship is rated “Built to Last”."
    ),
}


@pytest.mark.parametrize(("event", "sentence"), SAID.items())
def test_sentences(event, sentence):
    assert render.narrate(event, NAMES) == sentence


def every_event():
    yield from SAID
    for match in (
        scenes.contest(),
        scenes.partners(),
        scenes.careful_build(),
        scenes.careless_build(),
    ):
        for player in 0, None:
            yield from match.events(player)
    yield from map(couple.Reshuffled, ["questions", "responses", "compromises"])
    yield couple.Discarded(0, 1, ())
    yield couple.Discarded(0, 1, (CARD,))
    yield from (couple.GameEnded(evolve(WON, ending=ending)) for ending in couple.Ending)
    yield from (couple.GameEnded(evolve(WON, rating=rating)) for rating in couple.Rating)
    yield from (koop.GameEnded(evolve(RATED, ending=ending)) for ending in koop.Ending)
    yield from (koop.GameEnded(evolve(RATED, from_pages=n)) for n in range(30))
    yield koop.GameEnded(evolve(RATED, needs=(NEED, evolve(NEED, line=""))))
    yield koop.NeedKept(0, koop.Need("n", {}))
    yield from couple.new_game(2, seed=1).events(couple.Stop(0), None)
    yield koop.SupplyChanged(2, 1)
    yield from map(koop.HardshipRevealed, koop.Pack.starter().hardships)
    yield koop.HardshipRevealed(koop.Hardship("h", "Oh.", effects=OTHER_EFFECTS))
    verdict = scenes.careful_build().state.view(None).last_round
    for has in None, 0, 1, 2:
        fault = Fault(FaultKind.CONNECTIONS, Hex(9, 9), needs=1, has=has)
        yield koop.Inspected(evolve(verdict, faults=(fault,)))


def test_every_kind_of_event_is_narrated():
    events = list(every_event())
    assert set(map(type, events)) == {*get_args(couple.Event), *get_args(koop.Event)}
    assert all(render.narrate(event, NAMES) for event in events)


def test_the_table_holds_every_word_and_none_to_spare():
    keys = list(render.SENTENCES)
    numbered = {
        key: f"<{keys.index(key)}>" + "".join(re.findall(r"\{\w+\}", sentence))
        for key, sentence in render.SENTENCES.items()
    }
    said = " ".join(render.narrate(event, NAMES, sentences=numbered) for event in every_event())
    said += render.narrate(couple.Scored(0, 1), NAMES[:2], sentences=numbered)
    assert {keys[int(number)] for number in re.findall(r"<(\d+)>", said)} == set(keys)
    assert words_not_printed(said) == []


def words_not_printed(said):
    """Those that are neither a name nor on a card."""
    printed = [*NAMES, "Dee", CARD.text, "sad cat", NEED.line]
    comics, furniture = couple.Pack.starter(), koop.Pack.starter()
    printed += [card.text for card in comics.questions + comics.responses + comics.compromises]
    printed += [card.name for card in furniture.pages + furniture.hardships]
    printed += [card.text for card in furniture.hardships] + [n.line for n in furniture.needs]
    for words in sorted(printed, key=len, reverse=True):
        said = said.replace(words, "")
    return re.findall(r"[^\W\d]+", said)


def test_a_translation_with_its_own_plurals_falls_back_to_english():
    polish = {
        "couple.dealt": "{player} dobiera {cards}.",
        "cards.one": "{count} kartę",
        "cards.few": "{count} karty",
        "cards.other": "{count} kart",
    }

    def say(event):
        forms = {1: "one", 2: "few"}
        return render.narrate(event, NAMES, sentences=polish, plural=lambda n: forms.get(n, "many"))

    drawn = [say(couple.Dealt(0, count, ())) for count in (1, 2, 5)]
    assert drawn == ["Ana dobiera 1 kartę.", "Ana dobiera 2 karty.", "Ana dobiera 5 kart."]
    assert say(couple.Scored(0, 1)) == "Ana scores, and has 1 point."
    assert say(couple.Scored(0, 2)) == "Ana scores, and has 2 points."


def test_names_stay_text():
    said = render.narrate(couple.Scored(0, 1), ["{points} <b>\x1b[0m\n"])
    assert said == r"{points} <b>\x1b[0m  scores, and has 1 point."


@pytest.mark.parametrize(
    ("event", "names", "sentences", "message"),
    [
        (couple.Left(0), NAMES, {"couple.left": "{who} va"}, r"couple.left.*\{who\}.*\{player\}"),
        (couple.Left(0), NAMES, {"couple.left": 3}, "couple.left.*not int"),
        (couple.Left(3), NAMES, None, "seat 3"),
        (couple.Left(0), "Ana", None, "a name for each seat"),
        (couple.Leave(0), NAMES, None, "not Leave"),
    ],
)
def test_mistakes_are_named(event, names, sentences, message):
    with pytest.raises(CardcomicError, match=message):
        render.narrate(event, names, sentences=sentences)


def test_nobody_is_said_to_win_without_a_point():
    state = couple.new_game(3)
    ended = state.events(couple.Stop(0), None)[-1]
    assert render.narrate(ended, state.names) == "The game ends early. No point was scored."


def released():
    """The keys of 1.0.0, each with its placeholders."""
    return json.loads(Path(__file__).with_name("sentences-1.0.json").read_text(encoding="utf-8"))


def test_released_keys_keep_their_placeholders():
    for key, placeholders in released().items():
        assert set(re.findall(r"\{.*?\}", render.SENTENCES[key])) == set(placeholders.split())


def test_a_released_translation_speaks_no_english():
    wordless = released()
    old = [event for event in every_event() if type(event).__name__ not in NEW_EVENTS]
    said = [render.narrate(event, NAMES, sentences=wordless) for event in old]
    said.append(render.narrate(couple.Scored(0, 1), NAMES[:2], sentences=wordless))
    assert words_not_printed(" ".join(said)) == []


def test_partners_share_their_streak():
    assert "Ana" in render.narrate(couple.Scored(0, 2), NAMES)
    shared = render.narrate(couple.Scored(0, 2), NAMES[:2])
    assert "shared" in shared and "2" in shared and "Ana" not in shared


def test_partners_who_stop_have_not_ended_early():
    state = couple.new_game(2, seed=1)
    ended = render.narrate(state.events(couple.Stop(0), None)[-1], state.names)
    assert "early" not in ended
    assert render.prompt(state.apply(couple.Stop(0)).view(0)) == ended


def test_effects_are_named_where_the_card_has_no_text():
    effects = (koop.Effect(koop.EffectKind.DIAL, 2, TIME),)
    page = koop.Page("p", "PÅGE", [Hex(-1, 0)], 1, effects)
    hardship = koop.HardshipRevealed(koop.Hardship("h", "Rain", effects=effects))
    for event in hardship, koop.PageKept(0, page), koop.PagesRevealed((page, page)):
        assert "+2 Quality Time" in render.narrate(event, NAMES)
