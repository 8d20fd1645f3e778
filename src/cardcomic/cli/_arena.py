"""`cardcomic arena`: measure bots on the same deals."""

import argparse
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from cardcomic import SetupError, _files
from cardcomic.cli import _options
from cardcomic.core._terminal import for_shell, safe

if TYPE_CHECKING:
    from cardcomic.arena import Report

_EPILOG: Final = """\
an entrant is one of:
  GreedyBuilder             built in: also RandomBot, Planner, TasteBot, SearchBot, StandIn
  my_bots:Careful           a class in my_bots.py, installed or in this folder
  'SearchBot(budget=200)'   either kind, with options
  'TextBot(ask=my:ask)'     a language model, through the function ask in my.py
  Planner+GreedyBuilder     a mixed team, for a cooperative game

The hard benchmark is a pack and a rule: --pack starter:hard --rule connections=exact

The exit code is 1 if a bot failed or the run broke off, and 128 plus the signal's number after
Ctrl-C, SIGTERM or SIGHUP. The games played so far are always kept."""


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
        choices=("default", "drop", "forfeit"),
        default="default",
        help="when a bot fails: play the default action and go on (the default), leave the deal "
        "out, or score the game as lost",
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
    from cardcomic.arena._internal import check_plot, stopping_on_signals

    _check_outputs([path for path in (args.json, args.csv, args.plot) if path], args.force)
    if args.plot:
        check_plot(args.plot)
    with stopping_on_signals() as handler:
        report = _measured(args)
        handler.is_armed = False  # Only writing is left, and that is what a signal would ask for.
        # The files come first, in case of a closed pipe; the table is shown even if they fail.
        try:
            errors = _write_outputs(report, args)
        finally:
            print(report)
    if saved := [record.replay for record in report.records if record.replay]:
        command = f"cardcomic replay {for_shell(str(saved[0]))}"
        print(safe(f"Saved {len(saved)} in {args.folder}. To see one: {command}"))
    for error in errors:
        print(safe(f"cardcomic: {error.filename}: {error.strerror}"), file=sys.stderr)
    if number := signal.SIGINT if report.stopped == "interrupted" else handler.received:
        return 128 + number
    return 1 if errors or report.failures or report.stopped else 0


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
    )


def _write_outputs(report: "Report", args: argparse.Namespace) -> list[OSError]:
    """Writes each file that can be written, and gives the errors of the others."""
    from cardcomic.arena._internal import image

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
        write(args.plot, image(report.plot(), args.plot))
    return errors


def _check_outputs(paths: list[Path], force: bool) -> None:
    """Refuse now what would fail after the games have been played."""
    for place, path in enumerate(paths):
        if _files.is_stream(path):
            continue
        if not path.parent.is_dir():
            raise SetupError(f"{path}: its folder does not exist.")
        # A file is written beside its old self, so its folder must be writable too.
        needed = [path.resolve().parent, path] if path.exists() else [path.resolve().parent]
        if path.is_dir() or not all(os.access(each, os.W_OK) for each in needed):
            raise SetupError(f"{path}: is not a file that can be written to.")
        if path.resolve() in [other.resolve() for other in paths[:place]]:
            raise SetupError(f"{path}: is named for two outputs.")
        if path.is_file() and not force:
            raise SetupError(f"{path}: exists already. Add --force to replace it.")
