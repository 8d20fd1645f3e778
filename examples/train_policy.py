"""Train a masked policy for KÖ-ØP by self-play with PPO, on one CPU core, in NumPy.

    python examples/train_policy.py

It needs the `pettingzoo` extra. It writes policy.npz, which `masked_policy.PolicyBot` plays, and
learning-curve.svg. Then it sets that bot against RandomBot on deals that training never saw.
"""

import os

# Before NumPy loads: on matrices this small, more threads only burn CPU time.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import argparse
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

try:
    from cardcomic.adapters.pettingzoo import Environment, env
except ModuleNotFoundError as missing:  # it names the extra, which brings NumPy too
    raise SystemExit(str(missing)) from None

import numpy as np
from masked_policy import WEIGHTS, Array, Features, Network, PolicyBot

from cardcomic import koop
from cardcomic.adapters.encoding import KoopEncoding
from cardcomic.bots import Bot, RandomBot

Table = Environment[koop.View, koop.Action]

TABLES = 25  # games played side by side for one update
HIDDEN = 64
DISCOUNT, TRACE = 0.99, 0.8
EPOCHS, MINIBATCHES, CLIP = 2, 6, 0.2
LEARNING_RATE, ENTROPY = 3e-3, 0.01


@dataclass
class Step:
    situation: Array
    rows: Array  # one for each legal action
    chosen: int
    chance: float  # that the policy gave the chosen action
    value: float
    reward: float
    advantage: float = 0.0


class Adam:
    def __init__(self, network: Network) -> None:
        self.network, self.steps = network, 0
        self.moments = [np.zeros((2, *array.shape), np.float32) for array in network.weights]

    def climb(self, slopes: Array, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        layers = self.network.weights, self.network.gradients(slopes), self.moments
        for array, gradient, (mean, square) in zip(*layers, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            array += rate * mean / (np.sqrt(square) + 1e-8)


def chances(policy: Network, rows_by_step: Sequence[Array]) -> tuple[Array, Array, Array]:
    """A softmax over each step's legal actions, end to end, with each step's start and length."""
    lengths = np.array([len(rows) for rows in rows_by_step])
    starts = np.cumsum(lengths) - lengths
    scores = policy(np.concatenate(rows_by_step)).astype(float)
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), lengths)) + 1e-12
    return odds / np.repeat(np.add.reduceat(odds, starts), lengths), starts, lengths


def self_play(
    tables: list[Table],
    features: Features,
    policy: Network,
    critic: Network,
    dice: np.random.Generator,
) -> tuple[list[list[Step]], list[int]]:
    """A new game at each table, the policy in both seats: each game's steps, and its score."""
    games: dict[Table, list[Step]] = {table: [] for table in tables}
    for table in tables:
        table.reset()
    while playing := [table for table in tables if not table.terminations["player_0"]]:
        seen = [table.observe(table.agent_selection) for table in playing]
        legal = [each["action_mask"].nonzero()[0] for each in seen]
        observations = [each["observation"] for each in seen]
        situations, rows = zip(*map(features, observations, legal), strict=True)
        values = critic(np.array(situations))
        every, starts, lengths = chances(policy, rows)
        # The Gumbel trick: the largest of these, within a step, is a draw from its softmax.
        noisy = np.log(every) + dice.gumbel(size=len(every))
        for n, table in enumerate(playing):
            chosen = int(noisy[starts[n] : starts[n] + lengths[n]].argmax())
            table.step(legal[n][chosen])
            reward = table.rewards["player_0"]  # partners share every reward
            chance = float(every[starts[n] + chosen])
            step = Step(situations[n], rows[n], chosen, chance, values[n], reward)
            games[table].append(step)
    return list(games.values()), [table.infos["player_0"]["meatballs"] for table in tables]


def estimate_advantages(game: list[Step]) -> None:
    advantage = next_value = 0.0
    for step in reversed(game):
        surprise = step.reward + DISCOUNT * next_value - step.value
        step.advantage = advantage = surprise + DISCOUNT * TRACE * advantage
        next_value = step.value


def improve(batch: list[Step], actor: Adam, judge: Adam, rate: float) -> None:
    """One step of PPO for the policy, and one of least squares for the critic."""
    advantages = np.array([step.advantage for step in batch])
    targets = advantages + [step.value for step in batch]
    values = judge.network(np.array([step.situation for step in batch]))
    judge.climb((targets - values) / len(batch), rate)

    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    every, starts, lengths = chances(actor.network, [step.rows for step in batch])
    chosen = [int(start) + step.chosen for start, step in zip(starts, batch, strict=True)]
    ratios = every[chosen] / [step.chance for step in batch]
    pushes = advantages * ratios * (np.sign(advantages) * (ratios - 1) < CLIP)
    slopes = -every * np.repeat(pushes, lengths)
    slopes[chosen] += pushes
    surprisals = -np.log(every)
    entropies = np.add.reduceat(every * surprisals, starts)
    slopes += ENTROPY * every * (surprisals - np.repeat(entropies, lengths))
    actor.climb(slopes / len(batch), rate)


def train(games: int, seed: int) -> tuple[Network, list[float]]:
    """The policy, and the mean score of each batch of games on the way."""
    dice = np.random.default_rng(seed)
    tables = [env("koop", reward="dense") for _ in range(TABLES)]
    for number, table in enumerate(tables):
        table.reset(seed=f"training {seed} {number}")
    features = Features(KoopEncoding())
    policy = Network.untrained([features.action_size, HIDDEN, HIDDEN], dice)
    critic = Network.untrained([features.situation_size, HIDDEN, HIDDEN], dice)
    actor, judge = Adam(policy), Adam(critic)

    curve: list[float] = []
    updates = -(-games // TABLES)
    for update in range(updates):
        played, scores = self_play(tables, features, policy, critic, dice)
        for game in played:
            estimate_advantages(game)
        steps = [step for game in played for step in game]
        for _ in range(EPOCHS):
            for batch in np.array_split(dice.permutation(len(steps)), MINIBATCHES):
                rate = LEARNING_RATE * (1 - update / updates)
                improve([steps[n] for n in batch], actor, judge, rate)
        curve.append(sum(scores) / len(scores))
        if len(curve) % 20 == 0:
            print(
                f"{len(curve) * TABLES:6} games: {np.mean(curve[-20:]):5.1f} Meatballs", flush=True
            )
    return policy, curve


def scores_of(bot: Bot[koop.View, koop.Action], games: int) -> Array:
    """A bot in both seats. Training's seeds are all strings, so these deals are new to it."""
    scores: list[int] = []
    for seed in range(games):
        state = koop.new_game(2, seed=seed)
        while (result := state.result) is None:
            state = state.apply(bot.choose(state.view(state.to_move[0])))
        scores.append(result.meatballs)
    return np.array(scores)


def curve_picture(curve: list[float], baseline: float) -> str:
    games, top = len(curve) * TABLES, 5 * int(max(curve) // 5 + 1)
    bottom = 5 * int(min(*curve, baseline) // 5)

    def x(played: float) -> str:
        return f"{50 + 560 * played / games:.1f}"

    def y(score: float) -> str:
        return f"{290 - 250 * (score - bottom) / (top - bottom):.1f}"

    def line(points: Iterable[tuple[float, float]], style: str) -> str:
        path = " ".join(f"{x(played)},{y(score)}" for played, score in points)
        return f'<polyline points="{path}" fill="none" {style}/>'

    def label(left: object, down: object, words: object, anchor: str = "middle") -> str:
        return f'<text x="{left}" y="{down}" dy="4" text-anchor="{anchor}">{words}</text>'

    title = f"Meatballs in self-play: each batch of {TABLES} games, and the mean of ten batches"
    parts = [f"<title>{title}</title>", '<rect width="640" height="340" fill="white"/>']
    for score in range(bottom, top + 1, 5):
        parts += line([(0, score), (games, score)], 'stroke="#ddd"'), label(34, y(score), score)
    parts += [label(x(games * n // 5), 304, games * n // 5) for n in range(6)]
    played = range(TABLES, games + 1, TABLES)
    smooth = [float(np.mean(curve[max(0, n - 5) : n + 5])) for n in range(len(curve))]
    parts += [
        line(zip(played, curve, strict=True), 'stroke="#b5cde6"'),
        line(zip(played, smooth, strict=True), 'stroke="#0b4f9c" stroke-width="2"'),
        line([(0, baseline), (games, baseline)], 'stroke="#b3401f" stroke-dasharray="6 4"'),
        label(x(games), y(baseline + 0.7), "RandomBot", "end"),
        label(330, 18, title),
        label(330, 324, "Training games"),
    ]
    size = 'width="640" height="340" viewBox="0 0 640 340" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a masked policy for KÖ-ØP by self-play.")
    parser.add_argument("--games", type=int, default=4000, help="to train on (default: 4000)")
    parser.add_argument("--test-games", type=int, default=500, help="to test on (default: 500)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(), help="the folder to write to")
    args = parser.parse_args()
    if args.games < 1 or args.test_games < 2 or args.seed < 0:
        parser.error("--games is at least 1, --test-games at least 2, and --seed at least 0")
    args.out.mkdir(parents=True, exist_ok=True)

    start = time.process_time()
    policy, curve = train(args.games, args.seed)
    np.savez(args.out / WEIGHTS, *policy.weights)
    print(f"Trained in {time.process_time() - start:.0f} s of CPU time.")

    bots = PolicyBot(0, weights=args.out / WEIGHTS), RandomBot(0)
    learned, baseline = [scores_of(bot, args.test_games) for bot in bots]
    picture = curve_picture(curve, baseline.mean())
    (args.out / "learning-curve.svg").write_text(picture, encoding="utf-8")
    print(f"Meatballs on {args.test_games} unseen deals, with 95 % intervals:")
    for name, scores in (
        ("PolicyBot", learned),
        ("RandomBot", baseline),
        ("Lead", learned - baseline),
    ):
        margin = 1.96 * scores.std(ddof=1) / len(scores) ** 0.5
        print(f"{name:10}{scores.mean():6.2f} +- {margin:.2f}")


if __name__ == "__main__":
    main()
