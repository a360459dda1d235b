"""From what a launch is called with to the memory that the array works on."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]


def scalars_among(arguments: Sequence[object]) -> dict[int, int]:
    return {
        number: int(value)
        for number, value in enumerate(arguments)
        if isinstance(value, int | np.integer)
    }


class Arguments:
    """The arrays of one launch, by number."""

    def __init__(
        self,
        given: Sequence[object],
        declared: Sequence[Mapping[str, Any]],
        scalars: Mapping[int, int],
    ) -> None:
        numbers = scalars_among(given)
        for number, value in numbers.items():
            if scalars.get(number) != value:
                raise ValueError(
                    f"argument {number} is {value}, but scalars are compiled into a session; "
                    f"make one with scalars={{{number}: {value}}}"
                )
        self.arrays = {
            number: _borrow(number, value)
            for number, value in enumerate(given)
            if value is not None and number not in numbers
        }
        if clashes := self.arrays.keys() & scalars.keys():
            raise TypeError(f"argument {min(clashes)} is a scalar, and takes no array")
        for argument in declared:
            self._complete(argument)
        # The array could write to these, so it gets copies.
        self._read_only = {
            n: array for n, array in self.arrays.items() if not array.flags.writeable
        }
        self._lent = self.arrays | {n: array.copy() for n, array in self._read_only.items()}

    def _complete(self, argument: Mapping[str, Any]) -> None:
        number, size = argument["number"], argument["bytes"]
        if argument["is_compilers"]:
            if number in self.arrays:
                raise TypeError(f"argument {number} holds the compiler's control packets; omit it")
        elif number not in self.arrays:
            if size is None:
                raise TypeError(f"argument {number} has a dynamic shape, so give an array for it")
            dtype, shape = np.dtype(argument["dtype"]), argument["shape"]
            is_packed = math.prod(shape) * dtype.itemsize != size
            self.arrays[number] = np.zeros(size, np.uint8) if is_packed else np.zeros(shape, dtype)

    def described(self) -> list[dict[str, object]]:
        """For the library."""
        return [
            {
                "number": number,
                "address": array.ctypes.data,
                "bytes": array.nbytes,
                "dtype": array.dtype.str,
                "shape": array.shape,
            }
            for number, array in self._lent.items()
        ]

    def check_read_only(self) -> None:
        for number, array in self._read_only.items():
            if array.tobytes() != self._lent[number].tobytes():
                raise ValueError(f"the design writes argument {number}, but its array is read-only")


def _borrow(number: int, value: object) -> Array:
    if isinstance(value, list | tuple | float | str | np.generic):
        raise TypeError(
            f"argument {number} must be an array or an integer, not a {type(value).__name__}"
        )
    array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else np.asarray(value)
    if array.dtype.kind not in "biufcV" or array.dtype.hasobject:
        raise TypeError(f"argument {number} holds {array.dtype}, which is not plain numbers")
    if not array.dtype.isnative:
        raise ValueError(f"argument {number} is big-endian; convert it with astype")
    if not array.flags.c_contiguous:
        raise ValueError(
            f"argument {number} is not contiguous, so it cannot be used in place; "
            "give numpy.ascontiguousarray(array)"
        )
    return array
