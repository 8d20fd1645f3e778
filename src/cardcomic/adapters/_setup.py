"""A game with its settings, as all adapters play it."""

from typing import Any, Final

from attrs import evolve, frozen

from cardcomic import couple, koop
from cardcomic._numbers import whole
from cardcomic.adapters.encoding import CoupleEncoding, Encoding, KoopEncoding
from cardcomic.core import IllegalAction, Match, SetupError
from cardcomic.core._errors import quoted

GAMES: Final = {"couple": couple, "koop": koop}
ROUND_CAP: Final = 20


@frozen(kw_only=True)
class Setup:
    game: str
    players: int
    pack: Any
    rules: Any
    encoding: Encoding[Any, Any]
    start: Any  # the state that every game starts from, or None to deal

    def __deepcopy__(self, memo: object) -> "Setup":
        return self

    def new_match(self, seed: int | str | None, start: object = None) -> Match[Any]:
        """A match from the given state, or else from the setup's own, or else a new deal."""
        if start is not None:
            return Match(self._fitted(start))
        new_game = GAMES[self.game].new_game
        return Match(
            self.start or new_game(self.players, seed=seed, pack=self.pack, rules=self.rules)
        )

    def _fitted(self, start: object) -> Any:
        """The state under this setup's round cap, if the encoding can read it."""
        state = _checked_start(self.game, start)
        if _lacks_cap(state) and evolve(self.rules, max_rounds=None) == state.rules:
            state = _with_cap(state, self.rules.max_rounds)
        if other := self.encoding._misfit(state.view(None)):
            raise SetupError(f"The state to start from has another {other} than this game.")
        return state

    def after(self, match: Match[Any], view: Any, index: Any) -> Match[Any]:
        """The match after the action with this index, or the rules' refusal in the same terms."""
        try:
            return match.apply(self.encoding.decode(view, index))
        except IllegalAction as reason:
            # What is no index at all raises its own error here.
            words = self.encoding.describe(index)
            message = f"Action {index} ({words}) is outside player {view.seat}'s mask. {reason}"
            refusal = IllegalAction(reason.code, message)
            refusal.details = reason.details
            raise refusal from None


def set_up(game: str, players: int, pack: Any, rules: Any, start: object = None) -> Setup:
    if not isinstance(game, str) or game not in GAMES:
        raise SetupError(f"game is 'couple' or 'koop', not {quoted(game)}.")
    if start is None:
        # One deal checks the arguments, and fills in their defaults.
        state = GAMES[game].new_game(whole(players), seed=0, pack=pack, rules=rules)
    else:
        state = _checked_start(game, start)
        # 2 is the default, so it says nothing.
        if players not in (2, len(state.names)):
            raise SetupError(f"The state to start from has {len(state.names)} seats.")
        for name, given in ("pack", pack), ("rules", rules):
            if given not in (None, getattr(state, name)):
                raise SetupError(f"The state to start from has its own {name}: give no other.")
    seats, pack, rules = len(state.names), state.pack, state.rules
    if _lacks_cap(state):
        # A record stays in reach.
        cap = state.view(None).rounds + ROUND_CAP + (rules.high_score or 0)
        rules = evolve(rules, max_rounds=cap)
    encoding: Encoding[Any, Any]
    if game == "koop":
        encoding = KoopEncoding(pack=pack, rules=rules)
    else:
        encoding = CoupleEncoding(seats, pack=pack, rules=rules)
    setup = Setup(game=game, players=seats, pack=pack, rules=rules, encoding=encoding, start=None)
    return setup if start is None else evolve(setup, start=setup._fitted(start))


def _checked_start(game: str, start: object) -> Any:
    if not isinstance(start, GAMES[game].State):
        raise SetupError(f"start is a {game}.State, not {quoted(start)}.")
    if start.is_over:
        raise SetupError("The state to start from is over, so nobody has a move.")
    return start


def _lacks_cap(state: Any) -> bool:
    """Partners play Horrible Couple until one says stop, which an agent cannot."""
    partners = isinstance(state, couple.State) and state.view(None).cooperative
    return partners and state.rules.max_rounds is None


def _with_cap(state: couple.State, cap: int) -> couple.State:
    if (played := state.view(None).rounds) >= cap:
        raise SetupError(f"The state to start from has played {played} rounds; the cap is {cap}.")
    return evolve(state, rules=evolve(state.rules, max_rounds=cap))
