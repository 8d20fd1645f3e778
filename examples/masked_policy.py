"""A small neural policy for KÖ-ØP, and a bot that plays it. `train_policy.py` trains it.

One network scores every action in the mask, from the numbers of the observation that concern that
action: for a placement, the card and the six cells around its spot. So what it learns about one
cell or rotation holds for all of them. It is told no rule and no strategy.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from cardcomic import koop
from cardcomic.adapters.encoding import KoopEncoding

Array = NDArray[Any]

WEIGHTS = "policy.npz"
# Columns of a piece, in the fields "hand" and "build".
CARD, KEY, PEGS, SOCKETS, CONNECTIONS = 0, 1, 2, 8, 14
NOWHERE = -1  # the index of the zero that is put behind each observation


class Features:
    """Picks the network's inputs out of an observation."""

    def __init__(self, encoding: KoopEncoding) -> None:
        self.encoding, at = encoding, encoding.fields
        self.scale = np.where(encoding.high > 1, 1 / 3, 1).astype(np.float32)
        shared = [at[name] for name in ("phase", "round", "step", "keys", "bags", "dials")]
        shared += [at["needs"][2], at["pages"][2:, :2]]
        self.shared = np.concatenate([indices.ravel() for indices in shared])

        own = [self.concerning(kind, *arguments) for kind, arguments in self.meanings()]
        # Placements and Keys read the same kind of thing; pages and dials get columns of their own.
        widths = [max(len(groups[group]) for groups in own) for group in range(4)]
        self.own = np.full((encoding.action_count, sum(widths)), NOWHERE)
        for index, groups in enumerate(own):
            for start, group in zip(np.cumsum([0, *widths]), groups, strict=False):
                self.own[index, start : start + len(group)] = group
        self.kinds = np.zeros((encoding.action_count, len(encoding.actions)), np.float32)
        for column, indices in enumerate(encoding.actions.values()):
            self.kinds[indices, column] = 1
        self.situation_size: int = len(self.shared) + 2
        self.action_size: int = self.situation_size + self.own.shape[1] + self.kinds.shape[1]

    def meanings(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        for kind, indices in self.encoding.actions.items():
            for arguments in np.ndindex(indices.shape):
                yield kind, arguments

    def concerning(
        self, kind: str, first: int = 0, cell: int = 0, rotation: int = 0
    ) -> tuple[Sequence[int] | Array, ...]:
        """An action's indices in the observation: its card, its spot, its page, its dial."""
        at = self.encoding.fields
        match kind:
            case "place":
                return (
                    at["hand"][first, PEGS : CONNECTIONS + 1],
                    self.around(cell, rotation),
                    [],
                    [],
                )
            case "key":
                return [], self.around(first, 0), [], []
            case "page":
                return [], [], at["pages"][first, :2], []
            case "compromise" | "bag":
                return [], [], [], [at["dials"][first], at["needs"][2, first]]
            case _:
                return [], [], [], []

    def around(self, cell: int, rotation: int) -> list[int]:
        """What each border of a card would face, in the card's own order of borders."""
        at, cells = self.encoding.fields, self.encoding.cells
        found: list[int] = []
        for way in range(rotation, rotation + 6):
            neighbor, facing = cells[cell].neighbor(way), (way + 3) % 6
            if neighbor in cells:
                there = cells.index(neighbor)
                columns = [CARD, KEY, PEGS + facing, SOCKETS + facing]
                found += [at["shape"][there], *at["build"][there, columns]]
            else:
                found += [NOWHERE] * 5
        return found

    def __call__(self, observation: Array, legal: Array) -> tuple[Array, Array]:
        """The situation as a whole, and a row for each legal action."""
        at = self.encoding.fields
        scaled = np.append(observation * self.scale, np.float32(0))
        totals = observation[at["shape"]].sum(), observation[at["build"][:, :PEGS]].sum()
        situation = np.append(scaled[self.shared], np.array(totals, np.float32) / 3)
        everywhere = np.broadcast_to(situation, (len(legal), len(situation)))
        return situation, np.hstack([everywhere, scaled[self.own[legal]], self.kinds[legal]])


class Network:
    """Dense layers with ReLU between them, and one number out for each row in."""

    def __init__(self, weights: list[Array]) -> None:
        self.weights = weights  # a matrix and a bias for each layer
        self.inputs: list[Array] = []  # of each layer, in the last call

    @classmethod
    def untrained(cls, sizes: Iterable[int], dice: np.random.Generator) -> Self:
        weights: list[Array] = []
        for inputs, outputs in pairwise([*sizes, 1]):
            spread = np.sqrt(2 / inputs) if outputs > 1 else 0.01
            weights += [dice.normal(0, spread, (inputs, outputs)), np.zeros(outputs)]
        return cls([array.astype(np.float32) for array in weights])

    def __call__(self, rows: Array) -> Array:
        self.inputs = []
        for matrix, bias in zip(self.weights[::2], self.weights[1::2], strict=True):
            self.inputs.append(np.maximum(rows, 0) if self.inputs else rows)
            rows = self.inputs[-1] @ matrix + bias
        return rows[:, 0]

    def gradients(self, slopes: Array) -> list[Array]:
        """The gradient of each weight, from the slope of each output of the last call."""
        slopes = slopes.astype(np.float32)[:, None]
        found: list[Array] = []
        for matrix, inputs in zip(self.weights[-2::-2], self.inputs[::-1], strict=True):
            found += [slopes.sum(0), inputs.T @ slopes]
            if inputs is not self.inputs[0]:
                slopes = (slopes @ matrix.T) * (inputs > 0)
        return found[::-1]


class PolicyBot:
    """Plays the legal action that a trained policy likes best. Its seed only breaks ties."""

    def __init__(self, seed: int | None = None, *, weights: str | Path = WEIGHTS) -> None:
        if not Path(weights).is_file():
            raise FileNotFoundError(f"There is no {weights} here: run examples/train_policy.py.")
        with np.load(weights) as saved:
            self.network = Network(list(saved.values()))
        self.dice = random.Random(seed)

    def choose(self, view: koop.View) -> koop.Action:
        features = features_for(view.pack, view.rules)
        encoding = features.encoding
        legal = encoding.mask(view).nonzero()[0]
        scores = self.network(features(encoding.observe(view), legal)[1])
        return encoding.decode(view, self.dice.choice(legal[scores > scores.max() - 1e-4].tolist()))


@cache
def features_for(pack: koop.Pack, rules: koop.Rules) -> Features:
    return Features(KoopEncoding(pack=pack, rules=rules))
