"""The training example, for a few seconds."""

import csv
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

import pytest

pytest.importorskip("pettingzoo")

import numpy as np

from examples.masked_policy import Network, PolicyBot

EXAMPLES = Path(__file__).parents[2] / "examples"


def python(*arguments, folder):
    paths = [str(EXAMPLES), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.run(
        [sys.executable, "-X", "utf8", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The folder of a short run, and what it printed."""
    folder = tmp_path_factory.mktemp("training")
    done = python("-m", "train_policy", "--games", "300", "--test-games", "40", folder=folder)
    assert done.returncode == 0, done.stderr
    return folder, done.stdout


def figure(printed, name):
    (line,) = [line for line in printed.splitlines() if line.startswith(name)]
    return [float(number) for number in line.split()[1::2]]


def test_a_short_run_already_beats_random_play(trained):
    lead, margin = figure(trained[1], "Lead")
    assert lead > margin > 0


def test_the_learning_curve_has_a_point_for_each_batch(trained):
    lines = ElementTree.parse(trained[0] / "learning-curve.svg").findall("{*}polyline")
    assert [len(line.get("points").split()) for line in lines[-3:]] == [12, 12, 2]


def test_the_policy_is_an_entrant_of_the_arena(trained):
    pytest.importorskip("joblib")
    pytest.importorskip("tqdm")
    folder, _ = trained
    command = "cardcomic arena koop masked_policy:PolicyBot RandomBot --deals 30 --csv games.csv"
    done = python("-m", *command.split(), folder=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    games = list(csv.DictReader((folder / "games.csv").read_text("utf-8").splitlines()))
    ours = [float(game["score"]) for game in games if "Policy" in game["entrant"]]
    theirs = [float(game["score"]) for game in games if game["entrant"] == "RandomBot"]
    assert len(ours) == len(theirs) == 30
    assert mean(ours) > mean(theirs)


def test_gradients_agree_with_finite_differences():
    dice = np.random.default_rng(0)
    network = Network([dice.normal(size=s) for s in [(4, 3), 3, (3, 3), 3, (3, 1), 1]])
    rows, slopes = dice.normal(size=(6, 4)), dice.normal(size=6)
    before = network(rows) @ slopes
    for array, gradient in zip(network.weights, network.gradients(slopes), strict=True):
        for at in np.ndindex(array.shape):
            array[at] += 1e-6
            change = network(rows) @ slopes - before
            array[at] -= 1e-6
            assert change / 1e-6 == pytest.approx(gradient[at], abs=1e-4)


def test_missing_weights_say_how_to_get_them(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"run examples/train_policy\.py"):
        PolicyBot(weights=tmp_path / "policy.npz")
