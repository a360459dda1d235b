"""Keyword arguments that have been renamed."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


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
