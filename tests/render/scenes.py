"""Games and text that the tests draw."""

from functools import cache
from random import Random
from xml.etree.ElementTree import fromstring

from attrs import evolve

from cardcomic import Match, couple, koop
from cardcomic._words import ENGLISH
from cardcomic.bots import GreedyBuilder
from cardcomic.hexgrid import KEY

AWKWARD = (
    "<script>alert(\"x\")</script> & 'more' ]]> {player}",
    "\x1b[31mred\x1b]0;title\x07 \x00\x9b \u202eflipped \uffff",
    "two\nlines\tand\ra return",
    "日本語のカード、とても広い文字です。日本語のカード",
    "🥑 👩‍❤️‍👩 🇸🇪 👍🏽 ❤️ e\u0301 \ufe0f",
    "שלום עליכם, מה שלומך?",
    "W" * 70,
)


def played(state, choose=None, seed=0):
    """A match to the end, by default of random moves."""
    match, dice = Match(state), Random(seed)
    while match.state.to_move:
        view = match.state.view(match.state.to_move[0])
        match = match.apply(choose(view) if choose else dice.choice(view.legal_actions()))
    return match


def views(match):
    """Every seat's and the spectator's view of every moment."""
    for moment in match.replay():
        for player in (*range(len(moment.state.names)), None):
            yield moment.state.view(player)


def one_per_phase(match):
    return {(view.phase, view.player): view for view in views(match)}.values()


def mover(match, phase, wanted=lambda view: True):
    """The first view of a seat that is to move in this phase."""
    return next(v for v in views(match) if v.phase == phase and v.legal_actions() and wanted(v))


def comic_pack(text, image=None):
    decks = [[couple.Card(f"{kind}{n}", text, image) for n in range(30)] for kind in "qrc"]
    return couple.Pack(*decks, name=text)


def furniture_pack(text):
    starter = koop.Pack.starter()
    return evolve(
        starter,
        pages=[evolve(page, name=text) for page in starter.pages],
        needs=[evolve(need, line=text) for need in starter.needs],
        hardships=[evolve(card, name=text, text=text) for card in starter.hardships],
    )


@cache
def awkward_views(text):
    """Every phase of both games, with this text as every name and on every card."""
    names, rules = [f"{seat} {text[:70]}" for seat in range(2)], couple.Rules(max_rounds=2)
    comics = played(couple.new_game(names, seed=1, pack=comic_pack(text), rules=rules))
    furniture = played(
        koop.new_game(names, seed=5, pack=furniture_pack(text)), GreedyBuilder(1).choose
    )
    return [view for m in (comics, furniture) for view in one_per_phase(m) if view.player != 0]


@cache
def contest():
    return played(couple.new_game(["Ana", "Bo", "Cy"], seed=3))


@cache
def partners():
    return played(couple.new_game(["Ana", "Bo"], seed=3, rules=couple.Rules(max_rounds=3)))


@cache
def careful_build():
    return played(koop.new_game(["Ana", "Bo"], seed=5), GreedyBuilder(1).choose)


@cache
def careless_build():
    return played(koop.new_game(["Ana", "Bo"], seed=5, rules=koop.Rules(placement="free")), seed=2)


def two_compromises(dials):
    """The first of two Compromises: a card of the build gives way to a second Key."""
    one = koop.position(seed=1, phase="compromise").view(None)
    cell = next(cell for cell, tile in one.build.items() if not tile.is_key and (cell.q or cell.r))
    return koop.position(
        seed=1,
        phase="compromise",
        hardship=one.hardship,
        pages=one.pages,
        left=one.left,
        build={**one.build, cell: KEY},
        dials=dict.fromkeys(koop.Language, dials),
    )


def is_grave(view, move):
    return any(caution.grave for caution in view.cautions(move))


@cache
def only_a_key():
    """A builder whose every other move dooms the furniture."""

    def safe_kinds(view):
        return {type(move) for move in view.legal_actions() if not is_grave(view, move)}

    for seed in range(99):
        state, bot = koop.new_game(["Ana", "Bo"], seed=seed), GreedyBuilder(1)
        while state.to_move:
            view = state.view(state.to_move[0])
            if safe_kinds(view) == {koop.PlaceKey} and any(view.hand):
                return view
            state = state.apply(bot.choose(view))


def missed(image):
    """The partners' first wrong guess."""
    pack = couple.Pack(
        *[[couple.Card(f"{k}{n}", "", image.format(k, n)) for n in range(30)] for k in "qrc"]
    )
    state = couple.new_game(["Ana", "Bo"], seed=1, pack=pack)
    while state.phase != "pick":
        state = state.apply(state.legal_actions()[0])
    true_card = state.view(1).played.id
    return state.apply(next(m for m in state.legal_actions() if m.card != true_card)).view(0)


@cache
def voted(text, names=("Ana", "Bo", "Cy"), pack=None):
    """A round in which everybody writes this text, and the table votes."""

    def choose(view):
        if view.may_write:
            return couple.WriteIn(view.seat, view.hand[0].id, text)
        return view.default_action()

    rules = couple.Rules(judging="vote", write_ins=1, hand_size=8, max_rounds=1)
    return played(couple.new_game(names, seed=1, pack=pack, rules=rules), choose)


def shortfall(start, needs, has, form="count"):
    """The words for a card on (0,0) that does not meet its X number."""
    cell, needed = ENGLISH.say("koop.cell", q=0, r=0), ENGLISH.count("koop.connections", needs)
    return ENGLISH.say(f"{start}.connections.{form}", cell=cell, connections=needed, made=has)


def parsed(svg):
    """The tree, with plain tag names."""
    root = fromstring(svg)
    for node in root.iter():
        node.tag = node.tag.removeprefix("{http://www.w3.org/2000/svg}")
    return root


def hooks(svg, name):
    return [node.get(f"data-{name}") for node in parsed(svg).iterfind(f".//*[@data-{name}]")]


def titles(svg):
    return [node.text for node in parsed(svg).iter("title")]


def lettering(svg):
    """The visible texts."""
    return ["".join(node.itertext()) for node in parsed(svg).iter("text")]
