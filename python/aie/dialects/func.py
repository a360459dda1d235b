"""MLIR's `func` dialect: functions, and calls that fit their arguments to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from aie.dialects._attribute_builders import symbol_name
from aie.dialects._ods import builder
from aie.ir import (
    ArrayAttr,
    Attribute,
    Block,
    DesignError,
    DesignTypeError,
    FlatSymbolRefAttr,
    FunctionType,
    InsertionPoint,
    IntegerType,
    Location,
    MemRefType,
    Operation,
    StringAttr,
    Type,
    TypeAttr,
    Value,
    as_value,
    enclosing,
)
from aie.ir._arithmetic import convert, emit, signless_type
from aie.ir._types import INDEX

__all__ = ["CallOp", "FuncOp", "ReturnOp", "call", "return_"]


class FuncOp(Operation):
    """A function, which is only declared until it gets an entry block. Calling it emits a call."""

    def __init__(
        self,
        name: str,
        type: FunctionType | tuple[Iterable[Any], Iterable[Any]],
        *,
        visibility: str | None = None,
        body_builder: Callable[[FuncOp], object] | None = None,
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        self.sym_name = StringAttr.get(name)
        signature = TypeAttr(type if isinstance(type, FunctionType) else FunctionType(*type))
        attributes: dict[str, Attribute] = {"sym_name": self.sym_name, "function_type": signature}
        if visibility is not None:
            attributes["sym_visibility"] = StringAttr.get(visibility)
        super().__init__("func.func", attributes=attributes, regions=1, loc=loc, ip=ip)
        self.body = self.regions[0]
        if body_builder is not None:
            with self.add_entry_block():
                body_builder(self)

    @property
    def type(self) -> FunctionType:
        signature = self.attributes["function_type"]
        assert isinstance(signature, TypeAttr) and isinstance(signature.value, FunctionType)
        return signature.value

    @property
    def entry_block(self) -> Block:
        return self.body.blocks[0]

    @property
    def arguments(self) -> list[Value]:
        return self.entry_block.arguments

    def add_entry_block(self) -> Block:
        return self.body.blocks.append(*self.type.inputs)

    def __call__(self, *arguments: Any) -> Any:
        return call(self, arguments)


class ReturnOp(Operation):
    def __init__(self, operands: Iterable[Any] = (), **where: Any) -> None:
        super().__init__("func.return", [as_value(operand) for operand in operands], **where)


class CallOp(Operation):
    """A call of a function, given as itself or by name.

    A number becomes a constant of the declared type, an index is cast to a declared integer, and
    an array is flattened to a declared one-dimensional type of its length.
    """

    def __init__(self, function: Any, arguments: Iterable[Any] = (), **where: Any) -> None:
        name, given = symbol_name(function), list(arguments)
        declaration = function if isinstance(function, FuncOp) else find_function(name)
        if declaration is None:
            raise DesignError(f"'{name}' is not declared; declare it first, with `external_func`")
        inputs = declaration.type.inputs
        if len(given) != len(inputs):
            raise DesignTypeError(
                f"'{name}' is declared at {declaration.location} with {len(inputs)} arguments, "
                f"and is given {len(given)}"
            )
        operands = []
        for position, (argument, type) in enumerate(zip(given, inputs, strict=True), 1):
            try:
                operands.append(_fitted(as_value(argument, type), type))
            except (DesignError, DesignTypeError) as error:
                raise error.about(f"argument {position} of '{name}'") from None

        super().__init__(
            "func.call",
            operands,
            declaration.type.results,
            {"callee": FlatSymbolRefAttr(name)},
            **where,
        )


def call(function: Any, arguments: Iterable[Any] = (), **where: Any) -> Any:
    """Emits a `CallOp`. Gives its result, a list of several, or else the op."""
    op = CallOp(function, arguments, **where)
    return op.result if len(op.results) == 1 else op.results or op


return_ = builder(ReturnOp)


def symbol_scope() -> Operation:
    """The device, or else the module, whose functions can be called from here."""
    block = InsertionPoint.current.block
    scope = enclosing("aie.device", "builtin.module")
    return block.owner if scope is None else scope


def find_function(name: str) -> FuncOp | None:
    ops = symbol_scope().regions[0].blocks[0]
    return next((op for op in ops if isinstance(op, FuncOp) and op.sym_name == name), None)


def _fitted(value: Value, declared: Type) -> Value:
    given = value.type
    if given == declared:
        return value
    if isinstance(given, MemRefType) and isinstance(declared, MemRefType):
        if given.layout is not None:
            raise DesignTypeError(
                "a function takes only whole arrays, not a slice of one; pass the array and an "
                "offset, or make a view with `aie.extras.dialects.memref.view`"
            )
        if declared == MemRefType([given.size], given.element_type) and given.rank > 1:
            axes = ArrayAttr([list(range(given.rank))])
            return emit("memref.collapse_shape", [value], declared, reassociation=axes)
    elif _converts_safely(given, declared):
        return convert(value, declared)
    raise DesignTypeError(f"it is declared as {declared}, and is given {given}")


def _converts_safely(given: Type, declared: Type) -> bool:
    if isinstance(given, IntegerType) and isinstance(declared, IntegerType):
        return given.width < declared.width or signless_type(given) == signless_type(declared)
    return INDEX in (given, declared) and IntegerType in (type(given), type(declared))
