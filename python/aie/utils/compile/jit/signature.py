"""Sorts the arguments of a call by what the design's function says of its parameters."""

from __future__ import annotations

import inspect
import operator
import typing
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from aie.utils.compile.jit.guards import freeze_named
from aie.utils.compile.jit.markers import Role
from aie.utils.compile.jit.placeholders import DispatchScalar, TensorPlaceholder

_Parameter = inspect.Parameter
_TENSOR_ROLES = (Role.IN, Role.OUT, Role.IN_OUT)
_GATHERING = (_Parameter.VAR_POSITIONAL, _Parameter.VAR_KEYWORD)


@dataclass
class Invocation:
    """One run of the function."""

    result: Any = None
    scalars: list[DispatchScalar] = field(default_factory=list)
    #: Whether the result can be reused for other tensors of the same shapes and types.
    is_repeatable: bool = True


class Signature:
    """A parameter with no annotation of ours counts as `CompileTime`."""

    #: Whether a tensor must have just the elements of the sequence's argument, or may be longer.
    has_exact_sizes = True

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.title = f"'{getattr(function, '__name__', type(function).__name__)}'"
        self.parameters = inspect.signature(function).parameters
        self._annotations = {x: _annotation(y, function) for x, y in self.parameters.items()}
        self.roles = {name: _role_in(each) for name, each in self._annotations.items()}
        self.tensors = [name for name, role in self.roles.items() if role in _TENSOR_ROLES]
        self.scalar_types = {
            name: self._scalar_type(name)
            for name, role in self.roles.items()
            if role is Role.DISPATCH_TIME
        }
        self._gathers_tensors = any(self.parameters[x].kind in _GATHERING for x in self.tensors)

    def split(
        self, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> tuple[Sequence[Any], dict[str, Any]]:
        """The tensors of a call, and its other values by name."""
        if len(args) == len(self.tensors) or self._gathers_tensors:
            return args, kwargs
        self.check_names(kwargs)
        positional = [x for x, y in self.parameters.items() if y.kind is not y.KEYWORD_ONLY]
        values = dict(zip(positional, args, strict=False))
        if len(args) > len(positional) or not set(self.tensors) <= set(values):
            raise TypeError(
                f"{self.title} takes the tensors ({', '.join(self.tensors)}), but got "
                f"{len(args)} positional arguments; give other values by keyword"
            )
        if twice := sorted(set(values) & set(kwargs)):
            raise TypeError(f"{self.title} got '{twice[0]}' both by position and by keyword")
        return [values.pop(name) for name in self.tensors], values | kwargs

    def values_in(self, args: Sequence[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
        """Those of a call that launches nothing, and so needs no tensors."""
        return kwargs

    def key_of(self, values: Mapping[str, Any]) -> Hashable:
        """Equal for calls that give one design, while nothing in `watched(values)` changes."""
        return freeze_named(values)

    def watched(self, values: Mapping[str, Any]) -> list[Any]:
        return list(values.values())

    def check_names(self, values: Mapping[str, Any]) -> None:
        takes_any = any(each.kind is each.VAR_KEYWORD for each in self.parameters.values())
        for name in values:
            if name in self.tensors:
                raise TypeError(
                    f"'{name}' is a tensor parameter of {self.title}; give it by position"
                )
            if name not in self.parameters and not takes_any:
                known = ", ".join(x for x in self.parameters if x not in self.tensors) or "none"
                raise TypeError(f"{self.title} has no parameter '{name}'; it has {known}")

    def default_of(self, name: str) -> Any:
        """`inspect.Parameter.empty` if there is none."""
        return self.parameters[name].default if name in self.parameters else _Parameter.empty

    def checked_scalar(self, name: str, value: Any) -> int:
        if value is _Parameter.empty:
            raise TypeError(f"{self.title} needs a value for '{name}'; give it by keyword")
        if not isinstance(value, int | np.integer):
            raise TypeError(f"'{name}' of {self.title} is an integer, not {value!r}")
        limits = np.iinfo(self.scalar_types[name])
        if not limits.min <= int(value) <= limits.max:
            raise ValueError(f"'{name}' of {self.title} is {limits.dtype}, so it cannot be {value}")
        return operator.index(value)

    def invoke(self, values: Mapping[str, Any]) -> Invocation:
        invocation = Invocation()
        args, kwargs = [], dict(values)
        for name, parameter in self.parameters.items():
            if parameter.kind in _GATHERING:
                continue
            value = self._argument(name, kwargs, invocation)
            if value is _Parameter.empty:
                continue
            if parameter.kind is parameter.POSITIONAL_ONLY:
                args.append(value)
                kwargs.pop(name, None)
            else:
                kwargs[name] = value
        invocation.result = self.function(*args, **kwargs)
        return invocation

    def _argument(self, name: str, values: Mapping[str, Any], invocation: Invocation) -> Any:
        """`inspect.Parameter.empty` leaves it to the function, whose default may have changed."""
        if name in self.tensors:
            return TensorPlaceholder(name)
        if name in self.scalar_types:
            if name in values:
                return self.scalar_types[name](self.checked_scalar(name, values[name]))
            invocation.scalars.append(DispatchScalar(name, self.scalar_types[name]))
            return invocation.scalars[-1]
        if name not in values and self.default_of(name) is _Parameter.empty:
            raise TypeError(
                f"{self.title} needs a value for '{name}'; give it by keyword, or bind it with "
                "specialize()"
            )
        return values.get(name, _Parameter.empty)

    def _scalar_type(self, name: str) -> type[np.integer[Any]]:
        given = typing.get_args(self._annotations[name])[0]
        kind: Any = np.int32 if given is int else given
        if not (isinstance(kind, type) and issubclass(kind, np.integer)):
            raise TypeError(
                f"'{name}' of {self.title} must be an integer, as in DispatchTime[np.int32]; make "
                "any other value CompileTime"
            )
        return kind


def signature_of(function: Callable[..., Any]) -> Signature:
    signature = Signature(function)
    if signature.tensors or signature.scalar_types or None not in signature.roles.values():
        return signature
    from aie._eras.jit import UnannotatedSignature

    return UnannotatedSignature(function)


def _annotation(parameter: inspect.Parameter, function: Callable[..., Any]) -> Any:
    """Text, from `from __future__ import annotations`, may use names that are out of reach."""
    if not isinstance(parameter.annotation, str):
        return parameter.annotation
    from aie.utils.compile.jit import markers

    names = {**vars(markers), **getattr(inspect.unwrap(function), "__globals__", {})}
    marker = parameter.annotation.partition("[")[0]
    for text in (parameter.annotation, marker, marker.rpartition(".")[2]):
        try:
            return eval(text, names)
        except (NameError, AttributeError, TypeError, SyntaxError):
            continue
    return None


def _role_in(annotation: Any) -> Role | None:
    marks = getattr(annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, Role)), None)
