"""A missing extra is named."""

import os.path

import pytest

from cardcomic.core._extras import require


def test_an_installed_module_is_returned():
    assert require("os.path", "arena") is os.path


def test_a_missing_module_names_its_extra():
    with pytest.raises(ModuleNotFoundError) as caught:
        require("not_installed.part", "arena")
    assert str(caught.value) == (
        "This needs not_installed.part, which comes with the 'arena' extra: "
        'pip install "cardcomic[arena]", or ".[arena]" in a clone.'
    )
    assert caught.value.name == "not_installed"


def test_a_broken_module_keeps_its_own_error(tmp_path, monkeypatch):
    (tmp_path / "half_built.py").write_text("raise ImportError('a bad binary')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ImportError, match=r"^a bad binary$"):
        require("half_built", "arena")
