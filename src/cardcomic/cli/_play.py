"""`cardcomic play`: seat people and bots at a new game or a saved one."""

import argparse
import shlex
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from cardcomic import CardcomicError, Match, SetupError
from cardcomic.cli import _options as options, _saves as saves
from cardcomic.core._errors import quoted
from cardcomic.core._terminal import safe

# The name says who plays a seat, so a save is a plain match that other programs can open.
_BOT: Final = " (bot)"
_BOT_NAMES: Final = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus")
_TABLE_SIZE: Final = {"couple": 4, "koop": 2}


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "play in the terminal, with bots or by passing the keyboard"
    parser = commands.add_parser("play", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("game", nargs="?", choices=options.GAMES)
    parser.add_argument(
        "--players", nargs="+", action="extend", metavar="NAME", help="the people at the keyboard"
    )
    parser.add_argument(
        "--bots",
        type=int,
        choices=range(len(_BOT_NAMES) + 1),
        metavar="N",
        help="how many bots join; by default none, or for one person 3 in couple and 1 in koop",
    )
    parser.add_argument("--seed", type=options.seed, help="the same seed deals the same game")
    options.add_pack_option(parser)
    options.add_rule_option(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="a new file to keep the game in")
    parser.add_argument(
        "--resume",
        nargs="?",
        const="",
        metavar="FILE",
        help="go on with a saved game; by default, this folder's latest unfinished one",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from cardcomic.cli._table import Table

    if sys.stdin is None:
        raise CardcomicError("Standard input is closed, so nobody could move.")
    save = _dealt(args) if args.resume is None else _resumed(args)
    match, path = save.match, save.path
    table = Table(match, _bots(match.state, args.seed), save.update)
    try:
        table.play()
    finally:
        # A name that starts with a dash would be read as an option.
        file = shlex.quote("./" * str(path).startswith("-") + str(path))
        if table.match.state.is_over:
            print(safe(f"Saved. To see it again: cardcomic replay {file}"))
        else:
            print(safe(f"Saved. To go on: cardcomic play --resume {file}"))
    return 0


def _dealt(args: argparse.Namespace) -> saves.Save:
    if args.game is None:
        raise CardcomicError(
            "Name a game first, as in `play couple` or `play koop`, or --resume one."
        )
    people = args.players or ["Player"]
    for name in people:
        if name.endswith(_BOT):
            raise SetupError(f"--players {quoted(name)}: only bots' names end in{_BOT}.")
        if name.isdecimal() or "," in name:
            raise SetupError(f"--players {quoted(name)}: give names, as in --players Ana Bo Cy.")
    bots = args.bots
    if bots is None:
        bots = _TABLE_SIZE[args.game] - 1 if len(people) == 1 else 0
    names = [*people, *[name + _BOT for name in _BOT_NAMES[:bots]]]
    pack, rules = options.chosen_pack(args, args.game), options.chosen_rules(args, args.game)
    new_game = import_module(f"cardcomic.{args.game}").new_game
    try:
        state = new_game(names, seed=args.seed, pack=pack, rules=rules)
    except SetupError as error:
        raise SetupError(f"{error} The table would be: {', '.join(names)}.") from None
    paths = [args.save] if args.save else saves.numbered(Path(f"{args.game}.json"))
    return saves.created(Match(state), paths)


def _resumed(args: argparse.Namespace) -> saves.Save:
    for option in ("players", "bots", "seed", "pack", "rule"):
        if getattr(args, option) not in (None, []):
            raise CardcomicError(f"--{option} sets up a new game, so cannot go with --resume.")
    game, file = args.game, args.resume
    if game is None and file in options.GAMES and not Path(file).is_file():
        game, file = file, ""
    if file and args.save:
        raise CardcomicError("A resumed game is kept in the file that it came from. Drop --save.")
    path = Path(file) if file else args.save
    save = saves.opened(path) if path else saves.latest((game,) if game else options.GAMES)
    if game and not isinstance(save.match.state, import_module(f"cardcomic.{game}").State):
        raise CardcomicError(f"{save.path}: holds the other game, not {game}.")
    return save


def _bots(state: Any, seed: int | str | None) -> dict[int, Any]:
    from cardcomic import bots, koop

    kind = bots.Planner if isinstance(state, koop.State) else bots.TasteBot
    return {
        seat: kind(None if seed is None else f"{seed} {seat}")
        for seat, name in enumerate(state.names)
        if name.endswith(_BOT)
    }
