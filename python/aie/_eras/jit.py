"""`iron.jit` until June 2026, when a design's function got the real arguments of each call."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from aie.utils.compile.jit.guards import freeze_named
from aie.utils.compile.jit.signature import Invocation, Signature
from aie.utils.hostruntime.tensor_class import NpuTensor

if TYPE_CHECKING:
    from numpy.typing import NDArray


def without_is_placed(options: dict[str, Any]) -> dict[str, Any]:
    """Until March it said whether the function returns a module, which its result now shows."""
    return {name: value for name, value in options.items() if name != "is_placed"}


class UnannotatedSignature(Signature):
    """The tensors among the arguments are launched, and their shapes and types choose the design."""

    has_exact_sizes = False

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # A decorator, as on the algorithms, may take other arguments than what it wraps.
        self._signature = inspect.signature(function, follow_wrapped=False)
        self.parameters = self._signature.parameters

    def split(
        self, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> tuple[Sequence[Any], dict[str, Any]]:
        values = self.values_in(args, kwargs)
        return [each for each in _spread(values) if isinstance(each, NpuTensor)], values

    def values_in(self, args: Sequence[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
        own = {name: value for name, value in kwargs.items() if name in self.parameters}
        try:
            return dict(self._signature.bind_partial(*args, **own).arguments) | kwargs
        except TypeError as error:
            raise TypeError(f"{self.title}: {error}") from None

    def key_of(self, values: Mapping[str, Any]) -> Hashable:
        return freeze_named(
            _with_tensors(values, lambda tensor: [NpuTensor, tensor.shape, tensor.dtype])
        )

    def watched(self, values: Mapping[str, Any]) -> list[Any]:
        return [each for each in _spread(values) if not isinstance(each, NpuTensor)]

    def invoke(self, values: Mapping[str, Any]) -> Invocation:
        invocation = Invocation()
        values = _with_tensors(values, lambda tensor: _WatchedTensor(tensor, invocation))
        bound = self._signature.bind_partial()
        bound.arguments.update((x, values[x]) for x in self.parameters if x in values)
        others = {name: value for name, value in values.items() if name not in self.parameters}
        invocation.result = self.function(*bound.args, **bound.kwargs, **others)
        return invocation


class _WatchedTensor(NpuTensor):
    """A design that was made from a tensor's data cannot serve the next call."""

    def __init__(self, tensor: NpuTensor, invocation: Invocation) -> None:
        vars(self).update(vars(tensor))
        self._invocation = invocation

    @property
    def data(self) -> NDArray[Any]:
        self._invocation.is_repeatable = False
        return self._array


def _spread(values: Mapping[str, Any]) -> Iterator[Any]:
    """A tuple may be what `*params` has gathered."""
    for value in values.values():
        yield from value if type(value) is tuple else [value]


def _with_tensors(values: Mapping[str, Any], change: Callable[[NpuTensor], Any]) -> dict[str, Any]:
    def changed(value: Any) -> Any:
        return change(value) if isinstance(value, NpuTensor) else value

    return {
        name: tuple(map(changed, value)) if type(value) is tuple else changed(value)
        for name, value in values.items()
    }
