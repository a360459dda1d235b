"""A list of access patterns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, MutableSequence, Sequence
from typing import Any

import numpy as np

from aie.helpers.taplib._walk import Array, Walk
from aie.helpers.taplib.tap import TensorAccessPattern
from aie.helpers.taplib.utils import validate_tensor_dims
from aie.ir import DesignError


class TensorAccessSequence(Walk, MutableSequence[TensorAccessPattern]):
    """Patterns over one tensor, walked one after another.

    Each step has the given offset, sizes and strides, or what a function makes of the step's
    number and of the previous value.
    """

    def __init__(
        self,
        tensor_dims: Sequence[int],
        num_steps: int,
        offset: int | None = None,
        sizes: Sequence[int] | None = None,
        strides: Sequence[int] | None = None,
        offset_fn: Callable[[int, Any], int] | None = None,
        sizes_fn: Callable[[int, Any], Sequence[int]] | None = None,
        strides_fn: Callable[[int, Any], Sequence[int]] | None = None,
    ) -> None:
        self._tensor_dims = validate_tensor_dims(tensor_dims)
        self._taps: list[TensorAccessPattern] = []
        if num_steps < 0:
            raise DesignError(f"a sequence cannot have {num_steps} steps")
        current: dict[str, Any] = {"offset": offset, "sizes": sizes, "strides": strides}
        functions = {"offset": offset_fn, "sizes": sizes_fn, "strides": strides_fn}
        for step in range(num_steps):
            for name, function in functions.items():
                if function is not None:
                    current[name] = function(step, current[name])
                elif current[name] is None:
                    raise DesignError(f"a sequence needs `{name}` or `{name}_fn`")
            self._taps.append(TensorAccessPattern(tensor_dims, **current))

    @classmethod
    def from_taps(cls, taps: Iterable[TensorAccessPattern]) -> TensorAccessSequence:
        patterns = list(taps)
        if not patterns:
            raise DesignError("`from_taps` needs at least one pattern, to know the tensor's shape")
        sequence = cls(patterns[0].tensor_dims, 0)
        sequence.extend(patterns)
        return sequence

    def animate(self, title: str | None = None, animate_access_count: bool = False) -> Any:
        """A matplotlib animation with a frame for each pattern."""
        from aie.helpers.taplib import _drawing

        return _drawing.animate(self._taps, title, animate_access_count)

    def _visits(self) -> Array:
        return np.concatenate([np.empty(0, np.int64), *(tap._visits() for tap in self._taps)])

    def _checked(self, tap: TensorAccessPattern) -> TensorAccessPattern:
        if tap.tensor_dims != self._tensor_dims:
            raise DesignError(
                f"a pattern over {tap.tensor_dims} cannot join a sequence over {self._tensor_dims}"
            )
        return tap

    def insert(self, index: int, value: TensorAccessPattern) -> None:
        self._taps.insert(index, self._checked(value))

    def __getitem__(self, index: Any) -> Any:
        return self._taps[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            self._taps[index] = map(self._checked, value)
        else:
            self._taps[index] = self._checked(value)

    def __delitem__(self, index: int | slice) -> None:
        del self._taps[index]

    def __len__(self) -> int:
        return len(self._taps)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TensorAccessSequence) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"TensorAccessSequence.from_taps({self._taps})"
