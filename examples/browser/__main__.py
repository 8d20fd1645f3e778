"""Puts the static files together, and serves them as any file host would."""

import argparse
import json
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ..web import form

HERE = Path(__file__).parent
ROOT, WEB = HERE.parents[1], HERE.parent / "web"
PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"


def build(out: Path, pyodide: Path | None) -> None:
    static = out / "static"
    shutil.copytree(
        WEB / "static",
        static,
        ignore=shutil.ignore_patterns("*.html", "host.js"),
        dirs_exist_ok=True,
    )
    (out / "table").mkdir(exist_ok=True)
    shutil.copy(WEB / "static/lobby.html", out / "index.html")
    shutil.copy(WEB / "static/table.html", out / "table/index.html")
    for script in "backend.js", "saves.js", "worker.js":
        shutil.copy(HERE / script, static)
    with ZipFile(static / "examples.zip", "w") as archive:
        for file in [*WEB.glob("*.py"), HERE / "bridge.py"]:
            archive.write(file, file.relative_to(ROOT))

    with TemporaryDirectory() as work:
        if pyodide is None:
            npm = shutil.which("npm") or "npm"
            subprocess.run([npm, "install", "--prefix", work, "pyodide@314"], check=True)
            pyodide = Path(work, "node_modules/pyodide")
        for name in PYODIDE.split():
            # Many hosts do not know `.mjs`, and a browser runs no module of another type.
            shutil.copy(pyodide / name, static / name.replace(".mjs", ".js"))
        pip, alone = [sys.executable, "-m", "pip", "--quiet"], "--no-deps"
        subprocess.run([*pip, "wheel", alone, "--wheel-dir", work, ROOT], check=True)
        # The dependencies that playing needs, in pure Python.
        pure = ["--platform", "any", "attrs", "wcwidth"]
        subprocess.run([*pip, "download", alone, "--dest", work, *pure], check=True)
        wheels = [Path(shutil.copy(wheel, static)).name for wheel in Path(work).glob("*.whl")]
    for name, data in ("archives", [*wheels, "examples.zip"]), ("options", form.options()):
        (static / f"{name}.json").write_text(json.dumps(data), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("python -m examples.browser", description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, default="build/browser", help="the folder (default: build/browser)")
    add("--pyodide", type=Path, help="the folder of npm's pyodide 314 (default: npm fetches it)")
    add("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")
    add("--no-serve", action="store_true", help="only build the folder")
    args = parser.parse_args()
    try:
        build(args.out, args.pyodide)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.error(f"cannot build {args.out}: {error}")
    if args.no_serve:
        return
    # Windows takes this from its registry, where it may be wrong.
    SimpleHTTPRequestHandler.extensions_map[".js"] = "text/javascript"
    handler = partial(SimpleHTTPRequestHandler, directory=args.out)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", args.port), handler)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {args.port}: {error}")
    print(f"Open http://127.0.0.1:{server.server_port}/ to play. Ctrl-C stops it.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
