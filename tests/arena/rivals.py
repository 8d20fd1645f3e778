"""Bots that misbehave, or that watch."""

from functools import partial

from cardcomic import arena, koop
from cardcomic.bots import RandomBot

# Quicker than a process of its own, and a test can watch its bots.
run_here = partial(arena.run, isolate=False)


class First:
    """Takes no seed."""

    def choose(self, view):
        return view.legal_actions()[0]


class Passive:
    def choose(self, view):
        return view.default_action()


class Mute:
    def choose(self, view):
        return None


class Unprintable(Exception):
    def __str__(self):
        raise SystemExit

    __repr__ = __str__
    __notes__ = property(__str__)


class Flaky(RandomBot):
    """Misbehaves in the second round of some deals."""

    def __init__(self, seed, how="raise"):
        super().__init__(seed)
        self.how = how

    def choose(self, view):
        if view.round == 2 and unlucky(view):
            match self.how:
                case "raise":
                    raise KeyError("lost \x1b[31mmy place")
                case "exit":
                    raise SystemExit(3)
                case "none":
                    return None
                case "stop":
                    return koop.Stop(view.seat)
                case "early":
                    return koop.Ready(view.seat)
                case "unprintable":
                    raise Unprintable
                case "unprintable move":
                    return Unprintable()
                case "interrupt":
                    raise KeyboardInterrupt
        return super().choose(view)


def unlucky(view):
    return view.hardship == UNLUCKY_HARDSHIP


UNLUCKY_SEED = 5
UNLUCKY_HARDSHIP = koop.new_game(2, seed=UNLUCKY_SEED).view(None).hardship


def choose(view):
    return view.legal_actions()[0]


MADE = First()
