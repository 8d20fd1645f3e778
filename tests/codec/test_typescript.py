"""The TypeScript declarations, under the real compiler."""

import re
import shutil
import subprocess

import pytest

from cardcomic import codec, couple, dumps, koop
from tests.codec.documents import evening, every_kind, landmarks, one_of_each, scoresheets

TSC = shutil.which("tsc")
pytestmark = pytest.mark.skipif(TSC is None, reason="needs tsc, the TypeScript compiler, on PATH")

IMPORTS = 'import type * as couple from "./couple"; import type * as koop from "./koop";\n'
CLIENT = """
export function caption(view: couple.View): string {
  const cards = view.hand.map((card) => card.text).join(", ");
  return `${view.question?.text ?? ""} ${cards} ${view.legal_actions.map((move) => move.label)}`;
}
export function cell(action: koop.Action): [number, number] | null {
  switch (action.type) {
    case "place": case "place_key": case "flip_hint": return action.cell;
    default: return null;
  }
}
export function turn(message: couple.Document | koop.Document): number {
  if (message.kind !== "view") return 0;
  return message.game === "koop" ? message.view.dials.touch : message.view.streak;
}
"""
MISTAKES = [
    'const a: koop.Action = { type: "place", player: 0, slot: 0, cell: [0, 0] };',
    'const b: koop.Action = { type: "place_key", player: 0, cell: [0, 0, 0] };',
    'const c: koop.Action = { type: "take_bag", player: 0, language: "money" };',
    'const d: couple.Action = { type: "ready", player: 0 };',
    'const e: couple.Action = { type: "stop", player: "0" };',
    "const f = (view: couple.View) => view.question.text;",
    "const g = (view: couple.View) => view.hands;",
    "const h = (view: koop.View) => view.hand[0].tile;",
    "const i = (event: koop.Event) => event.cell;",
    "const j = (message: koop.Document) => message.view;",
    'const k = (view: koop.View) => view.phase === "submit";',
]


def compiled(folder, sources):
    for name in "couple", "koop":
        (folder / f"{name}.d.ts").write_text(codec.typescript(name), encoding="utf-8")
    for name, source in sources.items():
        (folder / name).write_text(source, encoding="utf-8")
    command = [TSC, "--strict", "--noEmit", "--pretty", "false", "--target", "es2022", *sources]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_a_client_and_real_output_compile(tmp_path):
    sources = {"client.ts": IMPORTS + CLIENT}
    for name, game in {"couple": couple, "koop": koop}.items():
        some = {state.phase: state for state in landmarks(game)}.values()
        views = [state.view((state.to_move or [None])[0]) for state in some]
        values = [*every_kind(game), *one_of_each(game), *views, *evening(game), ()]
        values += scoresheets()[-1:] * (game is koop)
        texts = ",\n".join(map(dumps, values))
        sources[f"real_{name}.ts"] = f"{IMPORTS}export const all: {name}.Document[] = [{texts}];"
    done = compiled(tmp_path, sources)
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_mistake_in_a_wrong_client_is_caught(tmp_path):
    done = compiled(tmp_path, {"wrong.ts": IMPORTS + "\n".join(MISTAKES)})
    lines = {int(line) for line in re.findall(r"^wrong\.ts\((\d+),", done.stdout, re.M)}
    assert lines == set(range(2, 2 + len(MISTAKES))), done.stdout + done.stderr
