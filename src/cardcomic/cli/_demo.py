"""`cardcomic demo`: bots play a short game of each kind, narrated for a spectator."""

import argparse
import secrets
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final

from cardcomic import Match
from cardcomic._words import Locale, phrasebook
from cardcomic.cli._options import GAMES, add_locale, add_pack_option, chosen_pack, for_shell, seed

if TYPE_CHECKING:
    from cardcomic import couple, koop

_NAMES: Final = ("Ana", "Bo", "Cy")
# The rulebook's three points can take seven rounds, which is long for a first look.
_POINTS_TO_WIN: Final = 2


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "watch bots play a short game of each kind"
    parser = commands.add_parser("demo", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("game", nargs="?", choices=GAMES, help="only this game")
    parser.add_argument("--seed", type=seed, help="the same seed plays the same games")
    add_pack_option(parser)
    add_locale(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from cardcomic import couple, koop, render

    chosen = secrets.randbelow(10_000) if args.seed is None else args.seed
    book = phrasebook(args.locale)
    # Both games are dealt first, so that a bad pack is refused before anything is printed.
    stories = []
    if args.game != "koop":
        rules = couple.Rules(points_to_win=_POINTS_TO_WIN)
        comics = couple.new_game(_NAMES, seed=chosen, pack=chosen_pack(args, "couple"), rules=rules)
        stories.append(_couple_story(comics, chosen, args.locale))
    if args.game != "couple":
        furniture = koop.new_game(_NAMES[:2], seed=chosen, pack=chosen_pack(args, "koop"))
        stories.append(_koop_story(furniture, chosen, args.locale))
    for story in stories:
        for passage in story:
            print(passage, flush=True)
        print()
    print(
        render.paragraph(book.say("terminal.demo.seed", option=f"--seed {for_shell(str(chosen))}"))
    )
    print(book.say("terminal.demo.play", command=f"cardcomic play {args.game or 'couple'}"))
    return 0


def _couple_story(state: "couple.State", chosen: int | str, locale: Locale) -> Iterator[str]:
    from cardcomic import bots, couple, render

    book = phrasebook(locale)
    yield _heading("HORRIBLE COUPLE")
    yield render.paragraph(book.say("terminal.demo.couple", points=_POINTS_TO_WIN))
    for event in _played(state, [bots.TasteBot(f"{chosen} {name}") for name in state.names]):
        match event:
            case couple.Picked(comic):
                judge, author = state.names[comic.judge], state.names[comic.author]
                yield "\n" + book.say(
                    "terminal.demo.picked", round=comic.round, judge=judge, author=author
                )
                yield render.text(comic, locale=locale)
            case couple.Scored():
                yield render.narrate(event, state.names, locale=locale)
            case couple.GameEnded():
                yield "\n" + render.paragraph(render.narrate(event, state.names, locale=locale))


def _koop_story(state: "koop.State", chosen: int | str, locale: Locale) -> Iterator[str]:
    from cardcomic import bots, koop, render

    book = phrasebook(locale)
    yield _heading("KÖ-ØP")
    yield render.paragraph(book.say("terminal.demo.koop", players=book.listed(state.names)))
    for event in _played(state, [bots.Planner(f"{chosen} {name}") for name in state.names]):
        sentence = render.narrate(event, state.names, locale=locale)
        match event:
            case koop.Inspected(verdict):
                yield render.text(verdict, locale=locale)
            case koop.RoundStarted() | koop.GameEnded():
                yield "\n" + render.paragraph(sentence)
            case koop.Hinted(hint) if hint.step == 1:
                yield render.paragraph(sentence)
            case koop.HardshipRevealed() | koop.Arranged() | koop.Compromised() | koop.BagTaken():
                yield render.paragraph(sentence)


def _played(state: Any, players: Sequence[Any]) -> Iterator[Any]:
    """The spectator's events, as the bots play."""
    match = Match(state)
    yield from match.last_events(None)
    while seats := match.state.to_move:
        match = match.apply(players[seats[0]].choose(match.state.view(seats[0])))
        yield from match.last_events(None)


def _heading(title: str) -> str:
    return f"══ {title} ".ljust(80, "═")
