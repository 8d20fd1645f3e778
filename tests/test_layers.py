"""A package shows only its `__all__`, and its neighbours use only that and its `_internal`.

`lint-imports` checks that imports point down the layers.
"""

import ast
import re
from importlib import import_module
from inspect import ismodule
from pathlib import Path

import pytest

import cardcomic

ROOT = Path(cardcomic.__file__).parent
PACKAGES = sorted(path.parent.name for path in ROOT.glob("[a-z]*/__init__.py"))


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)


# `core` is the toolbox of all the others.
@pytest.mark.parametrize("package", [name for name in PACKAGES if name != "core"])
def test_other_packages_use_no_private_module_but_internal(package):
    reaching_in = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in ROOT.rglob("*.py")
        if not path.is_relative_to(ROOT / package)
        for name in imported(path)
        if re.match(rf"cardcomic\.{package}\._(?!internal)", name)
    ]
    assert not reaching_in


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_holds_only_its_public_names(package):
    module = import_module(f"cardcomic.{package}")
    shown = {name for name, it in vars(module).items() if name[0] != "_" and not ismodule(it)}
    assert shown - {"TYPE_CHECKING"} <= set(getattr(module, "__all__", ()))
