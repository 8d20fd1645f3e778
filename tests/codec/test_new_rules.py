"""What a later release adds to a game is saved with no change to the codec.

A copy of the package gets one addition of each kind, and is then used in a process of its own.
"""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import cardcomic

ADDED_TO_CLASSES = {
    "Rules": "handicap: int = 0",
    "Ending": 'BEDTIME = "bedtime"',
    "Stopped": "mood: tuple[int, ...] = ()",
}
NEW_CLASS = """
@frozen
class {name}:
    player: int
    change: int
    token = "wave"

{union} = {union} | {name}
"""
USER = """
import json
import attrs, jsonschema
from cardcomic import codec, couple, dumps, loads
from cardcomic.couple._actions import WaveHand
from cardcomic.couple._events import HandWaved

old = couple.new_game(3, seed=1).apply(couple.Stop(0))
state = couple.new_game(3, seed=1, rules=couple.Rules(handicap=2))
new = {
    "handicap": [state, state.view(0)],
    "bedtime": [attrs.evolve(old.result, ending=couple.Ending.BEDTIME)],
    "mood": [couple.Stopped(0, mood=(1,))],
    "WaveHand": [WaveHand(0, 1)],
    "HandWaved": [(couple.Stopped(0), HandWaved(0, 1))],
}
for name, values in new.items():
    assert name in codec.typescript("couple")
    for value in values:
        text = dumps(value)
        assert loads(text) == value
        jsonschema.validate(json.loads(text), codec.json_schema("couple"))
assert json.loads(dumps(WaveHand(0, 1)))["action"]["type"] == "wave_hand"
import sys
for line in sys.stdin:
    loads(line)
"""


def extend(file):
    text = file.read_text("utf-8")
    lines = text.splitlines()
    for node in reversed(ast.parse(text).body):
        if isinstance(node, ast.ClassDef) and node.name in ADDED_TO_CLASSES:
            lines.insert(node.end_lineno, f"    {ADDED_TO_CLASSES[node.name]}")
    for union, name in ("Action", "WaveHand"), ("Event", "HandWaved"):
        if f"\n{union}: TypeAlias" in text:
            lines.append(NEW_CLASS.format(name=name, union=union))
    file.write_text("\n".join(lines), "utf-8")


def test_additions_are_saved_and_documents_without_them_still_load(tmp_path):
    copy = shutil.copytree(Path(cardcomic.__file__).parent, tmp_path / "cardcomic")
    for file in (copy / "couple").glob("*.py"):
        extend(file)
    old = cardcomic.couple.new_game(3, seed=1).apply(cardcomic.couple.Stop(0))
    done = subprocess.run(
        [sys.executable, "-c", USER],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        input="\n".join(map(cardcomic.dumps, [old, old.view(0), cardcomic.couple.Stopped(0)])),
    )
    assert done.returncode == 0, done.stderr
