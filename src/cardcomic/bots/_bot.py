"""What a bot is, the simplest one, and what ours share, such as their dice."""

from collections.abc import Callable
from inspect import signature
from math import ceil
from random import Random
from typing import Any, Protocol, TypeVar

from cardcomic import koop
from cardcomic.core import CardcomicError, GameView, SetupError
from cardcomic.core._chance import Chance
from cardcomic.core._errors import quoted, type_name

A = TypeVar("A")
B = TypeVar("B")
A_co = TypeVar("A_co", covariant=True)
V_contra = TypeVar("V_contra", contravariant=True)


class Bot(Protocol[V_contra, A_co]):
    """Anything with `choose(view) -> action`. There is nothing to inherit from.

    A bot for KÖ-ØP is a `Bot[koop.View, koop.Action]`; one for Horrible Couple is a
    `Bot[couple.View, couple.Action]`.
    """

    def choose(self, view: V_contra, /) -> A_co:
        """One of `view.legal_actions()`."""


class RandomBot:
    """Plays either game, taking each legal move with the same chance.

    Args:
        seed: For its own dice. The same seed makes the same choices from the same views.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self._dice = dice(seed)

    def choose(self, view: GameView[A]) -> A:
        """A random one of `view.legal_actions()`.

        Raises:
            CardcomicError: If the view has no moves.
        """
        return self._dice.choice(moves(self, view))


def moves(bot: object, view: GameView[A], only: type | None = None) -> tuple[A, ...]:
    """The view's legal actions, or an error that says why this bot has none to choose from.

    `only` is the `View` class of the one game that the bot plays.
    """
    if not (isinstance(view, only) if only else hasattr(view, "sample")):
        wanted = f"a {type_name(only)}" if only else "a view"
        raise CardcomicError(
            f"{type(bot).__name__} chooses from {wanted}, as given by state.view(seat), "
            f"not from a {type_name(type(view))}."
        )
    if legal := view.legal_actions():
        return legal
    if view.result is not None:
        why = "the game is over"
    elif view.player is None:
        why = "this is the spectator's view"
    else:
        why = f"this is seat {view.player}'s view, and to_move is {view.to_move}"
    raise CardcomicError(f"{type(bot).__name__} has no move to choose: {why}.")


def dice(seed: int | str | None) -> Random:
    """A generator that rolls alike in every process, and unlike any game dealt from this seed.

    Raises:
        SetupError: If the seed is not a whole number, a string or `None`.
    """
    return Random(Chance.seeded(seed, b"bot").key)


def seeding(make: Callable[..., B]) -> Callable[[int], B]:
    """From a bot's class or factory, a function of a seed, which it passes on only if wanted."""
    try:
        named = "seed" in signature(make).parameters
    except ValueError:
        named = False

    def seeded(seed: int) -> B:
        try:
            return make(seed=seed)
        except TypeError:
            # Only a call can tell whether `**options` has room for a seed.
            if named:
                raise
        return make()

    return seeded


def seeded_maker(argument: str, given: Any) -> Callable[[int], Bot[Any, Any]]:
    """A function of a seed, from an `argument` that may be a bot, its class or a factory.

    Raises:
        SetupError: If it is none of them.
    """
    if hasattr(given, "choose") and not isinstance(given, type):
        return lambda seed: given
    if not callable(given):
        raise SetupError(f"{argument} is a bot or a bot's class, not {quoted(given)}.")
    return seeding(given)


def surely_paid(view: koop.View, owed: int) -> bool:
    """Whether this many Compromises can be paid if the furniture stands, whatever its backs."""
    cost = view.compromise_cost
    if not cost:
        return True
    sure = sum([dial // cost for dial in view.dials.values()])
    # Every card bears a symbol, though each dial may be left just short of a payment.
    symbols = sum(view.dials.values()) + len(view.shape) - owed
    payments = max(sure, ceil((symbols - len(view.dials) * (cost - 1)) / cost))
    # The partners may pick different dials for each Compromise before the last.
    return payments >= 2 * owed - 1
