"""The few ops of MLIR's `vector` dialect that move data. `arith` computes on the vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie.ir import Operation, Value, VectorType, _memory, as_value


def load(result: VectorType, base: Any, indices: Sequence[Any], **where: Any) -> Value:
    """The vector whose first element lies at `indices` of an array."""
    array = as_value(base)
    operands = [array, *_memory.indices(array, indices)]
    return Operation("vector.load", operands, [result], **where).result


def store(value_to_store: Any, base: Any, indices: Sequence[Any], **where: Any) -> Operation:
    array = as_value(base)
    operands = [as_value(value_to_store), array, *_memory.indices(array, indices)]
    return Operation("vector.store", operands, **where)


def broadcast(vector: VectorType, source: Any, **where: Any) -> Value:
    """A vector with `source` in every lane."""
    operands = [as_value(source, vector.element_type)]
    return Operation("vector.broadcast", operands, [vector], **where).result
