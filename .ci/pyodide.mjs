// Replays the golden games in Pyodide: node pyodide.mjs PYODIDE_FOLDER SITE_PACKAGES
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [home, packages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/golden", fileURLToPath(new URL("../tests/golden", import.meta.url)));
process.exitCode = pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.path.append("/packages")
sys.argv = ["replay.py"]
print("Pyodide, Python", sys.version.split()[0])
try:
    runpy.run_path("/golden/replay.py", run_name="__main__")
    failed = False
except SystemExit as stop:
    failed = bool(stop.code)
    if failed:
        print(stop.code)
int(failed)
`);
