"""The short examples run as a user would run them. The longer ones have tests of their own."""

import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
NEEDS = {"own_bot.py": "joblib"}
SCRIPTS = [path.name for path in sorted(EXAMPLES.glob("*.py")) if "policy" not in path.name]


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_runs_and_shows_something(name, tmp_path):
    if name in NEEDS:
        pytest.importorskip(NEEDS[name])
    done = subprocess.run(
        [sys.executable, "-X", "utf8", EXAMPLES / name],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip()
