"""Gives every module of the package its older names, and a clear error for one that is lacking."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from opcode import opname
from types import FrameType, ModuleType

from aie._eras import moved


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    _add_fallback(sys.modules["aie"])


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("aie."):
            return None
        if name in moved.MODULES:
            return ModuleSpec(name, _MovedLoader(name, moved.MODULES[name]), is_package=True)
        spec = PathFinder.find_spec(name, path, target)
        if spec is not None:
            if type(spec.loader) is SourceFileLoader:
                spec.loader = _Loader(name, spec.loader.path)
            return spec
        if _only_asks(sys._getframe(1)):
            return None
        from aie._lacking import explain_module

        raise ModuleNotFoundError(explain_module(name), name=name)


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_fallback(module)


class _MovedLoader(SourceFileLoader):
    """Fills a module at an older path with the names of today's. `path` is the latter's name."""

    def exec_module(self, module: ModuleType) -> None:
        current = importlib.import_module(self.path)
        names = {key: value for key, value in vars(current).items() if not key.startswith("__")}
        vars(module).update(names, __getattr__=lambda name: getattr(current, name))
        if hasattr(current, "__all__"):
            vars(module)["__all__"] = current.__all__
        # Importing `aie.iron.jit` puts the module in the place of the function `aie.iron.jit`.
        if callable(namesake := names.get(module.__name__.rpartition(".")[2])):
            module.__class__ = type("module", (ModuleType,), {"__call__": staticmethod(namesake)})
        _add_fallback(module)


def _add_fallback(module: ModuleType) -> None:
    own = vars(module).get("__getattr__")

    def fallback(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(f"module '{module.__name__}' has no attribute '{name}'")
        if target := moved.NAMES.get(module.__name__, {}).get(name):
            home, _, current = target.partition(":")
            return getattr(importlib.import_module(home), current)
        if own is not None:
            try:
                return own(name)
            except AttributeError as error:
                if error.name not in (None, name):
                    raise  # Something else is missing, in a module that `own` loads.
        caller = sys._getframe(1)
        if _in_importlib(caller):
            raise AttributeError(name)  # It goes on to look for a submodule.
        if _is_submodule(module, name):
            return importlib.import_module(f"{module.__name__}.{name}")
        from aie._lacking import explain_name

        # `from m import x` would replace the text of an AttributeError with its own.
        importing = opname[caller.f_code.co_code[caller.f_lasti]] == "IMPORT_FROM"
        message = explain_name(module, name)
        raise ImportError(message) if importing else AttributeError(message, name=name)

    vars(module)["__getattr__"] = fallback


def _is_submodule(module: ModuleType, name: str) -> bool:
    full_name, path = f"{module.__name__}.{name}", vars(module).get("__path__")
    return full_name in moved.MODULES or bool(path and PathFinder.find_spec(full_name, path))


def _in_importlib(frame: FrameType) -> bool:
    return "importlib" in frame.f_globals.get("__name__", "")


def _only_asks(frame: FrameType) -> bool:
    """Whether the search is `importlib.util.find_spec`, which wants None for a missing module."""
    return frame.f_back is not None and frame.f_back.f_globals.get("__name__") == "importlib.util"
