"""MLIR's types, and how numpy's are read as them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar, get_args, get_origin

import numpy as np

from aie.ir._location import DesignError, DesignTypeError

#: An extent, stride or offset that only a value gives.
DYNAMIC = -(2**63)

_Float = TypeVar("_Float", bound="FloatType")


class Type:
    """A type, known by its spelling."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Type) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text


class IndexType(Type):
    @staticmethod
    def get(context: object = None) -> IndexType:
        return INDEX


class IntegerType(Type):
    def __init__(self, width: int, is_unsigned: bool = False) -> None:
        super().__init__(f"ui{width}" if is_unsigned else f"i{width}")
        self.width = width
        self.is_unsigned = is_unsigned
        self.is_signless = not is_unsigned

    @staticmethod
    def get_signless(width: int, context: object = None) -> IntegerType:
        return IntegerType(width)

    @staticmethod
    def get_unsigned(width: int, context: object = None) -> IntegerType:
        return IntegerType(width, is_unsigned=True)


class FloatType(Type):
    spelling: ClassVar[str]
    width: ClassVar[int]

    def __init__(self) -> None:
        super().__init__(self.spelling)

    @classmethod
    def get(cls: type[_Float], context: object = None) -> _Float:
        return cls()


class BF16Type(FloatType):
    spelling, width = "bf16", 16


class F16Type(FloatType):
    spelling, width = "f16", 16


class F32Type(FloatType):
    spelling, width = "f32", 32


class F64Type(FloatType):
    spelling, width = "f64", 64


class ShapedType(Type):
    def __init__(self, keyword: str, shape: Iterable[Any], element: Any, suffix: str = "") -> None:
        self.shape = [_extent(extent) for extent in shape]
        self.rank = len(self.shape)
        self.element_type = as_type(element)
        extents = "".join(f"{_spelt(extent)}x" for extent in self.shape)
        super().__init__(f"{keyword}<{extents}{self.element_type}{suffix}>")

    @staticmethod
    def get_dynamic_size() -> int:
        return DYNAMIC

    get_dynamic_stride_or_offset = get_dynamic_size

    @property
    def has_static_shape(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(self.shape) if self.has_static_shape else DYNAMIC


class VectorType(ShapedType):
    @staticmethod
    def get(shape: Iterable[int], element_type: Any) -> VectorType:
        return VectorType("vector", shape, element_type)


class StridedLayoutAttr(NamedTuple):
    """Where the elements of a view lie in its array."""

    offset: int
    strides: list[int]

    @staticmethod
    def get(offset: int, strides: Iterable[int], context: object = None) -> StridedLayoutAttr:
        return StridedLayoutAttr(offset, list(strides))


class MemRefType(ShapedType):
    """An array in memory: row-major, unless `layout` gives its strides and its offset."""

    def __init__(
        self, shape: Iterable[int], element_type: Any, layout: tuple[list[int], int] | None = None
    ) -> None:
        suffix = ""
        if layout is not None:
            strides, offset = layout
            suffix = f", strided<[{', '.join(map(_spelt, strides))}], offset: {_spelt(offset)}>"
        super().__init__("memref", shape, element_type, suffix)
        self.layout = layout

    @staticmethod
    def get(
        shape: Iterable[int], element_type: Any, layout: StridedLayoutAttr | None = None
    ) -> MemRefType:
        return MemRefType(shape, element_type, layout and (layout.strides, layout.offset))

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        if self.layout is not None:
            return self.layout
        inner = [self.shape[axis + 1 :] for axis in range(self.rank)]
        return [DYNAMIC if DYNAMIC in extents else math.prod(extents) for extents in inner], 0


class FunctionType(Type):
    def __init__(self, inputs: Iterable[Any], results: Iterable[Any]) -> None:
        self.inputs = [as_type(given) for given in inputs]
        self.results = [as_type(given) for given in results]
        super().__init__(f"({type_list(self.inputs)}) -> ({type_list(self.results)})")

    @staticmethod
    def get(inputs: Iterable[Any], results: Iterable[Any]) -> FunctionType:
        return FunctionType(inputs, results)


class BlockFloat(np.generic):
    """Stands where numpy wants a dtype, for a block of floats that share an exponent."""

    @classmethod
    def get(cls) -> Type:
        return Type(f'!aiex.bfp<"{cls.__name__}">')


INDEX = IndexType("index")
I1, I8, I32, I64 = (IntegerType(width) for width in (1, 8, 32, 64))
F32 = F32Type()

# By name, so that bfloat16 needs no import of ml_dtypes.
_BY_DTYPE_NAME: dict[str, Type] = {
    "bool": I1,
    **{f"int{width}": IntegerType(width) for width in (8, 16, 32, 64)},
    **{f"uint{width}": IntegerType(width, is_unsigned=True) for width in (8, 16, 32, 64)},
    "bfloat16": BF16Type(),
    "float16": F16Type(),
    "float32": F32,
    "float64": F64Type(),
}
DTYPE_NAMES = {type: name for name, type in _BY_DTYPE_NAME.items()}


def type_list(types: Sequence[Type]) -> str:
    return ", ".join([type.text for type in types])


def as_type(given: Any) -> Type:
    """The MLIR type for a numpy scalar type, for `np.ndarray[shape, np.dtype[t]]`, or for itself."""
    if isinstance(given, Type):
        return given
    if get_origin(given) is np.ndarray:
        return MemRefType(array_shape(given), array_dtype(given))
    if isinstance(given, type) and issubclass(given, BlockFloat):
        return given.get()
    if given is int or given is float:
        return I32 if given is int else F32
    if isinstance(given, np.dtype) or given is bool or _is_scalar_class(given):
        name = np.dtype(given).name
        if name not in _BY_DTYPE_NAME:
            raise DesignTypeError(f"a core has no {name}; use one of {', '.join(_BY_DTYPE_NAME)}")
        return _BY_DTYPE_NAME[name]
    raise DesignTypeError(
        f"{describe(given)} is not a type; write a scalar as `np.int32`, and an array as "
        "`np.ndarray[(16,), np.dtype[np.int32]]`"
    )


def as_memref_type(given: Any) -> MemRefType:
    type = as_type(given)
    if not isinstance(type, MemRefType):
        raise DesignTypeError(
            f"an array type is needed, such as `np.ndarray[(1,), np.dtype[np.int32]]`, not {type}"
        )
    return type


def array_shape(array_type: Any) -> tuple[int, ...]:
    shape = _array_parameters(array_type)[0]
    return tuple(map(_extent, shape if isinstance(shape, (tuple, list)) else [shape]))


def array_dtype(array_type: Any) -> Any:
    dtype = _array_parameters(array_type)[1]
    return get_args(dtype)[0] if get_origin(dtype) is np.dtype else dtype


def as_integer(given: Any, what: str) -> int:
    """`given` as a plain integer. `what` names it in the error."""
    if isinstance(given, (int, np.integer, np.bool_)):
        return int(given)
    if isinstance(given, (float, np.floating)) and float(given).is_integer():
        return int(given)
    raise DesignTypeError(f"{what} must be an integer known to Python, not {describe(given)}")


def as_entries(given: Any, what: str) -> list[Any]:
    """`given` as a list, where one number will not do. `what` names it in the error."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise DesignTypeError(f"{what} must be a list, not {describe(given)}")
    return list(given)


def describe(given: object) -> str:
    """An argument, briefly, for a message."""
    text = repr(given)
    if len(text) <= 60 and "\n" not in text:
        return text
    return (
        f"an array of {given.shape}" if type(given) is np.ndarray else f"a {type(given).__name__}"
    )


def _array_parameters(array_type: Any) -> tuple[Any, ...]:
    parameters = get_args(array_type)
    if get_origin(array_type) is not np.ndarray or len(parameters) != 2:
        raise DesignTypeError(
            f"{describe(array_type)} is not an array type with a shape and a dtype, such as "
            "`np.ndarray[(16,), np.dtype[np.int32]]`"
        )
    return parameters


def _is_scalar_class(given: object) -> bool:
    return isinstance(given, type) and issubclass(given, np.generic)


def _extent(given: Any) -> int:
    extent = as_integer(given, "an array's extent")
    if extent < 0 and extent != DYNAMIC:
        raise DesignError(f"an array's extent cannot be {extent}")
    return extent


def _spelt(number: int) -> str:
    return "?" if number == DYNAMIC else str(number)
