"""The notebook runs from top to bottom in a real kernel, and is stored without its outputs."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

TOUR = Path(__file__).parent.parent / "examples" / "tour.ipynb"


def test_the_notebook_is_stored_clean():
    notebook = json.loads(TOUR.read_text(encoding="utf-8"))
    assert set(notebook["metadata"]) == {"kernelspec", "language_info"}
    for cell in notebook["cells"]:
        assert not (cell.get("outputs") or cell.get("execution_count") or cell["metadata"])


def test_the_notebook_runs_and_its_views_draw_themselves(tmp_path, monkeypatch):
    nbclient = pytest.importorskip("nbclient", reason="running a notebook needs nbclient")
    pytest.importorskip("ipykernel", reason="running a notebook needs ipykernel")
    import nbformat

    # This Python's kernel, whichever others the user has installed.
    kernel = tmp_path / "kernels" / "tour"
    kernel.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(json.dumps({"argv": command, "language": "python"}))
    for variable in "JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR":
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)

    notebook = nbformat.read(TOUR, as_version=4)
    nbformat.validate(notebook)
    nbclient.NotebookClient(notebook, kernel_name="tour", timeout=300).execute()

    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.outputs for cell in cells)
    outputs = [output for cell in cells for output in cell.outputs]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    shown = [output.get("data", {}) for output in outputs]
    views = [data for data in shown if data.get("text/plain", "").startswith("View(")]
    assert len(views) == 6
    for view in views:
        assert ElementTree.fromstring(view["image/svg+xml"]).tag.endswith("}svg")
    assert shown[-1]["text/plain"] == "True"
