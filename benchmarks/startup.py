"""The CPU time that a new process spends on its first lines, the interpreter's own start aside."""

import subprocess
import sys

ATTRS = "import attrs"
PROGRAMS = {
    "attrs": ATTRS,
    "couple": "import cardcomic; cardcomic.couple.new_game(5)",
    "koop": "import cardcomic; cardcomic.koop.new_game(2)",
}


def seconds(program):
    timed = f"import time; t = time.process_time(); {program}; print(time.process_time() - t)"
    return float(subprocess.check_output([sys.executable, "-c", timed]))


def measure(rounds):
    times = {name: [] for name in PROGRAMS}
    for _ in range(rounds):
        for name, program in PROGRAMS.items():
            times[name].append(seconds(program))
    return times
