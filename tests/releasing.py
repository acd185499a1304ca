"""Records what this version stores and offers, for every later one to be tested against.

Run `python -m tests.releasing` once, after setting the version. It adds a folder to `released/`,
and a list to `haven/released_names/`.
"""

import ast
import json
import os
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import django

ROOT = Path(__file__).parents[1]
PACKAGES = ("haven", "rules", "characters", "combat")


def public_names(body, owner=""):
    """Each constant, class and function, the last with the names of its parameters."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name[0] != "_":
            yield f"{owner}{node.name}{parameters_of(node, is_method=bool(owner))}"
        elif isinstance(node, ast.ClassDef) and node.name[0] != "_" and not owner:
            yield node.name
            yield from public_names(node.body, f"{node.name}.")
        elif isinstance(node, ast.Assign) and not owner:
            names = (each.id for each in node.targets if isinstance(each, ast.Name))
            yield from (name for name in names if name[0] != "_")


def parameters_of(function, *, is_method):
    decorators = " ".join(map(ast.unparse, function.decorator_list))
    if any(word in decorators for word in ("property", "setter", "with_", "compiled_once")):
        return ""
    given = function.args
    names = [each.arg for each in (*given.posonlyargs, *given.args)]
    names = names[is_method and "staticmethod" not in decorators :]
    if given.kwonlyargs:
        names += ["*", *(each.arg for each in given.kwonlyargs)]
    return f"({', '.join(names)})"


def names_by_module():
    files = (file for package in PACKAGES for file in sorted((ROOT / package).rglob("*.py")))
    return {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): list(
            public_names(ast.parse(file.read_text()).body)
        )
        for file in files
        if not {"migrations", "compat"} & set(file.relative_to(ROOT).parts)
    }


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    release = version.removesuffix(".0")
    folder = ROOT / "tests" / "released" / release
    folder.mkdir()
    names = ROOT / "tests" / "haven" / "released_names" / f"{release}.json"
    names.write_text(json.dumps(names_by_module(), indent=1) + "\n")
    with TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="haven.settings", HAVEN_DATA_DIR=data, HAVEN_DATABASE_URL=""
        )
        django.setup()
        from tests.sample_site import record

        record(folder)
    (folder / "site.zip").chmod(0o644)


if __name__ == "__main__":
    main()
