"""The options that every command which starts a game has."""

import argparse
import re
from functools import reduce
from importlib import import_module
from operator import add
from typing import Any, Final

from attrs import fields_dict

from cardcomic import PackError, SetupError
from cardcomic.core._errors import quoted

GAMES: Final = ("couple", "koop")
_STARTER: Final = "starter"
_WORDS: Final = {"none": None, "true": True, "false": False}


def seed(text: str) -> int | str:
    """A whole number where the text is one, so that `--seed 7` deals the game of `seed=7`."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,4000}", text) else text


def add_pack_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pack",
        action="append",
        default=[],
        metavar="PATH",
        help=f"play with your own cards; repeat it to add packs together ('{_STARTER}' is ours)",
    )


def chosen_pack(args: argparse.Namespace, game: str) -> Any:
    """The sum of this game's packs, or `None`. If `args.game` names one game, all must be its."""
    kind, chosen = import_module(f"cardcomic.{game}").Pack, []
    for path in args.pack:
        pack = kind.starter() if path == _STARTER else _loaded(path)
        if isinstance(pack, kind):
            chosen.append(pack)
        elif getattr(args, "game", None):
            raise PackError(f"{path}: holds the other game's cards, not those of {game}")
    return reduce(add, chosen) if chosen else None


def _loaded(path: str) -> object:
    from cardcomic import packs

    try:
        return packs.load(path)
    except PackError as error:
        if not re.search("--(kind|columns|encoding)", " ".join(error.problems)):
            raise
        advice = "Give those options to `cardcomic pack convert`, and use the pack that it writes."
        raise PackError([*error.problems, advice]) from None


def add_rule_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as points_to_win=5 or placement=free; may be repeated",
    )


def chosen_rules(args: argparse.Namespace, game: str) -> Any:
    """This game's `Rules`, with the defaults for those not given."""
    kind, chosen = import_module(f"cardcomic.{game}").Rules, {}
    for rule in args.rule:
        name, equals, value = (part.strip() for part in rule.partition("="))
        name = name.replace("-", "_")
        if not equals or name not in fields_dict(kind):
            known = ", ".join(fields_dict(kind))
            raise SetupError(f"--rule {quoted(rule)}: write NAME=VALUE, with one of {known}.")
        chosen[name] = _WORDS.get(value.lower(), seed(value))
    return kind(**chosen)
