"""Keeps the Python names of earlier releases working, each with a `DeprecationWarning`.

`old_names.toml` is the table of old and new names. When a module in that table is imported, an
alias is added for each of its old names. Nothing here needs Django, so neither does the engine.
"""

import sys
import tomllib
import warnings
from collections.abc import Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

OLD_NAMES: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("old_names.toml").read_text("utf-8")
)


def install() -> None:
    """Make imports find the old names. Each top-level package calls this."""
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Alias:
    """An old attribute of a module or class, which reads and writes its successor."""

    def __init__(self, owner: str, name: str, target: str) -> None:
        self.name, self.target = name, target
        self.module, _, self.attribute = target.rpartition(":")
        successor = "" if self.module.startswith(__name__) else f" Use {target.replace(':', '.')}."
        self.message = f"Haven's {owner}.{name} is deprecated.{successor}"

    def __get__(self, instance: Any, owner: type) -> Any:
        warnings.warn(self.message, DeprecationWarning, stacklevel=2)
        if not self.module:
            return getattr(owner if instance is None else self._heir(instance), self.attribute)
        found = resolve_name(self.target)
        return found if issubclass(owner, ModuleType) else found.__get__(instance, owner)

    def __set__(self, instance: Any, value: Any) -> None:
        setattr(self._holder(instance), self.attribute, value)

    def __delete__(self, instance: Any) -> None:
        delattr(self._holder(instance), self.attribute)

    def _holder(self, instance: Any) -> Any:
        """Return the object on which the successor is set."""
        if not self.module:
            return instance
        if not isinstance(instance, ModuleType):
            raise AttributeError(f"{self.name} cannot be changed.")
        return import_module(self.module)

    def _heir(self, instance: Any) -> Any:
        """Return what has the new name. Past an override of the old one, that is `super()`."""
        for cls in reversed(type(instance).__mro__):
            if vars(cls).get(self.name, self) is not self:
                return super(cls, instance)
        return instance


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in OLD_NAMES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Loader(name, spec.origin or "")
        return spec


class _Loader(SourceFileLoader):
    """Runs a module, unless it no longer has a file, and adds its old names."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        table, aliases = dict(OLD_NAMES[self.name]), {}
        if successor := table.pop("*", ""):
            names = (name for name in vars(import_module(successor)) if not name.startswith("__"))
            table = {name: f"{successor}:{name}" for name in names} | table
        for old, target in table.items():
            class_name, _, name = old.rpartition(".")
            if name.endswith(")"):
                _add_argument(vars(module)[class_name] if class_name else module, name, target)
            elif class_name:
                _add_member(vars(module)[class_name], name, target)
            else:
                aliases[name] = _Alias(self.name, name, target)
        public = [name for name in (*vars(module), *aliases) if not name.startswith("_")]
        vars(module).setdefault("__all__", public)
        module.__class__ = type("module", (ModuleType,), aliases)


def _add_argument(owner: Any, call: str, new: str) -> None:
    """Make a function accept an argument's old name. `call` is written `function(old)`."""
    name, _, old = call.removesuffix(")").partition("(")
    function = getattr(owner, name)

    @wraps(function)
    def accepting_old_name(*args: Any, **kwargs: Any) -> Any:
        if old in kwargs:
            message = f"Haven's argument {old} of {function.__qualname__} is deprecated. Use {new}."
            warnings.warn(message, DeprecationWarning, stacklevel=2)
            kwargs[new] = kwargs.pop(old)
        return function(*args, **kwargs)

    vars(accepting_old_name)["old_arguments"] = getattr(function, "old_arguments", {}) | {old: new}
    setattr(owner, name, accepting_old_name)


def _add_member(cls: Any, name: str, target: str) -> None:
    if name in vars(cls):
        setattr(cls, name, resolve_name(target)(vars(cls)[name]))
        return
    setattr(cls, name, _Alias(cls.__name__, name, target))
    if ":" in target:
        return
    earlier = vars(cls).get("__init_subclass__")

    def override_new_name_too(subclass: Any, /, **options: Any) -> None:
        hook = (
            earlier.__get__(None, subclass) if earlier else super(cls, subclass).__init_subclass__
        )
        hook(**options)
        if name in vars(subclass) and target not in vars(subclass):
            setattr(subclass, target, vars(subclass)[name])

    cls.__init_subclass__ = classmethod(override_new_name_too)
