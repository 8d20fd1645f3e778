"""`cardcomic arena`: measure bots on the same deals."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from cardcomic import SetupError, _files
from cardcomic.cli import _options
from cardcomic.core._terminal import safe

if TYPE_CHECKING:
    from cardcomic.arena import Report

# As a shell reports SIGINT and SIGTERM.
_EXIT_CODES: Final = {"interrupted": 130, "terminated": 143}
_EPILOG: Final = """\
an entrant is one of:
  GreedyBuilder             built in: also RandomBot, Planner, TasteBot, SearchBot
  my_bots:Careful           a class in my_bots.py, installed or in this folder
  'SearchBot(budget=200)'   either kind, with options
  'TextBot(ask=my:ask)'     a language model, through the function ask in my.py
  Planner+GreedyBuilder     a mixed team, for a cooperative game

The exit code is 1 if a bot failed under --on-failure drop or the run broke off, 130 after
Ctrl-C and 143 after SIGTERM. All keep the other games' results."""


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "arena",
        help="measure bots on the same deals",
        description="Play every entrant on the same deals, and compare each with the first.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("game", choices=_options.GAMES)
    add("entrants", nargs="+", metavar="ENTRANT", help="bots or teams, with no option between them")
    add("--deals", type=int, default=100, metavar="N", help="how many deals (default: 100)")
    add("--seed", type=int, default=0, metavar="N", help="the first deal's seed (default: 0)")
    add("--players", type=int, default=2, metavar="N", help="3 to 8 compete at couple (default: 2)")
    add("--opponent", metavar="BOT", help="who they compete against (default: TasteBot)")
    add("--cross-play", action="store_true", help="pair every entrant with every other")
    add("--bot-seed", type=int, default=0, metavar="N", help="seeds the bots' dice (default: 0)")
    add(
        "--on-failure",
        choices=("drop", "default", "forfeit"),
        default="drop",
        help="when a bot fails: leave the deal out, play the default action, or score the game "
        "as lost (default: drop)",
    )
    add("--move-seconds", type=float, metavar="S", help="a move that takes longer has failed")
    _options.add_pack_option(parser)
    _options.add_rule_option(parser)
    add(
        "--workers",
        type=_options.seed,
        default=1,
        metavar="N",
        help="a number of processes, 'all' cores, or a Dask scheduler's address (default: 1)",
    )
    add("--json", type=Path, metavar="PATH", help="write the estimates and every game's figures")
    add("--csv", type=Path, metavar="PATH", help="write a row for each game")
    add("--plot", type=Path, metavar="PATH", help="draw the estimates, as .png, .svg or .pdf")
    add("--force", action="store_true", help="let --json, --csv and --plot replace files")
    add(
        "--save",
        type=_options.seed,
        action="append",
        default=[],
        metavar="SEED",
        help="save this deal's games, or 'all', for `cardcomic replay`; may be repeated",
    )
    add(
        "--folder",
        default="arena-games",
        metavar="PATH",
        help="where saved and failed games go (default: arena-games)",
    )
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a progress bar (default: on a terminal)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from cardcomic.arena import _plot, _workers

    _check_outputs([path for path in (args.json, args.csv, args.plot) if path], args.force)
    if args.plot:
        _plot.check(args.plot)
    with _workers.raising_on_sigterm():
        report = _measured(args)
        # The files come first, in case of a closed pipe; the table is shown even if they fail.
        try:
            errors = _write_outputs(report, args)
        finally:
            print(report)
    if saved := [record.replay for record in report.records if record.replay]:
        print(safe(f"Saved {len(saved)} in {args.folder}. To see one: cardcomic replay {saved[0]}"))
    for error in errors:
        print(safe(f"cardcomic: {error.filename}: {error.strerror}"), file=sys.stderr)
    if report.stopped:
        return _EXIT_CODES.get(report.stopped, 1)
    return 1 if errors or (report.failures and report.on_failure == "drop") else 0


def _measured(args: argparse.Namespace) -> "Report":
    from cardcomic import arena

    return arena.run(
        args.game,
        args.entrants,
        deals=args.deals,
        seed=args.seed,
        players=args.players,
        opponent=args.opponent,
        pack=_options.chosen_pack(args, args.game),
        rules=_options.chosen_rules(args, args.game),
        workers=args.workers,
        save="all" in args.save or args.save,
        folder=args.folder,
        progress=sys.stderr.isatty() if args.progress is None else args.progress,
        on_failure=args.on_failure,
        move_seconds=args.move_seconds,
        cross_play=args.cross_play,
        bot_seed=args.bot_seed,
        # A colon names a user's module. The built-in bots need no process of their own.
        isolate=any(":" in bot for bot in [*args.entrants, args.opponent or ""]),
    )


def _write_outputs(report: "Report", args: argparse.Namespace) -> list[OSError]:
    """Writes each file that can be written, and gives the errors of the others."""
    from cardcomic.arena import _plot

    errors = []

    def write(path: Path, content: bytes) -> None:
        try:
            _files.write(path, content, overwrite=args.force)
        except OSError as error:
            errors.append(error)

    if args.json:
        write(args.json, report.to_json().encode())
    if args.csv:
        write(args.csv, report.to_csv().encode())
    if args.plot:
        write(args.plot, _plot.image(report.plot(), args.plot))
    return errors


def _check_outputs(paths: list[Path], force: bool) -> None:
    """Refuse now what would fail after the games have been played."""
    for place, path in enumerate(paths):
        if not path.parent.is_dir():
            raise SetupError(f"{path}: its folder does not exist.")
        # A file is written beside its old self, so its folder must be writable too.
        needed = [path] if path.exists() else []
        if path.is_file() or not path.exists():
            needed.append(path.resolve().parent)
        if path.is_dir() or not all(os.access(each, os.W_OK) for each in needed):
            raise SetupError(f"{path}: is not a file that can be written to.")
        if path.resolve() in [other.resolve() for other in paths[:place]]:
            raise SetupError(f"{path}: is named for two outputs.")
        if path.is_file() and not force:
            raise SetupError(f"{path}: exists already. Add --force to replace it.")
