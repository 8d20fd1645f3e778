"""The package's page on PyPI has no link or picture that leads nowhere."""

import re
from pathlib import Path

import pytest

import cardcomic

core = pytest.importorskip("hatchling.metadata.core")
from hatchling.plugin.manager import PluginManager  # noqa: E402

ROOT = Path(__file__).parent.parent


def targets(text):
    return re.findall(r'(?:\]\(|src="|href=")([^)"]+)', text)


def built(monkeypatch, repository):
    monkeypatch.setenv("CARDCOMIC_REPOSITORY", repository)
    return core.ProjectMetadata(str(ROOT), PluginManager()).core


def test_links_lead_to_files_of_the_release(monkeypatch):
    metadata = built(monkeypatch, "https://example.org/owner/name")
    found = targets(metadata.readme)
    assert len(found) == len(targets((ROOT / "README.md").read_text(encoding="utf-8")))
    for target in found:
        kind = "raw" if target.endswith(".svg") else "blob"
        start = f"https://example.org/owner/name/{kind}/v{cardcomic.__version__}/"
        assert target.startswith(start)
        assert (ROOT / target.removeprefix(start).partition("#")[0]).is_file()
    assert metadata.urls["Source"] == "https://example.org/owner/name"


def test_without_an_address_none_is_made_up(monkeypatch):
    metadata = built(monkeypatch, "")
    assert (targets(metadata.readme), metadata.urls) == ([], {})
    assert "Architecture" in metadata.readme
