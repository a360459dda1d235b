"""The IR that designs are built of, under the names of MLIR's Python bindings.

Every op records the line of the user's program that made it. Building is pure Python; verifying
and printing in custom form run `aie-opt`.
"""

from aie.ir._attributes import (
    ArrayAttr,
    Attribute,
    BoolAttr,
    DenseElementsAttr,
    DenseI32ArrayAttr,
    DenseI64ArrayAttr,
    FlatSymbolRefAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
    UnitAttr,
)
from aie.ir._location import DesignError, DesignTypeError, Location
from aie.ir._module import Context, Module, deferred_verification
from aie.ir._operation import Block, InsertionPoint, Operation, Region, enclosing
from aie.ir._optimizer import MLIRError
from aie.ir._types import (
    BF16Type,
    F16Type,
    F32Type,
    F64Type,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    StridedLayoutAttr,
    Type,
    VectorType,
    as_type,
)
from aie.ir._value import Value, as_value

OpView = Operation

__all__ = [
    "ArrayAttr",
    "Attribute",
    "BF16Type",
    "Block",
    "BoolAttr",
    "Context",
    "DenseElementsAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DesignError",
    "DesignTypeError",
    "F16Type",
    "F32Type",
    "F64Type",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "IndexType",
    "InsertionPoint",
    "IntegerAttr",
    "IntegerType",
    "Location",
    "MLIRError",
    "MemRefType",
    "Module",
    "OpView",
    "Operation",
    "Region",
    "ShapedType",
    "StridedLayoutAttr",
    "StringAttr",
    "Type",
    "TypeAttr",
    "UnitAttr",
    "Value",
    "VectorType",
    "as_type",
    "as_value",
    "deferred_verification",
    "enclosing",
]
