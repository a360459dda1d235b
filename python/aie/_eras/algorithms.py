"""Algorithms that were given the tensors themselves, as in `iron.jit(transform)(f, a, out)`."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from aie.ir import DesignError, Type
from aie.iron._arguments import array_of

_Algorithm = TypeVar("_Algorithm", bound=Callable[..., Any])


def takes_tensors(count: int) -> Callable[[_Algorithm], _Algorithm]:
    """Lets `count` tensors of one type stand where an algorithm takes that type."""

    def decorate(algorithm: _Algorithm) -> _Algorithm:
        @functools.wraps(algorithm)
        def with_tensors(*args: Any, **kwargs: Any) -> Any:
            if len(args) > count and all(map(_is_tensor, args[1 : count + 1])):
                func, tensors, params = args[0], args[1 : count + 1], args[count + 1 :]
                _check_alike(tensors)
                types = [_type_of(param) if _is_tensor(param) else param for param in params]
                args = (func, _type_of(tensors[0]), *types)
            return algorithm(*args, **kwargs)

        vars(with_tensors)["__signature__"] = _with_room_for_tensors(inspect.signature(algorithm))
        return cast(_Algorithm, with_tensors)

    return decorate


def _with_room_for_tensors(signature: inspect.Signature) -> inspect.Signature:
    """`iron.jit` binds a call by the signature, and would take a tensor for `tile_size`."""
    func, tensor_ty, *others = signature.parameters.values()
    rest = inspect.Parameter("params", inspect.Parameter.VAR_POSITIONAL)
    options = [x.replace(kind=x.KEYWORD_ONLY) for x in others if x.kind != rest.kind]
    return signature.replace(parameters=[func, tensor_ty, rest, *options])


def _is_tensor(given: object) -> bool:
    is_type = isinstance(given, (type, Type)) or hasattr(given, "__origin__")
    return not is_type and bool(getattr(given, "shape", ())) and hasattr(given, "dtype")


def _type_of(tensor: Any) -> Any:
    return array_of(tensor.shape, np.dtype(tensor.dtype).type)


def _check_alike(tensors: tuple[Any, ...]) -> None:
    for position, tensor in enumerate(tensors):
        for quality, read in (("shape", tuple), ("dtype", np.dtype)):
            found, first = (read(getattr(each, quality)) for each in (tensor, tensors[0]))
            if found != first:
                raise DesignError(
                    f"tensor {position} has {quality} {found}, which doesn't match the {first} of "
                    "tensor 0"
                )
