"""Keyword arguments that have been renamed, or have gone."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Class = TypeVar("_Class", bound=type)


def renamed(**current_names: str) -> Callable[[_Function], _Function]:
    """Lets a function take older keywords too, as in `@renamed(placement="tile")`."""

    def decorate(function: _Function) -> _Function:
        @functools.wraps(function)
        def with_older_keywords(*args: Any, **kwargs: Any) -> Any:
            for older, current in current_names.items():
                if older not in kwargs:
                    continue
                if current in kwargs:
                    raise TypeError(f"`{older}` is the older name of `{current}`; give only one")
                kwargs[current] = kwargs.pop(older)
            return function(*args, **kwargs)

        return cast(_Function, with_older_keywords)

    return decorate


def renamed_fields(**current_names: str) -> Callable[[_Class], _Class]:
    """As `renamed`, for a dataclass."""

    def decorate(cls: _Class) -> _Class:
        any_class: Any = cls
        any_class.__init__ = renamed(**current_names)(any_class.__init__)
        return cls

    return decorate


def verbose_as_flag(function: _Function) -> _Function:
    """Lets `compile_cxx_core_function` take `verbose`, which has the compiler show its commands."""

    @functools.wraps(function)
    def with_verbose(*args: Any, verbose: bool = False, **kwargs: Any) -> Any:
        values = inspect.signature(function).bind(*args, **kwargs).arguments
        if verbose:
            values["compile_args"] = [*(values.get("compile_args") or ()), "-v"]
        return function(**values)

    return cast(_Function, with_verbose)
