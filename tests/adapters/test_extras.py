import subprocess
import sys
from pathlib import Path

import pytest

EXTRAS = ("numpy", "gymnasium", "pettingzoo", "pyspiel")


def without_extras(code):
    hide = f"import sys; sys.modules.update(dict.fromkeys({EXTRAS}));"
    return subprocess.run([sys.executable, "-c", hide + code], capture_output=True, text=True)


def test_the_package_itself_needs_no_extra():
    done = without_extras("import cardcomic.adapters")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("module", "extra"),
    [
        ("encoding", "pettingzoo"),
        *[(name, name) for name in ("gymnasium", "openspiel", "pettingzoo")],
    ],
)
def test_a_missing_extra_is_named(module, extra):
    done = without_extras(f"import cardcomic.adapters.{module}")
    assert f'pip install "cardcomic[{extra}]"' in done.stderr.splitlines()[-1]


def test_the_training_example_names_its_extra():
    script = Path(__file__).parents[2] / "examples" / "train_policy.py"
    done = without_extras(f"import runpy; runpy.run_path({str(script)!r})")
    (line,) = done.stderr.splitlines()
    assert 'pip install "cardcomic[pettingzoo]"' in line
