"""Bots that misbehave, or that watch."""

import os

from cardcomic import koop
from cardcomic.bots import RandomBot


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
                case "die":
                    os._exit(1)
                case "interrupt":
                    raise KeyboardInterrupt
        return super().choose(view)


def unlucky(view):
    return view.hardship == koop.new_game(2, seed=UNLUCKY_SEED).view(None).hardship


UNLUCKY_SEED = 5


def choose(view):
    return view.legal_actions()[0]


MADE = First()
