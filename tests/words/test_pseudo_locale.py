"""In a language without Latin letters, with cards and names to match, any Latin word escaped."""

import builtins
import json
import re
from functools import cache
from html.parser import HTMLParser
from itertools import count
from pathlib import Path
from string import ascii_letters

import pytest
from attrs import evolve

import cardcomic
from cardcomic import IllegalAction, couple, koop, packs, render
from cardcomic._words import catalogue
from cardcomic.bots import GreedyBuilder, TextBot
from cardcomic.cli import main
from cardcomic.hexgrid import KEY, Hex, Tile
from tests import secrecy
from tests.render import scenes

pofile = pytest.importorskip("babel.messages.pofile")

NAMES = ["Άννα", "Βέρα", "Γιώργος", "Δήμος"]
_CYRILLIC = str.maketrans(ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
_VERBS = "respond|submit|pick|redraw|need|page|left|point|count|flip|place|key|compromise|bag"
_LANGUAGE = f"(?:{'|'.join(koop.Language)})"
# What stays as it is: the games' titles, X numbers, and tokens with their arguments.
_KEPT = re.compile(
    rf"Horrible Couple|KÖ-ØP|X\d|\\u200b|\b(?:{_VERBS}) (?:-?\d|{_LANGUAGE}(?:\|{_LANGUAGE})*\b)"
    rf"|`{_LANGUAGE}`"
    r"|^  (?:end|ready)$|`(?:redraw|place|write)\b|\([O_o^.-]{3}\)",
    re.MULTILINE,
)


def escaped(text):
    return set(re.findall("[A-Za-z]+", _KEPT.sub("", text)))


def write_catalogue(path, translate):
    with (catalogue.SHIPPED / "cardcomic.pot").open("rb") as file:
        template = pofile.read_po(file)
    for message in filter(lambda message: message.id, template):
        forms = message.id if message.pluralizable else [message.id]
        strings = tuple(map(translate, forms))
        message.string = strings if message.pluralizable else strings[0]
    with path.open("wb") as file:
        pofile.write_po(file, template)
    return path


def in_cyrillic(text):
    return re.sub(r"(\{.*?\})|[^{]+", lambda m: m[1] or m[0].translate(_CYRILLIC), text)


@pytest.fixture(scope="module")
def locale(tmp_path_factory):
    return write_catalogue(tmp_path_factory.mktemp("locale") / "pseudo.po", in_cyrillic)


@cache
def comic_pack():
    def card(number):
        return couple.Card(str(number), *(("Κάρτα",) if number % 3 else ("", "art/εικόνα.png")))

    return couple.Pack(
        *[map(card, range(start, start + 60)) for start in (100, 200, 300)], name="Α"
    )


@cache
def furniture_pack():
    starter = koop.Pack.starter()
    return evolve(
        starter,
        id="",
        name="Α",
        pages=[evolve(page, id=f"1{n}", name="Σελίδα") for n, page in enumerate(starter.pages)],
        needs=[evolve(need, id=f"2{n}", line="Αχ") for n, need in enumerate(starter.needs)],
        hardships=[
            evolve(card, id=f"3{n}", name="Βροχή", text="" if n % 2 else "Βρέχει.")
            for n, card in enumerate(starter.hardships)
        ],
    )


@cache
def matches():
    def comics(players, **rules):
        rules = couple.Rules(max_rounds=2, **rules)
        return couple.new_game(NAMES[:players], seed=1, pack=comic_pack(), rules=rules)

    def furniture(seed, **rules):
        return koop.new_game(NAMES[:2], seed=seed, pack=furniture_pack(), rules=koop.Rules(**rules))

    def with_keys(view):
        keys = [move for move in view.legal_actions() if isinstance(move, koop.PlaceKey)]
        return keys[0] if keys else GreedyBuilder(1).choose(view)

    def too_low(view):
        return koop.Compromise(view.seat, view.cannot_pay[0])

    busy = cardcomic.Match(comics(4, redraw="always", next_judge="winner"))
    for action in couple.Away(2), couple.Rename(1, "Ζωή"), couple.Back(2), couple.Join("Ηλίας"):
        busy = busy.apply(action)
    return [
        busy.apply(couple.Leave(0)).apply(couple.Stop(1)),
        scenes.played(comics(3, redraw="always", judging="vote", write_ins=1, hand_size=4)),
        scenes.played(comics(2, high_score=4, copies="alike")),
        scenes.played(furniture(5), GreedyBuilder(1).choose),
        scenes.played(furniture(2, below_zero="forbid"), with_keys),
        scenes.played(furniture(3, placement="free", connections="exact", keys_outside=True)),
        cardcomic.Match(furniture(4)).apply(koop.Stop(0)),
        scenes.played(
            koop.position(NAMES[:2], seed=1, pack=furniture_pack(), phase="compromise"), too_low
        ),
    ]


@cache
def moments():
    """A state, and a seat or `None`, at each end of each phase of each round of each match."""
    found = {}
    for number, match in enumerate(matches()):
        for moment in match.replay():
            state = moment.state
            for seat in {*state.to_move[:1], (len(state.names) - 2, None)[state.turn % 2]}:
                view = state.view(seat)
                key = number, view.round, view.phase, seat, getattr(view, "away", None)
                found.setdefault(key, (state, seat))
                found[*key, "last"] = state, seat
    return list(dict.fromkeys(found.values()))


def table_actions(view):
    tokens = ["stop", "rename \u200b", f"rename {NAMES[0]}\u200b"]
    tokens += ["leave", "away", "back", "join Ω"] if view.game == "couple" else []
    return [] if view.player is None else list(map(view.parse, tokens))


class Lettering(HTMLParser):
    """What a reader sees or hears of an SVG or HTML document."""

    def __init__(self, document):
        super().__init__()
        self.words = []
        self.feed(document)

    def handle_starttag(self, tag, attrs):
        self.words += [value for name, value in attrs if name in ("alt", "title", "aria-label")]

    def handle_data(self, data):
        if self.lasttag != "style":
            self.words.append(data)


def escaped_from(document):
    return escaped("\n".join(Lettering(document).words))


def test_the_check_finds_english():
    view = matches()[3].state.view(0)
    assert {"Dials", "Need"} <= escaped(render.text(view))
    assert "Meatballs" in escaped_from(render.svg(view))


def test_prompts_rules_labels_and_text(locale):
    for state, seat in moments():
        view = state.view(seat)
        said = [render.prompt(view, locale=locale), render.rules(view, locale=locale)]
        for style in "table", "plain":
            said.append(render.text(view, style=style, selected=0, locale=locale))
        for move in *view.legal_actions()[::7], *table_actions(view):
            said += [render.label(view, move, limit=n, locale=locale) for n in (None, 12)]
        for button in render.menu(view, locale=locale)[::3]:
            further = render.menu(view, button.token, locale=locale)[:2]
            said += [one.label.replace("write @", "") for one in (button, *further)]
        assert not escaped("\n".join(said))


def test_pictures(locale):
    for number, (state, seat) in enumerate(moments()):
        selected = (None, 0, 1, 2, "key")[number % 5]
        options = {"narrow": bool(number % 2), "selected": selected, "discards": [1]}
        assert not escaped_from(render.svg(state.view(seat), locale=locale, **options))


def test_comics_verdicts_and_builds(locale):
    subjects = [match.state.view(None).last_round for match in matches()]
    wide = {Hex(q, 0): Tile("+-....", 2) for q in range(12)} | {Hex(0, 1): KEY}
    for subject in filter(None, [*subjects, wide, {Hex(0, 0): Tile("......", 0)}]):
        assert not escaped_from(render.svg(subject, names=NAMES, locale=locale))
        for style in "table", "plain":
            assert not escaped(render.text(subject, style=style, locale=locale))


def test_sheets(locale, tmp_path):
    missing = render.sheet(comic_pack(), folder=tmp_path, locale=locale)
    assert escaped_from(missing) == {"art", "png"}
    for pack in comic_pack(), furniture_pack(), evolve(furniture_pack(), pairing="fixed"):
        assert not escaped_from(render.sheet(pack, locale=locale))


def test_narration(locale):
    for match in matches():
        for event in *match.events(0), *match.events(None):
            assert not escaped(render.narrate(event, match.state.names, locale=locale))


def test_refusals_and_cautions(locale):
    found = {}
    for state, seat in moments()[::2]:
        view = state.view(seat)
        actions = *secrecy.probes(state, seat), *view.legal_actions(), *table_actions(view)
        for action in *actions, 7, *[evolve(move, player=1.5) for move in view.legal_actions()[:1]]:
            # A refusal may quote what it was given.
            if not re.search("[A-Za-z]", getattr(action, "name", "")):
                for problem in filter(None, [state.why_not(action), *view.cautions(action)]):
                    found[str(problem)] = problem
    assert len({problem.code for problem in found.values()}) > 20
    for problem in found.values():
        assert not escaped(render.describe(problem, locale=locale))


def test_an_unreadable_token_is_answered_with_tokens_alone(locale):
    for match in matches()[0], matches()[3]:
        for typed in "λάθος", "count λάθος", "place 1":
            with pytest.raises(IllegalAction) as refused:
                match.state.view(1).parse(typed)
            words = escaped(render.describe(refused.value, locale=locale))
            assert words <= TYPED


def test_effects_needs_and_faults(locale):
    pack = furniture_pack()
    effects = [effect for card in pack.pages + pack.hardships for effect in card.effects]
    faults = [fault for verdict in matches()[5].state.view(0).verdicts for fault in verdict.faults]
    for value in *effects, *pack.needs, *faults:
        assert not escaped(render.describe(value, locale=locale))


def test_format_2_views(locale):
    def strings(data):
        if isinstance(data, dict | list):
            for item in data.values() if isinstance(data, dict) else data:
                yield from strings(item)
        elif isinstance(data, str):
            yield data

    for state, seat in moments()[::3]:
        view = state.view(seat)
        for text in strings(json.loads(cardcomic.dumps(view, format=2, locale=locale))):
            # Codes, tokens and a rating are values that a client reads.
            if not re.fullmatch(r"[a-z0-9_,./ εικόνα-]*", text) and text not in RATINGS:
                assert not escaped(text)


RATINGS = {*couple.Rating, *koop.Rating}
TYPED = {
    *_VERBS.split("|"),
    *koop.Language,
    *["end", "ready", "stop", "leave", "join", "away", "back", "rename", "skip", "write"],
    *["help", "rules", "look", "quit", "undo", "advice", "review", "Q", "R"],
}


@pytest.mark.parametrize(("game", "pack"), [("couple", comic_pack), ("koop", furniture_pack)])
def test_terminal_play(game, pack, locale, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    packs.save(pack(), "1.toml")
    asides = ["help", "rules", "look", "λάθος", "99", "1 2", "back Ω", "stop", "leave", "look"]
    asked = count()

    def answer(prompt):
        print(prompt)
        assert next(asked) < 200
        if not prompt.endswith("> "):
            return "" if asides else "y"
        if asides:
            return asides.pop(0)
        state = cardcomic.loads(Path("1.json").read_bytes()).state
        moves = state.legal_actions(state.names.index(prompt.removesuffix("> ")))
        return moves[0].token if state.turn < 12 else "quit"

    monkeypatch.setattr(builtins, "input", answer)
    options = ["--seed", "1", "--pack", "1.toml", "--save", "1.json", "--locale", str(locale)]
    assert main(["play", game, "--players", *NAMES[:2], *options]) == 0
    assert main(["replay", "1.json", "--brief", "--locale", str(locale)]) == 0
    shown = re.sub(r"\x1b\[\w+|cardcomic [^\n]*", "", capsys.readouterr().out)
    assert escaped(shown) <= TYPED


def test_the_demo(locale, tmp_path, capsys):
    options = ["--seed", "1", "--locale", str(locale)]
    for number, pack in enumerate([comic_pack(), furniture_pack()]):
        packs.save(pack, tmp_path / f"{number}.toml")
        options += ["--pack", str(tmp_path / f"{number}.toml")]
    assert main(["demo", *options]) == 0
    shown = re.sub("cardcomic .*|--seed|HORRIBLE COUPLE", "", capsys.readouterr().out)
    assert escaped(shown) <= {"Ana", "Bo", "Cy", "Dee"}


def test_what_a_language_model_is_told(locale):
    told = []
    for state, seat in moments()[::9]:
        if seat in state.to_move:
            TextBot(lambda prompt: told.append(prompt) or "λάθος", locale=locale).choose(
                state.view(seat)
            )
    assert told and escaped("\n".join(told)) <= TYPED


def test_the_games_word_no_refusal_of_their_own():
    root = Path(cardcomic.__file__).parent
    files = [file for part in ("core", "couple", "koop") for file in (root / part).rglob("*.py")]
    wording = [file.name for file in files if "IllegalAction(" in file.read_text(encoding="utf-8")]
    assert wording == ["_errors.py"]


def test_a_translation_cannot_turn_text_into_markup(tmp_path):
    marked = write_catalogue(tmp_path / "marked.po", lambda text: f"<b>&\x1b{text}")
    for view in scenes.awkward_views(scenes.AWKWARD[0]):
        tags = {node.tag for node in scenes.parsed(render.svg(view, locale=marked)).iter()}
        assert not tags & {"b", "script"}
        for style in "table", "plain":
            assert "\x1b" not in render.text(view, style=style, locale=marked)
        assert "\x1b" not in render.prompt(view, locale=marked) + render.rules(view, locale=marked)
    assert "<b>" not in render.sheet(koop.Pack.starter(), locale=marked)
